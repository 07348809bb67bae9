// Store links from companies to companies or people, each with its terms and the sources that list it.
// A deal, or a link that has ended, takes the place of what its source gave as holding today.
// param rows: the links, e.g. [{"start": "x", "kind": "HAS_SUPPLIER", "end": "y", "terms": {}}]
// param source: who lists them, e.g. "links.csv"
// param opening: how the text of each of that source's statements begins, e.g. "[\"links.csv\","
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
  MATCH (o)-[old]->(other)
  WHERE $source IN old.sources AND (type(old) = row.replaces OR (type(old) = row.kind AND old.key = row.undated))
  SET old.sources = [source IN old.sources WHERE source <> $source],
      old.stated = [own IN old.stated WHERE NOT own STARTS WITH $opening]
  WITH old WHERE old.sources = []
  DELETE old
}
CALL (o, other, row) {
  WITH head([(o)-[old]->(other) WHERE type(old) = row.kind AND coalesce(old.key = row.terms.key, true) | old]) AS link
  FOREACH (_ IN CASE WHEN link IS NULL THEN [1] END |
    CREATE (o)-[new:$(row.kind) {sources: [$source], stated: [row.statement]}]->(other) SET new += row.terms)
  WITH link, coalesce(link.sources, ['the graph']) AS sources, coalesce(link.stated, []) AS stated
  SET link += row.terms, link.sources = CASE WHEN $source IN sources THEN sources ELSE sources + $source END,
      link.stated = CASE WHEN row.statement IN stated THEN stated
        ELSE [own IN stated WHERE NOT own STARTS WITH row.opening] + row.statement END
}
