// Delete the cities, countries and categories of kgreport's making that no company has any more.
// writes
CALL () {
  MATCH (node:City|IndustryCategory)
  WHERE node.id =~ '(geonames|place|category):.*' AND NOT EXISTS { (node)<--() }
  DETACH DELETE node
}
CALL () {
  MATCH (country:Country) WHERE country.id STARTS WITH 'country:' AND NOT EXISTS { (country)--() }
  DELETE country
}
