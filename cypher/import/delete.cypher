// Delete companies that no source lists any more, or that have merged into their `heir`, which
// gets the properties that were added by hand. People and articles with no other company go too.
// param rows: the companies, e.g. [{"id": "name:acme", "heir": null}]
// writes
UNWIND $rows AS row
MATCH (o:Organization {id: row.id})
OPTIONAL MATCH (heir:Organization {id: row.heir})
FOREACH (name IN [own IN keys(o) WHERE heir IS NOT NULL AND heir[own] IS NULL] | SET heir[name] = o[name])
WITH o, [(o)--(other:Person|Article) | other] AS others
DETACH DELETE o
WITH collect(others) AS lists
UNWIND lists AS others
UNWIND others AS node
WITH DISTINCT node
WHERE (node:Article AND NOT EXISTS { (node)-[:MENTIONS]->() })
   OR (node:Person AND NOT EXISTS { (node)--() })
FOREACH (chunk IN [(node)-[:HAS_CHUNK]->(chunk) | chunk] | DETACH DELETE chunk)
DETACH DELETE node
