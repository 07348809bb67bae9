// The people whose name has one of these words, or who have this id. Those with more of the words come
// first, and then those with the most links.
// param words: in lower case and without accents, each after a space, e.g. [" jassy"]
// param id: a person's, default ""
MATCH (person:Person) WHERE person.name IS NOT NULL AND person.id IS NOT NULL
WITH person, replace(reduce(text = ' ' + normalize(toLower(person.name), NFKD),
                    mark IN ['\u0300', '\u0301', '\u0302', '\u0303', '\u0308', '\u0327', "'", '’'] | replace(text, mark, '')), '-', ' ') AS plain
WITH person, size([word IN $words WHERE plain CONTAINS word]) AS fitting
WHERE fitting > 0 OR person.id = $id
WITH person ORDER BY person.id <> $id, fitting DESC, COUNT { (person)--() } DESC, person.name LIMIT 2000
RETURN person.id AS id, person.name AS name,
       COLLECT { MATCH (person)--(o:Organization) WHERE o.name IS NOT NULL RETURN DISTINCT o.name AS name ORDER BY name LIMIT 10 } AS companies
