// Delete some of what a killed restore left.
// writes
MATCH (node) WHERE NOT (node:KgreportImport AND node.kind = 'restore')
WITH node LIMIT 5000
DETACH DELETE node
RETURN count(*) AS deleted
