// Cities' companies, counted and added up. A subsidiary is not added to a parent in the list.
// param city: the city's name or id, or a list of ids, e.g. "Chicago"
// param industries: category names, or [] for all, default []
// param km: also take in the cities this near, default 0.0
// param basis: "offices", or "headquarters" for firms based there only, default "offices"
// example city: city
MATCH (centre:City) WHERE any(key IN [] + $city WHERE key IN [centre.id, centre.name])
MATCH (city:City) WHERE city = centre
  OR ($km > 0 AND point.distance(point(centre {.latitude, .longitude}), point(city {.latitude, .longitude})) <= $km * 1000) // optional
MATCH (city)<-[:IN_CITY]-(o:Organization) WHERE NOT coalesce(o.isDissolved, false)
  AND ($industries = [] OR EXISTS { (o)-[:HAS_CATEGORY]->(c) WHERE c.name IN $industries }) // optional
  AND ($basis = 'offices' OR EXISTS { (o)-[:HEADQUARTERED_IN]->(city) }) // optional
WITH centre, collect(DISTINCT o) AS firms UNWIND firms AS o
WITH centre, o, [(p)-[:HAS_SUBSIDIARY*1..5]->(o) WHERE p <> o AND p IN firms | p] AS parents
WITH centre, CASE WHEN o.revenue >= 0 AND all(p IN parents WHERE p.revenue IS NULL) THEN o.revenue END AS revenue,
     CASE WHEN o.nbrEmployees >= 0 AND all(p IN parents WHERE p.nbrEmployees IS NULL) THEN o.nbrEmployees END AS staff
RETURN centre.name AS city, centre.id AS id, count(*) AS companies,
       CASE WHEN count(revenue) > 0 THEN sum(revenue) END AS revenue, percentileCont(revenue, 0.5) AS median_revenue,
       CASE WHEN count(staff) > 0 THEN sum(staff) END AS employees, percentileCont(staff, 0.5) AS median_employees
ORDER BY companies DESC, id
