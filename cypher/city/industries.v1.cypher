// The industries of a city, with their active organisations.
// param city: the city's name or id, e.g. "Chicago"
// param nearby: ids of further cities to take in, default []
// example city: city
MATCH (city:City) WHERE city.id = $city OR city.name = $city
UNWIND [city] + COLLECT { UNWIND $nearby AS id MATCH (near:City {id: id}) RETURN near } AS place
MATCH (place)<-[:IN_CITY]-(o:Organization)-[:HAS_CATEGORY]->(category:IndustryCategory)
WHERE NOT coalesce(o.isDissolved, false)
RETURN city.id AS city_id, category.name AS industry, count(DISTINCT o) AS organizations
ORDER BY city_id, organizations DESC, industry
