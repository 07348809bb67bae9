// The official figures of some industries, in some areas or in all, and which of those are whole.
// param codes: NAICS codes, e.g. ["5415"]
// param areas: the areas' codes; none for all, default []
MATCH (area:StatisticalArea) WHERE $areas = [] OR area.code IN $areas
WITH collect({
  code: area.code, whole: coalesce(area.whole, []),
  cells: COLLECT {
    MATCH (area)-[j:HAS_JOBS]->(industry) WHERE industry.code IN $codes
    RETURN [j.period, industry.code, j.establishments, j.jobs, j.wages, j.meanJobs, j.annualPay,
            j.weeklyWage, j.locationQuotient, j.jobsYearBefore]
  }
}) AS areas
RETURN areas,
       COLLECT { MATCH (industry:NaicsIndustry) WHERE industry.code IN $codes RETURN industry {.code, .whole} } AS industries
