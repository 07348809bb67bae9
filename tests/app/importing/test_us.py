"""`import us`."""

import datetime as dt
from itertools import permutations
from pathlib import Path

import pytest
import time_machine
from support import bulk

import kgreport as kg
from kgreport.importing import american
from kgreport.kg.connection import Graph
from kgreport.sources.bulk import recognised, statements
from kgreport.sources.bulk.people import turned
from kgreport.sources.bulk.zips import Zip

pytestmark = pytest.mark.indexed
CALLER = "Ann ann@example.com"
SEATS = "MATCH (:Organization {ticker: 'ZRB'})-[r]->(p) WHERE r.asOf IS NOT NULL RETURN type(r), p.name, r.asOf"


@pytest.fixture
def begun(own):
    """A graph that is not new, and so does not get the starter's companies."""
    Path("mine.csv").write_text("name\nMine\n")
    kg.import_companies("mine.csv", graph=own)
    return own


@pytest.fixture
def zips():
    return {
        "financial-statement": bulk.statements("a.zip", 2025, [300e6, 200e6, 100e6]),
        "form345": bulk.insiders(
            "b.zip",
            ("02-MAR-2026", 91, "VAN DYKE ANNA M", "Director,Officer", "Chair and CEO"),
            ("03-MAR-2026", 92, "Big Fund II, L.P.", "Director,TenPercentOwnerOther", ""),
        ),
        "_d.zip": bulk.offerings(
            "c.zip",
            bulk.offering(21, "Sprout Labs, Inc.", 5_000_000),
            bulk.offering(22, "Elder Systems Inc", 9_000_000, YEAROFINC_VALUE_ENTERED=""),
            bulk.offering(23, "Sprout Growth Fund III", 8e8),
            bulk.offering(24, "Merged Inc.", 7e8, ISBUSINESSCOMBINATIONTRANS="true"),
            bulk.offering(25, "Pool One", 6e8, INDUSTRYGROUPTYPE="Pooled Investment Fund"),
            bulk.offering(7, "Zorbo Machines Inc", 5e8),
        ),
        "F_5500": bulk.plans(
            "d.zip",
            ("012345678", "ZORBO MACHINES PAYROLL CO", "DAYTON", 2, 900),
            ("340000001", "QUIET SOFTWARE OF OHIO LLC", "KENT", 2, 400),
            ("340000001", "QUIET SOFTWARE OF OHIO LLC", "KENT", 2, 350),
            ("340000002", "TRUSTEES OF LOCAL 9", "AKRON", 1, 9000),
        ),
    }


@pytest.fixture
def publishers(web, zips):
    """Each has one file, and not under the newest name."""

    def answer(host, path):
        if "tickers" in path:
            return {"fields": ["cik", "ticker"], "data": [[7, "ZRB"], [7, "ZRB-PA"]]}
        is_out = "2023_Latest" in path or ("2026q2" in path and "structureddata" not in path)
        found = next((own for word, own in zips.items() if word in path and is_out), 404)
        return found.read_bytes() if isinstance(found, Path) else found

    web.elsewhere = answer
    with time_machine.travel(dt.datetime(2026, 12, 20, tzinfo=dt.UTC)):
        yield web


@pytest.fixture
def downloads(monkeypatch, tmp_path):
    """A cache of its own would mean fetching Neo4j again."""
    real = american.Downloads
    monkeypatch.setattr(american, "Downloads", lambda _, agent: real(tmp_path / "us", agent))


def firm(name):
    return kg.company_report(name, no_web=True).data["company"]


def values(name, measure):
    return {figure["year"]: figure["value"] for figure in firm(name)["history"][measure]}


def test_four_sets_make_one_graph_and_a_page_with_three_lists(begun, graph, zips):
    done = kg.import_us(list(zips.values()), graph=begun)

    assert not done["warnings"] and "SECRET" not in str(graph.contents())
    zorbo = firm("ZRB")
    assert (zorbo["name"], zorbo["base"], zorbo["ceo"]) == (
        "Zorbo Machines Inc",
        "Akron, Ohio",
        "Anna M van Dyke",
    )
    assert values("ZRB", "revenue") == {2023: 100e6, 2024: 200e6, 2025: 300e6}
    assert (zorbo["figures"]["plan_participants"]["value"], zorbo["employees"]) == (900, None)
    assert sorted(graph.values(SEATS)) == [
        ("HAS_BOARD_MEMBER", "Ann Ames", "2026-03-31"),
        ("HAS_BOARD_MEMBER", "Anna M van Dyke", "2026-03-02"),
        ("HAS_INVESTOR", "Big Fund II, L.P.", "2026-03-03"),
        ("HAS_KEY_PERSON", "Anna M van Dyke", "2026-03-02"),
    ]
    assert "last confirmed 2 March 2026" in kg.company_report("ZRB").markdown()

    report = kg.city_report("Akron", "technology")
    page = report.markdown()
    assert {name: own["companies"] for name, own in report.data["shortlists"].items()} == {
        "employers": ["Quiet Software of Ohio LLC"],
        "young": ["Sprout Labs, Inc."],
        "older": ["Elder Systems Inc"],
    }
    assert (
        "## Listed leaders" in page and "| 400 (2024) |" in page and "is not a head count" in page
    )
    assert not report.verify(page)
    for suffix in ("json", "html", "xlsx"):
        report.save(f"report.{suffix}")
    assert kg.load_report("report.json").markdown() == page


