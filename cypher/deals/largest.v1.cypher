// The largest announced acquisitions, in USD.
// param acquirer: only this buyer's, by name, ticker or id; "" is all, default ""
// param limit: how many, default 25
// example acquirer: buyer
MATCH (buyer:Organization)-[deal:ACQUIRED]->(target)
WHERE deal.price IS NOT NULL AND ($acquirer = '' OR $acquirer IN [buyer.id, buyer.name, buyer.ticker])
RETURN target.name AS target, buyer.name AS acquirer, toStringOrNull(deal.since) AS date, deal.price AS price_usd
ORDER BY price_usd DESC, target LIMIT toInteger($limit)
