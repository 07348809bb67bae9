// The latest articles that mention each company, newest first.
// With a start or an end, undated articles are left out and counted.
// param companies: ids or exact names, e.g. ["Nvidia Corporation"]
// param start: the first day as YYYY-MM-DD, default null
// param end: the last day as YYYY-MM-DD, default null
// param limit: how many for each company, default 5
// param chunks: how many pieces of each article's text, default 3
// example companies: mentioned
UNWIND $companies AS key
OPTIONAL MATCH (known:Organization {id: key})
UNWIND CASE WHEN known IS NOT NULL THEN [known] ELSE COLLECT {
  MATCH (o:Organization) WHERE o.name = key OR key IN o.aliases RETURN o
} END AS o
RETURN o.id AS id, o.name AS company,
       CASE WHEN $start IS NULL AND $end IS NULL THEN 0
            ELSE COUNT { (o)<-[:MENTIONS]-(article:Article) WHERE article.date IS NULL }
       END AS undated,
       COLLECT {
         MATCH (o)<-[mention:MENTIONS]-(article)
         WHERE ($start IS NULL OR date(article.date) >= date($start))
           AND ($end IS NULL OR date(article.date) <= date($end))
         // Twice the limit, since a graph may have a mention twice.
         WITH * ORDER BY article.date IS NULL, article.date DESC, article.id LIMIT 2 * toInteger($limit)
         WITH article, max(mention.sentiment) AS sentiment
         ORDER BY article.date IS NULL, article.date DESC, article.id LIMIT toInteger($limit)
         RETURN article {
           .title, .date, .url, .summary, outlet: article.siteName,
           sentiment: coalesce(sentiment, article.sentiment),
           is_summary: coalesce(article.titleIsSummary, false),
           chunks: COLLECT {
             MATCH (article)-[:HAS_CHUNK]->(chunk) RETURN DISTINCT chunk.text LIMIT toInteger($chunks)
           }
         }
       } AS articles
