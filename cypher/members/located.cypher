// The cities whose coordinates or state the graph records.
MATCH (city:City)
WHERE city.id IS :: STRING NOT NULL AND city.name IS :: STRING NOT NULL
  AND (city.latitude IS NOT NULL OR city.region IS NOT NULL)
RETURN city.id AS id, city.name AS name, city.region AS region,
       head([(city)-[:IN_COUNTRY]->(country) | country.name]) AS country,
       city.latitude AS latitude, city.longitude AS longitude
