// Every industry, with its number of organisations. A standard one is kgreport's own category.
MATCH (category:IndustryCategory) WHERE category.name IS NOT NULL
WITH category, COUNT { (category)<-[:HAS_CATEGORY]-() } AS members
RETURN category.name AS name, sum(members) AS organizations,
       max(coalesce(category.isStandard, false)) AS standard
ORDER BY organizations DESC, name
