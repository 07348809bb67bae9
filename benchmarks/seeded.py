"""A seeded graph with a real one's skew, written straight through the driver.

City sizes and industry sizes fall off as 1/rank, so the largest city has over a tenth of all
companies. Each has five years of revenue, profit and head count. One in ten has a second office, and one in fifty a parent. There are as many articles as
companies, each with one chunk. The three largest companies of the largest city's largest industry,
and two others, have a tenth of them each, up to 10,000.
"""

import datetime as dt
import random
from itertools import accumulate

from kgreport.core.figures import Figure
from kgreport.core.records import CompanyRecord, series_fields
from kgreport.kg.connection import Graph
from kgreport.kg.read.about import describe
from kgreport.kg.write import loading
from kgreport.kg.write.refreshing import refresh
from kgreport.kg.write.registered import Registered

INDUSTRIES = [f"Trade{n} Companies" for n in range(50)]
EVENTS = """reports higher quarterly profit|to acquire a rival for $%d million|cuts %d jobs
|names a new chief executive|opens plant number %d|is sued over patent %d|launches model %d"""
TEXT = "The company said on the day that it expects the change to bear on the coming quarters. " * 4
YEARS = range(2025, 2020, -1)
TODAY = dt.datetime(2026, 6, 1, tzinfo=dt.UTC)
COMPANIES = """
UNWIND $rows AS row
MATCH (city:City {id: row.city})
CREATE (o:Organization)-[:IN_CITY]->(city), (o)-[:HEADQUARTERED_IN]->(city),
       (:KgreportKey {key: row.key, company: row.fields.id})
SET o = row.fields
WITH o, row
CALL (o, row) { MATCH (c:IndustryCategory) WHERE c.id IN row.categories CREATE (o)-[:HAS_CATEGORY]->(c) }
CALL (o, row) { MATCH (other:City {id: row.office}) CREATE (o)-[:IN_CITY]->(other) }
CALL (o, row) { MATCH (parent:Organization {id: row.parent}) CREATE (parent)-[:HAS_SUBSIDIARY]->(o) }
"""
ARTICLES = """
UNWIND $rows AS row
MATCH (o:Organization {id: row.company})
CREATE (a:Article {id: row.id, title: o.name + ' ' + row.event, date: datetime({epochMillis: row.at}),
                   siteName: 'Daily', url: 'https://news.example/' + row.id, sentiment: row.sentiment}),
       (a)-[:MENTIONS {org: o.id, at: row.at}]->(o), (a)-[:HAS_CHUNK]->(:Chunk {text: $text})
"""


def city(rank: int) -> str:
    return f"Town{rank}"


def cities(size: int) -> int:
    return max(2, size // 200)


def fill(graph: Graph, size: int, *, with_news: bool = True) -> None:
    draw = random.Random(1)
    loading.add_indexes(graph)
    places = [
        {"id": f"c{n}", "name": city(n), "country": "Freedonia"}
        | {"latitude": draw.uniform(25, 49), "longitude": draw.uniform(-120, -70)}
        for n in range(cities(size))
    ]
    graph.write("load/cities", rows=places)
    graph.write("load/categories", rows=loading.category_rows((name, True) for name in INDUSTRIES))
    for rows in loading.batches(_companies(draw, size), 10_000):
        graph.driver.execute_query(COMPANIES, rows=rows)
    for rows in loading.batches(_articles(draw, size if with_news else 0), 10_000):
        graph.driver.execute_query(ARTICLES, rows=rows, text=TEXT)
    graph.driver.execute_query("MERGE (:KgreportGraph {format: 3, measures: ['net_income money']})")
    describe(graph)
    refresh(graph)


def _companies(draw: random.Random, size: int):
    def skewed(count: int):
        weights = list(accumulate(1 / rank for rank in range(1, count + 1)))
        return lambda: draw.choices(range(count), cum_weights=weights)[0]

    place, category = skewed(cities(size)), skewed(len(INDUSTRIES))
    for n in range(size):
        home, office = (0 if n < 3 else place()), place()
        staff = 5_000_000 - n if n < 5 else min(int(draw.lognormvariate(4, 2)) + 1, 900_000)
        categories = {0 if n < 3 else category() for _ in range(draw.choice((1, 1, 2)))}
        record = CompanyRecord(
            name=f"Firm{n} Inc.",
            source="seeded",
            summary=f"Maker of product {n}, and of services that go with it, for firms.",
            public=n % 20 == 0,
            dissolved=n % 97 == 96,
            **series_fields(_years(draw, staff)),
        )
        fields = loading.register_row(Registered(f"o{n}", [record]))["properties"] | {"id": f"o{n}"}
        yield {
            "fields": fields,
            "key": f"name:firm{n}",
            "city": f"c{home}",
            "office": f"c{office}" if n % 10 == 9 and office != home else None,
            "parent": f"o{draw.randrange(n)}" if n % 50 == 49 else None,
            "categories": [loading.category_id(INDUSTRIES[t]) for t in categories],
        }


def _years(draw: random.Random, staff: int):
    series = {"revenue": [], "net_income": [], "employees": []}
    for year in YEARS:
        origin = {"year": year, "as_of": TODAY.date(), "source": "seeded"}
        sales = round(staff * draw.uniform(1e5, 4e5))
        for name, value in (
            ("revenue", sales),
            ("net_income", round(sales * draw.uniform(-0.1, 0.3))),
        ):
            series[name].append(
                Figure(value=float(value), amount=float(value), currency="USD", **origin)
            )
        series["employees"].append(Figure(value=float(staff), **origin))
    return series


def _articles(draw: random.Random, size: int):
    busy, events = min(10_000, size // 10), EVENTS.replace("\n", "").split("|")
    for n in range(size):
        yield {
            "id": f"a{n}",
            "company": f"o{n // busy if n < 5 * busy else draw.randrange(size)}",
            "event": draw.choice(events).replace("%d", str(draw.randrange(10, 999))),
            "at": int(TODAY.timestamp() * 1000) - draw.randrange(1825 * 86_400_000),
            "sentiment": round(draw.uniform(-1, 1), 2),
        }
