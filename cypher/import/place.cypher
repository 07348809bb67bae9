// Tie cities to GeoNames. An empty place means that none is clear.
// param rows: the cities, e.g. [{"id": "x", "place": "geonames:1"}]
// writes
UNWIND $rows AS row
MATCH (city:City {id: row.id})
SET city.place = row.place
