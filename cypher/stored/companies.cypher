// Companies by their ids or by the keys that imports keep, as find/companies gives them.
// param keys: ids, names and tickers, e.g. ["name:acme", "ticker:ACME"]
UNWIND $keys AS key
UNWIND [key] + COLLECT { MATCH (found:KgreportKey {key: key}) RETURN found.company } AS id
MATCH (o:Organization {id: id})
WITH DISTINCT o
ORDER BY coalesce(o.nbrEmployees, -1) DESC, coalesce(o.revenue, -1) DESC, o.name, o.id
RETURN o.id AS id, o.name AS name, coalesce(o.aliases, []) AS aliases, o.ticker AS ticker,
       o.summary AS summary, o.isPublic AS public,
       head([(o)-[:HEADQUARTERED_IN]->(city) | city.name]) AS base
