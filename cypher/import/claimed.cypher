// The companies that imports have made, as they stand.
MATCH (o:Organization) WHERE o.claims <> []
RETURN o.id AS id, properties(o) AS properties,
       head([(o)-[:HEADQUARTERED_IN]->(city) | city.id]) AS headquarters,
       [(o)-[:IN_CITY]->(city) | city.id] AS cities,
       [(o)-[:HAS_CATEGORY]->(category) | category.id] AS categories,
       head([(o)-[:HAS_CEO]->(person) | person {.id, .name}]) AS ceo
