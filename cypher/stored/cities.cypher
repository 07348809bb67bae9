// Cities by their ids or by the stored key of their name, as find/cities gives them.
// param ids: ids, e.g. ["geonames:1"]
// param key: the key of a name, default ""
UNWIND $ids + coalesce(head(COLLECT { MATCH (name:KgreportTotals {key: $key}) RETURN name.ids }), []) AS id
MATCH (city:City {id: id})
RETURN DISTINCT city.id AS id, city.name AS name, city.region AS region,
       head([(city)-[:IN_COUNTRY]->(country) | country.name]) AS country,
       city.summary AS summary, city.latitude AS latitude, city.longitude AS longitude,
       COUNT { (city)<-[:IN_CITY]-() } AS organizations
ORDER BY organizations DESC, name, id
