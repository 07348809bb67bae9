// Take a source off some links. A link with no source left goes, and an article with no mention.
// param links: their element ids, e.g. ["5:x:1"]
// param source: the import's source name, e.g. "links.csv"
// writes
UNWIND $links AS key
MATCH (start)-[link]->(end) WHERE elementId(link) = key
SET link.sources = [source IN link.sources WHERE source <> $source]
WITH start, link, end WHERE link.sources = []
DELETE link
WITH collect(start) + collect(end) AS ends
UNWIND ends AS node
WITH DISTINCT node
WHERE (node:Article AND NOT EXISTS { (node)-[:MENTIONS]->() })
   OR (node:Person AND NOT EXISTS { (node)--() })
FOREACH (chunk IN [(node)-[:HAS_CHUNK]->(chunk) | chunk] | DETACH DELETE chunk)
DETACH DELETE node
