// An industry's companies, counted and added up. A subsidiary is not added to a parent in the list.
// param industries: category names, e.g. ["Banks"]
// param country: a country's name, default null
// param basis: what puts a firm in the country, "offices" or "headquarters", default "offices"
// example industries: industry
MATCH (c:IndustryCategory)<-[:HAS_CATEGORY]-(o:Organization)
WHERE c.name IN $industries AND NOT coalesce(o.isDissolved, false)
  AND ($country IS NULL OR EXISTS { (o)-[link:IN_CITY|HEADQUARTERED_IN]->()-[:IN_COUNTRY]->({name: $country}) WHERE $basis = 'offices' OR link:HEADQUARTERED_IN }) // optional
WITH collect(DISTINCT o) AS firms UNWIND firms AS o
WITH o, [(p)-[:HAS_SUBSIDIARY*1..5]->(o) WHERE p <> o AND p IN firms | p] AS parents
WITH CASE WHEN o.revenue >= 0 AND all(p IN parents WHERE p.revenue IS NULL) THEN o.revenue END AS revenue,
     CASE WHEN o.nbrEmployees >= 0 AND all(p IN parents WHERE p.nbrEmployees IS NULL) THEN o.nbrEmployees END AS staff
RETURN count(*) AS companies,
       CASE WHEN count(revenue) > 0 THEN sum(revenue) END AS revenue, percentileCont(revenue, 0.5) AS median_revenue,
       CASE WHEN count(staff) > 0 THEN sum(staff) END AS employees, percentileCont(staff, 0.5) AS median_employees
