// Give inactive links their own types again, so that an import finds them. It ends by suspending them anew.
// writes
MATCH (start)-[inactive:INACTIVE]->(end)
WHERE inactive.kind IS NOT NULL AND inactive.reason IS NOT NULL
WITH start, end, inactive, inactive.kind AS kind, properties(inactive) AS terms
CREATE (start)-[link:$(kind)]->(end)
SET link = terms
REMOVE link.kind, link.reason
DELETE inactive
RETURN collect(DISTINCT kind) AS kinds
