// Stored totals, with the ids of the first companies that they list.
// param keys: which, e.g. ["city|geonames:1|Banks"]
// param limit: how many ids, default 0
UNWIND $keys AS key
MATCH (totals:KgreportTotals {key: key})
RETURN key, totals.value AS value, totals.ids[..$limit] AS ids
