// The ids of some companies.
// param nodes: their element ids, e.g. ["4:x:1"]
UNWIND $nodes AS key
MATCH (o:Organization) WHERE elementId(o) = key AND o.id IS NOT NULL
RETURN collect(o.id) AS ids
