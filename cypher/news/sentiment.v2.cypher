// A company's articles by month, newest first, with the mean of the graph's scores from -1 to 1.
// param company: a name, ticker or id, e.g. "Microsoft"
// param limit: how many months, default 24
// example company: mentioned
MATCH (o:Organization) WHERE o.id = $company OR o.name = $company OR o.ticker = $company
MATCH (o)<-[mention:MENTIONS]-(article:Article) WHERE article.date IS NOT NULL
// No comparison holds for NaN, which would make a whole month's mean NaN.
WITH article, coalesce(max(CASE WHEN mention.sentiment >= -1 THEN mention.sentiment END),
                       CASE WHEN article.sentiment >= -1 THEN article.sentiment END) AS score
RETURN left(toString(date(article.date)), 7) AS month, count(*) AS articles, count(score) AS scored,
       round(avg(score), 2) AS sentiment
ORDER BY month DESC LIMIT toInteger($limit)
