// Store articles with the company that each mentions.
// param rows: the articles, e.g. [{"id": "a", "company": "x", "title": "T", "date": "2024-01-31"}]
// writes
UNWIND $rows AS row
MATCH (o:Organization {id: row.company})
MERGE (article:Article {id: row.id})
SET article += {
  title: row.title, date: datetime(row.date), sentiment: row.sentiment, url: row.url,
  siteName: row.outlet, summary: row.text, titleIsSummary: row.is_summary
}
MERGE (article)-[:MENTIONS]->(o)
