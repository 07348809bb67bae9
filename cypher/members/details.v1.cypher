// Companies as a report shows them.
// param ids: their ids, e.g. ["ticker:XOM"]
// param area: the ids of the cities whose offices to give; without it, all, and the categories too, default null
// param properties: those to give, in this order, e.g. ["revenue"]
MATCH (o:Organization) WHERE o.id IN $ids
WITH o, head([(o)-[:HEADQUARTERED_IN]->(base) | base]) AS base
RETURN o.id AS id, o.name AS name, o.aliases AS aliases, o.summary AS summary, o.ticker AS ticker,
       o.source AS source, o.isPublic AS public, [key IN $properties | o[key]] AS figures,
       CASE WHEN o.hasHistory THEN o.claims END AS claims, o.ceoYear AS ceo_year,
       o.primaryIndustry AS primary_industry, o.mainIndustries AS main_industries,
       CASE WHEN $area IS NULL AND o.source IS NOT NULL THEN o {.website, .founders, .products, .indices, .isins, .business, .risks, .filing} END AS profile,
       head([(o)-[:HAS_CEO]->(person) | person.name]) AS ceo,
       base.name + coalesce(
         ', ' + coalesce(base.region, head([(base)-[:IN_COUNTRY]->(land) | land.name])), '') AS base,
       CASE WHEN $area <> [] THEN base.id IN $area END AS headquartered,
       COLLECT {
         MATCH (o)-[:IN_CITY]->(city)
         WHERE city.name IS NOT NULL AND coalesce(city.id IN $area, base IS NULL OR city <> base)
         RETURN DISTINCT city.name AS name ORDER BY name
       } AS offices,
       CASE WHEN $area IS NULL THEN o.isDissolved END AS dissolved,
       CASE WHEN $area IS NULL THEN COLLECT {
         MATCH (o)-[:HAS_CATEGORY]->(category) WHERE category.name IS NOT NULL
         RETURN DISTINCT category.name AS name ORDER BY name
       } END AS categories
