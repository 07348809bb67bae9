// Draws a city's largest companies with their industries.
// param city: the city's name or id, e.g. "Chicago"
// param limit: how many companies, default 8
// example city: city
MATCH (city:City) WHERE city.id = $city OR city.name = $city
MATCH office = (city)<-[:IN_CITY]-(o:Organization)
WITH office, o ORDER BY coalesce(o.nbrEmployees, -1) DESC, o.name LIMIT toInteger($limit)
RETURN office, [trade = (o)-[:HAS_CATEGORY]->() | trade] AS industries
