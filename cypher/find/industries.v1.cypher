// Every industry, with its number of organisations.
MATCH (category:IndustryCategory) WHERE category.name IS NOT NULL
WITH category, COUNT { (category)<-[:HAS_CATEGORY]-() } AS members
RETURN category.name AS name, sum(members) AS organizations
ORDER BY organizations DESC, name
