// The city and industry that most of these companies are in.
// param ids: the companies, e.g. ["ticker:XOM"]
UNWIND $ids AS id
MATCH (o:Organization {id: id})-[:IN_CITY]->(city:City)
OPTIONAL MATCH (o)-[:HAS_CATEGORY]->(category)
WITH city, category.name AS industry, count(DISTINCT o) AS companies
ORDER BY companies DESC, industry, city.id
LIMIT 1
RETURN CASE WHEN COUNT { (:City {name: city.name}) } = 1 THEN city.name ELSE city.id END AS city,
       industry
