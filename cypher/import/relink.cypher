// Make links that are like others, but between other companies or with other properties.
// param rows: the links, e.g. [{"like": "5:x:1", "type": "HAS_SUPPLIER", "start": "x", "end": "y", "changes": {}}]
// writes
UNWIND $rows AS row
MATCH (first)-[old]->(second) WHERE elementId(old) = row.like
FOREACH (own IN CASE WHEN row.person IS NULL THEN [] ELSE [row.person] END |
  MERGE (person:Person {id: own.id}) ON CREATE SET person += own)
WITH row, first, old, second
OPTIONAL MATCH (one:Organization {id: row.start})
OPTIONAL MATCH (other:Organization {id: row.end})
OPTIONAL MATCH (person:Person {id: row.person.id})
WITH row, old, coalesce(one, first) AS start, coalesce(other, person, second) AS end
CREATE (start)-[link:$(row.type)]->(end)
SET link = properties(old)
SET link += row.changes
