// The industries of a city, with their active organisations.
// param city: the city's name or id, e.g. "Chicago"
MATCH (city:City) WHERE city.id = $city OR city.name = $city
MATCH (city)<-[:IN_CITY]-(o:Organization)-[:HAS_CATEGORY]->(category:IndustryCategory)
WHERE NOT coalesce(o.isDissolved, false)
RETURN city.id AS city_id, category.name AS industry, count(DISTINCT o) AS organizations
ORDER BY city_id, organizations DESC, industry
