// Every country, with its number of cities.
MATCH (country:Country) WHERE country.name IS NOT NULL
WITH country, COUNT { (country)<-[:IN_COUNTRY]-() } AS cities
RETURN country.name AS name, sum(cities) AS cities
ORDER BY cities DESC, name
