// The active companies of some cities and industries that pass some tests: how many, the first by a measure, and their groups.
// A company is where its headquarters are, or failing those where it has offices.
// A measure says where its value stands: in `now` if `year` holds `when` or that is null, and else in `then`.
// A ratio that is not stored is `of` divided by `over`, if each pair of properties in `same` agrees.
// param measures: the one to sort by, and those to test, e.g. [{"now": "revenue", "least": 0}]
// param tests: each with its measure's place, and whether it must be inside or outside a range, default []
// param cities: their ids, or null for anywhere, default null
// param codes: countries, for companies that have no city, default []
// param industries: category names, or [] for all, default []
// param ids: these companies instead, default null
// param sign: 1 for the largest first, or -1, default 1
// param limit: how many, default 10
// param by: "industry" or "place", to group them, default null
// param places: the group of each city's id and country's code, default {}
// param figures: the measures to give for each group, default []
WITH COLLECT { MATCH (category:IndustryCategory) WHERE category.name IN $industries RETURN category } AS trades
CALL () {
  MATCH (city:City) WHERE city.id IN $cities
  MATCH (city)<-[:HEADQUARTERED_IN]-(o:Organization)
  RETURN o
  UNION ALL
  MATCH (city:City) WHERE city.id IN $cities
    AND COUNT { (city)<-[:IN_CITY]-() } > COUNT { (city)<-[:HEADQUARTERED_IN]-() }
  MATCH (city)<-[:IN_CITY]-(o:Organization) WHERE COUNT { (o)-[:HEADQUARTERED_IN]->() } = 0
  RETURN o
  UNION ALL
  UNWIND $codes AS code
  MATCH (o:Organization) WHERE o.countryCode = code
  RETURN o
  UNION ALL
  MATCH (category:IndustryCategory) WHERE $cities IS NULL AND category.name IN $industries
  MATCH (category)<-[:HAS_CATEGORY]-(o:Organization)
  RETURN o
  UNION ALL
  MATCH (o:Organization) WHERE o.id IN $ids
  RETURN o
  UNION ALL
  UNWIND CASE WHEN $cities IS NULL AND $ids IS NULL AND $industries = [] THEN [1] END AS everyone
  MATCH (o:Organization)
  RETURN o
}
WITH DISTINCT o, $cities IS NULL OR $industries = [] OR EXISTS { (o)-[:HAS_CATEGORY]->(category) WHERE category IN trades } AS is_meant
WHERE is_meant AND NOT coalesce(o.isDissolved, false)
WITH o, [m IN $measures | [value IN [coalesce(
       o[CASE WHEN m.when IS NULL OR o[m.year] = m.when THEN m.now ELSE m.then END],
       CASE WHEN m.of IS NOT NULL AND 0 < o[m.over] <= 1e300 AND -1e300 <= o[m.of] <= 1e300
                 AND (m.when IS NULL OR o[m.same[0][0]] = m.when)
                 AND all(pair IN m.same WHERE coalesce(o[pair[0]], '') = coalesce(o[pair[1]], ''))
            THEN toFloat(o[m.of]) / o[m.over] END
     )] WHERE m.least <= value <= 1e300][0]] AS values
WITH o, values[0] AS value, all(test IN $tests WHERE (test.low <= values[test.at] <= test.high) = test.inside) AS passes
WITH count(CASE WHEN passes IS NULL THEN 1 END) AS unknown, count(CASE WHEN passes THEN value END) AS ranked,
     collect(CASE WHEN passes THEN [o, value] END) AS firms
CALL (firms) {
  UNWIND firms AS firm
  WITH firm[0] AS o, coalesce($sign * firm[1], -1e308) AS key
  ORDER BY key DESC, o.name, o.id LIMIT $limit
  RETURN collect(o.id) AS ids
}
CALL (firms) {
  UNWIND CASE WHEN $by IS NOT NULL THEN firms END AS firm
  WITH firm[0] AS o
  WITH o, [name IN CASE
    WHEN $by = 'industry' THEN [(o)-[:HAS_CATEGORY]->(category) | category.name]
    WHEN COUNT { (o)-[:HEADQUARTERED_IN]->() } > 0 THEN [(o)-[:HEADQUARTERED_IN]->(city) | $places[city.id]]
    ELSE [(o)-[:IN_CITY]->(city) | $places[city.id]] + [$places[coalesce(o.countryCode, '')]]
  END WHERE name IS NOT NULL] AS names
  UNWIND CASE WHEN names = [] THEN [''] ELSE names END AS name
  WITH name, collect(DISTINCT o) AS members
  CALL (members) {
    UNWIND $figures AS m
    CALL (m, members) {
      UNWIND members AS o
      WITH o, m.base AS b, coalesce(
        o[CASE WHEN m.when IS NULL OR o[m.year] = m.when THEN m.now ELSE m.then END],
        CASE WHEN m.of IS NOT NULL AND 0 < o[m.over] <= 1e300 AND -1e300 <= o[m.of] <= 1e300
                  AND (m.when IS NULL OR o[m.same[0][0]] = m.when)
                  AND all(pair IN m.same WHERE coalesce(o[pair[0]], '') = coalesce(o[pair[1]], ''))
             THEN toFloat(o[m.of]) / o[m.over] END) AS value
      WHERE m.least <= value <= 1e300
      WITH value, CASE WHEN b IS NOT NULL THEN coalesce(m.when, o[m.year], o[m.same[0][0]]) END AS year,
           CASE WHEN b IS NULL THEN 1.0
                ELSE coalesce(o[CASE WHEN b.when IS NULL OR o[b.year] = b.when THEN b.now ELSE b.then END], o[m.over]) END AS base
      RETURN year, count(*) AS known, sum(value * base) AS sum, sum(base) AS bases,
             percentileCont(CASE WHEN m.median THEN value END, 0.5) AS median
      ORDER BY known DESC, coalesce(year, 0) DESC LIMIT 1
    }
    RETURN collect({name: m.name, year: year, known: known, sum: sum, bases: bases, median: median}) AS figures
  }
  RETURN collect({key: name, organizations: size(members), figures: figures}) AS groups
}
RETURN size(firms) AS total, unknown, size(firms) - ranked AS unranked, ids, groups
