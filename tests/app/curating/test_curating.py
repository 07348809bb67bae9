"""Merges, review, corrections, and forgetting a source."""

import csv
import json
import random
from itertools import count
from pathlib import Path

import pytest

import kgreport as kg
from kgreport.kg.connection import Graph

pytestmark = pytest.mark.indexed
NAMES = "MATCH (o:Organization) RETURN o.name ORDER BY o.name"
LINKS = "MATCH (a)-[r]->(b) WHERE r.sources IS NOT NULL RETURN coalesce(a.name, a.title) AS a, type(r) AS r, b.name AS b ORDER BY r, a, b"
HEAD = "action,company,other,field,year,value\n"


@pytest.fixture
def load(own):
    def run(name, text, how=kg.import_companies, **options):
        Path(name).write_text(text, encoding="utf-8")
        return how(name, graph=own, **options)

    return run


@pytest.fixture
def correct(load):
    return lambda rows: load("corrections.csv", HEAD + rows, kg.import_corrections)


@pytest.fixture
def apart(load):
    """One company under two names, each with a link, a director and an article."""
    load("a.csv", "name,ticker,city,revenue,year\nZorbo Machines,ZRB,Akron OH,5e9,2023\n")
    load("b.csv", "name,city,revenue,year\nBluebox,Akron OH,6e9,2024\n")
    links = "source,target,type\nZorbo Machines,Cog,supplier\nBluebox,Cog,supplier\nBluebox,Ann Ames,board member\nBluebox,Zorbo Machines,competitor\n"
    load("links.csv", links, kg.import_links)
    load("news.csv", "title,company\nBluebox grows,Bluebox\n", kg.import_news)


BRIDGE = "name,ticker,aliases,year\nBluebox,ZRB,Zorbo Machines,2025\n"
MERGED = [
    ("Bluebox", "HAS_BOARD_MEMBER", "Ann Ames"),
    ("Bluebox", "HAS_SUPPLIER", "Cog"),
    ("Bluebox", "KGREPORT_WITHIN", "Bluebox"),
    ("Bluebox grows", "MENTIONS", "Bluebox"),
]


def shown(graph):
    """All that a reader could see, whatever the ids of nodes and the order of claims."""
    companies = graph.values(
        "MATCH (o:Organization) RETURN o {.*, id: null, claims: null, mayBe: size(o.mayBe)}, "
        "COLLECT { MATCH (o)-[r]->(to) RETURN type(r) + ' ' + to.name + coalesce(toString(r.price), '') AS link ORDER BY link }, "
        "COLLECT { MATCH (o)<-[:MENTIONS]-(a) RETURN a.title ORDER BY a.title }"
    )
    return sorted(repr([sorted(own.items(), key=str), *rest]) for own, *rest in companies)


def test_a_later_source_merges_two_companies_and_forgetting_it_parts_them(apart, load, graph, own):
    before, links = shown(graph), graph.values(LINKS)
    assert load("c.csv", BRIDGE)["merged"] == 1
    assert graph.values(NAMES) == ["Bluebox", "Cog"] and graph.values(LINKS) == MERGED
    page = kg.company_report("ZRB")
    assert page.data["links"]["suppliers"] == ["Cog"] and page.data["company"]["news"]

    kg.forget_source("c.csv", graph=own)
    assert (shown(graph), graph.values(LINKS)) == (before, links)
    assert "c.csv" not in [source["source"] for source in kg.graph_sources(graph=own)]


@pytest.mark.parametrize(
    ("name", "text", "how", "options"),
    [
        ("c.csv", "name,city,industry,profit\nBluebox,Lyon (France),Banks,5\nNew,Oslo,Retail,1\n", kg.import_companies, {"year": 2025}),
        ("c.csv", "acquirer,target,date,price\nBluebox,Cog,2020,5000000\nNew,Cog,2021,\n", kg.import_links, {}),
        ("c.csv", "source,target,type,since\nBluebox,Cog,supplier,2001\nCog,Bo Bell,director,\n", kg.import_links, {}),
        ("c.csv", "title,ticker\nZorbo falls,ZRB\n", kg.import_news, {}),
    ],
)  # fmt: skip
def test_forgetting_leaves_the_graph_as_it_was(apart, load, graph, own, name, text, how, options):
    before = graph.contents()
    load(name, text, how, **options)
    assert graph.contents() != before
    kg.forget_source(name, graph=own)
    assert graph.contents() == before


