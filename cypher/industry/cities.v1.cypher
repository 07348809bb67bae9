// An industry's cities, those with the most active organisations first.
// Among equals, the city with the largest single revenue comes first.
// param industries: category names, or [] for all, e.g. ["Banks"]
// param basis: "offices", or "headquarters" for firms based there only, default "offices"
// param country: a country's name, default null
// example industries: industry
MATCH (o:Organization)-[:IN_CITY]->(city:City)
WHERE NOT coalesce(o.isDissolved, false)
  AND ($industries = [] OR EXISTS { (o)-[:HAS_CATEGORY]->(c) WHERE c.name IN $industries })
  AND ($basis = 'offices' OR EXISTS { (o)-[:HEADQUARTERED_IN]->(city) })
WITH city, count(DISTINCT o) AS organizations,
     max(CASE WHEN o.revenue >= 0 THEN o.revenue ELSE -1 END) AS largest
WITH *, head([(city)-[:IN_COUNTRY]->(land) | land.name]) AS country
WHERE $country IS NULL OR country = $country
ORDER BY organizations DESC, largest DESC, city.name, city.id
RETURN city.id AS id, city.name AS name, city.region AS region, country,
       city.latitude AS latitude, city.longitude AS longitude, organizations
