// The shortest chains of up to six links between two companies, a link in each row. None runs through an investor with 100 or more holdings.
// param company: a name, ticker or id, e.g. "Microsoft"
// param other: the same for the other company, e.g. "Nvidia"
// param limit: how many chains, default 1
// example company: linked
// example other: linked_to
MATCH (o:Organization) WHERE o.id = $company OR o.name = $company OR o.ticker = $company
MATCH (other:Organization)
WHERE (other.id = $other OR other.name = $other OR other.ticker = $other) AND other <> o
MATCH path = allShortestPaths((o)-[:HAS_COMPETITOR|HAS_SUPPLIER|HAS_SUBSIDIARY|HAS_INVESTOR|HAS_PARTNER|ACQUIRED
                                   |HAS_BOARD_MEMBER|HAS_CEO|HAS_KEY_PERSON*..6]-(other))
WHERE all(party IN nodes(path) WHERE party IN [o, other] OR COUNT { (party)<-[:HAS_INVESTOR]-() } < 100)
WITH path ORDER BY length(path), [party IN nodes(path) | party.name] LIMIT toInteger($limit)
UNWIND range(1, length(path)) AS step
WITH step, relationships(path)[step - 1] AS link
RETURN step, startNode(link).name AS company,
       CASE type(link) WHEN 'ACQUIRED' THEN 'acquisition' ELSE replace(toLower(substring(type(link), 4)), '_', ' ') END AS has,
       endNode(link).name AS name
