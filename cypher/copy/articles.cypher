// A page of articles, without embeddings: those that mention a city's or an industry's
// organisations, or all.
// param after: the last id of the page before, default ""
// param city: a city's id, default null
// param industry: a category's name, default null
// param limit: how many, default 200
MATCH (article:Article)
WHERE article.id > $after AND (($city IS NULL AND $industry IS NULL) OR EXISTS {
  (article)-[:MENTIONS]->(o:Organization)
  WHERE ($city IS NULL OR EXISTS { (o)-[:IN_CITY]->({id: $city}) })
    AND ($industry IS NULL OR EXISTS { (o)-[:HAS_CATEGORY]->({name: $industry}) })
})
WITH article ORDER BY article.id LIMIT $limit
RETURN article.id AS id, article.date AS date,
       article {.title, .summary, .author, .siteName, .sentiment, .url, .titleIsSummary} AS properties,
       [(article)-[:HAS_CHUNK]->(chunk) WHERE chunk.text IS NOT NULL | chunk.text] AS chunks,
       [(article)-[:MENTIONS]->(o:Organization) WHERE o.id IS NOT NULL | o {.id}] AS companies
