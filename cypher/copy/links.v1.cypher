// The links of some organisations, in both directions.
// param ids: their ids, e.g. ["ticker:CVX"]
MATCH (o:Organization)
      -[link:HAS_CEO|HAS_BOARD_MEMBER|HAS_INVESTOR|HAS_SUBSIDIARY|HAS_SUPPLIER|HAS_COMPETITOR]-()
WHERE o.id IN $ids
WITH DISTINCT startNode(link) AS start, type(link) AS kind, endNode(link) AS end
WHERE start:Organization AND (end:Organization OR end:Person)
  AND start.id IS NOT NULL AND end.id IS NOT NULL
RETURN {id: start.id, name: coalesce(start.name, start.id)} AS start, kind, end:Person AS is_person,
       {id: end.id, name: coalesce(end.name, end.id), summary: end.summary} AS end
