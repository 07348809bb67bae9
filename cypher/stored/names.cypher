// Every city's id and name.
MATCH (city:City)
RETURN city.id AS id, city.name AS name
