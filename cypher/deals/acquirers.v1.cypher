// The buyers that announced the most acquisitions, with the value of those that have a price, in USD.
// param year: only the deals of this year; 0 is all, default 0
// param limit: how many, default 25
// example year: deal_year
MATCH (buyer:Organization)-[deal:ACQUIRED]->()
WHERE $year = 0 OR toString(deal.since) STARTS WITH toString(toInteger($year))
WITH buyer, count(deal) AS deals, count(deal.price) AS priced, sum(deal.price) AS value
RETURN buyer.name AS name, deals, priced, CASE WHEN priced > 0 THEN value END AS value_usd
ORDER BY deals DESC, value DESC, name LIMIT toInteger($limit)
