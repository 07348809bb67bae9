// Draws the shortest chain of business links between two companies.
// param company: a name, ticker or id, e.g. "Microsoft"
// param other: the same for the other company, e.g. "Nvidia"
// example company: linked
// example other: linked_to
MATCH (o:Organization) WHERE o.id = $company OR o.name = $company OR o.ticker = $company
MATCH (other:Organization)
WHERE (other.id = $other OR other.name = $other OR other.ticker = $other) AND other <> o
MATCH path = shortestPath((o)-[:HAS_COMPETITOR|HAS_SUPPLIER|HAS_SUBSIDIARY|HAS_INVESTOR
                               |HAS_BOARD_MEMBER|HAS_CEO*..6]-(other))
WITH path ORDER BY length(path) LIMIT 1
RETURN path
