// Take off companies what their claims gave them, and now give no longer or otherwise.
// param rows: what goes, e.g. [{"id": "x", "properties": {}, "cities": [], "categories": [], "keys": []}]
// writes
UNWIND $rows AS row
MATCH (o:Organization {id: row.id})
FOREACH (name IN keys(row.properties) | SET o[name] = null)
WITH o, row
CALL (o, row) {
  MATCH (o)-[link:IN_CITY|HEADQUARTERED_IN|HAS_CATEGORY]->(there)
  WHERE there.id IN row.cities + row.categories OR (row.has_moved AND link:HEADQUARTERED_IN)
  DELETE link
}
CALL (o, row) {
  WITH row WHERE row.has_other_ceo
  MATCH (o)-[link:HAS_CEO]->(person)
  DELETE link
  WITH DISTINCT person WHERE NOT EXISTS { (person)--() }
  DELETE person
}
CALL (row) {
  UNWIND row.keys AS key
  MATCH (found:KgreportKey {key: key}) WHERE found.company = row.id
  DELETE found
}
