// Take off companies what their claims gave them, before they are stored anew or deleted.
// param rows: the companies as stored, e.g. [{"id": "x", "properties": {}, "keys": []}]
// writes
UNWIND $rows AS row
MATCH (o:Organization {id: row.id})
FOREACH (name IN keys(row.properties) | SET o[name] = null)
WITH o, row
CALL (o, row) {
  MATCH (o)-[link:IN_CITY|HEADQUARTERED_IN|HAS_CATEGORY]->(there)
  WHERE there.id IN row.cities + row.categories
  DELETE link
}
CALL (o, row) {
  MATCH (o)-[link:HAS_CEO]->(person {id: row.ceo.id})
  DELETE link
  WITH person WHERE NOT EXISTS { (person)--() }
  DELETE person
}
CALL (row) {
  UNWIND row.keys AS key
  MATCH (found:KgreportKey {key: key}) WHERE found.company = row.id
  DELETE found
}
