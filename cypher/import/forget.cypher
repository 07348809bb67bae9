// Delete what a source left beside its claims and links: its unfinished imports, and if asked for,
// the official statistics and the articles that mention no company.
// param source: its name, e.g. "BLS QCEW"
// param jobs: whether it brought the statistics, e.g. true
// param articles: whether it brought such articles, e.g. false
// writes
CALL () { MATCH (run:KgreportImport {source: $source}) WHERE run.kind <> 'forget' DELETE run }
CALL () { MATCH (node:StatisticalArea|NaicsIndustry) WHERE $jobs DETACH DELETE node }
CALL () {
  MATCH (article:Article) WHERE $articles AND NOT EXISTS { (article)-[:MENTIONS]->() }
  FOREACH (chunk IN [(article)-[:HAS_CHUNK]->(chunk) | chunk] | DETACH DELETE chunk)
  DETACH DELETE article
}
