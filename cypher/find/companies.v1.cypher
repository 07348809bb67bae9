// Companies by name, other name, ticker or id, largest first.
// param pattern: a regular expression for the name in lower case, e.g. "general .*"
// param key: a ticker or an id, default ""
// param ticker: the ticker as Yahoo spells it, where that differs, default null
// param limit: how many, default 50
// example pattern: company_pattern
MATCH (o:Organization)
WHERE o.id = $key OR o.ticker = coalesce($ticker, toUpper($key))
   OR any(name IN [o.name] + coalesce(o.aliases, [])
          WHERE normalize(toLower(name), NFKD) =~ $pattern)
WITH o
ORDER BY o.id = $key OR coalesce(o.ticker = coalesce($ticker, toUpper($key)), false) DESC,
         coalesce(o.nbrEmployees, -1) DESC, coalesce(o.revenue, -1) DESC, o.name, o.id
LIMIT toInteger($limit)
RETURN o.id AS id, o.name AS name, coalesce(o.aliases, []) AS aliases, o.ticker AS ticker,
       o.summary AS summary, o.isPublic AS public,
       head([(o)-[:HEADQUARTERED_IN]->(city) | city.name]) AS base
