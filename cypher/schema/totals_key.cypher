// Find stored totals quickly.
// writes
CREATE INDEX kgreport_totals IF NOT EXISTS FOR (n:KgreportTotals) ON (n.key)
