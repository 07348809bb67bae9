// The organisations of a city, of an industry, or all.
// param city: a city's id, default null
// param industry: a category's name, default null
MATCH (o:Organization)
WHERE o.id IS :: STRING NOT NULL
  AND ($city IS NULL OR EXISTS { (o)-[:IN_CITY]->({id: $city}) })
  AND ($industry IS NULL OR EXISTS { (o)-[:HAS_CATEGORY]->({name: $industry}) })
RETURN o.id AS id
