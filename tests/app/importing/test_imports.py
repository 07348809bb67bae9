import csv
import datetime as dt
import shlex
import signal
from collections import Counter
from pathlib import Path

import pytest
from support.bolt import Relay
from support.graph import HARDWARE
from support.web import ago, item, results

from kgreport import UsageError, city_report, import_companies, import_links, import_news
from kgreport.core.text.names import company_key
from kgreport.kg.write.loading import BATCH

pytestmark = pytest.mark.indexed
FIRMS = """name,ticker,city,state,industry,revenue,employees,ceo
Acme Devices Inc.,ACME,Dayton,OH,Computers,5000000,70,Ann Ames
Bolt Corp,BOLT,Dayton,OH,Hardware,3000000,20,
"""
REVENUES = "MATCH (o:Organization) RETURN o.name, o.revenue, o.revenueSource ORDER BY o.name"
NAMES = "MATCH (o:Organization) RETURN o.name ORDER BY o.name"
LINKS = (
    "MATCH (a:Organization)-[r]->(b) WHERE r.sources IS NOT NULL "
    "RETURN a.name, type(r), b.name ORDER BY type(r), a.name"
)


@pytest.fixture
def load(own):
    def run(text, name="firms.csv", how=import_companies, **options):
        Path(name).write_text(text, encoding="utf-8")
        return how(name, graph=own, **options)

    return run


def test_an_import_goes_to_local_and_ends_with_a_command_that_works(kgreport, graph, shared_home):
    Path("firms.csv").write_text(FIRMS)
    done = kgreport("import", "companies", "firms.csv")

    assert "Imported 2 companies (2 new, 0 changed) into the graph 'local'" in done.stdout
    page = kgreport(*shlex.split(done.stdout.rpartition("Try: kgreport")[2])).stdout
    assert "$8 million" in page and "firms.csv" in page


def test_importing_twice_changes_nothing(load, graph):
    load(FIRMS + "Acme Devices (Class B),ACMB,Dayton,OH,Software,,,\n")
    before = graph.contents()
    again = import_companies("firms.csv", graph=graph.uri, replace=True)

    assert (again["companies"], again["added"], again["updated"]) == (2, 0, 0)
    assert graph.contents() == before


@pytest.mark.parametrize("order", [1, -1])
def test_one_company_from_two_files_keeps_the_newer_of_each_figure(load, graph, order):
    files = [
        ("old.csv", "name,ticker,revenue,employees\nACME DEVICES INC,ACME,1e6,9\n", 2020),
        ("new.csv", "name,city,revenue\nAcme Devices,Seattle,2e6\n", 2024),
    ]
    for name, text, year in files[::order]:
        load(text, name, as_of=dt.date(year, 1, 1))

    assert graph.values(REVENUES) == [("Acme Devices", 2e6, "new.csv")]
    assert graph.values("MATCH (o:Organization) RETURN o.employeesSource") == ["old.csv"]


def test_on_equal_dates_the_later_import_wins(load, graph):
    for name, revenue in [("a.csv", 1e6), ("b.csv", 2e6), ("a.csv", 1e6)]:
        load(f"name,revenue\nAcme,{revenue}\n", name)
        assert graph.values(REVENUES) == [("Acme", revenue, name)]


@pytest.mark.parametrize(
    ("first", "second", "companies"),
    [
        ("Meta Platforms,META,,,", "Meta,META,,,", 1),
        ("IBM,IBM,,,", "International Business Machines,IBM,,,", 1),
        ("Old Name,,,,77", "New Name,,,,0077", 1),
        ("Berkshire,BRK.B,,,", "Berkshire Hathaway,BRK-B,,,", 1),
        ("3M,,Saint Paul,MN,", "3M Company,,Maplewood,MN,", 1),
        ("General Electric,GE,Boston,MA,", "GE Aerospace,GE,Evendale,OH,", 1),
        ("Acme,ACM,Austin,TX,", "Acme Inc.,AC1.DE,Palo Alto,CA,", 1),
        ("Acme,,Columbus,OH,", "Acme,,Columbus,GA,", 2),
        ("Acme,,,,1", "Acme,,,,2", 2),
        ("Acme,ACM,Boston,MA,", "Zenith,ACM,Austin,TX,", 2),
    ],
)
def test_who_is_one_company_and_who_is_two(load, graph, first, second, companies):
    for name, row in (("a.csv", first), ("b.csv", second)):
        load(f"name,ticker,city,state,cik\n{row}\n", name)
    assert len(graph.values(NAMES)) == companies


