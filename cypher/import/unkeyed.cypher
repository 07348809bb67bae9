// Organisations that no import has made or taken in.
MATCH (o:Organization) WHERE o.claims IS NULL AND o.id IS :: STRING NOT NULL
RETURN o.id AS id
