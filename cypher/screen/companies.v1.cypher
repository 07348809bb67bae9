// The active companies of some cities and industries that pass some tests: how many, the first by a measure, and their groups.
// A company is where its headquarters are, or failing those where it has offices.
// A measure says where its value stands: in `now` if `year` holds `when` or that is null, and else in `then`.
// A ratio that is not stored is `of` divided by `over`, if each pair of properties in `same` agrees.
// param sort: the measure to sort by, e.g. {"now": "revenue", "least": 0}
// param tests: measures, each with a range that it must be inside or outside, default []
// param cities: their ids, or null for anywhere, default null
// param areas: countries and regions, for companies that have no city, default []
// param industries: category names, or [] for all, default []
// param ids: these companies instead, default null
// param sign: 1 for the largest first, or -1, default 1
// param limit: how many, default 10
// param by: "industry" or "place", to group them, default null
// param places: the group of each city's id and each area, default {}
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
  UNWIND CASE WHEN $areas <> [] THEN [1] END AS some
  MATCH (o:Organization) WHERE o.placeKey IN $areas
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
WITH o WHERE $cities IS NULL OR $industries = [] OR EXISTS { (o)-[:HAS_CATEGORY]->(category) WHERE category IN trades }
WITH o, all(m IN $tests WHERE [value IN [coalesce(
  o[CASE WHEN m.when IS NULL OR o[m.year] = m.when THEN m.now ELSE m.then END],
  CASE WHEN m.of IS NULL THEN null
       WHEN 0 < o[m.over] <= 1e300 AND -1e300 <= o[m.of] <= 1e300 AND (m.when IS NULL OR o[m.same[0][0]] = m.when)
            AND all(pair IN m.same WHERE coalesce(o[pair[0]], '') = coalesce(o[pair[1]], ''))
       THEN toFloat(o[m.of]) / o[m.over] END)]
  WHERE m.least <= value <= 1e300 | (m.low <= value <= m.high) = m.inside][0]) AS passes
WHERE coalesce(passes, true) AND NOT coalesce(o.isDissolved, false)
WITH count(DISTINCT CASE WHEN passes IS NULL THEN o END) AS unknown, collect(DISTINCT CASE WHEN passes THEN o END) AS firms
WITH *, $sort AS m
WITH unknown, firms, [o IN firms | [value IN [coalesce(
  o[CASE WHEN m.when IS NULL OR o[m.year] = m.when THEN m.now ELSE m.then END],
  CASE WHEN m.of IS NULL THEN null
       WHEN 0 < o[m.over] <= 1e300 AND -1e300 <= o[m.of] <= 1e300 AND (m.when IS NULL OR o[m.same[0][0]] = m.when)
            AND all(pair IN m.same WHERE coalesce(o[pair[0]], '') = coalesce(o[pair[1]], ''))
       THEN toFloat(o[m.of]) / o[m.over] END)]
  WHERE m.least <= value <= 1e300 | $sign * value][0]] AS keys
// Names break ties. Reading one is slow, so only those who can make the list are asked.
CALL (keys) {
  UNWIND keys AS key
  WITH coalesce(key, -1e308) AS key ORDER BY key DESC LIMIT $limit
  RETURN min(key) AS last
}
CALL (firms, keys, last) {
  UNWIND [n IN range(0, size(keys) - 1) WHERE coalesce(keys[n], -1e308) >= last] AS n
  WITH firms[n] AS o, coalesce(keys[n], -1e308) AS key
  ORDER BY key DESC, o.name, o.id LIMIT $limit
  RETURN collect(o.id) AS ids
}
CALL (firms) {
  UNWIND CASE WHEN $by IS NOT NULL THEN firms END AS o
  WITH o, CASE WHEN $by = 'industry' THEN [(o)-[:HAS_CATEGORY]->(category) | category.name]
               ELSE [(o)-[:HEADQUARTERED_IN]->(city) | $places[city.id]] END AS own
  WITH o, [name IN CASE
    WHEN own <> [] OR $by = 'industry' THEN own
    ELSE [(o)-[:IN_CITY]->(city) | $places[city.id]] + [$places[coalesce(o.placeKey, '')]]
  END WHERE name IS NOT NULL] AS names
  // Companies that are in the same groups are added up together, so each is read once.
  WITH names, collect(o) AS members
  CALL (members) {
    UNWIND members AS o
    UNWIND $figures AS m
    WITH o, m, coalesce(
      o[CASE WHEN m.when IS NULL OR o[m.year] = m.when THEN m.now ELSE m.then END],
      CASE WHEN m.of IS NULL THEN null
           WHEN 0 < o[m.over] <= 1e300 AND -1e300 <= o[m.of] <= 1e300 AND (m.when IS NULL OR o[m.same[0][0]] = m.when)
                AND all(pair IN m.same WHERE coalesce(o[pair[0]], '') = coalesce(o[pair[1]], ''))
           THEN toFloat(o[m.of]) / o[m.over] END) AS value
    WHERE m.least <= value <= 1e300
    WITH m.name AS measure, value, m.median AS is_kept,
         CASE WHEN m.base IS NOT NULL THEN coalesce(m.when, o[m.year], o[m.same[0][0]]) END AS year,
         CASE WHEN m.base IS NULL THEN 1.0 ELSE coalesce(
           o[CASE WHEN m.when IS NULL OR o[m.base.year] = m.base.when THEN m.base.now ELSE m.base.then END], o[m.over]) END AS base
    WITH measure, year, count(*) AS known, sum(value * base) AS sum, sum(base) AS bases,
         collect(CASE WHEN is_kept THEN value END) AS values
    RETURN collect([measure, year, known, sum, bases, values]) AS parts
  }
  RETURN collect([names, size(members), parts]) AS groups
}
RETURN size(firms) AS total, unknown, size([key IN keys WHERE key IS NULL]) AS unranked, ids, groups
