// Mark a graph as ours and an import as unfinished. The same selection keeps its cursor.
// param source: the import's source name, e.g. "SEC EDGAR"
// param kind: what it imports, e.g. "sec"
// param selection: what was asked for, e.g. "all"
// param format: the graph's format version, e.g. 1
// writes
MERGE (mark:KgreportGraph)
  ON CREATE SET mark.format = $format
REMOVE mark.edition, mark.scope, mark.asOf
MERGE (run:KgreportImport {source: $source, kind: $kind})
WITH run, CASE WHEN run.selection = $selection THEN run.cursor ELSE '' END AS cursor
SET run.cursor = cursor, run.selection = $selection
RETURN cursor
