// Delete companies that no source lists any more.
// param rows: their ids, e.g. ["name:acme"]
// writes
UNWIND $rows AS id
MATCH (o:Organization {id: id})
DETACH DELETE o
