// The shortest chain of up to six business links between two companies, a link in each row.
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
UNWIND range(1, length(path)) AS step
WITH step, relationships(path)[step - 1] AS link
RETURN step, startNode(link).name AS company,
       replace(toLower(substring(type(link), 4)), '_', ' ') AS has, endNode(link).name AS name
