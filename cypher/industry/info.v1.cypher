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
  RETURN count(CASE WHEN dissolved THEN 1 END) AS dissolved,
         collect(CASE WHEN NOT dissolved THEN {
           o: o, parents: parents,
           revenue: CASE WHEN o.revenue >= 0 THEN o.revenue END,
           nbrEmployees: CASE WHEN o.nbrEmployees >= 0 THEN o.nbrEmployees END
         } END) AS firms
}
CALL (firms) {
  UNWIND [['revenue', 'revenueYear'], ['nbrEmployees', 'employeesYear']] AS keys
  WITH keys[0] AS measure, keys[1] AS dating
  CALL (firms, measure, dating) {
    WITH [firm IN firms WHERE firm[measure] IS NOT NULL] AS stated
    WITH size(stated) AS known,
         [firm IN stated WHERE none(p IN firm.parents WHERE coalesce(p[measure] >= 0, false))] AS own
    CALL (own, measure, dating) {
      UNWIND own AS firm
      WITH firm[measure] AS value, firm.o[dating] AS year
      ORDER BY value DESC
      RETURN sum(value) AS total, sum(value ^ 2) AS squares, percentileCont(value, 0.5) AS median,
             collect(value)[..4] AS largest,
             count(year) AS dated, min(year) AS first_year, max(year) AS last_year
    }
    RETURN {sum: CASE WHEN own <> [] THEN total END, known: known, added: size(own), dated: dated,
            first_year: first_year, last_year: last_year, median: median, squares: squares,
            largest: largest, leader: head(COLLECT {
              UNWIND [firm IN own WHERE firm[measure] = largest[0]] AS firm
              RETURN firm.o.name AS name ORDER BY name
            })} AS total
  }
  RETURN collect(CASE measure WHEN 'revenue' THEN total END)[0] AS revenue,
         collect(CASE measure WHEN 'nbrEmployees' THEN total END)[0] AS employees
}
RETURN size(firms) AS organizations,
       size([firm IN firms WHERE firm.o.isPublic = true]) AS public, dissolved,
       revenue, employees,
       COLLECT {
         UNWIND CASE WHEN $limit > 0 THEN firms END AS firm
         WITH firm, firm.o AS o
         ORDER BY coalesce(firm.nbrEmployees, -1) DESC, coalesce(firm.revenue, -1) DESC, o.name, o.id
         LIMIT toInteger($limit)
         WITH firm, o, head([(o)-[:HEADQUARTERED_IN]->(base) | base]) AS base
         RETURN o {
           .id, .name, .aliases, .summary, .ticker, .source, public: o.isPublic,
           ceo: head([(o)-[:HAS_CEO]->(person) | person.name]),
           parent: head(firm.parents).name,
           base: base.name + coalesce(
             ', ' + coalesce(base.region, head([(base)-[:IN_COUNTRY]->(land) | land.name])), ''),
           revenue: CASE WHEN firm.revenue IS NOT NULL THEN {
             value: o.revenue, year: o.revenueYear, as_of: o.revenueDate, source: o.revenueSource,
             currency: o.revenueCurrency, amount: o.revenueAmount,
             in_parent: any(p IN firm.parents WHERE coalesce(p.revenue >= 0, false))} END,
           employees: CASE WHEN firm.nbrEmployees IS NOT NULL THEN {
             value: o.nbrEmployees, year: o.employeesYear, as_of: o.employeesDate,
             source: o.employeesSource,
             in_parent: any(p IN firm.parents WHERE coalesce(p.nbrEmployees >= 0, false))} END
         }
       } AS companies
