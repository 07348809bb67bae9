// For each of some cities, the others within a distance, the nearest first.
// param cities: their ids, e.g. ["geonames:1"]
// param km: the distance, e.g. 40.0
MATCH (city:City) WHERE city.id IN $cities
RETURN city.id AS id, COLLECT {
  MATCH (near:City) WHERE near <> city
  WITH near, point.distance(point(city {.latitude, .longitude}), point(near {.latitude, .longitude})) AS metres
  WHERE metres <= $km * 1000
  RETURN near {.id, .name, .region, .latitude, .longitude} ORDER BY metres, near.id
} AS nearby