def test_importing_twice_changes_nothing_and_a_set_can_be_forgotten(begun, graph, zips):
    *first, last = zips.values()
    kg.import_us(first, graph=begun)
    before = graph.contents()
    assert kg.import_us(first, graph=begun)["companies"] == 0 and graph.contents() == before
    kg.import_us(last, graph=begun)
    kg.forget_source("Form 5500", graph=begun)
    assert graph.contents() == before


@pytest.mark.parametrize("order", list(permutations(range(2))))
def test_quarters_add_up_in_any_order(begun, graph, order):
    later = {"FILING_DATE": "30-JUN-2026"}
    quarters = [
        [
            bulk.statements("a1.zip", 2024, [200e6, 100e6, 50e6]),
            bulk.insiders("b1.zip", ("02-MAR-2026", 91, "AMES BO", "Director", ""), ("02-MAR-2026", 93, "COLE CY", "Director", "")),
            bulk.offerings("c1.zip", bulk.offering(21, "Sprout Inc", 5e6), bulk.offering(21, "Sprout Inc", 1e6, FILE_NUM="x")),
        ],
        [
            bulk.statements("a2.zip", 2025, [300e6, 200e6, 100e6]),
            bulk.insiders("b2.zip", ("02-JUN-2026", 91, "AMES BO", "Director", "")),
            bulk.offerings("c2.zip", bulk.offering(21, "Sprout Inc", 7e6, **later)),
        ],
    ]  # fmt: skip
    for n in order:
        kg.import_us(quarters[n], graph=begun)

    assert values("ZRB", "revenue") == {2022: 50e6, 2023: 100e6, 2024: 200e6, 2025: 300e6}
    assert values("Sprout", "raised") == {2026: 8e6}
    assert sorted(graph.values(SEATS)) == [
        ("HAS_BOARD_MEMBER", "Bo Ames", "2026-06-02"),
        ("HAS_BOARD_MEMBER", "Cy Cole", "2026-03-02"),
    ]


def test_a_killed_import_goes_on(begun, graph, monkeypatch):
    file = bulk.plans("d.zip", *((340000001 + n, f"FIRM {n} INC", "KENT", 2, 9) for n in range(5)))
    monkeypatch.setattr(american, "AT_A_TIME", 2)
    monkeypatch.setattr(american, "SAVED_EVERY", 1)
    write = Graph.write

    def dying(self, name, **given):
        if name == "import/progress" and given["cursor"] == "4":
            raise KeyboardInterrupt
        return write(self, name, **given)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Graph, "write", dying)
        kg.import_us(file, graph=begun)
    assert kg.import_us(file, graph=begun)["added"] == 1
    assert kg.screen(source="Form 5500").data["total"] == 5


def test_it_fetches_each_file_once_and_tells_only_the_sec_who_calls(
    begun, publishers, downloads, caplog
):
    caplog.set_level("INFO")
    done = kg.import_us(quarters=1, user_agent=CALLER, graph=begun)

    assert "Fetching about 128 MB" in caplog.records[0].message
    assert not done["failed"] and [own["files"] for own in done["sources"]] == [1] * 4
    assert publishers.hosts == {"www.sec.gov", "www.askebsa.dol.gov"}
    asked = zip(publishers.requests, publishers.callers, strict=True)
    assert all((caller == CALLER) != ("FOIA" in path) for (path, _), (caller, _) in asked)
    publishers.requests.clear()
    assert kg.import_us(quarters=1, user_agent=CALLER, graph=begun)["companies"] == 0
    assert not [path for path, _ in publishers.requests if "2026q2" in path or "2023" in path]


