// Which of some organisations are subsidiaries of another of them.
// param ids: their ids, e.g. ["ticker:XOM"]
MATCH (parent:Organization)-[:HAS_SUBSIDIARY]->(o:Organization)
WHERE o.id IN $ids AND parent.id IN $ids AND parent <> o
RETURN DISTINCT o.id AS id
