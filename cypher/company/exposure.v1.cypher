// Who depends on a company, and what it depends on, through suppliers and parents, within four steps.
// param company: a name, ticker or id, e.g. "Microsoft"
// param limit: how many, default 50
// example company: supplied
MATCH (o:Organization) WHERE o.id = $company OR o.name = $company OR o.ticker = $company
CALL (o) {
  MATCH path = (o)((near)-[link:HAS_SUPPLIER|HAS_SUBSIDIARY]-(far) WHERE (startNode(link) = far) = link:HAS_SUPPLIER){1,4}(other)
  RETURN 'dependant' AS side, other, path
  UNION ALL
  MATCH path = (o)((near)-[link:HAS_SUPPLIER|HAS_SUBSIDIARY]-(far) WHERE (startNode(link) = near) = link:HAS_SUPPLIER){1,4}(other)
  RETURN 'dependency' AS side, other, path
}
WITH * WHERE other <> o ORDER BY length(path)
WITH side, other, head(collect(path)) AS path
RETURN side, other.name AS name, length(path) AS steps, [party IN nodes(path)[1..-1] | party.name] AS through,
       last(relationships(path)).quote AS quote
ORDER BY steps, side, name LIMIT toInteger($limit)
