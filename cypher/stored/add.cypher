// Store totals.
// param rows: each with a key, a JSON value and ids, e.g. [{"key": "k", "value": "{}", "ids": []}]
// writes
UNWIND $rows AS row
CREATE (:KgreportTotals {key: row.key, value: row.value, ids: row.ids})
