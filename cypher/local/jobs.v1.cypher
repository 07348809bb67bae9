// An industry's official jobs and pay in a city's county and metro area, period by period. Withheld figures are null.
// param city: the city's name or id, or an area's code, e.g. "Columbus"
// param naics: the industry's NAICS code; 10 for all private employers, default "10"
// example city: area
MATCH (area:StatisticalArea)
WHERE area.code = $city OR EXISTS { (city:City)-[:IN_AREA]->(area) WHERE $city IN [city.id, city.name] }
MATCH (area)-[j:HAS_JOBS]->(industry:NaicsIndustry {code: $naics})
RETURN area.name AS area, industry.title AS industry, j.period AS period, j.establishments AS establishments,
       j.jobs AS jobs, j.withheld AS withheld, j.annualPay AS annual_pay, j.weeklyWage AS weekly_wage,
       j.locationQuotient AS location_quotient
ORDER BY area, period DESC
