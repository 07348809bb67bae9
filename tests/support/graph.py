"""Small graphs in the demo's schema, written straight through the driver."""

import itertools

HARDWARE = "Computer Hardware Companies"
USA = "United States of America"


class GraphBuilder:
    def __init__(self, driver, address):
        self.driver, self.address, self.uri = driver, address, address.uri
        self._ids = itertools.count(1)

    def run(self, statement, **values):
        return self.driver.execute_query(statement, values).records

    def values(self, statement, **values):
        return [row[0] if len(row) == 1 else tuple(row) for row in self.run(statement, **values)]

    def contents(self, without="KgreportTotals"):
        """All that the graph holds, in a form that can be compared."""

        def shown(part):
            kind = part.labels if hasattr(part, "labels") else [part.type]
            return sorted(kind), sorted((key, repr(value)) for key, value in part.items())

        rows = self.run(
            f"MATCH (a) WHERE NOT a:KgreportTotals|{without} "
            "OPTIONAL MATCH (a)-[r]->(b) RETURN a, r, b"
        )
        return sorted([shown(part) for part in row if part is not None] for row in rows)

    def node(self, label, **properties):
        properties.setdefault("id", f"E{next(self._ids):04}")
        self.run(f"CREATE (n:{label}) SET n = $properties", properties=properties)
        return properties["id"]

    def link(self, start, kind, end):
        self.run(f"MATCH (a {{id: $a}}), (b {{id: $b}}) CREATE (a)-[:{kind}]->(b)", a=start, b=end)

    def city(self, name, country=USA, **properties):
        city = self.node("City", name=name, **properties)
        self.run(
            "MATCH (c:City {id: $city}) MERGE (k:Country {id: $name, name: $name}) "
            "CREATE (c)-[:IN_COUNTRY]->(k)",
            city=city,
            name=country,
        )
        return city

    def company(self, name, city, industry=HARDWARE, *, based_in=None, **properties):
        company = self.node("Organization", name=name, **properties)
        for place in {city, based_in} - {None}:
            self.link(company, "IN_CITY", place)
        if based_in:
            self.link(company, "HEADQUARTERED_IN", based_in)
        self.categorise(company, industry)
        return company

    def categorise(self, company, industry):
        self.run(
            "MATCH (o:Organization {id: $company}) "
            "MERGE (c:IndustryCategory {id: 'c' + $name, name: $name}) "
            "CREATE (o)-[:HAS_CATEGORY]->(c)",
            company=company,
            name=industry,
        )

    def article(self, company, title, date, chunks=(), **properties):
        article = self.node("Article", title=title, **properties)
        self.run(
            "MATCH (a:Article {id: $article}) SET a.date = datetime($date) "
            "FOREACH (text IN $chunks | CREATE (a)-[:HAS_CHUNK]->(:Chunk {text: text, "
            "embedding: [0.25, 0.5]}))",
            article=article,
            date=date,
            chunks=list(chunks),
        )
        self.link(article, "MENTIONS", company)
        return article
