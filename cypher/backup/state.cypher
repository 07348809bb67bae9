// How much the graph holds, and whether a restore has begun and not finished.
RETURN COUNT { () } - COUNT { (:KgreportTotals) } AS nodes, COUNT { ()-->() } AS links,
       EXISTS { (:KgreportImport {kind: 'restore'}) } AS is_restoring
