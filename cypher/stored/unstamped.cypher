// The mentions whose company and time, which the index of mentions holds, are not up to date.
// param undated: the time that stands for no date, e.g. -1000000000000000
MATCH (article:Article)-[mention:MENTIONS]->(o:Organization)
WITH mention, o.id AS org, CASE
  WHEN article.date IS :: ZONED DATETIME NOT NULL THEN article.date.epochMillis
  WHEN article.date IS NULL THEN $undated
  ELSE datetime(toString(article.date)).epochMillis END AS at
WHERE NOT coalesce(mention.org = org AND mention.at = at, false)
RETURN elementId(mention) AS link, org, at