@pytest.mark.parametrize(("kinds", "keeper"), [("Private Public", ["Bolt"]), ("Public Public", [])])
def test_a_contested_ticker_stays_with_the_public_company_or_neither(load, graph, kinds, keeper):
    holders = "MATCH (o {ticker: 'XYZ'}) RETURN o.name"
    for name, kind in zip(("Acme", "Bolt"), kinds.split(), strict=True):
        done = load(f"name,ticker,company type\n{name},XYZ,{kind}\n", f"{name}.csv")
    assert graph.values(holders) == keeper and "Acme and Bolt" in done["warnings"][0]

    load("name\nCore\n", "Bolt.csv", replace=True)
    assert graph.values(holders) == ["Acme"]


def test_replace_undoes_a_mistake_and_withdraws_what_is_no_longer_listed(load, graph):
    load("name,revenue\nBolt,7000000\n", "other.csv", as_of=dt.date(2020, 1, 1))
    mended = "name,city,state,revenue\nAcme Devices Inc.,Akron,OH,5000000\n"
    load(mended)
    clean = graph.contents(without="KgreportGraph")

    load(FIRMS + "Core,,Akron,OH,Banks,1,1,\n", revenue_unit="million")
    done = load(mended, replace=True)

    assert done["withdrawn"] == 2 and graph.contents(without="KgreportGraph") == clean


def test_bad_rows_are_saved_for_mending_and_their_companies_are_not_withdrawn(load, graph):
    load(FIRMS)
    done = load(FIRMS.replace("3000000", "=lots") + ",X,,,,1,,\n", replace=True)

    assert [bad["line"] for bad in done["bad_rows"]] == [3, 4] and not done["withdrawn"]
    saved = Path(done["bad_rows_file"]).read_text(encoding="utf-8-sig")
    assert next(csv.DictReader(saved.splitlines()))["revenue"] == "'=lots"
    load(saved.replace("'=lots", "4000000"), "mended.csv", source="firms.csv")
    assert graph.values(REVENUES)[1] == ("Bolt Corp", 4e6, "firms.csv")


def test_replace_with_no_usable_row_withdraws_nothing(load, graph):
    load(FIRMS)
    with pytest.raises(UsageError, match="--where left out 2 rows"):
        load(FIRMS, replace=True, where=["state=XX"])
    assert len(graph.values(NAMES)) == 2


def test_an_import_joins_what_someone_else_put_in_the_graph(load, graph):
    dayton = graph.city("Dayton", summary="City in Ohio")
    graph.company("Acme Devices", dayton, motto="Onward", nbrEmployees=60, colour="red")
    load(FIRMS)

    summary = city_report("Dayton", "computer hardware").data["summary"]
    assert (summary["organizations"], summary["employees"]) == (2, 90)
    load("name\nCore\n", replace=True)
    assert graph.values(
        "MATCH (c)<-[:HAS_CATEGORY]-(o)-[:IN_CITY]->(x) "
        "RETURN o.colour, o.nbrEmployees, x.id, c.name"
    ) == [("red", 60, dayton, HARDWARE)]


