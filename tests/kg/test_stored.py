"""Stored totals: the same as live ones, never stale, and as cheap at any size."""

import datetime as dt
import random
from pathlib import Path

import pytest
from support.bolt import Relay, profiled
from support.graph import HARDWARE

import kgreport as kg
from kgreport import (
    city_report,
    export_graph,
    import_companies,
    import_links,
    import_news,
    industry_report,
    restore_graph,
)
from kgreport.importing import refresh_graph
from kgreport.kg.write import refreshing
from kgreport.kg.write.imports import Import

pytestmark = pytest.mark.indexed
CITIES, INDUSTRIES = ["Riverton", "Hillside", "Lakeview"], [HARDWARE, "Banks"]
GROW = """
UNWIND range($first, $last) AS n
MATCH (city:City {name: 'Riverton'}), (industry:IndustryCategory), (globex {id: 'globex'})
CREATE (industry)<-[:HAS_CATEGORY]-(o:Organization {id: 'n' + n, name: 'N' + n, nbrEmployees: n, revenue: n})-[:IN_CITY]->(city),
       (:Article {id: 'a' + n, title: 'Globex, day ' + n, date: datetime('2020-01-01') + duration({days: n})})-[:MENTIONS]->(globex)
"""


@pytest.fixture(autouse=True)
def every_city(monkeypatch):
    monkeypatch.setattr(refreshing, "LEAST", 0)


def facts(report):
    def rounded(value):
        if isinstance(value, dict):
            return {key: rounded(item) for key, item in value.items() if "queries" not in key}
        if isinstance(value, list):
            return list(map(rounded, value))
        return float(f"{value:.10g}") if isinstance(value, float) else value

    return rounded(report.data)


def is_stored(report):
    return "stored/totals" in report.data["evidence"]["queries"]


@pytest.mark.parametrize("seed", range(2))
def test_stored_and_live_reports_agree(graph, own, seed):
    draw = random.Random(seed)
    places, firms = [graph.city(name) for name in CITIES], []
    for n in range(24):
        fields = {
            "revenue": draw.choice([None, 0, 5e6, 5e6, draw.uniform(1, 1e9), float("nan")]),
            "nbrEmployees": draw.choice([None, 10, draw.randrange(9000)]),
            "revenueYear": draw.choice([None, 2020 + n % 5]),
            "isPublic": draw.choice([None, True, False]),
            "isDissolved": n > 5 and draw.random() < 0.2,
        }
        base = draw.choice(places) if draw.random() < (0.8 if seed else 0.2) else None
        firms.append(
            firm := graph.company(
                f"Firm {n % 20}", places[n % 3], INDUSTRIES[n // 3 % 2], based_in=base, **fields
            )
        )
        if n % 4 == 0:
            graph.categorise(firm, draw.choice(INDUSTRIES))
            graph.article(
                firm, f"Firm news {n}", draw.choice([None, "2024-03-01T23:00-05:00", "2024-03-02"])
            )
    for _ in range(16):
        graph.link(draw.choice(firms), "HAS_SUBSIDIARY", draw.choice(firms))

    def reports():
        yield from (
            city_report(city, industry, top=24)
            for city in CITIES
            for industry in (None, *INDUSTRIES)
        )
        yield city_report(CITIES[0], end=dt.date(2024, 3, 1), top=24)
        yield industry_report("Banks")

    live = list(map(facts, reports()))
    refresh_graph(own)
    for report, expected in zip(reports(), live, strict=True):
        assert is_stored(report) and facts(report) == expected


def test_totals_stay_right_through_imports_edits_kills_and_restores(
    graph, own, caplog, monkeypatch
):
    caplog.set_level("INFO")

    def load(rows, **options):
        Path("firms.csv").write_text(
            f"name,city,country,employees\n{rows}".replace("@", "Lyon,France")
        )
        import_companies("firms.csv", graph=own, **options)

    def staff():
        report = city_report("Lyon")
        return report.data["summary"]["employees"], is_stored(report)

    load("Acme,@,10\nHooli,@,5\nInitech,@,1")
    assert staff() == (16, True)
    load("Acme,@,20\nHooli,@,5", replace=True)
    assert staff() == (25, True)
    Path("links.csv").write_text("source,target\nAcme,Hooli")
    import_links("links.csv", type="subsidiary", graph=own)
    assert staff() == (20, True)

    graph.run("MATCH (o {name: 'Acme'}) SET o.nbrEmployees = 30")  # as in Browser
    assert staff() == (30, False) and "graph refresh" in caplog.text
    Path("news.csv").write_text("title,company,date\nAcme wins an order,Acme,2024-01-05")
    import_news("news.csv", graph=own)
    assert staff() == (30, True) and "wins an order" in city_report("Lyon").markdown()

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Import, "finish", lambda *_: (_ for _ in ()).throw(KeyboardInterrupt))
        load("Umbrella,@,7")
    assert staff() == (37, False)
    load("Umbrella,@,7")
    export_graph("all.gz", graph=own)
    before = graph.contents()
    graph.run("MATCH (n) DETACH DELETE n")
    restore_graph("all.gz", graph=own)
    assert staff() == (37, True) and graph.contents() == before


