// Draws two tiers of a company's suppliers and customers.
// param company: a name, ticker or id, e.g. "Microsoft"
// param limit: how many chains, default 50
// example company: supplied
MATCH (o:Organization) WHERE o.id = $company OR o.name = $company OR o.ticker = $company
MATCH path = (o)-[:HAS_SUPPLIER*1..2]-()
RETURN path ORDER BY length(path) LIMIT toInteger($limit)
