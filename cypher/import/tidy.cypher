// Delete the cities and categories of kgreport's making that no company has any more.
// writes
MATCH (node:City|IndustryCategory)
WHERE node.id =~ '(geonames|place|category):.*' AND NOT EXISTS { (node)<--() }
DETACH DELETE node