def test_the_tools_work_does_not_grow_with_the_graph(town, graph, own):
    hits = []
    for first, last in ((1, 100), (101, 1000)):
        graph.run(GROW, first=first, last=last)
        graph.run("MATCH (o:Organization) SET o.claims = []")
        refresh_graph(own)
        with profiled() as steps:
            assert f'"organizations": {last + 3}' in kg.GetCityInfo().run("Riverton", "hardware")
            assert "chip plant" in kg.GetNews().run("globex")
        hits.append(sum(step[2] for step in steps))
    assert hits[1] <= 1.5 * hits[0]
    scans = {name for name, operator, _ in steps if "Scan" in operator}
    assert scans <= {"graph/about", "find/industries"}


def test_live_news_finds_its_companies_by_their_index(town, graph, own):
    graph.run(GROW, first=1, last=500)
    refresh_graph(own)
    graph.run("CREATE (:Edit)")
    with profiled() as steps:
        city_report("Hillside")
    assert not any(name == "company/news" and "Scan" in step and hits for name, step, hits in steps)


def test_round_trips_are_few_and_the_same_for_any_top(town, graph, own):
    graph.run(GROW, first=1, last=60)
    trips = []
    with Relay(own) as relay:
        for top in (5, 50):
            relay.trips = 0
            city_report("Riverton", "hardware", top=top, graph=relay.uri)
            trips.append(relay.trips)
    assert trips[0] == trips[1] <= 16


@pytest.mark.parametrize("quick", [20, 45])
def test_a_small_import_mends_the_stored_totals(graph, own, monkeypatch, quick):
    """Where `quick` allows, its cities are added up again; the others are then read live."""
    draw, places = random.Random(quick), ["Lyon", "Nice", "Lille", "Brest"]

    def load(numbers, cities):
        rows = (
            f"Firm {n},T{n},{draw.choice(cities)},France,{draw.choice(['Widgets', 'Gizmos'])},"
            f"{draw.randrange(1, 99)}e6,{draw.randrange(100, 199)}e6,{draw.randrange(-9, 9)},{n == 3}"
            for n in numbers
        )
        header = (
            "name,ticker,city,country,industry,Revenue 2022,Revenue 2023,Profit 2023,dissolved\n"
        )
        Path("firms.csv").write_text(header + "\n".join(rows))
        import_companies("firms.csv", graph=own)

    def reports():
        return [
            city_report(city, industry) for city in places[:3] for industry in (None, "Widgets")
        ]

    load(range(4, 50), places[:2])
    monkeypatch.setattr(refreshing, "QUICK", quick)
    monkeypatch.setattr(refreshing, "FEW", 0.5)
    monkeypatch.setattr(refreshing, "_store_all", None)
    load([3, *range(44, 56)], places[1:])
    mended = reports()
    graph.run("CREATE (:Edit)")
    assert all(map(is_stored, mended)) and list(map(facts, mended)) == list(map(facts, reports()))


@pytest.mark.parametrize("moment", [b"KgreportImport", b"$rows", b"STARTS WITH start", b"row.ids"])
def test_an_edit_during_a_small_import_never_leaves_wrong_totals(graph, own, monkeypatch, moment):
    def load(name, rows, address):
        Path(name).write_text("name,city,country,employees\n" + rows)
        import_companies(name, graph=address)

    def edit(request):
        if moment in request and b"RETURN mark.format" not in request and not edits:
            edits.append(graph.run("MATCH (o {name: 'Firm 1'}) SET o.nbrEmployees = 1001"))

    load("many.csv", "".join(f"Firm {n},Lyon,France,1\n" for n in range(30)), own)
    monkeypatch.setattr(refreshing, "QUICK", 20)
    monkeypatch.setattr(refreshing, "FEW", 0.5)
    edits = []
    with Relay(own) as relay:
        relay.on_request = edit
        load("one.csv", "Newco,Nice,France,5\n", relay.uri)

    report = city_report("Lyon")
    assert edits and report.data["summary"]["employees"] == 1030 and is_stored(report)
