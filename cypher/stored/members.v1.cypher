// Each city with what its totals are made of: a list for each organisation there.
// Its parents are as city/info takes them.
MATCH (city:City)
RETURN city.id AS id, city.name AS name, COLLECT {
  MATCH (city)<-[:IN_CITY]-(o:Organization)
  RETURN [
    o.id, o.name, o.isDissolved, o.isPublic, o.revenue, o.revenueYear, o.nbrEmployees, o.employeesYear,
    [(o)-[:HEADQUARTERED_IN]->(base) | base = city], COUNT { (o)-[:IN_CITY]->() },
    [(o)-[:HAS_CATEGORY]->(category) | category.name],
    CASE WHEN COUNT { (o)<-[:HAS_SUBSIDIARY]-() } > 0 THEN COLLECT {
      MATCH (parent:Organization)-[:HAS_SUBSIDIARY*1..5]->(o)
      WITH DISTINCT parent
      WHERE parent <> o AND (parent.id < o.id OR NOT EXISTS { (o)-[:HAS_SUBSIDIARY*1..5]->(parent) })
      RETURN parent.id ORDER BY parent.name
    } END
  ]
} AS members
