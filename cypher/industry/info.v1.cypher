// An industry across cities: counts, totals and the largest organisations by employees.
// Dissolved organisations and subsidiaries are treated as in city/info.
// param industries: category names, e.g. ["Banks"]
// param country: a country's name, default null
// param basis: what puts a firm in the country, "offices" or "headquarters", default "offices"
// param limit: how many companies to list, default 5
// example industries: industry
CALL () {
  MATCH (category:IndustryCategory)<-[:HAS_CATEGORY]-(o:Organization)
  WHERE category.name IN $industries AND ($country IS NULL OR EXISTS {
    (o)-[link:IN_CITY|HEADQUARTERED_IN]->()-[:IN_COUNTRY]->({name: $country})
    WHERE $basis = 'offices' OR link:HEADQUARTERED_IN
  })
  WITH DISTINCT o
  WITH o, coalesce(o.isDissolved, false) AS dissolved,
       head([(o)-[:HEADQUARTERED_IN]->(base) | base]) AS base,
       CASE WHEN EXISTS { (o)<-[:HAS_SUBSIDIARY]-() } THEN COLLECT {
         MATCH (parent:Organization)-[:HAS_SUBSIDIARY*1..5]->(o)
         WITH DISTINCT parent
         WHERE parent <> o AND NOT coalesce(parent.isDissolved, false)
           AND EXISTS { (parent)-[:HAS_CATEGORY]->(c) WHERE c.name IN $industries }
           AND ($country IS NULL OR EXISTS {
             (parent)-[link:IN_CITY|HEADQUARTERED_IN]->()-[:IN_COUNTRY]->({name: $country})
             WHERE $basis = 'offices' OR link:HEADQUARTERED_IN
           })
           // Of two firms that own each other, one must count.
           AND (parent.id < o.id OR NOT EXISTS { (o)-[:HAS_SUBSIDIARY*1..5]->(parent) })
         RETURN parent ORDER BY parent.name
       } ELSE [] END AS parents
  // `>= 0` also turns NaN and text into unknown.
  WITH o, dissolved, base, parents,
       CASE WHEN o.revenue >= 0 THEN o.revenue END AS revenue,
       CASE WHEN o.nbrEmployees >= 0 THEN o.nbrEmployees END AS employees
  ORDER BY coalesce(employees, -1) DESC, coalesce(revenue, -1) DESC, o.name, o.id
  RETURN count(CASE WHEN dissolved THEN 1 END) AS dissolved,
         collect(CASE WHEN NOT dissolved THEN {
           o: o, base: base, parent: head(parents).name,
           revenue: {value: revenue, year: o.revenueYear,
                     in_parent: any(p IN parents WHERE coalesce(p.revenue >= 0, false))},
           employees: {value: employees, year: o.employeesYear,
                       in_parent: any(p IN parents WHERE coalesce(p.nbrEmployees >= 0, false))}
         } END) AS firms
}
CALL (firms) {
  UNWIND ['revenue', 'employees'] AS measure
  CALL (firms, measure) {
    UNWIND firms AS firm
    WITH firm, firm[measure] AS figure WHERE figure.value IS NOT NULL
    WITH firm, CASE WHEN figure.in_parent THEN null ELSE figure END AS own
    ORDER BY own.value DESC, firm.o.name
    WITH count(*) AS known, count(own) AS added, sum(own.value) AS total,
         count(own.year) AS dated, min(own.year) AS first_year, max(own.year) AS last_year,
         percentileCont(own.value, 0.5) AS median, sum(own.value ^ 2) AS squares,
         collect(own.value)[..4] AS largest,
         collect(CASE WHEN own IS NOT NULL THEN firm.o.name END)[0] AS leader
    RETURN {sum: CASE WHEN added > 0 THEN total END, known: known, added: added, dated: dated,
            first_year: first_year, last_year: last_year, median: median, squares: squares,
            largest: largest, leader: leader} AS total
  }
  RETURN collect(CASE measure WHEN 'revenue' THEN total END)[0] AS revenue,
         collect(CASE measure WHEN 'employees' THEN total END)[0] AS employees
}
RETURN size(firms) AS organizations,
       size([firm IN firms WHERE firm.o.isPublic = true]) AS public, dissolved,
       revenue, employees,
       COLLECT {
         UNWIND firms[..toInteger($limit)] AS firm
         WITH firm, firm.o AS o, firm.base AS base
         RETURN o {
           .id, .name, .aliases, .summary, .ticker, .source, public: o.isPublic,
           ceo: head([(o)-[:HAS_CEO]->(person) | person.name]),
           parent: firm.parent,
           base: base.name + coalesce(
             ', ' + coalesce(base.region, head([(base)-[:IN_COUNTRY]->(land) | land.name])), ''),
           revenue: CASE WHEN firm.revenue.value IS NOT NULL THEN {
             value: o.revenue, year: o.revenueYear, as_of: o.revenueDate, source: o.revenueSource,
             currency: o.revenueCurrency, amount: o.revenueAmount,
             in_parent: firm.revenue.in_parent} END,
           employees: CASE WHEN firm.employees.value IS NOT NULL THEN {
             value: o.nbrEmployees, year: o.employeesYear, as_of: o.employeesDate,
             source: o.employeesSource, in_parent: firm.employees.in_parent} END
         }
       } AS companies
