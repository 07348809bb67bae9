// Every node, for an export. Stored totals are left out, since a restore works them out.
MATCH (node) WHERE NOT node:KgreportTotals
RETURN elementId(node) AS key, labels(node) AS labels, properties(node) AS properties
