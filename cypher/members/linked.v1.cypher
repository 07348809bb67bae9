// The companies with the most links of one kind.
// param ids: among these, or null for all, default null
// param type: the links' type, e.g. "HAS_SUPPLIER"
// param outgoing: whether they lead from the company, or null for either way, default null
// param limit: how many, default 10
MATCH (o:Organization)-[link:HAS_COMPETITOR|HAS_SUPPLIER|HAS_SUBSIDIARY|HAS_INVESTOR|ACQUIRED|HAS_BOARD_MEMBER]-(other)
WHERE type(link) = $type AND coalesce((startNode(link) = o) = $outgoing, true) AND other <> o
  AND ($ids IS NULL OR o.id IN $ids)
RETURN o.id AS id, o.name AS name, count(DISTINCT other) AS links
ORDER BY links DESC, name LIMIT toInteger($limit)
