// Give mentions their company and time.
// param rows: the mentions, e.g. [{"link": "5:x:1", "org": "x", "at": 0}]
// writes
UNWIND $rows AS row
MATCH ()-[mention:MENTIONS]->() WHERE elementId(mention) = row.link
SET mention.org = row.org, mention.at = row.at
