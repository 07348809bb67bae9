// Every relationship, for an export.
MATCH (start)-[link]->(end)
RETURN elementId(start) AS start, elementId(end) AS end, type(link) AS type,
       properties(link) AS properties
