// The latest articles with all these words, or their starts, in the title or summary.
// param text: the words, e.g. "chip"
// param limit: how many, default 25
// example text: word
MATCH (article:Article)
WITH article, ' ' + toLower(coalesce(article.title, '') + ' ' + coalesce(article.summary, '')) AS said
WHERE all(word IN split(toLower(trim($text)), ' ')
          WHERE any(gap IN [' ', '-', '(', '"', '“', "'", '‘'] WHERE said CONTAINS gap + word))
WITH article ORDER BY article.date IS NULL, article.date DESC, article.id LIMIT toInteger($limit)
RETURN date(article.date) AS date, article.title AS title, article.siteName AS outlet,
       article.url AS url,
       COLLECT { MATCH (article)-[:MENTIONS]->(o) RETURN DISTINCT o.name AS name ORDER BY name LIMIT 10 } AS companies
