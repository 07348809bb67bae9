// Draws the group that a company belongs to.
// param company: a name, ticker or id, e.g. "Microsoft"
// param limit: how many chains, default 50
// example company: parent
MATCH (o:Organization) WHERE o.id = $company OR o.name = $company OR o.ticker = $company
MATCH path = (o)-[:HAS_SUBSIDIARY*1..4]-()
RETURN path LIMIT toInteger($limit)
