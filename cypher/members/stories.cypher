// The latest articles on some companies, or on any, each with a company that it mentions.
// param ids: the companies, or null for any, default null
// param start: the first day as YYYY-MM-DD, default null
// param end: the last day as YYYY-MM-DD, default null
// param limit: how many, default 2000
CALL () {
  MATCH (o:Organization) WHERE o.id IN $ids RETURN o
  UNION ALL
  UNWIND CASE WHEN $ids IS NULL THEN [1] END AS everyone MATCH (o:Organization) RETURN o
}
MATCH (o)<-[:MENTIONS]-(article:Article)
WHERE article.title IS NOT NULL AND ($start IS NULL OR date(article.date) >= date($start))
  AND ($end IS NULL OR date(article.date) <= date($end))
WITH DISTINCT o, article ORDER BY article.date IS NULL, article.date DESC, article.id, o.id LIMIT toInteger($limit)
RETURN o.id AS id, o.name AS name, coalesce(o.aliases, []) AS aliases, o.ticker AS ticker, article.title AS title,
       toString(date(article.date)) AS date, article.url AS url, article.siteName AS outlet, left(article.summary, 500) AS text
