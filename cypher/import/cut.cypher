// Delete some links, and the articles and people that then have no company.
// param rows: their element ids, e.g. ["5:x:1"]
// writes
UNWIND $rows AS key
MATCH (start)-[link]->(end) WHERE elementId(link) = key
DELETE link
WITH collect(start) + collect(end) AS ends
UNWIND ends AS node
WITH DISTINCT node
WHERE (node:Article AND NOT EXISTS { (node)-[:MENTIONS]->() })
   OR (node:Person AND NOT EXISTS { (node)--() })
FOREACH (chunk IN [(node)-[:HAS_CHUNK]->(chunk) | chunk] | DETACH DELETE chunk)
DETACH DELETE node
