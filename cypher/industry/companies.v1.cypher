// An industry's largest companies, by employees and then revenue.
// param industries: category names, e.g. ["Banks"]
// param country: a country's name, default null
// param basis: what puts a firm in the country, "offices" or "headquarters", default "offices"
// param limit: how many, default 25
// example industries: industry
MATCH (c:IndustryCategory)<-[:HAS_CATEGORY]-(o:Organization)
WHERE c.name IN $industries AND NOT coalesce(o.isDissolved, false)
  AND ($country IS NULL OR EXISTS { (o)-[link:IN_CITY|HEADQUARTERED_IN]->()-[:IN_COUNTRY]->({name: $country}) WHERE $basis = 'offices' OR link:HEADQUARTERED_IN }) // optional
WITH DISTINCT o, CASE WHEN o.nbrEmployees >= 0 THEN o.nbrEmployees END AS employees,
     CASE WHEN o.revenue >= 0 THEN o.revenue END AS revenue
ORDER BY coalesce(employees, -1) DESC, coalesce(revenue, -1) DESC, o.name, o.id LIMIT toInteger($limit)
RETURN o.name AS company, o.ticker AS ticker,
       head([(o)-[:HEADQUARTERED_IN]->(base) | base.name]) AS based_in, employees, revenue
