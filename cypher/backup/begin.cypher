// Mark a restore as unfinished.
// param source: what is restored, e.g. "a backup"
// param kind: the kind of import, e.g. "restore"
// writes
MERGE (:KgreportImport {source: $source, kind: $kind})
