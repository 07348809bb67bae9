"""The catalog's values, users' own Cypher, and Neo4j Browser."""

import csv
import html
import io
import re
import shutil
import urllib.request
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from support.graph import HARDWARE

from kgreport import KgreportError, UsageError, run_cypher, run_query
from kgreport.core.settings import Settings
from kgreport.importing import refresh_graph
from kgreport.kg.catalog import catalog
from kgreport.kg.connection import plain
from kgreport.kg.server import browser
from kgreport.tools.graph import open_graph

GLOBEX, ACME, TINKER = "Globex Corporation", "Acme Devices, Inc.", "Tinker Labs"
OF_GLOBEX = {"company": "GBX"}
# Each query with its parameters, the columns to look at, and their values in the graph `linked`.
VALUES = {
    "city/companies": ({"city": "Riverton", "limit": 2}, "company employees", [(GLOBEX, 52000), (ACME, 7100)]),
    "city/totals": ({"city": "Riverton"}, "companies revenue employees", [(3, 20e9, 59100)]),
    "city/industries": ({"city": "Riverton"}, "industry organizations", [(HARDWARE, 3)]),
    "city/info": ({"city": "Riverton", "industries": []}, "organizations public", [(3, 2)]),
    "industry/companies": ({"industries": ["Mines"]}, "company revenue", [("Ore Co", None)]),
    "industry/totals": ({"industries": ["Mines"]}, "companies revenue", [(1, None)]),
    "industry/info": ({"industries": [HARDWARE]}, "organizations public", [(3, 2)]),
    "industry/cities": ({"industries": [HARDWARE]}, "name organizations", [("Riverton", 3), ("Hillside", 1)]),
    "industry/share": ({"industries": ["Mines"]}, "basis all_in_graph", [("headquarters", 2)]),
    "company/profile": ({"company": "globex"}, "base ceo", [("Hillside, Utah", "Ann Ames")]),
    "company/competitors": ({"company": ACME}, "name", [(GLOBEX,)]),
    "company/supply_chain": (OF_GLOBEX, "role name tier through", [("supplier", ACME, 1, None), ("supplier", "Ore Co", 2, ACME)]),
    "company/ownership": ({"company": TINKER}, "role name level", [("parent", GLOBEX, 1), ("parent", "Deep Pockets", 2)]),
    "company/investors": ({"company": "ACME"}, "name holdings", [("Deep Pockets", 2)]),
    "investor/portfolio": ({"investor": "Deep Pockets"}, "name", [(ACME,), ("Ore Co",)]),
    "company/board": (OF_GLOBEX, "name role", [("Ann Ames", "chief executive")]),
    "company/interlocks": (OF_GLOBEX, "name people", [(ACME, ["Ann Ames"])]),
    "company/path": ({"company": TINKER, "other": "Deep Pockets"}, "company has name", [(GLOBEX, "subsidiary", TINKER), ("Deep Pockets", "subsidiary", GLOBEX)]),
    "company/exposure": ({"company": ACME}, "side name steps", [("dependant", GLOBEX, 1), ("dependency", "Ore Co", 1), ("dependant", TINKER, 2)]),
    "company/alike": (OF_GLOBEX, "name", [(ACME,), (TINKER,)]),
    "industry/network": ({"industry": HARDWARE, "limit": 2}, "name ties", [("Ann Ames", 2), ("Deep Pockets", 2)]),
    "deals/acquirers": ({"year": 2020}, "name deals value_usd", [("Ore Co", 1, 5e6)]),
    "deals/largest": ({"acquirer": "Ore Co"}, "target price_usd", [("Deep Pockets", 5e6)]),
    "company/links": ({"companies": ["acme", "ore"], "limit": 1}, "kind through", [("investor", "Deep Pockets"), ("supplier", "Ore Co")]),
    "company/dealings": ({"company": "globex"}, "relation other since", [("supplier", ACME, "2019")]),
    "company/linked": ({"start": ["globex"], "links": ["competitor", "supplier"]}, "name", [("Ore Co",)]),
    "company/relations": ({"company": "tinker"}, "relation total", [("parent", 1)]),
    "company/news": ({"companies": ["acme"], "end": "2024-01-01"}, "articles", [([],)]),
    "news/together": (OF_GLOBEX, "name articles latest", [(ACME, 1, "2024-03-20")]),
    "news/search": ({"text": "Recall router"}, "date companies", [("2024-02-20", [ACME])]),
    "news/sentiment": (OF_GLOBEX, "month articles sentiment", [("2024-03", 2, 0.2)]),
    "news/most_mentioned": ({"limit": 1}, "name articles", [(ACME, 2)]),
    "find/cities": ({"pattern": "riv.*"}, "name organizations", [("Riverton", 3)]),
    "find/companies": ({"pattern": "tink.*"}, "id", [("tinker",)]),
    "find/countries": ({}, "cities", [(3,)]),
    "find/industries": ({}, "name organizations", [(HARDWARE, 3), ("Mines", 1)]),
    "local/jobs": ({"city": "Riverton", "naics": "5415"}, "area period jobs", [("Hocking County", "2023", 120)]),
    "local/industries": ({"city": "39073"}, "naics jobs", [("5415", 120)]),
    "local/areas": ({"naics": "5415"}, "area annual_pay", [("Hocking County", 90000)]),
    "graph/counts": ({}, "organizations articles", [(5, 3)]),
}  # fmt: skip
DRAWN = {
    "draw/competitors": (OF_GLOBEX, {GLOBEX, ACME}),
    "draw/supply_chain": (OF_GLOBEX, {GLOBEX, ACME, "Ore Co"}),
    "draw/ownership": (OF_GLOBEX, {GLOBEX, TINKER, "Deep Pockets"}),
    "draw/path": (OF_GLOBEX | {"other": TINKER}, {GLOBEX, TINKER}),
    "draw/city": ({"city": "Hillside"}, {"Hillside", GLOBEX, HARDWARE}),
}


