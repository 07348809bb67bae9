// Find the companies that may be the same as another.
// writes
CREATE INDEX kgreport_may_be IF NOT EXISTS FOR (n:Organization) ON (n.mayBe)
