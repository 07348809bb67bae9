// Mark a restore as finished.
// param source: what is restored, e.g. "a backup"
// param kind: the kind of import, e.g. "restore"
// writes
MATCH (run:KgreportImport {source: $source, kind: $kind})
DELETE run
