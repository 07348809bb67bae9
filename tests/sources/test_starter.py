import neo4j
import pytest
from pytickersymbols.indices_data import INDICES
from support.graph import HARDWARE

from kgreport.core.industries import categories
from kgreport.core.shipped import beside
from kgreport.sources import starter as data
from kgreport.sources.places.gazetteer import gazetteer
from kgreport.sources.rates import in_usd
from kgreport.sources.starter import infobox, listings


@pytest.fixture(scope="module")
def companies():
    return {company.name: company for company in data.build().companies}


@pytest.mark.parametrize(
    ("text", "country", "expected"),
    [
        ("US$ 12.5 billion (2024)", None, (12.5e9, "USD", 2024)),
        ("£ 1,234.5 million (FY25)", None, (1234.5e6, "GBP", 2025)),
        ("€3,4 billion (2023/24)", None, (3.4e9, "EUR", 2024)),
        ("7,100,000,000 euro (2022)", None, (7.1e9, "EUR", 2022)),
        ("¥ 2.5 trillion ( US$ 17 billion) (March 2024)", "JP", (2.5e12, "JPY", 2024)),
        ("$ 4.1 billion USD ( FY 2012) (¥ 400 billion)", "JP", (4.1e9, "USD", 2012)),
        ("31.2 billion kr (2021)", "SE", (31.2e9, "SEK", 2021)),
        ("$ 250.5 MM", None, (250.5e6, "USD", None)),
        ("31.2 billion kr (2021)", None, None),
        ("¥ 9 billion (2021)", "CN", None),
        ("3.3 billion (2023)", "US", None),
        ("US$ 90M ( Q3 2016 )", None, None),
        ("US$ 0 400 Mln (2018)", None, None),
        ("€ 5,120 (2020)", None, None),
    ],
)
def test_revenue_parses_or_is_unknown(text, country, expected):
    assert infobox.revenue(text, country) == (expected and infobox.Money(*expected))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("c. 12,000 (December 31, 2024)", (12_000, 2024)),
        ("2019 (2022)", (2019, 2022)),
        ("41 (2024)", (41, 2024)),
        ("12.345 (FY23)", (12_345, 2023)),
        ("900 (non-consolidated) 15,000 (consolidated) (2020)", (15_000, 2020)),
        ("4,500+", (4_500, None)),
        ("5,000 - 7,000 (2022)", None),
        ("1,200 (Bank only)", None),
        ("", None),
    ],
)
def test_employees_parse_or_are_unknown(text, expected):
    assert infobox.employees(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Ann Lee ( chair ) Dr. Bo Chan ( president & CEO ) Cy Diaz (CFO)", "Bo Chan"),
        ("Ann Lee (co-CEO) Bo Chan (co-CEO)", None),
        ("Ann Lee (former CEO) Bo Chan (deputy CEO)", None),
    ],
)
def test_the_chief_executive_is_named_only_when_clear(text, expected):
    assert infobox.chief_executive(text) == expected


@pytest.mark.parametrize(
    ("address", "label"),
    [
        ("Columbus, Georgia , U.S.", "Columbus, Georgia"),
        ("Acme Tower Columbus, OH 43215", "Columbus, Ohio"),
        ("St. Paul, Minnesota", "Saint Paul, Minnesota"),
        ("Acme Plaza , New York, New York", "New York City, New York"),
        ("Washington, D.C. , US", "Washington, District of Columbia"),
        ("1-2-3 Shiba , Minato-ku, Tokyo 105-0001 Japan", "Tokyo, Japan"),
        ("Cambridge , England, UK", "Cambridge, United Kingdom"),
        ("Bonn , Germany Austin, Texas", "Bonn, Germany"),
        ("Springfield, U.S.", None),
        ("Delaware , US", None),
        ("Henrico County, Virginia", None),
        ("Spain", None),
    ],
)
def test_an_address_is_placed_or_unknown(address, label):
    city = gazetteer().locate(address)
    assert (city and city.label) == label


def test_revenue_is_converted_at_its_own_years_rate():
    # The ECB's published yearly averages.
    assert in_usd(100, "EUR", 2021) == pytest.approx(118.27, abs=0.01)
    assert in_usd(100, "EUR", 2022) == pytest.approx(105.30, abs=0.01)
    assert in_usd(100, "EUR", None) is in_usd(100, "EUR", 1980) is in_usd(100, "XXX", 2022) is None


