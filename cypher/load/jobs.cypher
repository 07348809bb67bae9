// Store an area's jobs in an industry and a period, in the place of what was stored for them.
// param rows: each area with its figures, e.g. [{"area": "39049", "period": "2023", "codes": ["5415"], "cells": [{"period": "2023"}]}]
// writes
UNWIND $rows AS row
MATCH (area:StatisticalArea {code: row.area})
CALL (area, row) {
  MATCH (area)-[old:HAS_JOBS {period: row.period}]->(industry) WHERE industry.code IN row.codes
  DELETE old
}
UNWIND range(0, size(row.codes) - 1) AS n
MATCH (industry:NaicsIndustry {code: row.codes[n]})
CREATE (area)-[jobs:HAS_JOBS]->(industry)
SET jobs = row.cells[n]
