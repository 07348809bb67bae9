// A company's ownership tree: its parents and subsidiaries, up to five levels each way.
// param company: a name, ticker or id, e.g. "Microsoft"
// param limit: how many, parents first, default 50
// example company: parent
MATCH (o:Organization) WHERE o.id = $company OR o.name = $company OR o.ticker = $company
CALL (o) {
  MATCH path = (o)<-[:HAS_SUBSIDIARY*1..5]-(other) RETURN 'parent' AS role, other, path
  UNION ALL
  MATCH path = (o)-[:HAS_SUBSIDIARY*1..5]->(other) RETURN 'subsidiary' AS role, other, path
}
WITH * WHERE other <> o
ORDER BY length(path), nodes(path)[-2].name
WITH role, other, head(collect(path)) AS path
RETURN role, other.name AS name, length(path) AS level,
       CASE WHEN length(path) > 1 THEN nodes(path)[-2].name END AS through
ORDER BY role, level, name LIMIT toInteger($limit)
