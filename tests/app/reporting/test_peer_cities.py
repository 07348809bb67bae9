"""The expected values are worked out by hand, from the small graph below."""

import pytest
from pytest import approx
from support.graph import HARDWARE
from support.web import ago, chart

from kgreport import UsageError, city_report, industry_report

BANKS = "Banks"


@pytest.fixture
def firms(graph):
    """Hardware makers by base: Riverton 5, Suburb 1 (22 km away), Hillside 6, Lyon 2. Banks: 6."""
    cities = {
        "Riverton": graph.city("Riverton", region="Ohio", latitude=40.0, longitude=-83.0),
        "Suburb": graph.city("Suburb", region="Ohio", latitude=40.2, longitude=-83.0),
        "Hillside": graph.city("Hillside", region="Utah", latitude=40.0, longitude=-111.0),
        "Lyon": graph.city("Lyon", "France", latitude=45.7, longitude=4.8),
    }
    ids = {}

    def add(city, revenues, industry=HARDWARE):
        for millions in revenues:
            name, base = f"{city} {industry[0]}{millions}", cities[city]
            revenue = millions and millions * 1e6
            ids[name] = graph.company(name, base, industry, based_in=base, revenue=revenue)

    add("Riverton", [50, 20, 10, 5, None])
    add("Suburb", [7])
    add("Hillside", [15, 6, 4, 3, 2, 1])
    add("Lyon", [900, 8])
    add("Riverton", [30], BANKS)
    add("Lyon", [31, 32, 33, 34, 35], BANKS)
    graph.link(ids["Hillside C15"], "IN_CITY", cities["Riverton"])
    return ids


def cities(report):
    compared = report.data["evidence"]["comparison"]
    rows = filter(None, [compared["own"], *compared["others"]])
    return [(s["city"]["name"], s["rank"], s["totals"]["organizations"]) for s in rows]


def test_coverage_concentration_quotient_and_rank(firms):
    report = city_report("Riverton", HARDWARE)
    revenue, page = report.data["evidence"]["totals"]["figures"]["revenue"], report.markdown()

    assert (revenue["sum"], revenue["median"], revenue["based"]) == (100e6, 15e6, 85e6)
    assert report.data["measures"] == {
        "top_share": approx(0.5),
        "hhi": approx(50**2 + 20**2 + 15**2 + 10**2 + 5**2),
        "location_quotient": approx((5 / 6) / (14 / 20)),
    }
    assert cities(report) == [
        ("Riverton", 2, 5),
        ("Hillside", 1, 6),
        ("Lyon", 3, 2),
        ("Suburb", 4, 1),
    ]
    for said in ("50% of their combined $100 million (known for 5 of 6)", "(5 / 6) / (14 / 20)"):
        assert said in page
    assert "Cities are compared by headquarters" in page
    assert not any(empty in page for empty in ("## Market", "## News", "## Links"))


def test_without_headquarters_every_city_is_counted_by_offices(firms, graph):
    graph.run("MATCH ()-[link:HEADQUARTERED_IN]->() DELETE link")
    report = city_report("Riverton", HARDWARE)

    assert cities(report)[:2] == [("Riverton", 1, 6), ("Hillside", 1, 6)]
    assert report.data["measures"]["location_quotient"] == approx((6 / 7) / (14 / 20))
    assert "ranks joint 1st" in report.markdown() and "compared by offices" in report.markdown()


def test_the_quotient_is_withheld_below_five_companies(firms):
    assert city_report("Lyon", HARDWARE).data["measures"]["location_quotient"] is None


def test_peers_can_be_named(kgreport, firms):
    report = kgreport.json("city", "Riverton", "banks", "--peer", "hillside", "--peer", "Lyon")
    others = report["evidence"]["comparison"]["others"]
    assert [(s["city"]["name"], s["rank"]) for s in others] == [("Hillside", None), ("Lyon", 1)]


@pytest.mark.parametrize(("km", "organizations"), [(22, 6), (23, 7)])
def test_within_takes_in_the_cities_that_near(firms, km, organizations):
    summary = city_report("Riverton", HARDWARE, within=km).data["summary"]
    assert (summary["organizations"], summary["headquartered"]) == (
        organizations,
        organizations - 1,
    )


def test_within_needs_coordinates(town):
    with pytest.raises(UsageError, match="no coordinates for Riverton"):
        city_report("Riverton", within=40)


def test_a_whole_economy_and_several_industries_count_each_company_once(kgreport, firms, graph):
    graph.categorise(firms["Riverton C50"], BANKS)
    whole = kgreport.json("city", "Riverton")
    both = kgreport.json("city", "Riverton", "banks", "hardware")

    assert whole["summary"] == both["summary"] and whole["summary"]["revenue_usd"] == 130e6
    assert whole["evidence"]["city_industries"] == {HARDWARE: 6, BANKS: 2}
    assert (whole["industry"], whole["measures"]["location_quotient"]) == (None, None)


def test_an_industry_across_cities(kgreport, firms):
    everywhere = industry_report("hardware", within=0)
    american = kgreport.json("industry", "hardware", "--country", "usa")

    assert cities(everywhere)[:2] == [("Hillside", 1, 6), ("Riverton", 2, 5)]
    assert everywhere.data["summary"]["revenue_usd"] == 1031e6
    assert everywhere.data["companies"][0]["name"] == "Lyon C900"
    assert (american["kind"], american["summary"]["revenue_usd"]) == ("industry", 123e6)
    assert "France" in kgreport("industry", "banks", "--country", "Peru", code=2).stderr


def test_links_that_only_a_graph_shows(firms, graph):
    a, b, c = (firms[f"Riverton C{n}"] for n in (50, 20, 10))
    fund, lone = (graph.node("Organization", name=name) for name in ("Fund", "Lone Fund"))
    director, outside = graph.node("Person", name="Director"), firms["Lyon C900"]
    for start, kind, end in [
        (a, "HAS_INVESTOR", fund), (b, "HAS_INVESTOR", fund), (c, "HAS_INVESTOR", fund),
        (a, "HAS_INVESTOR", lone), (a, "HAS_BOARD_MEMBER", director),
        (c, "HAS_BOARD_MEMBER", director), (b, "HAS_SUPPLIER", c), (a, "HAS_COMPETITOR", b),
        (b, "HAS_COMPETITOR", a), (outside, "HAS_SUBSIDIARY", b), (outside, "HAS_SUBSIDIARY", c),
    ]:  # fmt: skip
        graph.link(start, kind, end)

    report = city_report("Riverton", HARDWARE)

    links = report.data["evidence"]["links"]
    assert [(x["kind"], x["through"], [name[-2:] for name in x["companies"]]) for x in links] == [
        ("investor", "Fund", ["10", "20", "50"]),
        ("board member", "Director", ["10", "50"]),
        ("parent", "Lyon C900", ["10", "20"]),
        ("competitor", "Riverton C50", ["20"]),
        ("supplier", "Riverton C10", ["20"]),
    ]
    assert "| Lyon C900 | Parent | Riverton C10 and Riverton C20 |" in report.markdown()


def test_price_moves_stand_beside_the_home_index(kgreport, town, web):
    web.charts["GBX"] = chart({ago(368): 100, ago(1): 150})
    web.charts["^GSPC"] = chart({ago(368): 5000, ago(1): 4500})

    assert "rose 50.0% while the S&P 500 fell 10.0%" in kgreport(*town).stdout
