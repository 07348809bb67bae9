// A city, an industry there and a company of it, that make good examples in this graph.
OPTIONAL MATCH (city:City) WHERE city.name IS NOT NULL
WITH city ORDER BY COUNT { (city)<-[:IN_CITY]-() } DESC, city.id LIMIT 1
CALL (city) {
  OPTIONAL MATCH (city)<-[:IN_CITY]-(o:Organization) WHERE NOT coalesce(o.isDissolved, false)
  WITH o LIMIT 5000
  OPTIONAL MATCH (o)-[:HAS_CATEGORY]->(category)
  WITH o, category.name AS industry ORDER BY coalesce(o.nbrEmployees, -1) DESC, o.name
  WITH industry, count(o) AS companies, head(collect(o)) AS largest
  ORDER BY industry IS NULL, companies DESC, industry LIMIT 1
  RETURN industry, coalesce(largest, head(COLLECT { MATCH (o:Organization) RETURN o LIMIT 1 })) AS o
}
RETURN CASE WHEN COUNT { (:City {name: city.name}) } = 1 THEN city.name ELSE city.id END AS city,
       industry, coalesce(o.ticker, o.id) AS company
