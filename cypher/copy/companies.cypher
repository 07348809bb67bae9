// Organisations with all that a copy keeps of them.
// param ids: their ids, e.g. ["ticker:XOM"]
// param properties: those to give, in this order, e.g. ["revenue"]
MATCH (o:Organization) WHERE o.id IN $ids
WITH o, head(COLLECT { MATCH (o)-[:HAS_CEO]->(p) RETURN p ORDER BY p.id }) AS ceo,
     head([(o)-[:HEADQUARTERED_IN]->(base) | base.id]) AS base,
     COLLECT {
       MATCH (o)-[:IN_CITY]->(city) WHERE city.id IS NOT NULL
       WITH DISTINCT city ORDER BY city.id
       RETURN city {
         .id, .region, .summary, .latitude, .longitude, name: coalesce(city.name, city.id),
         aliases: coalesce(city.aliases, []),
         country: head([(city)-[:IN_COUNTRY]->(country) | country.name])
       }
     } AS cities,
     COLLECT {
       MATCH (o)-[:HAS_CATEGORY]->(category) WHERE category.name IS NOT NULL
       RETURN DISTINCT category ORDER BY category.name
     } AS categories
RETURN o.id AS id, coalesce(toString(o.name), o.id) AS name, o.aliases AS aliases,
       o.source AS origin, o.summary AS summary, o.motto AS motto, toBooleanOrNull(o.isPublic) AS public,
       toBooleanOrNull(o.isDissolved) AS dissolved, [t IN [o.ticker] WHERE t <> ''] AS tickers,
       ceo.name AS ceo, ceo.id AS ceo_id,
       head([city IN cities WHERE city.id = base]) AS headquarters,
       [city IN cities WHERE base IS NULL OR city.id <> base] AS offices,
       [c IN categories WHERE c.isStandard | c.name] AS categories,
       [c IN categories WHERE c.isStandard IS NULL | c.name] AS labels,
       [key IN $properties | o[key]] AS figures, o.ceoYear AS ceo_year, o.placeKey AS place,
       CASE WHEN o.source IS NOT NULL THEN o.industryClues END AS clues,
       CASE WHEN o.source IS NOT NULL THEN o {.website, .founders, .products, .indices, .isins, .business, .risks, .filing, .report} END AS profile,
       CASE WHEN o.source IS NOT NULL THEN o.claims END AS claims
ORDER BY id
