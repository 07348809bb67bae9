// Whether each of some organisations is publicly traded, where that is known.
// param ids: their ids, e.g. ["ticker:XOM"]
MATCH (o:Organization) WHERE o.id IN $ids AND o.isPublic IS NOT NULL
RETURN o.id AS id, o.isPublic AS public
ORDER BY id
