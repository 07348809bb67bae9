// Store companies with their cities, categories and chief executives.
// param rows: the companies, e.g. [{"id": "x", "properties": {}, "cities": [], "categories": []}]
// writes
UNWIND $rows AS row
MERGE (o:Organization {id: row.id})
SET o += row.properties
WITH o, row
CALL (o, row) {
  UNWIND row.cities AS id
  MATCH (city:City {id: id})
  MERGE (o)-[:IN_CITY]->(city)
  WITH city WHERE city.id = row.headquarters
  MERGE (o)-[:HEADQUARTERED_IN]->(city)
}
CALL (o, row) {
  UNWIND row.categories AS given
  MERGE (category:IndustryCategory {id: given.id})
    ON CREATE SET category.name = given.name
  MERGE (o)-[:HAS_CATEGORY]->(category)
}
CALL (o, row) {
  WITH row.ceo AS ceo WHERE ceo IS NOT NULL
  MERGE (person:Person {id: ceo.id})
  SET person.name = ceo.name
  MERGE (o)-[:HAS_CEO]->(person)
}