def test_links_of_each_kind(load, graph):
    load(FIRMS)
    text = (
        "company,relationship,target_name,target_ticker,label\nAcme Devices,competitor,B,BOLT,ok\n"
        "Acme Devices,HAS_CUSTOMER,Core,,ok\nBolt,Board member,Dee Dunn,,ok\n"
        "Bolt,partner,Core,,ok\nBolt,landlord,Core,,ok\nBolt,investor,Fund,,ok\n"
        "Bolt,subsidiary,Junk,,wrong\nBolt,rival,Bolt Corp,,ok\n"
    )
    done = load(text, "links.csv", import_links, where=["label=OK"])

    assert (done["skipped"], done["left_out"], done["bad"]) == ({"landlord": 1}, 1, 1)
    assert graph.values(LINKS) == [
        ("Bolt Corp", "HAS_BOARD_MEMBER", "Dee Dunn"),
        ("Acme Devices Inc.", "HAS_COMPETITOR", "Bolt Corp"),
        ("Bolt Corp", "HAS_INVESTOR", "Fund"),
        ("Bolt Corp", "HAS_PARTNER", "Core"),
        ("Core", "HAS_SUPPLIER", "Acme Devices Inc."),
    ]
    before = graph.contents()
    load(text, "links.csv", import_links, where=["label=OK"])
    assert graph.contents() == before

    load("from,to\nBolt,Core\n", "links.csv", import_links, type="subsidiary", replace=True)
    assert graph.values(LINKS) == [("Bolt Corp", "HAS_SUBSIDIARY", "Core")]
    assert graph.values(NAMES) == ["Acme Devices Inc.", "Bolt Corp", "Core"]


def test_news_joins_by_ticker_or_name_and_counts_the_rest(load, graph):
    load(FIRMS)
    head = "headline,link,date,symbol,company,sentiment\n"
    deal = "Acme buys Bolt,https://news.example/a,5 March 2024,ACME|BOLT,,0.5\n"
    rest = "Bolt hires,javascript:x,2024-03-06,,bolt,Bullish\nOther,,2024-03-06,ZZZ,,\n"
    done = load(head + deal + rest, "news.csv", import_news)

    assert (done["articles"], done["unmatched"]) == (2, 1)
    news = city_report("Dayton").data["companies"][1]["news"]
    assert [(a["title"], a["date"], a["url"], a["sentiment"]) for a in news] == [
        ("Bolt hires", "2024-03-06", None, pytest.approx(0, abs=0.3)),
        ("Acme buys Bolt", "2024-03-05", "https://news.example/a", 0.5),
    ]
    assert load(head + deal, "news.csv", import_news, replace=True)["withdrawn"] == 1
    assert graph.values("MATCH (a:Article) RETURN a.title") == ["Acme buys Bolt"]


def test_save_news_keeps_web_news_in_a_graph_that_is_named(kgreport, town, web, own):
    web.news["Globex"] = results(item("Globex buys a rival", ago(2)))
    assert "--graph" in kgreport(*town, "--save-news", code=2).stderr

    for _ in range(2):
        city_report(*town[1:], graph=own, save_news=True)

    news = city_report(*town[1:], no_web=True).data["companies"][0]["news"]
    assert [(a["title"], a["origin"]) for a in news[:-1]] == [("Globex buys a rival", "graph")]


@pytest.mark.parametrize("name", ["demo", "Starter", "neo4j+s://demo.neo4jlabs.com"])
def test_the_demo_and_the_starter_are_never_written(name):
    Path("firms.csv").write_text(FIRMS)
    with pytest.raises(UsageError, match="never written"):
        import_companies("firms.csv", graph=name)


def test_a_graph_of_a_newer_format_is_not_touched(kgreport, graph, own):
    graph.node("KgreportGraph", format=99)
    Path("firms.csv").write_text(FIRMS)
    before = graph.contents()

    assert "newer" in kgreport("import", "companies", "firms.csv", "--graph", own, code=1).stderr
    assert graph.contents() == before


