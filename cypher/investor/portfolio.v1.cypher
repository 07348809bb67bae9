// What a company or a person has invested in, largest first.
// param investor: a name, ticker or id, e.g. "Sequoia Capital"
// param limit: how many, default 25
// example investor: investor
MATCH (investor:Organization|Person)
WHERE investor.id = $investor OR investor.name = $investor OR investor.ticker = $investor
MATCH (investor)<-[:HAS_INVESTOR]-(o:Organization)
WITH DISTINCT o ORDER BY coalesce(o.revenue, -1) DESC, o.name LIMIT toInteger($limit)
RETURN o.name AS name, o.ticker AS ticker, o.revenue AS revenue, o.nbrEmployees AS employees
