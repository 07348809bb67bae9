// The states and regions that the graph's cities lie in.
MATCH (city:City) WHERE city.region IS NOT NULL
RETURN DISTINCT city.region AS name
