// Make sure that a transaction changes something, so that the server gives it a number.
// writes
MERGE (mark:KgreportTotals {key: 'touched'})
SET mark.value = randomUUID(), mark.ids = []
