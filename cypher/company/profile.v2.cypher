// One company: its figures, chief executive, places and categories.
// param company: an id or an exact name, e.g. "Nvidia Corporation"
// param limit: how many namesakes, default 5
// example company: name
OPTIONAL MATCH (known:Organization {id: $company})
UNWIND CASE WHEN known IS NOT NULL THEN [known] ELSE COLLECT {
  MATCH (o:Organization) WHERE o.name = $company OR $company IN o.aliases RETURN o
} END AS o
WITH o, head([(o)-[:HEADQUARTERED_IN]->(base) | base]) AS base
RETURN o.id AS id, o.name AS name, o.aliases AS aliases, o.summary AS summary, o.ticker AS ticker,
       o.source AS source, o.isPublic AS public, o.isDissolved AS dissolved,
       head([(o)-[:HAS_CEO]->(person) | person.name]) AS ceo,
       base.name + coalesce(
         ', ' + coalesce(base.region, head([(base)-[:IN_COUNTRY]->(land) | land.name])), '') AS base,
       COLLECT {
         MATCH (o)-[:IN_CITY]->(city) WHERE city.name IS NOT NULL AND (base IS NULL OR city <> base)
         RETURN DISTINCT city.name AS name ORDER BY name
       } AS offices,
       COLLECT {
         MATCH (o)-[:HAS_CATEGORY]->(category) WHERE category.name IS NOT NULL
         RETURN DISTINCT category.name AS name ORDER BY name
       } AS categories,
       // `>= 0` also turns NaN and text into unknown.
       CASE WHEN o.revenue >= 0 THEN {
         value: o.revenue, year: o.revenueYear, as_of: o.revenueDate, source: o.revenueSource,
         currency: o.revenueCurrency, amount: o.revenueAmount} END AS revenue,
       CASE WHEN o.nbrEmployees >= 0 THEN {
         value: o.nbrEmployees, year: o.employeesYear, as_of: o.employeesDate,
         source: o.employeesSource} END AS employees
ORDER BY id
LIMIT toInteger($limit)
