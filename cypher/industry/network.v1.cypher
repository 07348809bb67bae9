// The people and companies that tie the most of an industry's companies together, as their director, investor, supplier and so on.
// param industry: a category's exact name, e.g. "Software Companies"
// param limit: how many, default 25
// example industry: industry
MATCH (:IndustryCategory {name: $industry})<-[:HAS_CATEGORY]-(o:Organization)
MATCH (o)-[link:HAS_BOARD_MEMBER|HAS_CEO|HAS_INVESTOR|HAS_SUPPLIER|HAS_SUBSIDIARY|HAS_PARTNER]-(party)
WHERE party <> o AND party.name IS NOT NULL
WITH party, o, link ORDER BY o.name, type(link)
WITH party, collect(DISTINCT o.name) AS companies, collect(DISTINCT replace(toLower(substring(type(link), 4)), '_', ' ')) AS links
RETURN party.name AS name, size(companies) AS ties, links, companies[..10] AS companies
ORDER BY ties DESC, name LIMIT toInteger($limit)