def test_a_doubtful_pair_is_reviewed_and_settled_for_good(kgreport, load, graph, own):
    load("a.csv", "name,city,industry,revenue\nZorbo Energy,Akron OH,Pipelines,5e7\n", year=2023)
    done = load("b.csv", "name,city,industry,employees\nZorbo,Akron OH,Pipelines,70\n", year=2023)
    assert done["doubtful"] == 1
    assert "Zorbo Energy and Zorbo" in kgreport("city", "Akron").stderr.replace(
        "Zorbo and Zorbo Energy", "Zorbo Energy and Zorbo"
    )

    kgreport("graph", "review", "--graph", own, "-o", "review.csv")
    [row] = csv.DictReader(Path("review.csv").read_text(encoding="utf-8-sig").splitlines())
    assert not row["action"] and "the same city (+2.5)" in row["why"]
    with Path("review.csv").open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows([row, (row | {"action": "Same"}).values()])
    assert "1 correction" in kgreport("import", "corrections", "review.csv", "--graph", own).stdout
    settled = graph.contents()
    kg.import_corrections("review.csv", graph=own)
    assert graph.contents() == settled

    load("b.csv", "name,city,employees\nZorbo,Tampa FL,80\n", year=2024, replace=True)
    assert graph.values("MATCH (o:Organization) RETURN o.revenue, o.nbrEmployees") == [(5e7, 80)]
    assert not kg.review_graph(graph=own)
    kg.forget_source("Corrections", graph=own)
    assert len(graph.values(NAMES)) == 2


def test_a_wrong_merge_is_parted_by_the_keys_that_an_error_lists(load, correct, graph):
    for name, revenue in (("a.csv", 5e6), ("b.csv", 7e6)):
        load(name, f"name,city,revenue\nZorbo,Akron OH,{revenue}\n", year=2023)
    with pytest.raises(kg.UsageError) as refusal:
        correct("different,Zorbo,Zorbo,,,\n")
    one, other = [f"Zorbo #{part[:8]}" for part in refusal.value.candidates[0].split("#")[1:]]
    correct(f"different,{one},{other},,,\n")
    kg.import_companies("a.csv", graph=graph.uri, year=2023)
    assert sorted(graph.values("MATCH (o:Organization) RETURN o.revenue")) == [5e6, 7e6]


def test_a_company_that_a_list_has_under_two_ids_can_be_joined_to_both(load, correct, graph):
    load("a.csv", "name,ticker,city,revenue\nZorbo,ZRB,Akron OH,5e9\n", year=2023)
    Path("deals.csv").write_text(
        "acquirer,acquirer_permalink,target,date,price\n"
        "Zorbo,/zorbo,Cog,2014-07-15,6e9\nZrobbo,/zrobbo,Cog,2014-07-15,6e9\n"
    )
    kg.import_links("deals.csv", graph=graph.uri)
    correct("same,ZRB,Zrobbo,,,\n")
    [claims] = graph.values(
        "MATCH (o:Organization) WHERE o.ticker IS NULL AND o.name = 'Zorbo' RETURN o.claims"
    )
    correct(f"same,ZRB,{json.loads(claims[0])['key']},,,\n")
    assert kg.deals().data["total"] == 1


def test_what_is_set_outlasts_imports_and_is_in_exports(load, correct, graph, own):
    rows = "name,ticker,city,industry,revenue 2023,revenue 2024\nZorbo,ZRB,Akron OH,Banks,4e9,5e9\n"
    load("a.csv", rows)
    done = correct(
        'set,ZRB,,revenue,2024,$4.4 billion\nset,ZRB,,name,,Zorbo Mutual\nset,ZRB,,headquarters,,"Tampa, FL"\n'
        "set,ZRB,,industry,,insurance\nset,Nobody,,name,,X\nmerge,ZRB,Zorbo,,,\n,ZRB,,,,\n"
    )
    assert (done["corrections"], [bad["line"] for bad in done["bad_rows"]]) == (4, [6, 7])
    load("a.csv", rows, replace=True)
    kg.export_graph("all.gz", graph=own)
    graph.run("MATCH (n) DETACH DELETE n")
    kg.restore_graph("all.gz", graph=own)
    load("later.csv", "name,ticker,city,revenue\nZORBO,ZRB,Akron OH,9e9\n", year=2024)

    firm = kg.company_report("Zorbo Mutual").data["company"]
    assert (firm["name"], firm["base"]) == ("Zorbo Mutual", "Tampa, Florida")
    assert (firm["revenue_usd"], firm["primary_industry"]) == (4.4e9, "Insurance Companies")
    assert firm["figures"]["revenue_growth"]["value"] == pytest.approx(0.1)


def test_growth_is_withheld_between_publishers_and_stderr_says_what_gives_it(kgreport, load):
    load("list_a.csv", "name,revenue\nZorbo,160e9\n", year=2023)
    assert (
        "its own publisher"
        in load("list_b.csv", "name,revenue\nZorbo,80e9\n", year=2024)["notes"][0]
    )
    done = kgreport("company", "Zorbo")
    assert "50.0%" not in done.stdout and "$80 billion†" in done.stdout.replace("ᵃ", "")
    assert "--publisher" in done.stderr

    for year, name in ((2023, "list_a.csv"), (2024, "list_b.csv")):
        load(name, Path(name).read_text(), year=year, publisher="Lister")
    figures = kg.company_report("Zorbo").data["company"]["figures"]
    assert (figures["revenue_growth"]["value"], figures["revenue"]["publisher"]) == (-0.5, "Lister")


