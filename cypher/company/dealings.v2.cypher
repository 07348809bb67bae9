// A company's acquisitions and acquirers, with their prices, its key people, and its other links that have dates or citations.
// param company: the organisation's id, e.g. "ticker:XOM"
// example company: related
MATCH (o:Organization {id: $company})
      -[link:ACQUIRED|FORMERLY|INACTIVE|HAS_INVESTOR|HAS_BOARD_MEMBER|HAS_SUPPLIER|HAS_COMPETITOR|HAS_SUBSIDIARY|HAS_CEO|HAS_KEY_PERSON]-(other)
WHERE other <> o AND other.name IS NOT NULL AND NOT (link:INACTIVE AND link.reason = 'ended')
  AND (link:ACQUIRED OR coalesce(link.since, link.until, link.asOf, link.role, link.cited) IS NOT NULL)
WITH other, link, {
  ACQUIRED: ['acquisition', 'acquirer'], HAS_SUBSIDIARY: ['subsidiary', 'parent'],
  HAS_BOARD_MEMBER: ['board member', null], HAS_CEO: ['chief executive', null], HAS_KEY_PERSON: ['key person', null],
  HAS_INVESTOR: ['investor', 'holding'], HAS_SUPPLIER: ['supplier', 'customer'],
  HAS_COMPETITOR: ['competitor', 'competitor']
}[CASE WHEN link:FORMERLY|INACTIVE THEN link.kind ELSE type(link) END][CASE WHEN startNode(link) = o THEN 0 ELSE 1 END] AS relation
WHERE relation IS NOT NULL
RETURN DISTINCT relation, other.name AS other, toStringOrNull(link.since) AS since,
       toStringOrNull(link.until) AS until, toStringOrNull(link.asOf) AS as_of,
       link:FORMERLY OR (link:INACTIVE AND link.reason = 'expired') AS is_over,
       link:INACTIVE AND link.reason = 'coming' AS is_coming,
       toFloatOrNull(link.price) AS price, link.currency AS currency, toFloatOrNull(link.amount) AS amount,
       toStringOrNull(link.role) AS role, link.cited AS cited, link.quote AS quote, link.url AS url,
       coalesce(link.sources, []) AS sources
ORDER BY coalesce(since, until, as_of, '') DESC, other, relation
