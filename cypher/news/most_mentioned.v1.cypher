// The companies with the most articles.
// param limit: how many, default 25
MATCH (o:Organization)
WITH o, COUNT { (o)<-[:MENTIONS]-() } AS articles WHERE articles > 0
RETURN o.name AS name, articles
ORDER BY articles DESC, name LIMIT toInteger($limit)
