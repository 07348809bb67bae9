// Store the people of companies that were just made, with their roles.
// param rows: the links, e.g. [{"start": "x", "kind": "HAS_KEY_PERSON", "person": {"id": "y"}, "terms": {}}]
// writes
UNWIND $rows AS row
MATCH (o:Organization {id: row.start})
MERGE (person:Person {id: row.person.id})
SET person += row.person
CREATE (o)-[link:$(row.kind)]->(person)
SET link = row.terms
