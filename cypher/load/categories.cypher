// Store industry categories. A standard one is kgreport's own, and takes its spelling.
// param rows: the categories, e.g. [{"id": "category:banks", "name": "Banks", "standard": true}]
// writes
UNWIND $rows AS row
MERGE (category:IndustryCategory {id: row.id})
  ON CREATE SET category.name = row.name
WITH category, row WHERE row.standard
SET category.isStandard = true, category.name = row.name
