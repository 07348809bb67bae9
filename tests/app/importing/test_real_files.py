"""Files as other people keep them, each of which once gave a wrong result with no word."""

import json
from pathlib import Path

import pytest

from kgreport import (
    city_report,
    company_report,
    import_companies,
    import_links,
)

pytestmark = pytest.mark.indexed
DEALS = "acquirer,target,date,price\n"


@pytest.fixture
def load(own, inputs):
    """Imports one of our files by its name, or else these lines."""

    def load(given, kind=import_companies, name="given.csv", **options):
        path = Path(name) if "\n" in given else inputs / given
        if "\n" in given:
            path.write_text(given, encoding="utf-8")
        return kind(path, graph=own, **options)

    return load


def years(name, measure="revenue"):
    return {f["year"]: f["value"] for f in company_report(name).data["company"]["history"][measure]}


def deals(name):
    return [(deal["date"], deal["price_usd"]) for deal in company_report(name).data["deals"]]


def links(name):
    """Its links of today, and the page."""
    report = company_report(name)
    return {kind: own for kind, own in report.data["links"].items() if own}, report.markdown()


def test_a_periods_end_gives_the_year(load):
    load("period-ending-newest-first.csv")
    assert years("WLNT") == {2023: 300e6, 2024: 600e6, 2025: 900e6}


def test_a_year_that_ends_in_early_january_is_the_one_before_and_a_quarter_is_none(load):
    done = load(
        "name,FY End,Fiscal Year End,revenue\nAcme,,1/1/22,1e6\nAcme,,12/31/22,2e6\nAcme,,Q1 2023,5e5\n"
    )
    assert years("Acme") == {2021: 1e6, 2022: 2e6}
    assert "only a part of a year" in done["bad_rows"][0]["problem"]


def test_rows_that_disagree_with_nothing_to_part_them_give_no_figure(load):
    rows = "name,when,revenue,employees\nAcme,a,9e8,50\nAcme,b,6e8,50\nAcme,c,3e8,50\n"
    for _ in range(2):
        [warning] = load(rows)["warnings"]
        company = company_report("Acme").data["company"]
        assert (company["revenue_usd"], company["employees"]) == (None, 50)
        assert "disagree on 1 figure" in warning and "Acme" in warning and "--map year=" in warning


def test_a_new_edition_of_a_file_is_no_disagreement(load):
    load("name,year,revenue\nAcme,2023,1e8\nAcme,2024,2e8\n")
    assert not load("name,year,revenue\nAcme,2023,3e8\nAcme,2024,4e8\n")["warnings"]
    assert years("Acme") == {2023: 3e8, 2024: 4e8}


def test_two_deals_of_one_year_are_two_however_often_they_are_imported(load):
    both = [("2021-11-15", 250e6), ("2021-02-01", 100e6)]
    for options in ({}, {}, {"replace": True}):
        load("two-deals-one-year.csv", import_links, **options)
        assert deals("Widgetco") == both
    load(f"{DEALS}Acme Corp,Widgetco,2021-11-15,\n", import_links)
    assert deals("Widgetco") == both


def test_one_deal_that_two_lists_date_differently_is_one(load):
    load(f"{DEALS}Acme,Widgetco,2021-02-01,1e8\n", import_links, "announced.csv")
    load(f"{DEALS}Acme,Widgetco,2021-05-01,1e8\n", import_links, "closed.csv")
    assert deals("Widgetco") == [("2021-05-01", 1e8)]
    load(f"{DEALS}Acme,Widgetco,2021-12-01,9e8\n", import_links, "later.csv")
    assert len(deals("Widgetco")) == 2


@pytest.mark.parametrize("order", [("open", "ended"), ("ended", "open", "open")])
def test_a_link_that_another_source_ends_is_former_only(load, order):
    for state in order:
        done = load(f"supplier-{state}.csv", import_links)
    current, page = links("Acme Corp")
    assert not current and page.count("| Borel Inc |") == 1
    assert "| Former supplier | Borel Inc | 2010 to 2020 |" in page
    assert "counts as former" in done["warnings"][-1]

    load("source,target,type\nA,B,supplier\n", import_links, "supplier-ended.csv", replace=True)
    assert links("Acme Corp")[0] == {"suppliers": ["Borel Inc"]}


