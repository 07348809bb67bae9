// What some organisations add to the rankings of cities.
// param ids: their ids, e.g. ["ticker:XOM"]
// param size: the property that breaks ties, e.g. "revenue"
MATCH (o:Organization) WHERE o.id IN $ids
RETURN o.id AS id, o.isDissolved AS dissolved, o[$size] AS size,
       EXISTS { (o)-[:HEADQUARTERED_IN]->() } AS has_seat,
       COLLECT {
         MATCH (o)-[:IN_CITY]->(city:City)
         RETURN DISTINCT [city.id, city.name, EXISTS { (o)-[:HEADQUARTERED_IN]->(city) }]
       } AS cities,
       [(o)-[:HAS_CATEGORY]->(category) | category.name] AS industries
