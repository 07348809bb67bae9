// A company's suppliers and customers, and theirs in turn (tier 2).
// param company: a name, ticker or id, e.g. "Microsoft"
// param limit: how many of each, default 25
// example company: supplied
MATCH (o:Organization) WHERE o.id = $company OR o.name = $company OR o.ticker = $company
CALL (o) {
  MATCH path = (o)-[:HAS_SUPPLIER*1..2]->(other) RETURN 'supplier' AS role, other, path
  UNION ALL
  MATCH path = (o)<-[:HAS_SUPPLIER*1..2]-(other) RETURN 'customer' AS role, other, path
}
WITH * WHERE other <> o
ORDER BY length(path), nodes(path)[1].name
WITH role, other, head(collect(path)) AS path
ORDER BY length(path), coalesce(other.revenue, -1) DESC, other.name
WITH role, collect(path)[..toInteger($limit)] AS paths UNWIND paths AS path
RETURN role, last(nodes(path)).name AS name, length(path) AS tier,
       CASE length(path) WHEN 2 THEN nodes(path)[1].name END AS through
