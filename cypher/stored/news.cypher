// As company/news, from the index of mentions.
// param companies: ids, e.g. ["ticker:NVDA"]
// param start: the first day as YYYY-MM-DD, default null
// param end: the last day as YYYY-MM-DD, default null
// param earliest: a time before the first day, in milliseconds, e.g. -1000000000000000
// param latest: one after the last, e.g. 1000000000000000
// param undated: the time that stands for no date, e.g. -1000000000000000
// param limit: how many for each company, default 5
// param chunks: how many pieces of each article's text, default 3
UNWIND $companies AS id
CALL (id) {
  MATCH (article)-[mention:MENTIONS]->() USING INDEX mention:MENTIONS(org, at)
  WHERE mention.org = id AND $earliest <= mention.at <= $latest
    AND ($start IS NULL OR date(article.date) >= date($start))
    AND ($end IS NULL OR date(article.date) <= date($end))
  WITH article, mention ORDER BY mention.org DESC, mention.at DESC, article.id LIMIT $limit
  RETURN collect(article {
    .title, .date, .url, .summary, outlet: article.siteName,
    sentiment: coalesce(mention.sentiment, article.sentiment),
    is_summary: coalesce(article.titleIsSummary, false),
    chunks: COLLECT { MATCH (article)-[:HAS_CHUNK]->(chunk) RETURN DISTINCT chunk.text LIMIT $chunks }
  }) AS articles
}
RETURN id, articles,
       CASE WHEN $start IS NULL AND $end IS NULL THEN 0
            ELSE COUNT { ()-[mention:MENTIONS {org: id, at: $undated}]->() } END AS undated
