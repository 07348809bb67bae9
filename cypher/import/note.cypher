// Change what a graph's mark says.
// param fields: the new values, e.g. {"format": 2}
// writes
MATCH (mark:KgreportGraph)
SET mark += $fields
