// The industries with the most private jobs in a city's county and metro area, in each one's newest period.
// param city: the city's name or id, or an area's code, e.g. "Columbus"
// param digits: of the NAICS codes, from 3 to 6. Levels nest, so never add across them, default 4
// param limit: how many, default 25
// example city: area
MATCH (area:StatisticalArea)
WHERE area.code = $city OR EXISTS { (city:City)-[:IN_AREA]->(area) WHERE $city IN [city.id, city.name] }
MATCH (area)-[any:HAS_JOBS]->()
WITH area, max(any.period) AS period
MATCH (area)-[j:HAS_JOBS {period: period}]->(industry)
WHERE size(industry.code) = $digits AND NOT industry.code CONTAINS '-' AND NOT j.withheld
RETURN area.name AS area, period, industry.code AS naics, industry.title AS industry, j.jobs AS jobs,
       j.annualPay AS annual_pay, j.weeklyWage AS weekly_wage, j.locationQuotient AS location_quotient
ORDER BY jobs DESC, naics
LIMIT toInteger($limit)
