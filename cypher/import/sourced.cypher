// The companies that a source may have a claim on.
// param source: the import's source name, e.g. "companies.csv"
MATCH (o:Organization) WHERE o.claims IS NOT NULL AND o.source CONTAINS $source
RETURN o.id AS id
