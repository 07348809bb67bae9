"""`connect`, `exposure` and `network` at a million companies and five million links.

    uv run python benchmarks/links.py FOLDER [SIZE]

It makes the graph of `seeded.py` in FOLDER, unless it is there, and adds the links: for each company
two suppliers, a competitor, an investor and a director. Half of those are among the companies of a
block of 5,000, as real links are denser within a trade. Five funds and five suppliers have 50,000 links
each. Ours is timed from the ids to the finding, against one statement written by hand. That one
follows only suppliers for an exposure, and weighs no dates for a path.
"""

import os
import subprocess
import sys
import time
from functools import partial

import seeded
from scale import medians

from kgreport.analysis.evaluation import evaluate
from kgreport.core.errors import UsageError
from kgreport.core.questions import ExposureOf, PathsBetween
from kgreport.core.sets import CompanySet, Name
from kgreport.core.settings import Settings
from kgreport.kg.connection import Graph
from kgreport.kg.read.about import describe
from kgreport.kg.read.records import GraphRecords
from kgreport.kg.screening import Screen, links
from kgreport.kg.write.refreshing import refresh
from kgreport.tools.graph import open_graph, writing

BLOCK, HUB = 5000, 50_000
TYPES = "HAS_SUPPLIER|HAS_COMPETITOR|HAS_INVESTOR|HAS_SUBSIDIARY|HAS_BOARD_MEMBER"
# The nth link of company i leads to a number that looks random, and is the same in every run.
OTHER = "CASE WHEN (i + $n) % 2 = 0 THEN i - i % $block + (i * 7919 + i / 7 * 31 + $n * 104729) % $block ELSE (i * 15485863 + i / 3 * 7907 + $n * 611953) % $size END"
LINKS = f"""
UNWIND range($first, $last) AS i WITH i, {OTHER} AS j WHERE j <> i
MATCH (a:Organization {{id: 'o' + i}}), (b:Organization {{id: 'o' + j}})
CREATE (a)-[:$($kind) {{sources: ['seeded'], asOf: toString(2020 + i % 7)}}]->(b)"""
SEATS = """
UNWIND range($first, $last) AS i MATCH (a:Organization {id: 'o' + i})
MERGE (p:Person {id: 'p' + (i - i % $block + (i * 31 + i / 11) % ($block / 2))}) ON CREATE SET p.name = 'Director ' + p.id
CREATE (a)-[:HAS_BOARD_MEMBER {sources: ['seeded'], asOf: '2025'}]->(p)"""
HUBS = """
MATCH (hub:Organization {id: 'o' + $hub}) UNWIND range(0, $count - 1) AS n
MATCH (a:Organization {id: 'o' + (n * 20 + $hub + 10) % $size})
CREATE (a)-[:$($kind) {sources: ['seeded']}]->(hub)"""
TRADE = """
MERGE (trade:IndustryCategory {id: 'category:block', name: 'Block'}) WITH trade
UNWIND range($block, 2 * $block - 1) AS i MATCH (o:Organization {id: 'o' + i})
MERGE (o)-[:HAS_CATEGORY]->(trade)"""
DETAILS = "[n IN nodes(path) | n.name] AS names, [r IN relationships(path) | [type(r), properties(r)]] AS links"
CONNECT = f"""
MATCH (a:Organization {{id: $one}}), (b:Organization {{id: $other}})
MATCH path = SHORTEST 3 (a)((x)-[:{TYPES}]-(y) WHERE y = b OR COUNT {{ (y)<-[:HAS_INVESTOR|HAS_SUPPLIER]-() }} < 100){{1,6}}(b)
RETURN {DETAILS}"""
EXPOSURE = f"""
MATCH (o:Organization {{id: $company}})
CALL (o) {{
  MATCH path = (o)<-[:HAS_SUPPLIER*1..STEPS]-(other) RETURN other, path, 1 AS side
  UNION ALL
  MATCH path = (o)-[:HAS_SUPPLIER*1..STEPS]->(other) RETURN other, path, 2 AS side
}}
WITH * WHERE none(n IN nodes(path) WHERE coalesce(n.isDissolved, false)) ORDER BY length(path)
WITH other, side, head(collect(path)) AS path ORDER BY length(path), last(nodes(path)).name LIMIT 5000
RETURN {DETAILS}"""


