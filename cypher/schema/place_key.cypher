// Find the companies that have a country or a region, but no city.
// writes
CREATE INDEX kgreport_place IF NOT EXISTS FOR (n:Organization) ON (n.placeKey)
