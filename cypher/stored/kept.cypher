// The stored totals whose keys start alike.
// param start: how, e.g. "counts|"
MATCH (totals:KgreportTotals) WHERE totals.key STARTS WITH $start
RETURN totals.key AS key, totals.value AS value
