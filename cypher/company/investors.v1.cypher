// Who has invested in a company, with how many holdings each has in the graph.
// param company: a name, ticker or id, e.g. "Microsoft"
// param limit: how many, default 25
// example company: holding
MATCH (o:Organization) WHERE o.id = $company OR o.name = $company OR o.ticker = $company
MATCH (o)-[:HAS_INVESTOR]->(investor)
WITH DISTINCT investor
RETURN investor.name AS name, investor:Person AS is_person,
       COUNT { (investor)<-[:HAS_INVESTOR]-() } AS holdings
ORDER BY holdings DESC, name LIMIT toInteger($limit)
