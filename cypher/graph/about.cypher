// What a graph made by kgreport says about itself, and which imports have not finished.
OPTIONAL MATCH (mark:KgreportGraph)
RETURN mark.format AS format, mark.edition AS edition, mark.asOf AS as_of, mark.scope AS scope,
       coalesce(mark.credits, []) AS credits, EXISTS { (:KgreportTotals) } AS has_totals,
       coalesce(mark.measures, []) AS measures, coalesce(mark.files, []) AS files,
       coalesce(mark.sources, []) AS sources, EXISTS { (:StatisticalArea) } AS has_jobs,
       COLLECT { MATCH (run:KgreportImport) RETURN DISTINCT run.source ORDER BY run.source } AS incomplete
