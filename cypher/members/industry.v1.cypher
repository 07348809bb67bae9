// A list for each organisation in some industries, as members/city gives them.
// param industries: category names, e.g. ["Banks"]
// param country: a country's name, default null
// param basis: what puts a firm in the country, "offices" or "headquarters", default "offices"
// param properties: those to give, in this order, e.g. ["revenue"]
RETURN COLLECT {
  MATCH (category:IndustryCategory)<-[:HAS_CATEGORY]-(o:Organization)
  WHERE category.name IN $industries AND ($country IS NULL OR EXISTS {
    (o)-[link:IN_CITY|HEADQUARTERED_IN]->()-[:IN_COUNTRY]->({name: $country})
    WHERE $basis = 'offices' OR link:HEADQUARTERED_IN
  })
  WITH DISTINCT o
  RETURN [
    o.id, o.name, o.isDissolved, o.isPublic, [key IN $properties | o[key]],
    CASE WHEN COUNT { (o)<-[:HAS_SUBSIDIARY]-() } > 0
         THEN COLLECT { MATCH (owner:Organization)-[:HAS_SUBSIDIARY*1..5]->(o) RETURN DISTINCT owner.id } END
  ]
} AS members
