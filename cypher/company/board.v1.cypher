// A company's chief executive and board members.
// param company: a name, ticker or id, e.g. "Microsoft"
// param limit: how many, default 50
// example company: led
MATCH (o:Organization) WHERE o.id = $company OR o.name = $company OR o.ticker = $company
MATCH (o)-[link:HAS_CEO|HAS_BOARD_MEMBER]->(person)
RETURN DISTINCT person.name AS name,
       CASE type(link) WHEN 'HAS_CEO' THEN 'chief executive' ELSE 'board member' END AS role
ORDER BY role DESC, name LIMIT toInteger($limit)
