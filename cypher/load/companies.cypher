// Store companies with their cities, categories, chief executives and look-up keys.
// param rows: the companies, e.g. [{"id": "x", "properties": {}, "cities": [], "categories": []}]
// writes
UNWIND $rows AS row
MERGE (o:Organization {id: row.id})
SET o += row.properties
FOREACH (key IN row.keys | CREATE (:KgreportKey {key: key, company: row.id}))
WITH o, row
CALL (o, row) {
  UNWIND row.cities AS id
  MATCH (city:City {id: id})
  CREATE (o)-[:IN_CITY]->(city)
  WITH city WHERE city.id = row.headquarters
  CREATE (o)-[:HEADQUARTERED_IN]->(city)
}
CALL (o, row) {
  UNWIND row.categories AS id
  MATCH (category:IndustryCategory {id: id})
  CREATE (o)-[:HAS_CATEGORY]->(category)
}
CALL (o, row) {
  WITH row.ceo AS ceo WHERE ceo IS NOT NULL
  MERGE (person:Person {id: ceo.id})
  SET person.name = ceo.name
  MERGE (o)-[:HAS_CEO]->(person)
}
