// The links and deals of some organisations, in both directions, with their dates and prices.
// param ids: their ids, e.g. ["ticker:CVX"]
MATCH (o:Organization)
      -[link:HAS_CEO|HAS_KEY_PERSON|HAS_BOARD_MEMBER|HAS_INVESTOR|HAS_SUBSIDIARY|HAS_SUPPLIER|HAS_COMPETITOR|ACQUIRED|FORMERLY|INACTIVE]-()
WHERE o.id IN $ids AND NOT (link:INACTIVE AND link.reason = 'ended')
WITH DISTINCT startNode(link) AS start, endNode(link) AS end,
     CASE WHEN link:FORMERLY|INACTIVE THEN link.kind ELSE type(link) END AS kind,
     {since: toStringOrNull(link.since), until: toStringOrNull(link.until), as_of: toStringOrNull(link.asOf),
      price: toFloatOrNull(link.price), currency: link.currency, amount: toFloatOrNull(link.amount),
      role: toStringOrNull(link.role), cited: link.cited, quote: link.quote, url: link.url} AS terms
WHERE start:Organization AND (end:Organization OR end:Person)
  AND start.id IS NOT NULL AND end.id IS NOT NULL
RETURN {id: start.id, name: coalesce(start.name, start.id)} AS start, kind, end:Person AS is_person,
       {id: end.id, name: coalesce(end.name, end.id), summary: end.summary} AS end, terms
