// The companies that share the most industries with one, and are nearest to it in revenue. `kgreport screen --like` also compares descriptions.
// param company: a name, ticker or id, e.g. "Microsoft"
// param limit: how many, default 10
// example company: company
MATCH (o:Organization) WHERE o.id = $company OR o.name = $company OR o.ticker = $company
MATCH (o)-[:HAS_CATEGORY]->(category)<-[:HAS_CATEGORY]-(other:Organization)
WHERE other <> o AND NOT coalesce(other.isDissolved, false)
WITH o, other, category ORDER BY category.name
WITH o, other, collect(DISTINCT category.name) AS industries
WITH other, industries, CASE WHEN o.revenue > 0 AND other.revenue > 0 THEN abs(log10(other.revenue) - log10(o.revenue)) END AS apart
ORDER BY size(industries) DESC, apart, other.name LIMIT toInteger($limit)
RETURN other.name AS name, industries, other.revenue AS revenue
