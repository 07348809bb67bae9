// The dated deals between some pairs of companies.
// param pairs: the ids of each acquirer and its target, e.g. [["x", "y"]]
UNWIND $pairs AS pair
MATCH (acquirer:Organization {id: pair[0]})-[deal:ACQUIRED]->(target)
WHERE target.id = pair[1] AND deal.key <> '' AND deal.since IS NOT NULL
RETURN acquirer.id AS start, target.id AS end, deal.key AS key, toString(deal.since) AS since,
       toFloatOrNull(deal.price) AS price
ORDER BY key
