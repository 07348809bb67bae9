// The companies that have any of these keys or ids, with what each source claims of them.
// param keys: names, tickers and identifiers, e.g. ["name:acme", "ticker:ACME"]
// param loose: keys that count only if few companies have them, e.g. ["start:acme"]
// param crowd: how many are few, e.g. 25
CALL () {
  UNWIND $keys AS key
  MATCH (o:Organization {id: key})
  RETURN o
  UNION
  UNWIND $keys AS key
  MATCH (found:KgreportKey {key: key})
  MATCH (o:Organization {id: found.company})
  RETURN o
  UNION
  UNWIND $loose AS key
  WITH COLLECT {
    MATCH (o:Organization {id: key}) RETURN o.id AS id
    UNION ALL
    MATCH (found:KgreportKey {key: key}) RETURN found.company AS id LIMIT $crowd + 1
  } AS ids
  WHERE size(ids) <= $crowd
  UNWIND ids AS id
  MATCH (o:Organization {id: id})
  RETURN o
}
WITH o WHERE o.claims IS NOT NULL
RETURN o.id AS id, o.claims AS claims, coalesce(o.contestedTickers, []) AS contested,
       coalesce(o.mayBe, []) AS may_be
