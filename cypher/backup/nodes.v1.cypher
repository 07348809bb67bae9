// Every node, for an export.
MATCH (node)
RETURN elementId(node) AS key, labels(node) AS labels, properties(node) AS properties
