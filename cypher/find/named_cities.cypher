// The cities that some words could stand for, those with the most organisations first.
// param starts: their first four letters, in lower case and without accents, e.g. ["chic"]
// param names: the words in lower case, as an other name would have them, e.g. ["nyc"]
MATCH (city:City) WHERE city.name IS NOT NULL AND city.id IS NOT NULL
WITH city, [alias IN coalesce(city.aliases, []) WHERE toLower(alias) IN $names] AS aliases,
     reduce(text = normalize(toLower(city.name), NFKD),
            mark IN ['\u0300', '\u0301', '\u0302', '\u0303', '\u0308', '\u030a', "'", '.', '-', ' '] |
            replace(text, mark, '')) AS plain
WHERE aliases <> [] OR left(replace(plain, 'saint', 'st'), 4) IN $starts
RETURN city.id AS id, city.name AS name, aliases, COUNT { (city)<-[:IN_CITY]-() } AS organizations
ORDER BY organizations DESC, name, id