def test_a_set_is_narrowed_to_a_source_or_a_publisher(kgreport, load):
    load("top.csv", "name,city\nZorbo,Akron OH\nBolt,Tampa FL\n", publisher="Fortune")
    load("own.csv", "name,city\nZorbo,Akron OH\nCog,Akron OH\n")
    assert kgreport.json("screen", "--source", "own", "--publisher", "fortune")["total"] == 1
    answer = kg.ask("Which Fortune companies are in Ohio?")
    assert answer["answered"] and [firm["name"] for firm in answer["companies"]] == ["Zorbo"]
    assert kg.ask("Which Forbes companies are in Ohio?")["unused"] == ["Forbes"]
    assert "top.csv" in kgreport("screen", "--source", "other", code=2).stderr


def random_sources(draw):
    """Five dated lists of the same firms, each with its own spellings, gaps, labels and figures."""
    stems = ["Zorbo", "Quillon", "Vantrex", "Mirelle", "Zorbo Tavish", "United Bank", "Okanda"]
    cities, labels = (
        ["Akron OH", "Kent OH", "Tampa FL"],
        ["Pipelines", "Energy", "Consumer Durables", "Banking", ""],
    )
    firms = [
        (stem, draw.choice(cities), draw.choice([4e7, 3e9]), f"T{n}")
        for n, stem in enumerate(stems * 2)
    ]
    for n in range(5):
        rows = [
            [stem + draw.choice(["", " Inc.", " Group", " Systems"]), draw.choice([city, city, ""]), draw.choice([ticker, ""]),
             round(size * draw.uniform(0.8, 1.2)), draw.choice(labels), f"Chief {draw.choice('AB')}"]
            for stem, city, size, ticker in draw.sample(firms, 8)
        ]  # fmt: skip
        text = "name,city,ticker,revenue,industry,ceo\n" + "".join(
            ",".join(map(str, r)) + "\n" for r in rows
        )
        yield (
            f"{'abcde'[n]}.csv",
            text,
            {"year": draw.choice([2022, 2023, 2024]), "publisher": draw.choice(["P", "Q", None])},
        )


@pytest.mark.parametrize("seed", range(4))
def test_the_order_of_dated_sources_means_nothing_and_each_can_be_forgotten(load, graph, own, seed):
    draw = random.Random(seed)
    *sources, last = random_sources(draw)
    for name, text, options in sources:
        load(name, text, **options)
    without_the_last = shown(graph)
    load(last[0], last[1], **last[2])
    whole = shown(graph)

    graph.run("MATCH (n) DETACH DELETE n")
    for name, text, options in draw.sample([*sources, last], 5):
        load(name, text, **options)
    assert shown(graph) == whole
    kg.forget_source(last[0], graph=own)
    assert shown(graph) == without_the_last


@pytest.mark.parametrize("work", ["merge", "correction", "forget"])
def test_a_kill_at_any_step_loses_nothing(apart, load, correct, graph, own, work, monkeypatch):
    """Every write is one transaction, so a kill falls between two of them."""
    steps = {
        "merge": lambda: load("c.csv", BRIDGE),
        "correction": lambda: correct("same,Bluebox,ZRB,,,\n"),
        "forget": lambda: kg.forget_source("c.csv", graph=own),
    }
    if work == "forget":
        steps["merge"]()
    kg.export_graph("before.gz", graph=own)
    steps[work]()
    expected, commit = shown(graph), Graph._commit

    class KilledError(Exception):
        pass

    for last in count():
        graph.run("MATCH (n) DETACH DELETE n")
        kg.restore_graph("before.gz", graph=own)
        writes = count()

        def dying(self, run, *, changes_schema=False, last=last, writes=writes):
            if not changes_schema and next(writes) >= last:
                raise KilledError
            return commit(self, run, changes_schema=changes_schema)

        with monkeypatch.context() as patch, pytest.raises(KilledError):
            patch.setattr(Graph, "_commit", dying)
            steps[work]()
        assert {link[2] for link in graph.values(LINKS)} >= {"Ann Ames", "Cog"}
        is_finished = last and not graph.values("MATCH (run:KgreportImport) RETURN run")
        if not is_finished:
            steps[work]()
        assert shown(graph) == expected
        if is_finished:
            break


def test_graph_use_sets_the_default_until_it_is_cleared(kgreport, load, own, monkeypatch):
    Path("a.csv").write_text("name\nZorbo\n")
    monkeypatch.delenv("NEO4J_URI")
    assert (
        f"kgreport graph use {own}"
        in kgreport("import", "companies", "a.csv", "--graph", own).stdout
    )
    kgreport("graph", "use", "nowhere", code=2)
    kgreport("graph", "use", own)
    assert "Zorbo" in kgreport("screen").stdout and own in kgreport("graph", "use").stdout
    assert "the demo graph" in kgreport("graph", "use", "--clear").stdout
