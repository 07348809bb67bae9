// Store articles with their text and the companies that each mentions.
// param rows: the articles, e.g. [{"id": "a", "properties": {}, "chunks": [], "companies": [{"id": "x", "key": "ticker:X"}]}]
// param source: who lists them, e.g. "news.csv"
// writes
UNWIND $rows AS row
MERGE (article:Article {id: row.id})
SET article += row.properties, article.date = coalesce(datetime(row.date), article.date)
FOREACH (old IN [(article)-[:HAS_CHUNK]->(c) WHERE row.chunks <> [] AND NOT c.text IN row.chunks | c] |
  DETACH DELETE old)
FOREACH (text IN row.chunks | MERGE (article)-[:HAS_CHUNK]->(:Chunk {text: text}))
WITH article, row
UNWIND row.companies AS company
MATCH (o:Organization {id: company.id})
MERGE (article)-[mention:MENTIONS]->(o)
  ON CREATE SET mention.sources = [$source], mention.foundBy = company.key
WITH mention, coalesce(mention.sources, ['the graph']) AS sources WHERE NOT $source IN sources
SET mention.sources = sources + $source
