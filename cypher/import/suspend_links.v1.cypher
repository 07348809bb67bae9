// Set aside the imported links that do not hold today: those to come, those whose term has run out,
// and those that another source says have ended. They keep their terms and sources.
// param today: the day, e.g. "2026-01-31"
// writes
MATCH (start)-[link:HAS_SUPPLIER|HAS_COMPETITOR|HAS_SUBSIDIARY|HAS_INVESTOR|HAS_BOARD_MEMBER]->(end)
WHERE link.sources IS NOT NULL
WITH start, end, link, type(link) AS kind, properties(link) AS terms, CASE
  WHEN link.since > $today THEN 'coming'
  WHEN link.until < $today THEN 'expired'
  WHEN link.cited IS NULL AND EXISTS {
    MATCH (start)-[over:FORMERLY {kind: type(link)}]-(end)
    WHERE (startNode(over) = start OR link:HAS_COMPETITOR)
      AND coalesce(link.since, '') <= over.until AND coalesce(link.asOf, '') <= over.until
      AND none(source IN link.sources WHERE source IN over.sources)
  } THEN 'ended'
END AS reason
WHERE reason IS NOT NULL
CREATE (start)-[inactive:INACTIVE]->(end)
SET inactive = terms, inactive.kind = kind, inactive.reason = reason
DELETE link
RETURN collect(DISTINCT kind) AS kinds, count(CASE reason WHEN 'ended' THEN 1 END) AS ended