def fill(graph: Graph, size: int) -> None:
    seeded.fill(graph, size, with_news=False)
    run = partial(graph.driver.execute_query, size=size, block=BLOCK)
    kinds = ("HAS_SUPPLIER", "HAS_SUPPLIER", "HAS_COMPETITOR", "HAS_INVESTOR")
    for first in range(0, size, 20_000):
        span = {"first": first, "last": min(size, first + 20_000) - 1}
        for n, kind in enumerate(kinds):
            run(LINKS, n=n, kind=kind, **span)
        run(SEATS, **span)
    for hub in range(10):
        run(HUBS, hub=hub, count=min(HUB, size // 20), kind=kinds[0 if hub < 5 else 3])
    run(TRADE)
    describe(graph)
    refresh(graph)


def _paths(graph: Graph, *ids: str) -> object:
    ends = tuple(Name.of("company", key) for key in ids)
    return evaluate(PathsBetween(of=CompanySet(names=ends)), GraphRecords(graph))


def _exposure(graph: Graph, key: str, steps: int) -> object:
    return evaluate(ExposureOf(company=Name.of("company", key), steps=steps), GraphRecords(graph))


def _compare(label: str, runs: int, by_hand, ours) -> None:
    theirs, own = medians(runs, by_hand, ours, warm=max(1, runs // 2))
    print(
        f"{label}: by hand {theirs * 1000:,.0f} ms, ours {own * 1000:,.0f} ms, {own / theirs:.2f} times",
        flush=True,
    )


def measure(graph: Graph, size: int) -> None:
    run = partial(graph.driver.execute_query, database_="neo4j")
    far = [(n * 7717 % size, (n * 104729 + 13) % size) for n in range(3, 8)]
    near = [(one + 1, one - one % BLOCK + other % BLOCK) for one, other in far]
    pairs = [(f"o{one}", f"o{other}") for one, other in (*far, *near)]
    _compare(
        "connect, ten pairs",
        3,
        lambda: [run(CONNECT, one=one, other=other) for one, other in pairs],
        lambda: [_paths(graph, one, other) for one, other in pairs],
    )
    for label, companies, steps in (
        ("ten companies", [one for one, _ in pairs], 4),
        ("a hub", ["o0"], 1),
    ):
        _compare(
            f"exposure of {label}, {steps} steps",
            5,
            lambda ids=companies, steps=steps: [
                run(EXPOSURE.replace("STEPS", str(steps)), company=own) for own in ids
            ],
            lambda ids=companies, steps=steps: [_exposure(graph, own, steps) for own in ids],
        )
    for label, refused in (
        ("exposure of a hub, 4 steps", partial(links.exposure, graph, "o0", None, Screen())),
        ("network of all", partial(links.network, graph, Screen())),
    ):
        start = time.perf_counter()
        try:
            refused()
        except UsageError as error:
            print(f"{label}: after {time.perf_counter() - start:.2f} s, {error}", flush=True)

    def command(*words: str):
        argv = [sys.executable, "-m", "kgreport", *words, "--graph", "links"]
        return partial(subprocess.run, argv, capture_output=True, check=True)

    report, network = medians(
        3,
        command("city", seeded.city(0), seeded.INDUSTRIES[0]),
        command("network", "--industry", "Block"),
    )
    print(
        f"network of {BLOCK:,}: {network:.2f} s, {network / report:.2f} city reports of {report:.2f} s"
    )


if __name__ == "__main__":
    os.environ |= {"KGREPORT_HOME": sys.argv[1], "KGREPORT_NO_WEB": "1"}
    companies = int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000
    with writing("links", Settings.load()) as empty:
        if not empty.driver.execute_query("MATCH (p:Person) RETURN p LIMIT 1").records:
            fill(empty, companies)
    with open_graph(Settings.load(graph="links")) as filled:
        measure(filled, companies)
