// Mark a graph as ours and complete.
// param format: the graph's format version, e.g. 1
// param edition: which build of the data it holds, e.g. "1"
// param as_of: the date of the data, e.g. "2026-03-09"
// param scope: which companies it holds, e.g. "listed companies"
// param credits: whom to credit, e.g. ["Wikipedia"]
// param measures: those beyond revenue and employees, each with its unit, e.g. ["assets money"]
// param sources: the table of sources, each as JSON, e.g. ["{}"]
// writes
MERGE (mark:KgreportGraph)
SET mark = {
  format: $format, edition: $edition, asOf: date($as_of), scope: $scope, credits: $credits,
  measures: $measures, sources: $sources
}