@pytest.fixture
def linked(town, graph):
    graph.company("Ore Co", graph.city("Pitville"), "Mines", id="ore")
    graph.node("Organization", name="Deep Pockets", id="fund")
    graph.node("Person", name="Ann Ames", id="ann")
    graph.article("globex", "Globex sues Acme", "2024-03-20", id="suit", sentiment=-0.2)
    for link in """globex HAS_COMPETITOR acme, globex HAS_SUPPLIER acme, acme HAS_SUPPLIER ore,
        globex HAS_SUBSIDIARY tinker, fund HAS_SUBSIDIARY globex, acme HAS_INVESTOR fund,
        ore HAS_INVESTOR fund, globex HAS_CEO ann, acme HAS_BOARD_MEMBER ann,
        suit MENTIONS acme""".split(","):
        graph.link(*link.split())
    graph.run("MATCH ({id: 'globex'})-[link:HAS_SUPPLIER]->() SET link.since = '2019'")
    graph.run(
        "MATCH (a {id: 'ore'}), (b {id: 'fund'}) CREATE (a)-[:ACQUIRED {since: '2020', price: 5e6}]->(b)"
    )
    graph.run("""MATCH (city:City {name: 'Riverton'})
        CREATE (city)-[:IN_AREA]->(area:StatisticalArea {code: '39073', name: 'Hocking County', kind: 'county'})
          -[:HAS_JOBS {period: '2023', jobs: 120, annualPay: 90000, withheld: false}]->(:NaicsIndustry {code: '5415'}),
          (area)-[:HAS_JOBS {period: '2023', jobs: 900, withheld: false}]->(:NaicsIndustry {code: '10'})""")


@pytest.mark.parametrize(
    "is_ours",
    [False, pytest.param(True, marks=pytest.mark.indexed)],
    ids=["bare", "indexed-and-routed"],
)
def test_every_query_runs_and_gives_its_values(linked, own, is_ours, monkeypatch):
    if is_ours:
        refresh_graph(own)
        monkeypatch.setenv("NEO4J_URI", own.replace("bolt", "neo4j"))
    with open_graph(Settings.load()) as opened:
        assert bool(opened.freshness) == is_ours
        for query in (query for query in catalog().queries.values() if not query.writes):
            examples = query.bind({name: p.example for name, p in query.parameters.items()})
            ran = opened.driver.execute_query(query.statement, examples, routing_="r")
            assert ran.summary.query_type == "r", query.id
    assert VALUES.keys() | DRAWN.keys() == {query.name for query in catalog().for_users()}
    for name, (parameters, columns, expected) in VALUES.items():
        rows = run_query(name, parameters)
        assert [tuple(row[column] for column in columns.split()) for row in rows] == expected, name
    for name, (parameters, expected) in DRAWN.items():
        assert set(re.findall("'name': '(.*?)'", str(run_query(name, parameters)))) == expected


