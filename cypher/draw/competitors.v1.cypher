// Draws a company's competitors.
// param company: a name, ticker or id, e.g. "Microsoft"
// param limit: how many, default 25
// example company: competitor
MATCH (o:Organization) WHERE o.id = $company OR o.name = $company OR o.ticker = $company
MATCH path = (o)-[:HAS_COMPETITOR]-()
RETURN path LIMIT toInteger($limit)
