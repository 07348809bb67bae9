// Delete some of the stored totals.
// writes
MATCH (totals:KgreportTotals)
WITH totals LIMIT 20000
DELETE totals
RETURN count(*) AS deleted
