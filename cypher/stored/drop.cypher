// Delete the stored totals whose keys start in some ways.
// param starts: which, e.g. ["city|geonames:1|"]
// writes
UNWIND $starts AS start
MATCH (totals:KgreportTotals) WHERE totals.key STARTS WITH start
DELETE totals
