// The firms that articles mention together with a company.
// param company: a name, ticker or id, e.g. "Microsoft"
// param limit: how many, default 25
// example company: together
MATCH (o:Organization) WHERE o.id = $company OR o.name = $company OR o.ticker = $company
MATCH (o)<-[:MENTIONS]-(article:Article)-[:MENTIONS]->(other:Organization) WHERE other <> o
WITH other, count(DISTINCT article) AS articles, max(date(article.date)) AS latest
RETURN other.name AS name, articles, latest
ORDER BY articles DESC, name LIMIT toInteger($limit)
