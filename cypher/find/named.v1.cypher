// The companies that some words could stand for: those whose name begins with one come first.
// param pattern: a regular expression for the words in lower case, e.g. "micro|nvidia"
// param tickers: the words in upper case, e.g. ["MSFT"]
// param limit: how many, default 2000
MATCH (o:Organization) WHERE o.name IS NOT NULL AND o.id IS NOT NULL
WITH o, split(o.ticker, '.')[0] IN $tickers OR o.ticker IN $tickers AS by_ticker,
     [name IN [o.name] + coalesce(o.aliases, []) | normalize(toLower(name), NFKD)] AS names
WHERE by_ticker OR any(name IN names WHERE name =~ '(?:.*[ -])?(?:' + $pattern + ').*')
WITH o, by_ticker OR any(name IN names WHERE name =~ '(?:the )?(?:' + $pattern + ').*') AS begins
ORDER BY coalesce(begins, false) DESC, coalesce(o.revenue, -1) DESC, coalesce(o.nbrEmployees, -1) DESC, o.id
LIMIT $limit
RETURN o.id AS id, o.name AS name, coalesce(o.aliases, []) AS aliases, o.ticker AS ticker,
       o.isPublic AS public, CASE WHEN o.revenue >= 0 THEN {value: o.revenue} END AS revenue,
       head([(o)-[:HEADQUARTERED_IN]->(city) | city.name]) AS base
