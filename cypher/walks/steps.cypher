// Some links, each with its two ends, its dates and its source.
// param links: their element ids, e.g. ["5:x:1"]
UNWIND $links AS key
MATCH (start)-[link]->(end) WHERE elementId(link) = key
RETURN key, elementId(start) AS start,
       [party IN [start, end] | [coalesce(party.id, party.name), coalesce(party.name, party.id), party:Person]] AS parties,
       toStringOrNull(link.since) AS since, toStringOrNull(link.until) AS until,
       toStringOrNull(coalesce(link.asOf, CASE WHEN link:HAS_CEO THEN start.ceoYear END)) AS as_of,
       link:FORMERLY|INACTIVE AS is_former, toStringOrNull(link.role) AS title, toFloatOrNull(link.share) AS share,
       // A person with no source on the link came with the company's own record.
       coalesce(link.cited, CASE
         WHEN link.sources IS NOT NULL OR NOT end:Person THEN null
         WHEN link:HAS_CEO AND start.statedBy[1] <> '' THEN start.statedBy[1]
         WHEN NOT toStringOrNull(start.source) CONTAINS '; ' THEN start.source
       END) AS cited,
       link.sources AS sources, link.quote AS quote, link.url AS url
