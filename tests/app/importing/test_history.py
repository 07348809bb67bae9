"""Figures over the years, their dates, and deals."""

import datetime as dt
import gzip
import json
import random
import re
from pathlib import Path

import openpyxl
import pytest

import kgreport
from kgreport import UsageError, city_report, company_report, import_companies, import_links, screen
from kgreport.kg.connection import Graph
from kgreport.kg.write import sources

pytestmark = pytest.mark.indexed


@pytest.fixture
def load(own):
    def run(text, name="firms.csv", how=import_companies, **options):
        Path(name).write_text(text, encoding="utf-8")
        return how(name, graph=own, **options)

    return run


def firm(name="Acme", **options):
    return company_report(name, **options).data["company"]


def years(measure="revenue", name="Acme"):
    return {f["year"]: f["value"] for f in firm(name)["history"].get(measure, [])}


def now(measure, name="Acme", **options):
    figure = firm(name, **options)["figures"].get(measure)
    return figure and (figure["value"], figure["year"])


def test_columns_rows_and_lists_give_one_history_in_any_order(load, graph):
    def by_columns():
        load("name,Revenue 2023,Revenue 2020,Revenue 2022,Profit 2022\nAcme,110,50,100,(10)")

    def by_rows():
        load("name,year,revenue,profit\nAcme,2022,100,-10\nAcme,2023,110,\nAcme,2020,50,")

    def by_lists(names):
        for name, year, cells in zip(
            names, (2023, 2020, 2022), ("110,", "50,", "100,-10"), strict=True
        ):
            load(f"name,revenue,profit\nAcme,{cells}", f"{name}.csv", year=year)

    for fill in (by_columns, by_rows, lambda: by_lists("123"), lambda: by_lists("111")):
        graph.run("MATCH (n) DETACH DELETE n")
        fill()
        assert list(years().items()) == [(2020, 50), (2022, 100), (2023, 110)]
        assert (now("revenue"), now("revenue_growth")) == ((110, 2023), (0.1, 2023))
        assert now("net_margin") == (-0.1, 2022) and years("revenue_growth") == {2023: 0.1}
        assert (now("revenue", year=2020), now("revenue", year=2021)) == ((50, 2020), None)
        assert now("revenue", end=dt.date(2023, 6, 1)) == (100, 2022)
        before = graph.contents()
        fill()
        assert years() == {2020: 50, 2022: 100, 2023: 110}
        assert fill not in (by_columns, by_rows) or graph.contents() == before


def test_a_derived_measure_mixes_neither_years_nor_currencies(load):
    load("name,Revenue 2021,Revenue 2022\nAcme,€100m,€100m\nBolt,€100m,$100m")
    load("name,Profit 2023,Employees 2021\nAcme,€5m,10\nBolt,,", "b.csv")
    load("name,revenue,profit\nCore,200,20\nDyna,200,", "c.csv")
    load("name,profit\nDyna,20", "d.csv")

    assert now("revenue_growth") == (0, 2022) and years()[2021] != years()[2022]
    assert now("net_margin") is None and now("revenue_per_employee")[1] == 2021
    assert now("revenue_growth", "Bolt") is None
    assert (now("net_margin", "Core"), now("net_margin", "Dyna")) == ((0.1, None), None)


def test_an_undated_figure_displaces_no_dated_one_and_a_date_corrects_it(load):
    load("name,revenue,ceo\nAcme,900,Ann New", "new.csv", year=2025)
    old = "name,revenue,ceo\nAcme,600,Bob Old"
    assert re.search("1 undated one.*Acme.*--year", load(old)["warnings"][-1])
    assert now("revenue") == (900, 2025)

    for given, year in (
        ({"as_of": dt.date(2022, 5, 1)}, 2022),
        ({"year": 2024}, 2024),
        ({"year": 2023}, 2023),
        ({}, 2023),
    ):
        assert "undated" not in str(load(old, **given)["warnings"])
        assert years() == {year: 600, 2025: 900} and now("revenue") == (900, 2025)
        assert (firm()["ceo"], firm()["ceo_year"]) == ("Ann New", 2025)


def test_an_older_edition_under_one_name_leaves_the_newest_people_and_places(load):
    load("name,ticker,city,state,ceo,revenue\nAcme,ACME,Austin,TX,Ann New,9", year=2024)
    load("name,ticker,city,state,ceo,revenue\nAcme,ACME,Dayton,OH,Bob Old,5", year=2019)
    assert (firm()["ceo"], firm()["base"], years()) == (
        "Ann New",
        "Austin, Texas",
        {2019: 5, 2024: 9},
    )


