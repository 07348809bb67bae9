// What ties some companies together: an investor, board member, supplier, competitor or parent
// that two or more of them share, or that is itself one of them.
// param companies: ids, e.g. ["ticker:XOM", "ticker:CVX"]
// param limit: how many of each kind, those that tie the most first, default 5
// example companies: tied
UNWIND $companies AS id
MATCH (o:Organization {id: id})
      -[link:HAS_INVESTOR|HAS_BOARD_MEMBER|HAS_SUPPLIER|HAS_COMPETITOR|HAS_SUBSIDIARY]-(other)
WHERE other <> o AND other.name IS NOT NULL AND CASE type(link)
  WHEN 'HAS_COMPETITOR' THEN true
  WHEN 'HAS_SUBSIDIARY' THEN startNode(link) = other
  ELSE startNode(link) = o END
WITH DISTINCT type(link) AS type, other, o
ORDER BY o.name, o.id
WITH type, other, collect(o) AS tied, other.id IN $companies AS listed
// Two listed rivals are one link, not one from each side.
WITH *, head(tied) AS one
WHERE size(tied) > 1 OR (listed AND (type <> 'HAS_COMPETITOR' OR (other.id < one.id AND COUNT {
  MATCH (one)-[:HAS_COMPETITOR]-(rival) WHERE rival.id IN $companies RETURN DISTINCT rival
} = 1)))
ORDER BY size(tied) DESC, other.name, other.id
WITH type, collect({through: other.name, companies: [o IN tied | o.name]}) AS links
UNWIND links[..toInteger($limit)] AS link
RETURN CASE type WHEN 'HAS_SUBSIDIARY' THEN 'parent'
                 ELSE replace(toLower(substring(type, 4)), '_', ' ') END AS kind,
       link.through AS through, link.companies AS companies, size(links) AS of_this_kind
ORDER BY size(companies) DESC, kind, through
