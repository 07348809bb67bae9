// Board interlocks: the companies that share a director or chief executive with this one.
// param company: a name, ticker or id, e.g. "Microsoft"
// param limit: how many, default 25
// example company: interlocked
MATCH (o:Organization) WHERE o.id = $company OR o.name = $company OR o.ticker = $company
MATCH (o)-[:HAS_CEO|HAS_BOARD_MEMBER]->(person)<-[:HAS_CEO|HAS_BOARD_MEMBER]-(other:Organization)
WHERE other <> o
WITH DISTINCT other, person ORDER BY person.name
WITH other, collect(person.name) AS people
RETURN other.name AS name, people
ORDER BY size(people) DESC, name LIMIT toInteger($limit)
