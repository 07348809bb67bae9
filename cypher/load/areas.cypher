// Store areas of the official statistics, each with the periods of which it has every industry.
// param rows: the areas, e.g. [{"code": "39049", "name": "Franklin County, Ohio", "kind": "county", "whole": ["2023"], "metro": null}]
// writes
UNWIND $rows AS row
MERGE (area:StatisticalArea {code: row.code})
SET area += row {.name, .kind},
    area.whole = [period IN coalesce(area.whole, []) WHERE NOT period IN row.whole] + row.whole
WITH area, row WHERE row.metro IS NOT NULL
MERGE (metro:StatisticalArea {code: row.metro})
MERGE (area)-[:PART_OF]->(metro)
