"""Primary industries, and peers."""

from pathlib import Path

import pytest

from kgreport import city_report, company_report, import_companies, industry_report
from kgreport.kg.write import refreshing


def test_the_starter_graph_leads_with_those_whose_main_business_it_is(starter):
    report = industry_report("semiconductors", graph="starter", top=10)
    page = report.markdown()
    table = page.partition("## Top companies")[2].partition("Also")[0]
    assert table.partition("--:|\n")[2].startswith("| Nvidia") and "| Fujitsu" not in table
    assert "Mitsubishi Electric" not in page.partition("Also active here")[0]
    assert "whose main business is another or is not known" in page and not report.verify(page)
    in_the_table = [
        row[2:].partition(" (")[0]
        for row in table.splitlines()
        if "billion" in row and row[0] == "|"
    ]
    assert [company["name"] for company in report.data["companies"][:10]] == in_the_table[:10]
    by_staff = industry_report("semiconductors", graph="starter", sort="employees").data
    staff = [company["employees"] or 0 for company in by_staff["companies"]]
    assert staff == sorted(staff, reverse=True)


def test_a_starter_company_has_its_accounts_people_and_peers(starter):
    report = company_report("Nvidia", graph="starter")
    firm, page = report.data["company"], report.markdown()
    assert (
        firm["figures"]["net_income"]["value"] == 120.1e9
        and firm["figures"]["founded"]["value"] == 1993
    )
    assert firm["founders"] == "Jensen Huang Chris Malachowsky Curtis Priem"
    assert {"name": "Bill Dally", "role": "chief scientist"} in firm["people"]
    assert {peer["primary_industry"] for peer in report.data["peers"]} == {
        "Semiconductor Companies"
    }
    assert "## Peers" in page and "ompetitor" not in page.partition("### Queries")[0]
    for name, industry in (
        ("Aptiv", "Automotive Companies"),
        ("NN Group", "Insurance Companies"),
        ("Goldman Sachs", "Banks"),
    ):
        assert company_report(name, graph="starter").data["company"]["primary_industry"] == industry


@pytest.mark.indexed
def test_the_largest_by_revenue_leads_though_it_is_no_large_employer(own, monkeypatch):
    monkeypatch.setattr(refreshing, "LEAST", 0)
    rows = [
        "Octopus,Airlines|Air transport|Retail,900e6,900",
        "Shopco,Retailing,50e6,500",
        "Webshop,Retail,70e6,5",
    ]
    Path("firms.csv").write_text(
        "name,industry,revenue,employees,city\n" + "".join(f"{row},Lyon\n" for row in rows)
    )
    import_companies("firms.csv", graph=own, country="FR")

    page = city_report("Lyon", "retailing", top=3).markdown()
    first, _, others = page.partition("## Top companies")[2].partition("| Also active here")
    assert first.index("Webshop") < first.index("Shopco") and "| Octopus | Airlines |" in others
    assert "88% of it from the one whose main business is another" in page
    assert "| Retailing |" not in city_report("Lyon").markdown()
