// For each city, a list for each of its organisations in some industries: what totals are made of.
// param cities: their ids, e.g. ["geonames:1"]
// param industries: category names, or [] for all, default []
// param km: also take in the cities this near, default 0.0
// param counted_by: "offices" or "headquarters", to count those of any industry too, default null
// param properties: those to give, in this order, e.g. ["revenue"]
MATCH (city:City) WHERE city.id IN $cities
WITH city, [city] + CASE WHEN $km > 0 THEN COLLECT {
  MATCH (near:City) WHERE near <> city
  WITH near, point.distance(point(city {.latitude, .longitude}),
                            point(near {.latitude, .longitude})) AS metres
  WHERE metres <= $km * 1000
  RETURN near ORDER BY metres, near.id
} ELSE [] END AS area
WITH *, COLLECT { MATCH (c:IndustryCategory) WHERE c.name IN $industries RETURN c } AS trades
RETURN city.id AS id, [near IN area[1..] | near {.id, .name, .region, .latitude, .longitude}] AS nearby,
CASE WHEN $counted_by IS NOT NULL THEN COUNT {
  UNWIND area AS place
  MATCH (place)<-[:IN_CITY]-(o:Organization) WHERE NOT coalesce(o.isDissolved, false)
    AND ($counted_by = 'offices' OR EXISTS { (o)-[:HEADQUARTERED_IN]->(place) })
  RETURN DISTINCT o
} END AS in_any_industry,
COLLECT {
  UNWIND area AS place
  MATCH (place)<-[:IN_CITY]-(o)
  WHERE $industries = [] OR EXISTS { (o)-[:HAS_CATEGORY]->(category) WHERE category IN trades }
  WITH DISTINCT o WHERE o:Organization
  RETURN [
    o.id, o.name, o.isDissolved, o.isPublic, [key IN $properties | o[key]],
    CASE WHEN COUNT { (o)<-[:HAS_SUBSIDIARY]-() } > 0
         THEN COLLECT { MATCH (owner:Organization)-[:HAS_SUBSIDIARY*1..5]->(o) RETURN DISTINCT owner.id } END,
    [(o)-[:HEADQUARTERED_IN]->(base) | base IN area]
  ]
} AS members
