"""Pages of a graph that is made of many real sources (benchmarks/mixed.py)."""

import runpy
from functools import partial

import pytest
from support import ROOT

import kgreport as kg
from kgreport.core.settings import Settings
from kgreport.kg.server.local import LocalGraph


@pytest.fixture
def mixed(shared, shared_home, monkeypatch):
    if not LocalGraph.named("mixed", Settings.load()).exists:
        data = shared("companies/fortune1000_2024.csv").parents[1]
        runpy.run_path(str(ROOT / "benchmarks" / "mixed.py"))["fill"](data, "mixed")
    monkeypatch.setenv("KGREPORT_GRAPH", "mixed")


def company(name, **options):
    return kg.company_report(name, **options).data["company"]


@pytest.mark.parametrize(("name", "growth"), [("Citigroup", 0.030), ("Chevron", -0.008)])
def test_growth_is_within_one_publishers_series(mixed, name, growth):
    report = kg.company_report(name)
    figure = report.data["company"]["figures"]["revenue_growth"]
    assert (round(figure["value"], 3), figure["publisher"]) == (growth, "Forbes")
    assert "(Forbes)" in report.markdown() and not report.verify(report.markdown())


def test_the_page_says_where_publishers_differ_on_a_banks_revenue(mixed):
    page = kg.company_report("Citigroup").markdown()
    assert "Forbes gives $168.8 billion, and Wikipedia $81.1 billion" in page


def test_a_financial_year_stands_once(mixed):
    revenues = [round(f["value"] / 1e8) for f in company("Nvidia")["history"]["revenue"]]
    assert revenues.count(609) == revenues.count(270) == 1


def test_the_longest_series_is_shown_and_the_disagreement_is_for_review(mixed):
    staff = {f["year"]: f["value"] for f in company("Boeing")["history"]["employees"]}
    [row] = [
        r
        for r in kg.review_graph()
        if r["company"].endswith(("Boeing", "Boeing Company")) and r["field"] == "employees"
    ]
    assert (staff[2023], row["year"]) == (171_000, 2023) and "147,060" in row["why"]


@pytest.mark.parametrize("ticker", ["GT", "FITB", "HBAN", "AEP", "TJX", "7203.T", "IBM", "ADBE"])
def test_the_lists_meet_in_one_company(mixed, ticker):
    sources = company(ticker)["source"].split("; ")
    assert "forbes2000_2024.csv" in sources and {"starter", "fortune1000_2024.csv"} & {*sources}


def test_a_label_that_spans_industries_decides_none(mixed):
    page = kg.industry_report("automotive", top=10).markdown()
    main = page.partition("## Top companies")[2].partition("Also active here")[0]
    assert all(name in main for name in ("Volkswagen", "Ford", "General Motors", "Tesla"))
    houston = kg.city_report("Houston", "oil and gas").data
    assert company("COP")["sub_industry"] == "Oil and Gas Producers"
    assert "Oil Refiners" in [group["name"] for group in houston["sub_industries"]]


def test_industries_are_ranked_by_one_tree(mixed):
    answer = kg.ask("Which industries are most profitable?")["answer"]
    assert "| Banks |" in answer and "Banking" not in answer


def test_the_copy_keeps_the_date_of_its_offices(mixed):
    page = kg.city_report("Seattle", "Computer Hardware Companies").markdown()
    assert "Offices recorded in June 2023 may have closed" in page


@pytest.mark.parametrize(
    ("ticker", "industry"),
    [("CRM", "Software Companies"), ("MS", "Banks"), ("UPS", "Transportation and Logistics Companies")],
)  # fmt: skip
def test_the_starters_main_businesses(starter, ticker, industry):
    firm = company(ticker, graph="starter")
    assert firm["primary_industry"] == industry
    assert "Aerospace and Defense Companies" not in firm["industries"]


def test_unknown_is_not_mainly_in_this_business(starter):
    page = kg.city_report("Seattle", "Computer Hardware Companies", graph="starter").markdown()
    assert "mainly in this business" not in page.lower() and "| Main business not known |" in page


@pytest.fixture
def load(own, inputs):
    return lambda how, name: partial(how, graph=own)(inputs / name)


@pytest.mark.indexed
def test_namesakes_in_two_countries_stay_two(load, graph):
    for name in ("banks-us.csv", "banks-egypt.csv"):
        load(kg.import_companies, name)
    cities = "MATCH ({name: 'United Bank'})-[:HEADQUARTERED_IN]->(c) RETURN c.name ORDER BY c.name"
    assert graph.values(cities) == ["Cairo", "Charleston"]


@pytest.mark.indexed
def test_an_undated_figure_does_not_displace_a_dated_one(load):
    load(kg.import_companies, "dated.csv")
    assert "--year" in load(kg.import_companies, "undated.csv")["warnings"][0]
    assert (company("Acme")["revenue_usd"], company("Acme")["revenue_year"]) == (5e9, 2024)


@pytest.mark.indexed
def test_people_of_one_name_are_two_without_more_evidence(load, graph):
    load(kg.import_companies, "dated.csv")
    assert "John Smith" in load(kg.import_links, "board-namesakes.csv")["warnings"][0]
    assert "John Smith" not in kg.city_report("Austin").markdown()
    assert graph.values("MATCH (p:Person) RETURN count(p)") == [2]
