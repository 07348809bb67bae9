// Mark an import as finished, and change what the graph says about itself.
// param source: the import's source name, e.g. "SEC EDGAR"
// param kind: what it imports, e.g. "sec"
// param fields: the mark's new values, e.g. {"credits": ["Places: GeoNames."]}
// writes
MATCH (run:KgreportImport {source: $source, kind: $kind}), (mark:KgreportGraph)
SET mark += $fields
DELETE run