@pytest.mark.parametrize("fault", [403, b"<html>Try later</html>"])
def test_a_set_that_is_down_or_damaged_costs_only_itself(begun, publishers, downloads, zips, fault):
    whole, zips["_d.zip"] = zips["_d.zip"], fault
    done = kg.import_us(quarters=1, user_agent=CALLER, graph=begun)
    assert len(done["sources"]) == 3 and "is left out" in done["warnings"][0]

    zips["_d.zip"] = whole
    done = kg.import_us(quarters=1, user_agent=CALLER, graph=begun)
    assert [own["source"] for own in done["sources"] if own["files"]] == ["SEC Form D"]


def test_what_cannot_be_imported_is_refused_before_any_graph_is_made(kgreport, proxy, monkeypatch):
    bulk.packed("other.zip", {"notes.txt": [{"a": 1}]})
    Path("cut.zip").write_bytes(Path("other.zip").read_bytes()[:30])
    said = kgreport("import", "us", "other.zip", "cut.zip", code=2).stderr
    assert "none of these data sets" in said and "cut.zip is damaged" in said
    monkeypatch.delenv("KGREPORT_NO_WEB")
    assert "--user-agent" in kgreport("import", "us", code=2).stderr
    assert not proxy.hosts and not Path("home/graphs").exists()


@pytest.mark.parametrize(
    ("filed", "name"),
    [
        ("HERZOG THOMAS M", "Thomas M Herzog"),
        ("van der Vaart Sandra D", "Sandra D van der Vaart"),
        ("Hale, Jr. William", "William Hale Jr."),
        ("MCDONALD ANN", "Ann McDonald"),
        ("Reed Okafor Ann B.", "Ann B. Reed Okafor"),
    ],
)
def test_an_insiders_name(filed, name):
    assert turned(filed) == name


def test_both_layouts_give_the_same_figures(shared):
    def figures(name):
        entries = statements.read([Zip(shared(f"bulk/accounts/{name}.zip"))]).entries
        return {
            (entry.company.identifiers[0], measure, figure.year, figure.filing.tag): figure.value
            for entry in entries
            for measure, series in entry.company.series.items()
            for figure in series
        }

    new, old = figures("2010q1"), figures("2010q1_old-layout")
    both = new.keys() & old.keys()
    assert len(both) > 4000 and not [key for key in both if new[key] != old[key]]
    assert (
        len(
            list(
                Zip(shared("bulk/accounts/2010q1.zip")).rows(
                    "sub.txt", ["form"], only={"form": ["10-K"]}
                )
            )
        )
        == 389
    )


SAMPLES = [
    "accounts/2010q1.zip", "formd/2025q2_d.zip", "formd/2025q3_d.zip", "formd/2025q4_d.zip",
    "insiders/rebuilt_form345.zip", "form5500/F_5500_2023_Latest.zip",
]  # fmt: skip


def test_the_cities_of_the_real_files(shared):
    def in_city(names, city):
        files = [Zip(shared(f"bulk/{name}")) for name in names]
        places = (entry.company.headquarters for entry in recognised(files[0]).read(files).entries)
        return len([place for place in places if place and place.label == city])

    assert [
        in_city(SAMPLES[1:4], city) for city in ("Seattle, Washington", "Denver, Colorado")
    ] == [124, 197]
    assert in_city(SAMPLES[5:], "Houston, Texas") == 102


@pytest.mark.early
def test_the_real_files_through_the_proxy(shared, own, web, downloads):
    files = {
        Path(name).name.replace("2010q1", "2025q4"): shared(f"bulk/{name}") for name in SAMPLES
    }
    files["2025q4_form345.zip"] = files["rebuilt_form345.zip"]
    web.elsewhere = lambda _, path: (
        files[Path(path).name].read_bytes() if Path(path).name in files else 404
    )
    with time_machine.travel(dt.datetime(2026, 2, 1, tzinfo=dt.UTC)):
        done = kg.import_us(user_agent=CALLER, graph=own)

    sizes = {source["source"]: source["companies"] for source in done["sources"]}
    assert (sizes["SEC Form D"], sizes["Form 5500"]) == (11_683, 5_121)
    assert [values(ticker, "revenue")[2009] for ticker in ("AMZN", "BA", "INTC")] == [
        24_509e6,
        68_281e6,
        35_127e6,
    ]
    assert values("AMZN", "net_income")[2009] == 902e6
    assert values("Kriya Therapeutics", "raised") == {2025: 320_822_412}
    assert firm("BA")["base"] != "Seattle, Washington"  # where its plan's mail goes
    report = kg.city_report("Houston", "oil and gas", no_web=True)
    assert report.data["companies"][0]["name"] == "ExxonMobil" and not report.verify(
        report.markdown()
    )
