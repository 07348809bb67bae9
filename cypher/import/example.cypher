// The city and industry that most of these companies are in, by the file's own label if it has one.
// param ids: the companies, e.g. ["ticker:XOM"]
UNWIND $ids AS id
MATCH (o:Organization {id: id})-[:IN_CITY]->(city:City)
OPTIONAL MATCH (o)-[:HAS_CATEGORY]->(category)
WITH city, category.name AS industry, coalesce(category.isStandard, false) AS is_ours,
     count(DISTINCT o) AS companies
ORDER BY companies DESC, is_ours, industry, city.id
LIMIT 1
RETURN CASE WHEN COUNT { (:City {name: city.name}) } = 1 THEN city.name
            WHEN COUNT { (:City {name: city.name, region: city.region}) } = 1 THEN city.name + ', ' + city.region
            ELSE city.id END AS city,
       industry
