// Find an area of the official statistics quickly.
// writes
CREATE INDEX kgreport_area IF NOT EXISTS FOR (n:StatisticalArea) ON (n.code)
