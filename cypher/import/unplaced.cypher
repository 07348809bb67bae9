// Cities that kgreport did not make, and has not yet looked up in GeoNames.
MATCH (city:City)
WHERE city.place IS NULL AND city.name IS NOT NULL AND NOT city.id =~ '(geonames|place):.*'
RETURN city.id AS id, city.name AS name, city.region AS region, city.summary AS summary,
       head([(city)-[:IN_COUNTRY]->(country) | country.name]) AS country
