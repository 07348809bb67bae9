// Note how far an import has come.
// param source: the import's source name, e.g. "SEC EDGAR"
// param kind: what it imports, e.g. "sec"
// param cursor: the last thing stored, e.g. "0000320193"
// writes
MATCH (run:KgreportImport {source: $source, kind: $kind})
SET run.cursor = $cursor
