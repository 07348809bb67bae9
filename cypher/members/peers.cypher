// The active companies of a company's primary industry that are nearest to it in size.
// param company: the organisation's id, e.g. "ticker:XOM"
// param size: the property to compare, e.g. "revenue"
// param limit: how many, default 40
MATCH (o:Organization {id: $company})-[:HAS_CATEGORY]->(category) WHERE category.name = o.primaryIndustry
MATCH (category)<-[:HAS_CATEGORY]-(peer:Organization)
WHERE peer.primaryIndustry = category.name AND peer <> o AND NOT coalesce(peer.isDissolved, false)
WITH DISTINCT o, peer, CASE WHEN 0 < peer[$size] < 1e300 THEN
  abs(log10(peer[$size]) - CASE WHEN 0 < o[$size] < 1e300 THEN log10(o[$size]) ELSE 13 END) ELSE 20 END AS apart
ORDER BY apart, peer.id LIMIT $limit
WHERE NOT EXISTS { (o)-[:HAS_SUBSIDIARY]-(peer) }
RETURN peer.id AS id, apart, toStringOrNull(peer.products) AS products,
       [(peer)-[:HAS_CATEGORY]->(category) | category.name] AS categories
