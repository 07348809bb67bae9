// Mark an import as finished, and credit its sources.
// param source: the import's source name, e.g. "SEC EDGAR"
// param kind: what it imports, e.g. "sec"
// param credits: whom to credit, e.g. ["Places: GeoNames."]
// writes
MATCH (run:KgreportImport {source: $source, kind: $kind}), (mark:KgreportGraph)
WITH run, mark, coalesce(mark.credits, []) AS known
SET mark.credits = known + [credit IN $credits WHERE NOT credit IN known]
DELETE run
