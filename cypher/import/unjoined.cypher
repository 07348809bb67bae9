// The cities and our own categories, to be joined to the official statistics.
RETURN COLLECT {
         MATCH (city:City) WHERE city.name IS NOT NULL
         RETURN city {.id, .name, .region, .summary, .latitude, .longitude,
                      country: head(COLLECT { MATCH (city)-[:IN_COUNTRY]->(country) RETURN country.name })}
       } AS cities,
       COLLECT { MATCH (category:IndustryCategory) WHERE category.isStandard RETURN category {.id, .name} } AS categories
