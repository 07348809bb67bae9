// Store industries of the official statistics, each with the periods of which it has every area.
// param rows: the industries, e.g. [{"code": "5132", "title": "Software publishers", "whole": []}]
// writes
UNWIND $rows AS row
MERGE (industry:NaicsIndustry {code: row.code})
SET industry.title = row.title,
    industry.whole = [period IN coalesce(industry.whole, []) WHERE NOT period IN row.whole] + row.whole
