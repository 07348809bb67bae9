// The companies that some words could stand for: those whose name begins with one come first.
// param starts: the words in lower case and without accents, each after a space, e.g. [" micro"]
// param tickers: the words in upper case, e.g. ["MSFT"]
// param limit: how many, default 2000
MATCH (o:Organization) WHERE o.name IS NOT NULL AND o.id IS NOT NULL
WITH o, o.ticker IN $tickers OR split(o.ticker, '.')[0] IN $tickers AS by_ticker,
     reduce(text = normalize(toLower(reduce(all = '', name IN [o.name] + coalesce(o.aliases, []) | all + ' ' + name)), NFKD),
            mark IN ['\u0300', '\u0301', '\u0302', '\u0303', '\u0308', '\u030a', '\u0327', "'", '’', '.'] |
            replace(text, mark, '')) AS plain
WITH o, by_ticker, replace(replace(plain, '-', ' '), '&', ' ') + ' ' AS plain
WHERE by_ticker OR any(start IN $starts WHERE plain CONTAINS start)
WITH o, by_ticker OR any(start IN $starts WHERE plain STARTS WITH start) AS begins
ORDER BY coalesce(begins, false) DESC, coalesce(o.revenue, -1) DESC, coalesce(o.nbrEmployees, -1) DESC, o.id
LIMIT $limit
RETURN o.id AS id, o.name AS name, coalesce(o.aliases, []) AS aliases, o.ticker AS ticker,
       o.isPublic AS public, CASE WHEN o.revenue >= 0 THEN {value: o.revenue} END AS revenue,
       head([(o)-[:HEADQUARTERED_IN]->(city) | city.name]) AS base
