// The links, or else the mentions, that a source lists.
// param source: the import's source name, e.g. "links.csv"
// param news: true for mentions, e.g. false
MATCH (start)-[link]->(end)
WHERE $source IN link.sources AND (type(link) = 'MENTIONS') = $news
RETURN elementId(link) AS link, [start.id, type(link), end.id] + coalesce(link.key, []) AS ends
