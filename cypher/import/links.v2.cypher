// Store links from companies to companies or people, each with the sources that list it.
// param rows: the links, e.g. [{"start": "x", "kind": "HAS_SUPPLIER", "end": "y"}]
// param source: who lists them, e.g. "links.csv"
// writes
UNWIND $rows AS row
MATCH (o:Organization {id: row.start})
// The claims decide who leads a company. A link adds only those who share the post with them.
WHERE row.kind <> 'HAS_CEO' OR all(chief IN [(o)-[:HAS_CEO]->(p) | p.id] WHERE chief IN row.chiefs)
CALL (row) {
  WITH row WHERE row.person IS NULL
  MATCH (other:Organization {id: row.end})
  RETURN other
  UNION ALL
  WITH row WHERE row.person IS NOT NULL
  MERGE (other:Person {id: row.end})
  SET other += row.person
  RETURN other
}
CALL (o, other, row) {
  WITH head([(o)-[old]->(other) WHERE type(old) = row.kind | old]) AS link
  FOREACH (_ IN CASE WHEN link IS NULL THEN [1] END |
    CREATE (o)-[:$(row.kind) {sources: [$source]}]->(other))
  WITH link, coalesce(link.sources, ['the graph']) AS sources WHERE NOT $source IN sources
  SET link.sources = sources + $source
}
