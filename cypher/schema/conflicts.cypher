// Find the companies whose sources disagree on a figure.
// writes
CREATE INDEX kgreport_conflicts IF NOT EXISTS FOR (n:Organization) ON (n.conflictCount)
