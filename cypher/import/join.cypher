// Join cities to their areas, and categories to their official industries, where the graph has those.
// param cities: the pairs, e.g. [{"id": "geonames:1", "code": "39049"}]
// param categories: the pairs, e.g. [{"id": "category:banks", "code": "5221"}]
// writes
CALL () {
  UNWIND $cities AS pair
  MATCH (city:City {id: pair.id}), (area:StatisticalArea {code: pair.code})
  MERGE (city)-[:IN_AREA]->(area)
}
CALL () {
  UNWIND $categories AS pair
  MATCH (category:IndustryCategory {id: pair.id}), (industry:NaicsIndustry {code: pair.code})
  MERGE (category)-[:HAS_NAICS]->(industry)
}
