// A city's organisations in an industry: counts, totals and the largest by employees.
// One row for each city of that name. Dissolved organisations are only counted, and a
// subsidiary's figure is not added where a parent in the same list states its own.
// param city: the city's name or id, or a list of ids, e.g. "Chicago"
// param industries: category names, or [] for all, e.g. ["Financial Services Companies"]
// param km: also take in the cities this near, default 0.0
// param basis: "offices", or "headquarters" for firms based there only, default "offices"
// param limit: how many companies to list; 0 counts the city's companies of any industry instead, default 5
// example city: city
// example industries: industry
UNWIND [] + $city AS key
OPTIONAL MATCH (known:City {id: key})
UNWIND CASE WHEN known IS NOT NULL THEN [known]
            ELSE COLLECT { MATCH (named:City {name: key}) RETURN named } END AS city
WITH city, [city] + CASE WHEN $km > 0 THEN COLLECT {
  MATCH (near:City) WHERE near <> city
  WITH near, point.distance(point(city {.latitude, .longitude}),
                            point(near {.latitude, .longitude})) AS metres
  WHERE metres <= $km * 1000
  RETURN near ORDER BY metres, near.id
} ELSE [] END AS area
WITH *, COLLECT { MATCH (c:IndustryCategory) WHERE c.name IN $industries RETURN c } AS trades
CALL (area, trades) {
  UNWIND area AS place
  MATCH (place)<-[:IN_CITY]-(o)
  WHERE ($basis = 'offices' OR EXISTS { (o)-[:HEADQUARTERED_IN]->(place) })
    AND ($industries = [] OR EXISTS { (o)-[:HAS_CATEGORY]->(category) WHERE category IN trades })
  WITH DISTINCT o WHERE o:Organization
  WITH o, coalesce(o.isDissolved, false) AS dissolved,
       CASE WHEN COUNT { (o)<-[:HAS_SUBSIDIARY]-() } > 0 THEN COLLECT {
         MATCH (parent:Organization)-[:HAS_SUBSIDIARY*1..5]->(o)
         WITH DISTINCT parent
         WHERE parent <> o AND NOT coalesce(parent.isDissolved, false)
           AND EXISTS {
             (parent)-[link:IN_CITY|HEADQUARTERED_IN]->(there)
             WHERE there IN area AND ($basis = 'offices' OR link:HEADQUARTERED_IN)
           }
           AND ($industries = []
                OR EXISTS { (parent)-[:HAS_CATEGORY]->(c) WHERE c.name IN $industries })
           // Of two firms that own each other, one must count.
           AND (parent.id < o.id OR NOT EXISTS { (o)-[:HAS_SUBSIDIARY*1..5]->(parent) })
         RETURN parent ORDER BY parent.name
       } ELSE [] END AS parents
  // `>= 0` also turns NaN and text into unknown.
  RETURN count(CASE WHEN dissolved THEN 1 END) AS dissolved,
         collect(CASE WHEN NOT dissolved THEN {
           o: o, based: head([(o)-[:HEADQUARTERED_IN]->(base) | base IN area]), parents: parents,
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
      WITH firm[measure] AS value, firm.o[dating] AS year,
           CASE WHEN firm.based THEN firm[measure] END AS part
      ORDER BY value DESC
      RETURN sum(value) AS total, sum(value ^ 2) AS squares, percentileCont(value, 0.5) AS median,
             collect(value)[..4] AS largest, sum(part) AS based, count(part) AS based_known,
             count(year) AS dated, min(year) AS first_year, max(year) AS last_year
    }
    RETURN {sum: CASE WHEN own <> [] THEN total END, known: known, added: size(own), dated: dated,
            first_year: first_year, last_year: last_year, median: median, squares: squares,
            based: CASE WHEN based_known > 0 THEN based END, based_known: based_known,
            largest: largest, leader: head(COLLECT {
              UNWIND [firm IN own WHERE firm[measure] = largest[0]] AS firm
              RETURN firm.o.name AS name ORDER BY name
            })} AS total
  }
  RETURN collect(CASE measure WHEN 'revenue' THEN total END)[0] AS revenue,
         collect(CASE measure WHEN 'nbrEmployees' THEN total END)[0] AS employees
}
RETURN city.id AS city_id, size(firms) AS organizations,
       size([firm IN firms WHERE firm.o.isPublic = true]) AS public, dissolved,
       size([firm IN firms WHERE firm.based]) AS headquartered,
       size([firm IN firms WHERE NOT firm.based]) AS based_elsewhere,
       revenue, employees,
       CASE WHEN $limit = 0 THEN COUNT {
         UNWIND area AS place
         MATCH (place)<-[:IN_CITY]-(o:Organization) WHERE NOT coalesce(o.isDissolved, false)
           AND ($basis = 'offices' OR EXISTS { (o)-[:HEADQUARTERED_IN]->(place) })
         RETURN DISTINCT o
       } END AS in_any_industry,
       [near IN area[1..] | near {.id, .name, .region, .latitude, .longitude}] AS nearby,
       COLLECT {
         UNWIND CASE WHEN $limit > 0 THEN firms END AS firm
         WITH firm, firm.o AS o
         ORDER BY coalesce(firm.nbrEmployees, -1) DESC, coalesce(firm.revenue, -1) DESC, o.name, o.id
         LIMIT toInteger($limit)
         WITH firm, o, head([(o)-[:HEADQUARTERED_IN]->(base) | base]) AS base
         RETURN o {
           .id, .name, .aliases, .summary, .ticker, .source, public: o.isPublic,
           ceo: head([(o)-[:HAS_CEO]->(person) | person.name]),
           offices: COLLECT { MATCH (o)-[:IN_CITY]->(c) WHERE c IN area RETURN DISTINCT c.name },
           headquartered: firm.based, parent: head(firm.parents).name,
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
