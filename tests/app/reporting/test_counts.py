"""No count comes from a list that was cut, and no list is cut without a word."""

from pathlib import Path

import openpyxl
import pytest

from kgreport import ask, city_report, company_report, import_companies, run_query
from kgreport.core.settings import Settings
from kgreport.reporting import groups
from kgreport.tools import knowledge


@pytest.fixture
def hub(town, graph):
    graph.run(
        "MATCH (o {id: 'globex'}) UNWIND range(1, 260) AS n "
        "CREATE (x:Organization {id: 'x' + n, name: 'Other ' + n}), "
        "(p:Person {id: 'p' + n, name: 'Member ' + n}), (c:City {id: 'c' + n, name: 'Town ' + n}), "
        "(o)-[:HAS_COMPETITOR]->(x), (o)-[:HAS_SUPPLIER]->(x), (o)-[:HAS_SUBSIDIARY]->(x), "
        "(o)-[:HAS_INVESTOR]->(x), (o)-[:HAS_BOARD_MEMBER]->(p), (o)-[:IN_CITY]->(c)"
    )


@pytest.fixture
def crowd(town, graph):
    """With the town's three, 1,103 companies. The smallest 1,100 have one investor."""
    graph.run(
        "MATCH (c:City {name: 'Riverton'}), (k:IndustryCategory) "
        "CREATE (fund:Organization {id: 'fund', name: 'Fund'}) WITH * UNWIND range(1, 1100) AS n "
        "CREATE (c)<-[:IN_CITY]-(o:Organization {id: 'f' + n, name: 'Firm ' + n, nbrEmployees: 1}), "
        "(k)<-[:HAS_CATEGORY]-(o)-[:HAS_INVESTOR]->(fund)"
    )


def rows(path, sheet):
    return list(openpyxl.load_workbook(path)[sheet].values)[1:]


@pytest.mark.parametrize(
    "what", ["competitors", "suppliers", "subsidiaries", "investors", "board members"]
)
def test_an_answer_counts_all_the_links(hub, what):
    answer = ask(f"How many {what} has Globex?")["answer"]
    assert "60 more" in answer and "260 in all" in answer


def test_a_companys_report_has_all_its_links_and_offices(hub):
    report = company_report("Globex")
    report.save("r.xlsx")
    assert len(report.data["links"]["competitors"]) == 260 and len(rows("r.xlsx", "Links")) == 1300
    assert "and 253 more" in report.markdown()


def test_a_query_that_stops_at_its_default_limit_says_so(hub, caplog):
    asked = "company/competitors", {"company": "globex"}
    assert len(run_query(*asked)) == 25 and "-p limit=N" in caplog.text
    assert knowledge.RUN_QUERY.answer(Settings.load(), *asked, 50).is_cut
    assert not knowledge.RUN_QUERY.answer(Settings.load(), asked[0], {"company": "x1"}, 50).is_cut


@pytest.mark.parametrize("subject", [("city", "Riverton"), ("industry", "hardware")])
def test_a_workbook_has_every_company(crowd, kgreport, graph, subject):
    graph.run("MATCH (o:Organization)-[:IN_CITY]->(c) MERGE (o)-[:HEADQUARTERED_IN]->(c)")
    kgreport(*subject, "-o", "r.xlsx")
    assert len(rows("r.xlsx", "Companies")) == 1103
    assert rows("r.xlsx", "Links")[0][:3] == ("investor", "Fund", 1100)


def test_a_report_too_large_to_list_unasked_says_so(crowd, monkeypatch, caplog):
    monkeypatch.setattr(groups, "WHOLE", 1050)
    report = city_report("Riverton")
    report.save("r.xlsx")
    assert "Only the 1,000 largest of the 1,103 companies" in str(rows("r.xlsx", "Findings"))
    assert "--all-companies" in caplog.text and "of the 1,000 largest" in report.markdown()
    assert len(city_report("Riverton", all_companies=True).data["companies"]) == 1103


@pytest.mark.indexed
def test_two_that_may_be_one_company_are_named_on_the_page(own):
    heads = "name,city,region,industry,revenue,year\n"
    Path("a.csv").write_text(f"{heads}Zorbo Energy,Akron,Ohio,Banks,5000000,2024")
    Path("other.csv").write_text(f"{heads}Zorbo,Akron,Ohio,Banks,9000000,2024")
    for name in ("a.csv", "other.csv"):
        import_companies(name, graph=own)

    page = city_report("Akron", graph=own).markdown()

    assert "Zorbo and Zorbo Energy may be one company, but are counted as two." in page