@pytest.mark.parametrize("stop", ["SIGKILL", "SIGINT"])
def test_a_stopped_import_says_so_and_finishes_when_run_again(kgreport, graph, own, stop):
    rows = (f"Firm {n:05},Dayton,OH,{n}\n" for n in range(BATCH + 100))
    Path("firms.csv").write_text("name,city,state,employees\n" + "".join(rows))
    firms = "MATCH (o:Organization) RETURN count(o), sum(o.nbrEmployees)"
    with Relay(own) as relay, relay.holding(f"Firm {BATCH // 100:03}".encode()) as reached:
        process = kgreport.begin("import", "companies", "firms.csv", "--graph", relay.uri)
        assert reached.wait(200)  # the second batch
        process.send_signal(getattr(signal, stop))
        assert "Traceback" not in process.communicate(timeout=60)[1] and process.returncode
    assert graph.values(firms)[0][0] == BATCH

    report = kgreport("find", "Dayton")
    assert "import of firms.csv is incomplete" in report.stderr
    assert "data from firms.csv is incomplete" in city_report("Dayton").markdown()
    import_companies("firms.csv", graph=own)
    assert graph.values(firms) == [(BATCH + 100, sum(range(BATCH + 100)))]
    assert not graph.values("MATCH (run:KgreportImport) RETURN run")


def test_real_lists_links_and_news(shared, own, graph):
    def file(name):
        return shared(f"companies/{name}.csv")

    fortune = import_companies(file("fortune1000_2024"), revenue_unit="million", graph=own)
    assert (fortune["companies"], fortune["bad"]) == (1000, 0)
    assert graph.values("MATCH (o {ticker: 'PFE'}) RETURN o.name") == ["Pfizer"]
    summary = city_report("Houston", "Mining, Crude-Oil Production", within=0).data["summary"]
    assert (summary["organizations"], summary["employees"]) == (8, 31_794)
    assert summary["revenue_usd"] == 139_837.7e6
    with pytest.raises(UsageError, match="3 cities are called Columbus"):
        city_report("Columbus")

    assert import_companies(file("sp500_constituents"), graph=own)["companies"] == 500
    links = import_links(file("tenk_relationships"), where=["ai_label=correct"], graph=own)
    assert (links["rows"] + links["bad"], links["skipped"]) == (275, {})
    for name in ("market_news_2026", "yahoo_rss_headlines_2026"):
        assert import_news(shared(f"news/{name}.csv"), graph=own)["articles"] > 100

    [apple] = city_report("Cupertino", "computer hardware").data["companies"]
    assert apple["name"] == "Apple Inc." and apple["news"] and "sp500" in apple["source"]


def test_bad_rows_are_saved_in_the_encoding_that_reads_them_again(own, graph):
    Path("firms.csv").write_text("name,revenue\nAcme,1e6\nMüller,lots\n", encoding="cp1252")
    saved = Path(import_companies("firms.csv", graph=own, encoding="cp1252")["bad_rows_file"])
    saved.write_bytes(saved.read_bytes().replace(b",lots", b",2e6"))
    import_companies(saved, graph=own, encoding="cp1252")
    assert graph.values(NAMES) == ["Acme", "Müller"]


def test_an_import_names_what_it_created_left_out_and_withdrew(load):
    load("name\nMüller GmbH & Co. KG\nBolt\n")
    links = load("company,supplier\nMueller,Cog\n", "links.csv", import_links)
    news = load("title,company,sentiment\nA,Dyne,0.1\nB,Bolt,good\n", "news.csv", import_news)
    again = load("name\nMüller GmbH & Co. KG\n", replace=True)

    assert links["examples"] == {"added": ["Cog"]}
    assert news["examples"] == {"unmatched": ["Dyne"]} and "is a word" in news["warnings"][0]
    assert again["examples"] == {"withdrawn": ["Bolt"]}


CHIEFS = "MATCH (o:Organization)-[:HAS_CEO]->(p) RETURN p.name"


@pytest.mark.skipif(
    not Path("/proc/self").exists(), reason="needs a folder that not even root can write to"
)
def test_bad_rows_are_saved_elsewhere_if_the_folder_is_read_only(
    kgreport, own, tmp_path, monkeypatch
):
    (file := tmp_path / "firms.csv").write_text("name,revenue\nAcme,5e6\nBolt,lots\n")
    monkeypatch.chdir("/proc")
    said = kgreport("import", "companies", file, "--graph", own).stderr

    [saved] = (tmp_path / "home").rglob("firms.bad-rows.csv")
    assert "Line 3" in said and str(saved) in said and "Bolt" in saved.read_text(encoding="utf-8")
    assert ".part" not in kgreport("graph", "export", "out.gz", "--graph", own, code=1).stderr


