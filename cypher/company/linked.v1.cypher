// Who is reached from some companies or people by up to three links, such as the suppliers of a company's competitors.
// param start: their ids, names or tickers, e.g. ["Microsoft"]
// param links: each is competitor, supplier, customer, parent, subsidiary, investor, holding, acquirer, acquisition, board member, chief executive, board seat or company led, default ["competitor"]
// param limit: how many, default 100
// example start: rivalled
WITH [link IN $links | {
  competitor: ['HAS_COMPETITOR', null], supplier: ['HAS_SUPPLIER', true], customer: ['HAS_SUPPLIER', false],
  subsidiary: ['HAS_SUBSIDIARY', true], parent: ['HAS_SUBSIDIARY', false], investor: ['HAS_INVESTOR', true],
  holding: ['HAS_INVESTOR', false], acquisition: ['ACQUIRED', true], acquirer: ['ACQUIRED', false],
  `board member`: ['HAS_BOARD_MEMBER', true], `board seat`: ['HAS_BOARD_MEMBER', false],
  `chief executive`: ['HAS_CEO', true], `company led`: ['HAS_CEO', false]
}[link]] AS steps, COLLECT {
  MATCH (o:Organization) WHERE o.id IN $start RETURN o UNION MATCH (o:Person) WHERE o.id IN $start RETURN o
} AS known
WITH steps, CASE WHEN known <> [] THEN known ELSE COLLECT {
  MATCH (o:Organization|Person) WHERE o.name IN $start OR o.ticker IN $start RETURN o
} END AS starts
WITH starts, reduce(here = starts, step IN steps | COLLECT {
  UNWIND here AS o
  MATCH (o)-[link:HAS_COMPETITOR|HAS_SUPPLIER|HAS_SUBSIDIARY|HAS_INVESTOR|ACQUIRED|HAS_BOARD_MEMBER|HAS_CEO]-(other)
  WHERE type(link) = step[0] AND coalesce((startNode(link) = o) = step[1], true) AND other <> o
  RETURN DISTINCT other
}) AS reached
UNWIND reached AS o
WITH o WHERE o.name IS NOT NULL AND (size(starts) > 1 OR NOT o IN starts)
RETURN o.id AS id, o.name AS name, o:Person AS is_person
ORDER BY name LIMIT toInteger($limit)
