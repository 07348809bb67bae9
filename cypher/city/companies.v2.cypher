// A city's largest companies, by employees and then revenue. Cities of one name each get their own list.
// param city: the city's name or id, or a list of ids, e.g. "Chicago"
// param industries: category names, or [] for all, default []
// param km: also take in the cities this near, default 0.0
// param limit: how many for each, default 25
// example city: city
MATCH (centre:City) WHERE any(key IN [] + $city WHERE key IN [centre.id, centre.name])
MATCH (city:City) WHERE city = centre
  OR ($km > 0 AND point.distance(point(centre {.latitude, .longitude}), point(city {.latitude, .longitude})) <= $km * 1000) // optional
MATCH (city)<-[:IN_CITY]-(o:Organization) WHERE NOT coalesce(o.isDissolved, false)
  AND ($industries = [] OR EXISTS { (o)-[:HAS_CATEGORY]->(c) WHERE c.name IN $industries }) // optional
WITH DISTINCT CASE WHEN $city IS :: STRING THEN centre END AS place, o,
     CASE WHEN o.nbrEmployees >= 0 THEN o.nbrEmployees END AS employees,
     CASE WHEN o.revenue >= 0 THEN o.revenue END AS revenue
ORDER BY coalesce(employees, -1) DESC, coalesce(revenue, -1) DESC, o.name, o.id
WITH place, collect({o: o, employees: employees, revenue: revenue}) AS firms ORDER BY size(firms) DESC, place.id
UNWIND firms[..toInteger($limit)] AS firm
WITH place, firm, firm.o AS o
RETURN o.name AS company, o.ticker AS ticker, head([(o)-[:HEADQUARTERED_IN]->(base) | base.name]) AS based_in,
       firm.employees AS employees, firm.revenue AS revenue, place.id AS city_id,
       place.name + coalesce(', ' + coalesce(place.region, head([(place)-[:IN_COUNTRY]->(land) | land.name])), '') AS city
