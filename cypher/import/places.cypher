// The graph's cities (by their GeoNames id), countries and categories (by name).
MATCH (city:City) WHERE city.id IS NOT NULL
RETURN 'city' AS kind, city.id AS id, coalesce(city.place, city.id) AS key
UNION ALL
MATCH (country:Country) WHERE country.name IS NOT NULL
RETURN 'country' AS kind, country.id AS id, country.name AS key
UNION ALL
MATCH (category:IndustryCategory) WHERE category.name IS NOT NULL AND category.id IS NOT NULL
RETURN 'category' AS kind, category.id AS id, category.name AS key