def test_two_hundred_namesakes_import_and_one_more_does_not(load):
    text = "name,ticker,cik\nBolt,B,999\nCore,B,998\n" + "".join(
        f"Acme,,{n}\n" for n in range(1, 200)
    )
    assert (load(text + "Acme,B,200\n")["added"], load(text + "Acme,B,200\n")["bad"]) == (202, 0)
    assert "200 other companies" in load("name,cik\nAcme,201\n")["bad_rows"][0]["problem"]


def test_a_namesake_between_two_others_is_the_nearer_one(load):
    done = load("name,city,state\nAcme,Dallas,TX\nAcme,Fort Worth,TX\nAcme,Irving,TX\n")
    assert (done["companies"], done["bad"]) == (2, 0)


@pytest.mark.parametrize(
    ("first", "second", "names"),
    [
        ("Garmond,Paris,France,5e9", "Garmond,,Switzerland,6e9", ["Garmond"]),
        ("Garmond,Paris,France,5e9", "Garmond,Boston,USA,6e9", ["Garmond"]),
        ("Garmond,Paris,France,5e9", "Garmond,,Switzerland,4e7", ["Garmond"] * 2),
        ("Garmond,Paris,France,5e6", "Garmond,Boston,USA,6e6", ["Garmond"] * 2),
        ("Garmond,Boston,USA,5e9", "Garmond AB,,Sweden,6e9", ["Garmond", "Garmond AB"]),
        ("Caf\ufffd Lumi\ufffdre,,France,", "Café Lumière,,France,", ["Café Lumière"]),
        ("Möller,,Germany,", "Müller,,Germany,", ["Möller", "Müller"]),
        ("Acme Micro Devices,,USA,", "Acme Micro Devices (AMD),,USA,", ["Acme Micro Devices"]),
        ("?! Ltd,,UK,", "!!! Ltd,,UK,", ["!!! Ltd", "?! Ltd"]),
    ],
)
def test_two_lists_may_differ_on_a_companys_seat_and_spelling(load, graph, first, second, names):
    for name, row in (("a.csv", first), ("b.csv", second)):
        load(f"name,city,country,revenue\n{row}\n", name)
    assert graph.values(NAMES) == names


def test_two_years_of_forbes_give_each_company_one_node(shared, own, graph):
    for year in (2024, 2025):
        import_companies(
            shared(f"open/lists/forbes2000_{year}.csv"), revenue_unit="billion", graph=own
        )
    keys = Counter(map(company_key, graph.values(NAMES)))
    assert [key for key, nodes in keys.items() if nodes > 1] == ["eqt"]  # and EQT AB


def test_a_file_does_not_revive_what_it_no_longer_states(load, graph):
    load("name,ceo,revenue\nAcme,Old Chief,1e6\n", "a.csv")
    load("name,ceo,revenue\nAcme,New Chief,2e6\n", "b.csv")
    for name in ("b.csv", "a.csv"):
        load("name,employees\nAcme,5\n", name)
        assert (graph.values(CHIEFS), graph.values(REVENUES)) == (
            ["New Chief"],
            [("Acme", 2e6, "b.csv")],
        )

    load("name\nBolt\n", "b.csv", replace=True)
    assert graph.values(CHIEFS) == ["Old Chief"]


def test_links_leave_alone_what_was_mended_by_hand(load, graph):
    load(FIRMS)
    graph.run(
        "MATCH (o {ticker: 'ACME'})-[old:HAS_CEO]->() DELETE old SET o.revenue = 7e6 "
        "CREATE (o)-[:HAS_CEO]->(:Person {id: 'new', name: 'New Chief'})"
    )
    load("company,competitor\nAcme Devices,Bolt\n", "links.csv", import_links)
    assert (graph.values(CHIEFS), graph.values(REVENUES)[0][1]) == (["New Chief"], 7e6)

    load("name,ceo\nAcme Devices,Third Chief\n", "later.csv")
    assert graph.values(CHIEFS) == ["Third Chief"]