def test_labels_map_onto_the_demo_graphs_names():
    assert categories(["Computer data storage"]) == [HARDWARE, "Technology Companies"]
    assert categories(["Regional Banks"]) == ["Banks", "Financial Services Companies"]
    assert categories(["Health Care REITs"]) == ["Real Estate Companies"]
    assert categories(["Services"]) == []


@pytest.mark.parametrize("field", ["headquarters", "revenue"])
def test_nine_in_ten_stated_values_parse(companies, field):
    rows = [row for index in INDICES.values() for row in index["companies"]]
    stating = {row["name"].split(" (")[0] for row in rows if row.get("metadata", {}).get(field)}
    parsed = [
        name
        for name in stating
        if name in companies and (dict(companies[name]) | companies[name].figures).get(field)
    ]
    assert len(stating) > 1300
    assert len(parsed) / len(stating) >= 0.9


def test_one_company_is_one_record_and_namesakes_stay_apart(companies):
    tickers = [company.ticker for company in companies.values() if company.ticker]
    assert len(tickers) == len(set(tickers)) > 1700
    assert companies["EQT AB"].headquarters.name == "Stockholm"
    assert companies["EQT Corporation"].headquarters.name == "Pittsburgh"
    assert companies["Mohawk Industries"].ticker == "MHK"


def test_the_ticker_is_the_home_listings(companies):
    names = ("ASML Holding", "Airbus", "Berkshire Hathaway", "Shell plc", "Südzucker")
    assert [companies[n].ticker for n in names] == [
        "ASML.AS",
        "AIR.PA",
        "BRK-B",
        "SHEL.L",
        "SZU.DE",
    ]


def test_the_first_command_of_the_readme(kgreport, starter, proxy):
    done = kgreport("city", "Seattle", HARDWARE)
    report = kgreport.json("city", "Seattle", HARDWARE)

    assert "Using the starter graph" in done.stderr
    assert "2 of the 5 companies are known to be based in the Seattle metro area" in done.stdout
    assert ", though this is not known to be the main business of any" in done.stdout
    assert "Wikipedia" in done.stdout
    assert "0 companies of the 5 are known to have this as a main business" in done.stdout
    firms = {
        firm["name"].split()[0]: firm | firm["figures"] for firm in report["evidence"]["companies"]
    }
    microsoft, f5, quest = firms["Microsoft"], firms["F5,"], firms["Quest"]
    assert (microsoft["revenue"]["year"], microsoft["revenue"]["source"]) == (2025, "Wikipedia")
    assert (quest["revenue"]["as_of"], quest["revenue"]["source"]) == (
        "2023-06-15",
        "Neo4j demo graph",
    )
    assert (microsoft["headquartered"], f5["headquartered"]) == (True, True)
    assert sorted(len(story["others"]) for story in f5["news"] if story["is_summary"]) == [
        0,
        0,
        0,
        1,
    ]
    assert "as recorded in March 2026 and in part June 2023." in done.stdout
    assert (
        "had an office there in June 2023 but" in done.stdout
        and " has an office" not in done.stdout
    )
    assert "There is no news of the last year" in done.stdout and "## News" not in done.stdout
    assert not proxy.hosts


def test_a_load_that_was_cut_short_is_done_again(kgreport, starter):
    before = kgreport.json("query", "run", "graph/counts")
    address = starter.address(starter.server.running())
    with neo4j.GraphDatabase.driver(address.uri, auth=(address.user, address.password)) as driver:
        driver.execute_query("MATCH (n:KgreportGraph|Article) DETACH DELETE n")
    assert kgreport.json("query", "run", "graph/counts") == before


@pytest.mark.parametrize(
    "name", ["Sumitomo Metal Mining", "Befesa", "Deutsche Post", "Accor", "Otsuka Holdings"]
)
def test_no_company_has_the_staff_of_its_group_or_of_a_division(companies, name):
    assert "employees" not in companies[name].figures


def test_every_erratum_has_its_row():
    rows = {f"{r['name']} {r.get('symbol')}" for i in INDICES.values() for r in i["companies"]}
    assert not beside(listings.__file__, "errata.toml").keys() - rows
