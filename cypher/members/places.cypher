// Every city with where it is. Its summary may name its state, where it has no region.
// Then, with no name, the countries and regions of the companies that have no city.
MATCH (city:City) WHERE city.id IS NOT NULL
RETURN city.id AS id, coalesce(city.name, city.id) AS name, city.region AS region,
       head([(city)-[:IN_COUNTRY]->(country) | country.name]) AS country,
       CASE WHEN city.region IS NULL THEN city.summary END AS summary
UNION ALL
MATCH (o:Organization) WHERE o.placeKey IS NOT NULL
RETURN DISTINCT o.placeKey AS id, null AS name, null AS region, null AS country, null AS summary
