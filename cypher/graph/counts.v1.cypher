// How many organisations, cities, industries and articles the graph holds.
RETURN COUNT { (:Organization) } AS organizations, COUNT { (:City) } AS cities,
       COUNT { (:IndustryCategory) } AS industries, COUNT { (:Article) } AS articles
