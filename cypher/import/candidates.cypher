// The companies that have any of these keys or ids, with what each source claims of them.
// param keys: names, tickers and identifiers, e.g. ["name:acme", "ticker:ACME"]
CALL () {
  UNWIND $keys AS key
  MATCH (o:Organization {id: key})
  RETURN o
  UNION
  UNWIND $keys AS key
  MATCH (found:KgreportKey {key: key})
  MATCH (o:Organization {id: found.company})
  RETURN o
}
WITH o WHERE o.claims IS NOT NULL
RETURN o.id AS id, o.name AS name, o.claims AS claims,
       coalesce(o.contestedTickers, []) AS contested,
       COUNT { (o)--() } > COUNT { (o)-[:HAS_CATEGORY|HAS_CEO]->() } AS is_tied
