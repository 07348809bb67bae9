// Cities by name, other name or id, those with the most organisations first.
// param pattern: a regular expression for the name in lower case, e.g. "san .*"
// param id: a city's id, default ""
// param limit: how many, default 200
// example pattern: city_pattern
MATCH (city:City)
WITH city, normalize(toLower(city.name), NFKD) =~ $pattern OR city.id = $id AS by_name
WHERE by_name OR any(alias IN city.aliases WHERE normalize(toLower(alias), NFKD) =~ $pattern)
RETURN city.id AS id, city.name AS name, city.region AS region,
       head(COLLECT { MATCH (city)-[:IN_COUNTRY]->(country) RETURN country.name }) AS country,
       city.summary AS summary, city.latitude AS latitude, city.longitude AS longitude,
       by_name, COUNT { (city)<-[:IN_CITY]-() } AS organizations
ORDER BY organizations DESC, name, id
LIMIT toInteger($limit)