def test_the_guides_examples_find_rows_wherever_the_graph_has_such_data(linked):
    with open_graph(Settings.load()) as opened:
        known = browser.examples(opened)
    for query in catalog().for_users():
        assert run_query(query.name, browser.example_values(query, known)), query.name


def as_browser_sends(value):
    """Its numbers are all floats."""
    if isinstance(value, list):
        return list(map(as_browser_sends, value))
    return float(value) if type(value) is int else value


def test_the_guides_queries_give_the_same_with_browsers_floats(linked, graph):
    with open_graph(Settings.load()) as opened:
        known = browser.examples(opened)
    for query in catalog().for_users():
        values = query.bind(browser.example_values(query, known))
        sent = {name: as_browser_sends(value) for name, value in values.items()}
        rows, expected = (plain(graph.run(query.statement, **given)) for given in (sent, values))
        assert rows == expected, query.name


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("INSERT (:X)", "writes"),
        ("MATCH (n) CALL (n) { SET n.x = 1 } RETURN 1", "writes"),
        ("CREATE INDEX x FOR (n:X) ON (n.x)", "writes"),
        ("PROFILE CREATE (:X)", "writes|refused"),
        ("LOAD CSV FROM 'file:///x.csv' AS row RETURN row", "LOAD CSV"),
        ("RETURN COLLECT { \\u004cOAD/**/CSV FROM 'file:///x.csv' AS r RETURN r }", "LOAD CSV"),
        ("CALL dbms.listConfig()", "dbms.listConfig"),
        ("CALL `db`.`clearQueryCaches`", "db.clearQueryCaches"),
        ("SHOW SETTINGS", "outside"),
        ("TERMINATE TRANSACTIONS 'neo4j-transaction-0'", "outside"),
        ("SHOW USERS", "outside|writes"),
        ("RETURN 1; CREATE (:X)", "refused"),
        ("MATCH (n RETURN n", "Neo4j refused the query: Invalid input"),
    ],
)
def test_cypher_that_does_more_than_read_is_refused(graph, statement, reason):
    with pytest.raises(UsageError, match=reason):
        run_cypher(statement)
    assert graph.contents() == []


def test_cypher_that_only_sounds_dangerous_runs(graph):
    graph.node("Organization", name="Create Inc")
    text = "MATCH (o {name: 'Create Inc'}) RETURN 'LOAD CSV a.b(' AS x, date.truncate('year') > date('2020') AS y;"
    assert run_cypher(text) == [{"x": "LOAD CSV a.b(", "y": True}]
    assert run_cypher("CALL db.labels()") == [{"label": "Organization"}]


def test_rows_and_time_are_limited_and_csv_is_inert(graph, kgreport, monkeypatch):
    endless = "UNWIND range(1, 99999) AS a UNWIND range(1, 99999) AS b RETURN"
    options = ("--limit", 2, "--format", "csv", "-p", "cell==1+1")
    done = kgreport("query", "cypher", f"{endless} -b AS n, $cell AS cell", *options)
    assert list(csv.reader(io.StringIO(done.stdout))) == [
        ["n", "cell"],
        ["-1", "'=1+1"],
        ["-2", "'=1+1"],
    ]
    assert "Only the first 2 rows" in done.stderr
    monkeypatch.setenv("KGREPORT_QUERY_SECONDS", "1")
    with pytest.raises(KgreportError, match="ran out of time"):
        run_cypher(f"{endless} sum(a % b)")


