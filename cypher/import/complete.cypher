// Give companies more properties, unless their claims have changed since they were read.
// param rows: the companies, e.g. [{"id": "x", "claims": [], "properties": {}}]
// writes
UNWIND $rows AS row
MATCH (o:Organization {id: row.id}) WHERE o.claims = row.claims
SET o += row.properties
