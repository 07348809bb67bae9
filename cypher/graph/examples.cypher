// Good examples in this graph: a city, an industry there, a company, and one for each kind of link.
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
WITH CASE WHEN COUNT { (:City {name: city.name}) } = 1 THEN city.name ELSE city.id END AS city,
     industry, coalesce(o.ticker, o.id) AS company, o.name AS name
// For each kind of link, the company that has the most among the first few thousand.
CALL () {
  CALL () {
    MATCH (o)-[:HAS_COMPETITOR]-(other) WHERE other <> o RETURN 'competitor' AS kind, o, other LIMIT 5000
    UNION ALL MATCH (o)-[:HAS_SUPPLIER]-(other) WHERE other <> o RETURN 'supplied' AS kind, o, other LIMIT 5000
    UNION ALL MATCH (o)-[:HAS_SUBSIDIARY]->(other) WHERE other <> o RETURN 'parent' AS kind, o, other LIMIT 5000
    UNION ALL MATCH (o)-[:HAS_INVESTOR]->(other) RETURN 'holding' AS kind, o, other LIMIT 5000
    UNION ALL MATCH (o)<-[:HAS_INVESTOR]-(other) RETURN 'investor' AS kind, o, other LIMIT 5000
    UNION ALL MATCH (o)-[:HAS_CEO|HAS_BOARD_MEMBER]->(other) RETURN 'led' AS kind, o, other LIMIT 5000
    UNION ALL MATCH (o)-[:HAS_CEO|HAS_BOARD_MEMBER]->()<-[:HAS_CEO|HAS_BOARD_MEMBER]-(other) WHERE other <> o
              RETURN 'interlocked' AS kind, o, other LIMIT 5000
    UNION ALL MATCH (o)-[:HAS_COMPETITOR|HAS_SUPPLIER|HAS_SUBSIDIARY|HAS_INVESTOR]->(other:Organization)
              WHERE other <> o RETURN 'linked' AS kind, o, other LIMIT 5000
    UNION ALL MATCH (o:Organization)<-[:MENTIONS]-(other) WHERE other.date IS NOT NULL
              RETURN 'mentioned' AS kind, o, other LIMIT 5000
    UNION ALL MATCH (o:Organization)<-[:MENTIONS]-()-[:MENTIONS]->(other:Organization) WHERE other <> o
              RETURN 'together' AS kind, o, other LIMIT 5000
  }
  WITH kind, o, count(*) AS links, head(collect(other)) AS other WHERE o.name IS NOT NULL
  WITH * ORDER BY links DESC, o.name
  WITH kind, head(collect({kind: kind, id: o.id, name: o.name, other: other {.id, .name, .title}})) AS link
  RETURN collect(link) AS links
}
OPTIONAL MATCH (area:StatisticalArea)-[:HAS_JOBS {withheld: false}]->(naics:NaicsIndustry)
WHERE area.kind <> 'nation' AND naics.code <> '0'
WITH * ORDER BY naics.code, area.code LIMIT 1
RETURN city, industry, company, name, links, area.code AS area, naics.code AS naics,
       head(COLLECT { MATCH ()-[deal:ACQUIRED]->() WHERE deal.since IS NOT NULL RETURN toInteger(left(toString(deal.since), 4)) LIMIT 1 }) AS deal_year,
       head(COLLECT { MATCH (buyer)-[deal:ACQUIRED]->() WHERE deal.price IS NOT NULL RETURN buyer.name LIMIT 1 }) AS buyer
