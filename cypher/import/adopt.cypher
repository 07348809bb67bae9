// Give organisations that someone else made their first claim and their look-up keys.
// param rows: the companies, e.g. [{"id": "x", "properties": {"claims": []}, "keys": []}]
// writes
UNWIND $rows AS row
MATCH (o:Organization {id: row.id})
SET o.claims = row.properties.claims
FOREACH (key IN row.keys | CREATE (:KgreportKey {key: key, company: row.id}))
