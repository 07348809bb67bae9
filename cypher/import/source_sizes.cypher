// How many companies, links and articles each source lists.
MATCH (o:Organization) WHERE o.source IS :: STRING NOT NULL
UNWIND split(o.source, '; ') AS source
RETURN source, 'companies' AS what, count(*) AS count
UNION ALL
MATCH (start)-[link]->() WHERE link.sources IS NOT NULL
UNWIND link.sources AS source
RETURN source, CASE WHEN link:MENTIONS THEN 'articles' ELSE 'links' END AS what,
       count(DISTINCT CASE WHEN link:MENTIONS THEN start ELSE link END) AS count
