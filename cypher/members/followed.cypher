// The deals, directors and suppliers of some companies, as a digest follows them.
// param ids: the companies', e.g. ["ticker:XOM"]
MATCH (o:Organization)-[link:ACQUIRED|HAS_BOARD_MEMBER|HAS_SUPPLIER]-(other)
WHERE o.id IN $ids AND other <> o AND other.name IS NOT NULL AND (link:ACQUIRED OR startNode(link) = o)
RETURN o.id AS company, other.name AS other, other.id AS other_id,
       CASE WHEN link:HAS_SUPPLIER THEN 'supplier' WHEN link:HAS_BOARD_MEMBER THEN 'board member'
            WHEN startNode(link) = o THEN 'acquisition' ELSE 'acquirer' END AS relation,
       toStringOrNull(link.since) AS since, toStringOrNull(link.asOf) AS as_of,
       toFloatOrNull(link.price) AS price, link.cited AS cited, coalesce(link.sources, []) AS sources
ORDER BY company, relation, other, since
