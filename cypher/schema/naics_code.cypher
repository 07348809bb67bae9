// Find an industry of the official statistics quickly.
// writes
CREATE INDEX kgreport_naics IF NOT EXISTS FOR (n:NaicsIndustry) ON (n.code)
