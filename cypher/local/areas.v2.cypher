// The imported areas with the most private jobs in an industry, each in its newest period. A metro area takes in its counties.
// param naics: the industry's NAICS code; 10 for all private employers, default "10"
// param limit: how many, default 25
// example naics: naics
MATCH (area:StatisticalArea)-[j:HAS_JOBS]->(:NaicsIndustry {code: $naics})
WHERE area.kind <> 'nation' AND NOT j.withheld
WITH area, j ORDER BY j.period DESC
WITH area, head(collect(j)) AS j
RETURN area.name AS area, area.kind AS kind, j.period AS period, j.jobs AS jobs, j.annualPay AS annual_pay,
       j.weeklyWage AS weekly_wage, j.locationQuotient AS location_quotient
ORDER BY jobs DESC, area
LIMIT toInteger($limit)
