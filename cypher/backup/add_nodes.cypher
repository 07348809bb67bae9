// Restore nodes.
// param rows: the nodes, e.g. [{"labels": ["City"], "properties": {}}]
// writes
UNWIND $rows AS row
CREATE (node:$(row.labels))
SET node = row.properties
RETURN elementId(node) AS key