def test_a_users_own_queries_join_the_catalog_and_are_vetted(town, kgreport):
    Path("mine/sales").mkdir(parents=True)
    text = "\ufeff// Big ones.\r\n\r\n// param least: staff, e.g. 1\r\nMATCH (o) WHERE o.nbrEmployees > $least RETURN o.id AS id;\r\n"
    Path("mine/sales/Big firms.cypher").write_bytes(text.encode())
    Path("mine/sly.cypher").write_text("CALL dbms.listConfig()")
    listed = {
        row["name"]: row["about"] for row in kgreport.json("query", "list", "--queries", "mine")
    }
    assert listed["sales/Big firms"] == "Big ones." and "backup/nodes" not in listed
    assert run_query("sales/Big firms", {"least": 9000}, queries="mine") == [{"id": "globex"}]
    with pytest.raises(UsageError, match="outside"):
        run_query("sly", queries="mine")


def test_a_remote_graph_gets_a_browser_with_the_guide(linked, kgreport):
    with kgreport.fresh("browser", "--serve", "--no-open") as served:
        page = served.stdout.readline().split()[1].partition("?")[0]
        guide = html.unescape(urllib.request.urlopen(page + "kgreport.html").read().decode())
        served.terminate()
    assert ':param {investor: "Deep Pockets", limit: 25}' in guide
    assert all(words in guide for words in ("<b>Run</b>", "An empty result", "<code>limit</code>:"))
    assert "expect an empty result" not in guide


def test_chromium_signs_in_and_runs_a_query_from_the_guide(starter, kgreport):
    from playwright.sync_api import expect, sync_playwright

    if not (chromium := shutil.which("chromium") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed")
    printed = kgreport("browser", "--graph", "starter", "--no-open").stdout
    shown, hosts = dict(line.split(None, 1) for line in printed.splitlines()), set()
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_default_timeout(90_000)

        def only_here(route):
            hosts.add(host := urlsplit(route.request.url).hostname)
            route.continue_() if host == "127.0.0.1" else route.abort()

        page.route("**/*", only_here)
        page.goto(shown["Browser:"])
        page.get_by_test_id("password").fill(shown["Password:"])
        page.get_by_test_id("connect").click()
        page.get_by_text("The pages that follow").scroll_into_view_if_needed()
        for button in ("guideNextSlide", "guideNextSlide"):
            page.locator("h3:visible ~ p:visible").last.scroll_into_view_if_needed()
            page.get_by_test_id(button).click()
            expect(
                page.locator("h3:visible", has_text=re.compile("^(City|Company)$"))
            ).to_be_in_viewport()
        page.get_by_test_id("guidePreviousSlide").click()
        blocks = page.locator("pre.runnable")
        assert (
            "expect an empty result"
            in urllib.request.urlopen(
                shown["Browser:"].partition("?")[0].rstrip("/") + "/kgreport.html"
            )
            .read()
            .decode()
        )
        for block, seen in (
            (blocks.nth(0), "for usage of the"),
            (blocks.nth(1), "based_in"),
        ):
            block.click()
            page.get_by_test_id("activeEditor").get_by_text(
                re.compile("param|MATCH")
            ).first.wait_for()
            page.get_by_test_id("editor-Run").click()
            page.get_by_test_id("frameContents").get_by_text(seen).first.wait_for()
        assert '"Tokyo"' in page.get_by_test_id("frameContents").first.inner_text()
    assert hosts == {"127.0.0.1"}


def test_each_guide_query_shows_something_on_the_starter_graph_or_names_an_import(
    starter, tmp_path
):
    with open_graph(Settings.load(graph="starter")) as opened:
        known = browser.examples(opened)
    (tmp_path / "browser").mkdir()
    browser.write_guide(tmp_path, catalog().for_users(), known)
    entries = (tmp_path / "browser" / browser.GUIDE).read_text("utf-8").split("<h4>")
    hinted = {entry.partition("<")[0] for entry in entries if "kgreport import" in entry}
    for query in catalog().for_users():
        shown = {name: p.example for name, p in query.parameters.items()}
        rows = run_query(query.name, shown | browser.example_values(query, known), graph="starter")
        assert bool(rows) != (query.name in hinted), query.name
