// Stored totals, with the first of the companies that they list, as city/info gives them.
// param keys: which, e.g. ["city|geonames:1|Banks"]
// param city: the id of the city that the companies are listed for, default null
// param limit: how many companies, default 0
UNWIND $keys AS key
MATCH (totals:KgreportTotals {key: key})
RETURN key, totals.value AS value, CASE WHEN $limit > 0 THEN COLLECT {
  UNWIND totals.ids[..$limit] AS id
  MATCH (o:Organization {id: id})
  WITH o, head([(o)-[:HEADQUARTERED_IN]->(base) | base]) AS base
  RETURN o {
    .id, .name, .aliases, .summary, .ticker, .source, public: o.isPublic,
    ceo: head([(o)-[:HAS_CEO]->(person) | person.name]), headquartered: base.id = $city,
    base: base.name + coalesce(
      ', ' + coalesce(base.region, head([(base)-[:IN_COUNTRY]->(land) | land.name])), ''),
    revenue: CASE WHEN o.revenue >= 0 THEN {
      value: o.revenue, year: o.revenueYear, as_of: o.revenueDate, source: o.revenueSource,
      currency: o.revenueCurrency, amount: o.revenueAmount} END,
    employees: CASE WHEN o.nbrEmployees >= 0 THEN {
      value: o.nbrEmployees, year: o.employeesYear, as_of: o.employeesDate,
      source: o.employeesSource} END
  }
} ELSE [] END AS companies