def test_a_link_that_began_again_after_its_end_holds(load):
    load("source,target,type,since\nAcme Corp,Borel Inc,supplier,2022\n", import_links)
    load("supplier-ended.csv", import_links)
    assert links("Acme Corp")[0] == {"suppliers": ["Borel Inc"]}


def test_a_link_to_come_does_not_hold_yet_and_one_that_runs_backwards_is_bad(load, inputs):
    text = (inputs / "odd-link-dates.csv").read_text().replace("2031", "2131")
    [bad] = load(text, import_links)["bad_rows"]
    current, page = links("Zorba Foods Inc")
    assert current == {"suppliers": ["Xeric Farms Inc"]}
    assert "| Future competitor | Futura Ltd | from 2131 |" in page
    assert bad["line"] == 7 and "before it begins" in bad["problem"]


def test_a_currency_beside_a_ticker_is_asked_about_and_not_taken_for_dollars(load):
    [warning] = load("yen-beside-ticker.csv")["warnings"]
    assert "which currency" in warning and "--map currency=currency" in warning
    assert company_report("Toyota Motor").data["company"]["revenue_usd"] is None

    load("yen-beside-ticker.csv", mapping={"currency": "currency"})
    assert years("Toyota Motor") == {2024: pytest.approx(298e9, rel=0.01)}
    assert not load("name,ticker,revenue,currency,year\nAcme,ACME,5e6,USD,2024\n")["warnings"]


def test_a_deals_currency_is_read_as_a_companys(load):
    load("deal-currencies.csv", import_links)
    assert deals("Dottarget") == [("2021-02-01", 1.5e6)]
    assert deals("Eurotarget")[0][1] == pytest.approx(1.77e6, rel=0.01)

    done = load(
        "acquirer,target,date,price,currency\nA,B,2021,5,beads\nA,C,2021,5,XAF\n", import_links
    )
    assert (
        "not a currency" in done["bad_rows"][0]["problem"]
        and "no rate for XAF" in done["warnings"][0]
    )


def test_nested_and_binary_values_give_their_text_or_a_message(load, graph):
    load("nested-industries.json")
    load("binary-names.parquet")
    nameless = [{"name": "Odd", "industry": [{"id": 1}]}, {"name": "Even", "industry": [["Banks"]]}]
    [bad] = load(json.dumps(nameless) + "\n", name="odd.json")["bad_rows"]

    names = graph.values("MATCH (n:Organization|IndustryCategory|City) RETURN n.name")
    assert {"Bytes Inc", "Software", "Banks"} <= set(names)
    assert not [name for name in names if set(name) & set("'{[")]
    assert bad["problem"] == "industry: the cell holds an object with no name"


def test_abbreviated_preferred_shares_are_their_issuer(load, graph):
    load("preferred-abbreviated.csv")
    found = graph.values("MATCH (o:Organization) RETURN o.name, o.ticker")
    assert found == [("Quillfern Bank Corporation", "QFB")]


@pytest.mark.parametrize("suffix", ["pdf", "docx", "xlsx"])
def test_a_noncharacter_in_a_name_still_gives_a_page(load, graph, suffix):
    load("noncharacter.csv")
    assert city_report("Elko").data["companies"][0]["name"] == "Odd Inc"
    graph.run("MATCH (o {name: 'B Inc'}) SET o.name = $name", name="B\uffff\x0b Inc")
    city_report("Elko").save(f"r.{suffix}")
    assert Path(f"r.{suffix}").stat().st_size > 1000


def test_a_deal_that_never_closed_is_left_out(load):
    rows = "Acquirer,Target,Announced Date,Status\nOak,Elm,2021-03-01,Completed\n"
    summary = load(rows + "Oak,Ash,2022-03-01,Withdrawn\n", import_links)
    assert deals("Oak") == [("2021-03-01", None)]
    assert any("has not closed" in warning for warning in summary["warnings"])


@pytest.mark.parametrize(
    "security", [" Sponsored ADR", "-CL B", " ORD 25P", " SPON ADS EACH REP 2 ORD SHS"]
)
def test_a_kind_of_share_is_no_part_of_a_name(load, security):
    assert load(f"Security Name\nOak Pharma PLC\nOak Pharma PLC{security}\n")["companies"] == 1