def test_an_updated_column_dates_its_row(load):
    load("name,revenue\nAcme,900", "new.csv", year=2025)
    done = load("name,revenue,Updated\nAcme,600,05-08-2024\nBolt,5,05-08-2024")
    assert not done["bad"] and sum("swapped" in warning for warning in done["warnings"]) == 1
    assert (now("revenue"), now("revenue", "Bolt")) == ((900, 2025), (5, 2024))
    assert now("revenue_growth") is None and "(as of 2024)" in company_report("Bolt").markdown()


def test_a_list_takes_its_years_names_from_the_filings(load, web, own, shared):
    facts = json.loads(gzip.decompress(shared("open/sec/companyfacts_NVDA.json.gz").read_bytes()))
    pages = {"tickers": {"fields": ["cik", "ticker"], "data": [[1, "NVDA"]]}}
    pages |= {"submissions": {"name": "NVIDIA CORP"}, "companyfacts": facts}
    web.elsewhere = lambda _, path: next((page for key, page in pages.items() if key in path), 404)
    load("name,ticker,revenue,employees\nNvidia,NVDA,60900e6,29600", year=2023)
    kgreport.import_sec(["NVDA"], user_agent="Ann ann@example.com", graph=own)

    past = firm("NVDA", no_web=True)["history"]
    revenue = {figure["year"]: figure["value"] for figure in past["revenue"]}
    assert (revenue[2023], revenue[2024], len(revenue)) == (26_974e6, 60_922e6, 10)
    assert [figure["year"] for figure in past["employees"]] == [2024]
    assert {f["year"]: f["value"] for f in past["assets"]}[2024] == 65_728e6


def test_lists_give_one_company_though_only_a_later_one_ties_its_names(load):
    load("name,ticker,revenue\nBoltworks,BOLT,30", "c.csv", year=2023)
    load("name,revenue\nB. B. Boltworks,10", "a.csv", year=2021)
    load("name,ticker,revenue\nB. B. Boltworks,BOLT,20", "b.csv", year=2022)
    assert screen().data["total"] == 1 and years(name="BOLT") == {2021: 10, 2022: 20, 2023: 30}


def test_the_twelve_fortune_lists(own, shared):
    lists = [*range(2010, 2020), 2022, 2023]
    random.Random(3).shuffle(lists)
    for year in lists:
        file = shared(f"open/lists/fortune500_{year}.csv")
        done = import_companies(file, year=year - 1, publisher="Fortune", graph=own)
        assert not done["bad"]
    revenue = years(name="Boeing")
    assert (revenue[2018], revenue[2022], len(revenue)) == (101_127e6, 66_608e6, 12)
    assert years("net_income", "Boeing")[2021] == -4202e6
    line = re.search(r'<path d="(M[^"]*)"', company_report("Boeing").html())[1]
    assert [part.count("L") + 1 for part in line.split("M")[1:]] == [10, 2]


def test_a_city_report_sorts_and_tells_of_growth_over_those_known_in_both_years(load):
    load(
        "name,city,state,Revenue 2022,Revenue 2023,Profit 2023,Employees 2023,Stars\n"
        "Acme,Dayton,OH,100e6,150e6,-15e6,90,4.5\nBolt,Dayton,OH,300e6,290e6,58e6,20,3\n"
        "Core,Dayton,OH,,999e6,,50,5\n",
        measures={"rating": "Stars"},
    )

    def names(**options):
        return [company["name"] for company in city_report("Dayton", **options).data["companies"]]

    assert names() == ["Acme", "Core", "Bolt"] and names(sort="Net margin") == [
        "Bolt",
        "Acme",
        "Core",
    ]
    assert names(sort="rating") == ["Core", "Acme", "Bolt"]
    assert city_report("Dayton", year=2022).data["summary"]["revenue_usd"] == 400e6
    report = city_report("Dayton", sort="net_income")
    page = report.markdown()
    assert "rose 10.0% in 2023, at the 2 companies (of 3) whose newest growth on record" in page
    assert "The net margin was 9.8% (2023)" in page and "is counted, 1 made a loss" in page
    assert "Bolt has the highest net income" in page and "| -$15 million" in page
    assert "| Rating |  | 4.5 |" in page and "Worldwide revenue, in millions" not in page
    assert not report.verify(page) and report.verify("Bolt has revenue of $58 million.")
    report.save("r.json")
    assert kgreport.load_report("r.json").html() == report.html()
    report.save("r.xlsx")
    assert ("Acme", 2022, None, 100e6) in [
        row[:4] for row in openpyxl.load_workbook("r.xlsx")["History"].values
    ]
    with pytest.raises(UsageError, match=r"(?s)Did you mean net_income.*rating"):
        city_report("Dayton", sort="profit")
    with pytest.raises(UsageError, match="rating is a plain number, but here it is money"):
        load("name,Stars\nAcme,$5", measures={"rating": "Stars"})


