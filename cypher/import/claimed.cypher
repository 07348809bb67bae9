// The companies that imports have made, with what each source claims of them.
MATCH (o:Organization) WHERE o.claims <> []
RETURN o.id AS id, o.name AS name, o.claims AS claims, keys(o) AS has
