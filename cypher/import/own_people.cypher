// Make each person whom earlier releases knew only by name a person of each company apart.
// writes
MATCH (person:Person) WHERE person.id STARTS WITH 'person:'
CALL (person) {
  MATCH (o:Organization)-[old]->(person)
  MERGE (own:Person {id: o.id + substring(person.id, 6)})
    ON CREATE SET own += person {.*, id: own.id}
  CREATE (o)-[link:$(type(old))]->(own)
  SET link = properties(old)
  DELETE old
}
WITH person WHERE NOT EXISTS { (person)--() }
DELETE person
