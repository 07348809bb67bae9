// How many active companies each of some areas has.
// param areas: each a list of cities' ids, e.g. [["geonames:1"]]
// param basis: "offices" or "headquarters", e.g. "offices"
// param industries: category names, or [] for all, default []
UNWIND $areas AS area
RETURN area[0] AS id, COUNT {
  MATCH (city:City) WHERE city.id IN area
  MATCH (city)<-[:IN_CITY]-(o:Organization) WHERE NOT coalesce(o.isDissolved, false)
    AND ($basis = 'offices' OR EXISTS { (o)-[:HEADQUARTERED_IN]->(city) })
    AND ($industries = [] OR EXISTS { (o)-[:HAS_CATEGORY]->(c) WHERE c.name IN $industries })
  RETURN DISTINCT o
} AS companies
