// Who competes with a company, largest first.
// param company: a name, ticker or id, e.g. "Microsoft"
// param limit: how many, default 25
// example company: competitor
MATCH (o:Organization) WHERE o.id = $company OR o.name = $company OR o.ticker = $company
MATCH (o)-[:HAS_COMPETITOR]-(rival:Organization) WHERE rival <> o
WITH DISTINCT rival ORDER BY coalesce(rival.revenue, -1) DESC, rival.name LIMIT toInteger($limit)
RETURN rival.name AS name, rival.ticker AS ticker, rival.revenue AS revenue,
       rival.nbrEmployees AS employees
