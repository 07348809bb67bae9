// A company's board, parent, subsidiaries, investors, holdings, suppliers, customers and competitors.
// param company: the organisation's id, e.g. "ticker:XOM"
// param limit: how many of each, largest first, default 12
// example company: related
MATCH (o:Organization {id: $company})
      -[link:HAS_INVESTOR|HAS_BOARD_MEMBER|HAS_SUPPLIER|HAS_COMPETITOR|HAS_SUBSIDIARY]-(other)
WHERE other <> o AND other.name IS NOT NULL
WITH DISTINCT other, {
  HAS_BOARD_MEMBER: ['board member', null], HAS_SUBSIDIARY: ['subsidiary', 'parent'],
  HAS_INVESTOR: ['investor', 'holding'], HAS_SUPPLIER: ['supplier', 'customer'],
  HAS_COMPETITOR: ['competitor', 'competitor']
}[type(link)][CASE WHEN startNode(link) = o THEN 0 ELSE 1 END] AS relation
WHERE relation IS NOT NULL
ORDER BY coalesce(other.nbrEmployees, -1) DESC, coalesce(other.revenue, -1) DESC, other.name, other.id
WITH relation, collect(other) AS others
RETURN relation, size(others) AS total,
       [other IN others[..toInteger($limit)] |
        other {id: coalesce(other.id, other.name), .name, .aliases, .ticker, public: other.isPublic}
       ] AS others
ORDER BY relation
