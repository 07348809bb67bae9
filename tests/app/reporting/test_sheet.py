"""What a page weighs: a 10-K's substance, citations, peers, headlines and old news."""

import re
import shutil
from pathlib import Path

import pytest

from kgreport import city_report, company_report, import_companies, import_filing
from kgreport.core.companies import Company
from kgreport.core.evidence import GraphInfo
from kgreport.core.provenance import Source


@pytest.mark.indexed
def test_nvidias_sheet_has_its_segments_customers_and_own_risks(own, shared):
    import_filing(shared("open/filings/nvda-10-k-2025-02-26.html.gz"), graph=own)
    report = company_report("Nvidia")

    segments = {part["name"]: part["revenue_usd"] for part in report.data["segments"]}
    assert segments == {"Compute & Networking": 116_193e6, "Graphics": 14_304e6}
    assert sum(part["revenue_usd"] for part in report.data["regions"]) == 130_497e6
    page = report.markdown()
    assert "Compute & Networking" in page.replace("\\", "") and "export" in page
    assert report.verify(page) == []


@pytest.mark.indexed
def test_boeings_sheet_has_its_backlog_and_citations_that_lead_somewhere(own, shared):
    import_filing(shared("open/filings/ba-10-k-2025-02-03.html.gz"), graph=own)
    report = company_report("Boeing")

    assert report.data["backlog_usd"] == 521_336e6
    assert report.data["large_customers"] == [{"name": "US Government Contracts", "share": 0.42}]
    body, _, sources = report.markdown(appendix=False).partition("## Sources")
    assert "$521.3 billion" in body and not re.search(r"(\[\d+\]){5}", body)
    assert "](https://www.sec.gov/" in sources and ".html.gz" not in sources


def test_a_company_of_which_little_is_known_has_no_giants_as_peers(town, graph):
    graph.company("Zorbo", graph.city("Elmville", region="Ohio"))
    assert company_report("Zorbo").data["peers"] == []


def test_news_over_a_year_old_gets_one_line(town):
    page = city_report(*town[1:]).markdown(appendix=False)
    assert len([line for line in page.splitlines() if re.search("chip plant|recalls", line)]) <= 1


def test_the_headline_is_not_that_the_largest_is_the_largest(starter):
    headline = city_report("Houston", "oil and gas", graph="starter").markdown().split("\n\n")[1]
    assert headline.startswith("**") and "is the largest of" not in headline


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_no_table_is_cut_on_a_narrow_screen_without_a_sign(starter):
    from playwright.sync_api import sync_playwright

    city_report("Houston", "oil and gas", graph="starter").save("page.html")
    hidden = """[...document.querySelectorAll('body *')].filter(box =>
        box.scrollWidth > box.clientWidth + 1 && getComputedStyle(box).overflowX == 'auto'
        && box.querySelector('table') && getComputedStyle(box).backgroundImage == 'none').length"""
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 667, "height": 400})
        page.goto(Path("page.html").resolve().as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") <= 667
        assert page.evaluate(hidden) == 0


def test_a_page_credits_only_the_sources_that_tell_of_its_companies():
    sources = [
        Source(name=name, kinds=("companies",), credits=(f"By {name}.", "Places: GeoNames."))
        for name in ("list", "register")
    ]
    credits = ["By list.", "Places: GeoNames.", "By register.", "By hand."]
    graph = GraphInfo(name="local", sources=sources, credits=credits)

    found = graph.crediting([Company(id="acme", name="Acme", source="list")])

    assert found.credits == ["By list.", "Places: GeoNames.", "By hand."]


FIRMS = "Acme Bolt Crux Dyno Echo Flux Gizmo Helix Ionic Jolt".split()
HEAD = "name,city,state,industry,revenue,profit\n"


def listed(own, publisher, year, rows):
    (path := Path(f"{publisher}{year}.csv")).write_text(HEAD + rows)
    import_companies(path, graph=own, publisher=publisher, year=year)


@pytest.mark.indexed
def test_a_profit_on_which_publishers_differ_heads_no_sheet(own):
    for year in (2023, 2024):
        listed(own, "Almanac", year, "Acme,Dayton,OH,Software,9e9,5.4e9\n")
    listed(own, "Gazette", 2024, "Acme,Dayton,OH,Software,9e9,6.1e9\n")
    report = company_report("Acme")
    page = report.markdown(appendix=False)
    assert "profit" not in page.split("\n\n")[1]
    assert "That is Almanac’s figure; Gazette gives a net profit of $6.1 billion." in page
    assert report.verify(page) == []


@pytest.mark.indexed
@pytest.mark.parametrize("has_a_later_year", [False, True])
def test_a_years_combined_growth_weighs_each_company_by_its_own_publishers_figure(
    own, has_a_later_year
):
    listed(own, "Almanac", 2023, "Acme,Dayton,OH,Software,10e9,\nBolt,Dayton,OH,Software,10e9,\n")
    listed(own, "Almanac", 2024, "Acme,Dayton,OH,Software,15e9,\nBolt,Dayton,OH,Software,10e9,\n")
    for year in (2020, 2021, 2022, 2023):
        listed(own, "Gazette", year, "Acme,Dayton,OH,Software,5e9,\n")
    if has_a_later_year:
        listed(own, "Almanac", 2025, "Acme,Dayton,OH,Software,16e9,\n")
    assert "Combined revenue rose 25.0% in 2024" in city_report("Dayton", year=2024).markdown()


@pytest.mark.indexed
def test_an_old_revenue_does_not_head_the_top_companies_and_no_headline_is_said_twice(own):
    listed(own, "Almanac", 2015, "Gone,Dayton,OH,Software,90e9,\n")
    rows = (f"{name},Dayton,OH,Software,{size}e9,\n" for size, name in enumerate(FIRMS, 1))
    listed(own, "Almanac", 2024, "".join(rows))
    page = city_report("Dayton", "software", top=12).markdown(appendix=False)
    table = page.partition("## Top companies")[2]
    assert table.index("| Acme") < table.index("| Gone")
    assert page.lower().count("the four largest have") == 1 and "**The four largest" in page


@pytest.mark.indexed
def test_no_margin_stands_out_where_publishers_count_revenue_differently(own):
    rows = "Acme,Dayton,OH,Banks,28e9,5e9\nBolt,Dayton,OH,Banks,17e9,3e9\nCrux,Dayton,OH,Banks,9e9,4e9\n"
    listed(own, "Almanac", 2024, rows)
    assert "Crux stands out" in city_report("Dayton", "banks").markdown()

    listed(own, "Gazette", 2024, "Acme,Dayton,OH,Banks,18e9,5e9\n")
    page = city_report("Dayton", "banks").markdown()
    assert "stands out" not in page and "over a fifth on the revenue of Acme, so the order" in page
