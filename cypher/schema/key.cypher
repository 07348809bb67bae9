// Find a company quickly by any of its names, tickers and identifiers.
// writes
CREATE INDEX kgreport_key IF NOT EXISTS FOR (n:KgreportKey) ON (n.key)
