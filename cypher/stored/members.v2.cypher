// Every city with its organisations, as members/city gives them, and with their offices and industries.
// param properties: those to give, in this order, e.g. ["revenue"]
// param ids: only these cities, default null
MATCH (city:City) WHERE $ids IS NULL OR city.id IN $ids
RETURN city.id AS id, city.name AS name, COLLECT {
  MATCH (city)<-[:IN_CITY]-(o:Organization)
  RETURN [
    o.id, o.name, o.isDissolved, o.isPublic, [key IN $properties | o[key]],
    CASE WHEN COUNT { (o)<-[:HAS_SUBSIDIARY]-() } > 0
         THEN COLLECT { MATCH (owner:Organization)-[:HAS_SUBSIDIARY*1..5]->(o) RETURN DISTINCT owner.id } END,
    [(o)-[:HEADQUARTERED_IN]->(base) | base = city], COUNT { (o)-[:IN_CITY]->() },
    [(o)-[:HAS_CATEGORY]->(category) | category.name]
  ]
} AS members
