// Restore relationships.
// param rows: the links, e.g. [{"type": "IN_CITY", "ends": ["4:x:0", "4:x:1"], "properties": {}}]
// writes
UNWIND $rows AS row
MATCH (start) WHERE elementId(start) = row.ends[0]
MATCH (end) WHERE elementId(end) = row.ends[1]
CREATE (start)-[link:$(row.type)]->(end)
SET link = row.properties
