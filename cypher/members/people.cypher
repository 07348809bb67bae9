// The people whose name has one of these words, those with the most links first.
// param words: in lower case and without accents, each after a space, e.g. [" jassy"]
MATCH (person:Person) WHERE person.name IS NOT NULL AND person.id IS NOT NULL
WITH person, reduce(text = ' ' + normalize(toLower(person.name), NFKD),
                    mark IN ['\u0300', '\u0301', '\u0302', '\u0303', '\u0308', '\u0327', "'", '’'] | replace(text, mark, '')) AS plain
WHERE any(word IN $words WHERE replace(plain, '-', ' ') CONTAINS word)
RETURN person.id AS id, person.name AS name
ORDER BY COUNT { (person)--() } DESC, name LIMIT 500
