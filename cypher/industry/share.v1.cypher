// An industry's share of the graph's active organisations that have a city.
// The basis is headquarters if at least half of those have one recorded, else offices.
// param industries: category names, or [] for all, e.g. ["Banks"]
// example industries: industry
MATCH (o:Organization)
WHERE NOT coalesce(o.isDissolved, false) AND EXISTS { (o)-[:IN_CITY]->() }
WITH EXISTS { (o)-[:HEADQUARTERED_IN]->() } AS based,
     $industries = [] OR EXISTS { (o)-[:HAS_CATEGORY]->(c) WHERE c.name IN $industries } AS member
WITH count(*) AS placed, count(CASE WHEN member THEN 1 END) AS members,
     count(CASE WHEN based THEN 1 END) AS all_based,
     count(CASE WHEN based AND member THEN 1 END) AS members_based
WITH *, 2 * all_based >= placed AND placed > 0 AS known
RETURN CASE WHEN known THEN 'headquarters' ELSE 'offices' END AS basis,
       CASE WHEN known THEN members_based ELSE members END AS industry_in_graph,
       CASE WHEN known THEN all_based ELSE placed END AS all_in_graph