DEALS = """acquirer,target,date,price,currency
Acme,Bolt,2002-07-08,1500000000,USD
Acme,Core,2005,20000000,EUR
Acme,Dyna,,,USD
Hooli,Bolt,2015-03,,
"""


def test_a_deal_has_a_date_and_a_price_and_is_no_subsidiary_today(load, graph):
    load("source,target\nAcme,Bolt", "deals.csv", import_links, type="subsidiary")
    load(DEALS, "deals.csv", import_links)
    before = graph.contents()
    assert load(DEALS, "deals.csv", import_links, replace=True)["withdrawn"] == 0
    assert graph.contents() == before

    data = company_report("Acme").data
    assert data["links"]["subsidiaries"] == []
    assert [(d["target"], d["year"], d["amount"]) for d in data["deals"]] == [
        ("Core", 2005, 20e6), ("Bolt", 2002, 1.5e9), ("Dyna", None, None),
    ]  # fmt: skip
    assert data["deals"][0]["price_usd"] == pytest.approx(24.9e6, rel=0.01)
    page = company_report("Bolt").markdown()
    assert "acquired by Acme in 2002 for $1.5 billion" in page
    assert "Bolt was acquired by Hooli in 2015." in page
    assert "Hooli" not in company_report("Bolt", end=dt.date(2010, 1, 1)).markdown()
    assert (
        load(DEALS.rpartition("Hooli")[0], "deals.csv", import_links, replace=True)["withdrawn"]
        == 1
    )


def test_a_link_that_has_ended_is_not_todays(load):
    seats = "company,director,since,until\nAcme,Ann Ames,2001,2009-06-30\nAcme,Bob Bell,May 2019,present"
    load(seats, "board.csv", import_links)
    report = company_report("Acme")
    assert report.data["links"]["board"] == ["Bob Bell"]
    assert "| Former board member | Ann Ames | 2001 to 30 June 2009 |" in report.markdown()
    assert "| Board member | Bob Bell | since May 2019 |" in report.markdown()


def test_a_migration_that_is_killed_loses_nothing_and_is_done_again(load, graph, own, monkeypatch):
    rows = "".join(f"Firm {n},France,{{0}},{n + 1}\n" for n in range(5))
    load("name,country,revenue,employees\n" + rows.format(100), "1.csv", year=2022)
    load("name,country,revenue,employees\n" + rows.format(150), "2.csv", year=2023)
    wanted = graph.contents(without="KgreportGraph")
    of_format_2 = re.compile(r".*In\d{4}$|hasHistory|placeKey|revenueGrowth|revenuePerEmployee")
    added = list(filter(of_format_2.match, graph.values("CALL db.propertyKeys()")))
    graph.run("MATCH (n) FOREACH (key IN $keys | SET n[key] = null)", keys=added)
    graph.run("MATCH (mark:KgreportGraph) SET mark.format = 1")
    assert screen(where="revenue > 120").data["total"] == 5  # a remote graph is read as it is

    write, done = Graph.write_together, []

    def dying(self, *statements):
        if "load/companies" in dict(statements):
            if done:
                raise KeyboardInterrupt
            done.append(statements)
        return write(self, *statements)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(sources, "AT_A_TIME", 2)
        patch.setattr(Graph, "write_together", dying)
        kgreport.importing.refresh_graph(own)
    assert graph.values("MATCH (mark:KgreportGraph) RETURN mark.format") == [1]
    kgreport.importing.refresh_graph(own)
    assert graph.contents(without="KgreportGraph") == wanted
    assert screen(country="FR", where="revenue_growth = 50%").data["total"] == 5
