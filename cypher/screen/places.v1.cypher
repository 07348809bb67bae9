// Every city with where it is. Its summary may name its state, where it has no region.
MATCH (city:City) WHERE city.id IS NOT NULL
RETURN city.id AS id, coalesce(city.name, city.id) AS name, city.region AS region,
       head([(city)-[:IN_COUNTRY]->(country) | country.name]) AS country,
       CASE WHEN city.region IS NULL THEN city.summary END AS summary
