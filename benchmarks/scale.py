"""Speed at scale, against the plain way, on one server with the same indexes.

    uv run python benchmarks/scale.py [--home FOLDER] [--size N] [PART ...]

It makes graphs of N (1,000,000) and N/10 companies with `seeded.py`, and keeps them in FOLDER if one
is given. The parts are queries, screens, reports, web and start. Times are medians, with the sides in turns.
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import screens
import seeded

from kgreport.core.evidence import Window
from kgreport.core.settings import Settings
from kgreport.kg.connection import Graph
from kgreport.kg.read import articles, lookup, overviews
from kgreport.kg.server.local import LocalGraph
from kgreport.tools.graph import open_graph

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.bolt import Relay, profiled

INDUSTRY = seeded.INDUSTRIES[0]
PLAIN_CITY = """
MATCH (:City {name: $city})<-[:IN_CITY]-(o:Organization)-[:HAS_CATEGORY]->(:IndustryCategory {name: $industry})
RETURN o"""
PLAIN_NEWS = """
MATCH (chunk:Chunk)<-[:HAS_CHUNK]-(a:Article)-[:MENTIONS]->(:Organization {id: $id})
RETURN a, chunk ORDER BY a.date DESC LIMIT 5"""
ONE_QUERY = """
import os, neo4j
with neo4j.GraphDatabase.driver(os.environ["URI"], auth=("neo4j", os.environ["NEO4J_PASSWORD"])) as d:
    d.execute_query("MATCH (c:City) RETURN count(c)", database_="neo4j")
"""
# From a small process, since Linux counts a parent's memory in the peak of its child.
PEAK = """
import resource, subprocess, sys
subprocess.run([sys.executable, *sys.argv[1:]], stdout=subprocess.DEVNULL, check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss * 1024)
"""


def medians(runs: int, *sides: Callable[[], object], warm: int = 1) -> list[float]:
    seconds: list[list[float]] = [[] for _ in sides]
    for _ in range(warm + runs):
        for side, times in zip(sides, seconds, strict=True):
            start = time.perf_counter()
            side()
            times.append(time.perf_counter() - start)
    return [statistics.median(times[warm:]) for times in seconds]


def plain(graph: Graph, city: str) -> None:
    run = graph.driver.execute_query
    firms = [o for [o] in run(PLAIN_CITY, city=city, industry=INDUSTRY, database_="neo4j").records]
    for firm in sorted(firms, key=lambda o: -o.get("nbrEmployees", 0))[:5]:
        run(PLAIN_NEWS, id=firm["id"], database_="neo4j")


def ours(graph: Graph, city: str) -> None:
    place, industry = lookup.city(graph, city), lookup.industry(graph, INDUSTRY)
    of = overviews.set_of_cities([place.id], [industry])
    found = overviews.read_employers(graph, of)
    articles.with_articles(
        graph, overviews.listed(graph, of, found, found.employers), Window(), 5, 3
    )


def opened(size: int) -> Graph:
    graph = open_graph(Settings.load(graph=f"seeded{size}"), create=True)
    if not graph.read("graph/counts")[0]["organizations"]:
        seeded.fill(graph, size)
    return graph


def queries(size: int) -> None:
    hits = []
    for companies in (size // 10, size):
        with opened(companies) as graph:
            with profiled() as steps:
                ours(graph, seeded.city(0))
            hits.append(sum(step[2] for step in steps))
            median = seeded.cities(companies) // 2
            for name, rank, runs in (
                ("largest", 0, 7),
                ("median", median, 60),
                ("largest, live", 0, 7),
            ):
                graph.freshness = None if "live" in name else graph.freshness
                sides = (
                    lambda s=side, g=graph, r=rank: s(g, seeded.city(r)) for side in (plain, ours)
                )
                theirs, own = medians(runs, *sides, warm=runs)
                print(
                    f"{companies:,}, {name}: plain {theirs * 1000:.0f} ms, ours {own * 1000:.0f} ms, {theirs / own:.1f} times the speed"
                )
    print(f"Database hits: {hits[0]:,} and {hits[1]:,}, {hits[1] / hits[0]:.2f} times")


def screened(size: int) -> None:
    os.environ["KGREPORT_QUERY_SECONDS"] = "600"
    with opened(size) as graph:
        screens.compare(graph, size, medians)


def reports(size: int) -> None:
    with opened(size) as graph:
        uri, name = graph.address.uri, graph.info.name
        os.environ |= {
            "URI": uri,
            "NEO4J_PASSWORD": graph.address.password or "",
            "NEO4J_DATABASE": "neo4j",
        }

    def command(*words: str) -> Callable[[], bytes]:
        run = [sys.executable, *words]
        return lambda: subprocess.check_output(run, stderr=subprocess.DEVNULL)

    def report(rank: int, *more: str, graph: str = name) -> Callable[[], bytes]:
        return command(
            "-m", "kgreport", "city", seeded.city(rank), INDUSTRY, "--graph", graph, *more
        )

    median = seeded.cities(size) // 2
    base, small, large = medians(7, command("-c", ONE_QUERY), report(median), report(0))
    print(
        f"One query {base:.2f} s; reports: median city {small:.2f} s ({small / base:.1f} times), largest {large:.2f} s ({large / base:.1f} times)"
    )
    largest = ["-m", "kgreport", "city", seeded.city(0), INDUSTRY, "--graph", name]
    print(f"The largest city's takes {int(command('-c', PEAK, *largest)()) / 1e6:.0f} MB")

    with Relay(uri) as near, Relay(uri, 0.1) as far:
        for top in ("5", "50"):
            near.trips = 0
            report(0, "--top", top, graph=near.uri)()
            print(f"Round trips for --top {top}: {near.trips}")
        quick, slow = medians(7, *(report(median, graph=relay.uri) for relay in (near, far)))
        print(
            f"With 100 ms on each round trip, the median city's report grows by {slow - quick:.2f} s"
        )

    with tempfile.TemporaryDirectory() as folder:
        ranks = [0, *range(1, seeded.cities(size), max(1, seeded.cities(size) // 49))][:50]
        subjects = (
            f'[[subject]]\ncity = "{seeded.city(r)}"\nindustry = "{INDUSTRY}"\n' for r in ranks
        )
        (plan := Path(folder, "digest.toml")).write_text(f'graph = "{name}"\n' + "".join(subjects))
        [digest] = medians(3, command("-m", "kgreport", "digest", "run", str(plan), "--force"))
    print(
        f"A digest of 50 subjects {digest:.1f} s, {digest / small:.1f} times the median city's report"
    )


def main() -> None:
    import outside

    parts = {
        "queries": queries,
        "screens": screened,
        "reports": reports,
        "web": outside.web,
        "start": outside.start,
    }
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("--home")
    parser.add_argument("--size", type=int, default=1_000_000)
    parser.add_argument("parts", nargs="*")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        for name in ("KGREPORT_MODEL", "OPENAI_API_KEY"):
            os.environ.pop(name, None)
        os.environ |= {"KGREPORT_HOME": given.home or temporary, "KGREPORT_NO_WEB": "1"}
        settings = Settings.load()  # now, since the parts point the environment at their servers
        try:
            for part in given.parts or parts:
                parts[part](given.size)
        finally:
            for graph in () if given.home else LocalGraph.all(settings):
                graph.stop()
                with graph.watcher_lock.acquire(blocking=True):
                    pass  # or its watcher would make a lock file while the folder is being removed


if __name__ == "__main__":
    main()
