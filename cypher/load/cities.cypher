// Store cities with their countries.
// param rows: the cities, e.g. [{"id": "geonames:1", "name": "Lyon", "country": "France"}]
// writes
UNWIND $rows AS row
MERGE (city:City {id: row.id})
SET city += row {.name, .region, .latitude, .longitude, .aliases, .summary, .place}
WITH city, row WHERE row.country IS NOT NULL
MERGE (country:Country {name: row.country})
  ON CREATE SET country.id = 'country:' + row.country
MERGE (city)-[:IN_COUNTRY]->(country)
