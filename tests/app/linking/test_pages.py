"""Connections, exposure, networks, deals and look-alikes, as a user asks for them."""

import datetime as dt
from pathlib import Path

import openpyxl
import pytest

import kgreport as kg
from kgreport import (
    UsageError,
    ask,
    city_report,
    company_report,
    connect,
    deals,
    exposure,
    import_companies,
    import_filing,
    import_links,
    import_us,
    load_report,
    network,
    screen,
)
from kgreport.analysis.links import exposure as walks
from kgreport.analysis.links import network as networks

YEAR = dt.datetime.now(dt.UTC).year
DEALS = """acquirer,target,date,price,target_city,target_country
Acme,Hooli,2014-03-02,$2B,Lyon,France
Acme,Initech,2014,,Lyon,France
Acme,Umbrella,2015-02,$500M,Graz,Austria
Borel,Vandelay,2015-06-01,$3B,Lyon,France
Borel,Wonka,,,Lyon,France"""


def firms(graph, *names):
    city = graph.city("Riverton", region="Ohio")
    for name in names:
        graph.company(name, city, based_in=city, id=name)


def tie(graph, start, type_, end, **terms):
    graph.run(
        f"MATCH (a {{id: $a}}), (b {{id: $b}}) CREATE (a)-[l:{type_}]->(b) SET l = $terms",
        a=start,
        b=end,
        terms=terms,
    )


def via(report):
    return [[step["to"] for step in path["steps"][:-1]] for path in report.data["paths"]]


@pytest.fixture
def boards(graph):
    firms(graph, "Acme", "Borel")
    seats = {"Ann Ames": {"asOf": "2009"}, "Zoe Zorn": {"asOf": str(YEAR)}}
    for name, terms in seats.items():
        graph.node("Person", id=name, name=name)
        for company in ("Acme", "Borel"):
            tie(graph, company, "HAS_BOARD_MEMBER", name, **terms)
    graph.node("Person", id="Abe", name="Abe Abel")
    tie(graph, "Acme", "HAS_BOARD_MEMBER", "Abe", asOf=str(YEAR))
    tie(graph, "Borel", "FORMERLY", "Abe", kind="HAS_BOARD_MEMBER", until=str(YEAR - 1))


def test_recent_links_come_before_old_ones_and_former_ones_last(boards):
    report = connect("Acme", "Borel")
    assert via(report) == [["Zoe Zorn"], ["Ann Ames"], ["Abe Abel"]]
    assert [step["is_former"] for step in report.data["paths"][2]["steps"]] == [False, True]
    assert "| Ann Ames was a board member of Acme | Last confirmed 2009 |" in report.markdown()


def test_a_person_can_be_an_end_and_via_chooses_the_relations(boards):
    assert via(connect("Zoe Zorn", "Ann Ames", steps=2)) == [["Acme"], ["Borel"]]
    assert via(connect("Acme", "Borel", via="supplier")) == []
    assert len(via(connect("Acme", "Borel", via="directors"))) == 3


def test_a_fund_that_holds_everyone_is_no_connection_but_can_be_an_end(graph):
    held = [f"Firm{n}" for n in range(20)]
    firms(graph, "Index Fund", "Angel", *held)
    for name in held:
        tie(graph, name, "HAS_INVESTOR", "Index Fund")
    for name in held[:2]:
        tie(graph, name, "HAS_INVESTOR", "Angel")

    assert via(connect("Firm0", "Firm1")) == [["Angel"]]
    assert (
        via(apart := connect("Firm2", "Firm3")) == []
        and "20 holdings of Index Fund" in apart.markdown()
    )
    assert via(connect("Firm2", "Index Fund"))[0] == []


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["connect", "Acme", "acme"], "Both names mean Acme"),
        (["connect", "Acme", "Nobody"], "No company or person"),
        (["connect", "Acme", "Borel", "--steps", "7"], "from 1 to 6"),
        (["connect", "Acme", "Borel", "--via", "golf"], "board-member"),
        (["exposure", "Acme", "--steps", "0"], "from 1 to 4"),
        (["deals", "--start", "2020-01-01", "--end", "2019-01-01"], "Swap them"),
        (["screen", "--like", "Acme", "--by", "city"], "Leave out"),
    ],
)
def test_a_mistake_is_refused_with_its_cure(kgreport, boards, arguments, message):
    assert message in kgreport(*arguments, code=2).stderr


def test_past_the_stated_sizes_they_refuse(graph, monkeypatch):
    firms(graph, "Acme", "Borel", "Cole", "Dane")
    for start, end in (("Borel", "Acme"), ("Cole", "Borel"), ("Dane", "Borel")):
        tie(graph, start, "HAS_SUPPLIER", end)
    monkeypatch.setattr(walks, "MOST_LINKS", 2)
    monkeypatch.setattr(networks, "MOST_COMPANIES", 3)
    with pytest.raises(UsageError, match="Add --steps 1"):
        exposure("Acme")
    with pytest.raises(UsageError, match="takes up to 3 companies"):
        network()


def test_a_parent_is_exposed_through_its_subsidiary_and_an_ended_link_exposes_nobody(graph):
    firms(graph, "Fab", "Unit", "Parent", "Gone")
    tie(graph, "Unit", "HAS_SUPPLIER", "Fab", quote="We buy from Fab.", cited="Unit, 10-K")
    tie(graph, "Parent", "HAS_SUBSIDIARY", "Unit", share=0.6)
    tie(graph, "Gone", "FORMERLY", "Fab", kind="HAS_SUPPLIER", until="2020")

    report = exposure("Fab")
    assert [[own["name"] for own in report.data[side]] for side in ("dependants", "owners")] == [
        ["Unit"],
        ["Parent"],
    ]
    page = report.markdown()
    assert (
        "“We buy from Fab.” (Unit, 10-K)" in page
        and "Parent of Unit (60%), a customer of Fab" in page
    )
    assert "small part of the real supply chain" in page


@pytest.fixture
def dealt(own):
    Path("deals.csv").write_text(DEALS)
    import_links("deals.csv", graph=own)


@pytest.mark.indexed
@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, (5, 3, 5.5e9, 0)),
        ({"acquirer": "Acme"}, (3, 2, 2.5e9, 0)),
        ({"country": "France"}, (4, 2, 5e9, 0)),
        ({"year": 2014}, (2, 1, 2e9, 1)),
        ({"start": dt.date(2014, 6, 1), "end": dt.date(2015, 2, 28)}, (1, 1, 5e8, 2)),
        ({"start": dt.date(2020, 1, 1)}, (0, 0, None, 1)),
    ],
)
def test_deals_are_counted_and_those_that_cannot_be_judged_are_said(dealt, options, expected):
    found = deals(**options).data
    assert tuple(found[key] for key in ("total", "priced", "value_usd", "unknown")) == expected


@pytest.mark.indexed
def test_a_page_of_deals_says_which_labels_count_and_what_may_be_counted_twice(own):
    Path("deals.csv").write_text(
        "acquirer,target,date,price,target_industry\n"
        "Acme,Hooli,2014-03-02,$2B,Advertising|Software|SaaS\n"
        "Borel,Hooli,2014-03-02,$2B,Advertising|Software|SaaS\n"
        "Borel,Wonka,2015-01-05,$1B,Advertising\n"
        "Borel,Initech,2015-01-06,$9B,Software"
    )
    import_links("deals.csv", graph=own, publisher="Dealbook")

    report = deals(industry="advertising", graph=own)

    page = report.markdown()
    assert report.data["total"] == 3 and "if it has the label “Advertising”" in page
    assert "$2 billion may be counted twice: Hooli is listed again" in page
    assert "| Hooli | Advertising, SaaS and Software |" in page
    assert "1. Dealbook, deals to 5 January 2015" in page


@pytest.mark.indexed
def test_past_targets_rank_no_city_and_a_buyer_under_two_ids_is_told(own):
    Path("firms.csv").write_text(
        "name,city,industry,revenue\nBolt,Dayton OH,Software,5e9\nCrux,Tampa FL,Software,9e9\n"
    )
    Path("deals.csv").write_text(
        "acquirer,acquirer_permalink,target,target_city,target_industry,date\n"
        "Acme,/a,Hooli,Akron OH,Software,2014-03-02\nAcme,/a,Wonka,Akron OH,Software,2014-05-02\n"
        "Acme Inc,/b,Initech,Akron OH,Software,2015-01-06\n"
    )
    kg.import_companies("firms.csv", graph=own, year=2025)
    import_links("deals.csv", graph=own)

    report = kg.industry_report("software")
    page = report.markdown()
    cities = page.partition("## Leading cities")[2].partition("##")[0]
    assert "Akron" not in cities and 0 < cities.index("Tampa") < cities.index("Dayton")
    assert "Acme and Acme Inc may be one buyer" in page and report.verify(page) == []


@pytest.mark.indexed
def test_a_page_of_deals_tells_of_a_wider_label_and_can_leave_out_a_target(own):
    Path("deals.csv").write_text(
        "acquirer,target,date,price,target_industry\n"
        "Acme,Hooli,2014-03-02,$1B,Video Games|Games\n"
        "Borel,Wonka,2015-01-05,$5B,Games\n"
        "Borel,Initech,2015-01-06,$9B,Games|Television"
    )
    import_links("deals.csv", graph=own)

    page = deals(industry="Video Games", graph=own).markdown()
    assert (
        "2 deals for targets with only the wider label “Games”, led by Initech ($9 billion) and Wonka"
        in page
    )

    wider = deals(industry=["Video Games", "Games"], without="Initech", graph=own)
    assert (wider.data["total"], wider.data["value_usd"]) == (2, 6e9)
    assert "by choice: Initech." in wider.markdown() and "wider label" not in wider.markdown()


@pytest.mark.indexed
def test_a_report_and_ask_give_the_deals_that_the_command_does(dealt):
    page = city_report("Lyon").markdown()
    assert "4 announced acquisitions of these companies" in page and "| Vandelay | Borel |" in page
    assert (
        "Acme announced the most acquisitions, 3 of 5"
        in ask("Who made the most acquisitions?")["answer"]
    )
    assert "Hooli, announced at $2 billion" in ask("What was Acme's largest acquisition?")["answer"]


@pytest.mark.parametrize(
    "command",
    [
        ["connect", "Acme", "Borel"],
        ["exposure", "Acme"],
        ["network"],
        ["deals"],
        ["screen", "--like", "Acme"],
    ],
    ids=lambda own: own[0],
)
def test_each_page_comes_in_every_format_and_again_from_its_json(kgreport, boards, graph, command):
    tie(graph, "Acme", "HAS_SUPPLIER", "Borel", quote="=1+1 <b>*x*</b>")
    tie(graph, "Acme", "ACQUIRED", "Borel", since="2020", price=1e9)
    page = kgreport(*command).stdout
    kgreport(*command, "-o", "saved.json")
    saved = load_report("saved.json")
    assert saved.markdown() == page and not saved.verify(page) and "<b>*x*" not in saved.html()
    for suffix in ("pdf", "docx", "xlsx", "csv", "md"):
        saved.save(f"page.{suffix}")
    cells = [cell for sheet in openpyxl.load_workbook("page.xlsx") for row in sheet for cell in row]
    assert "Borel" in Path("page.csv").read_text() and all(cell.data_type != "f" for cell in cells)


def test_look_alikes_come_with_their_reasons_and_a_like_size_alone_makes_none(graph):
    city = graph.city("Riverton")
    about = {
        "Acme": ("Brews craft beer and cider for pubs.", "Drinks"),
        "Borel": ("A brewer of beer and cider.", "Farms"),
        "Cole": ("Bottles water.", "Drinks"),
        "Dane": ("Writes payroll software.", "Code"),
        "Unit": ("Brews craft beer for pubs.", "Drinks"),
    }
    for name, (summary, industry) in about.items():
        graph.company(name, city, industry, id=name, summary=summary, revenue=1e9)
    tie(graph, "Acme", "HAS_SUBSIDIARY", "Unit")

    reasons = {own["name"]: own["reason"] for own in screen(like="Acme").data["companies"]}
    assert reasons.keys() == {"Borel", "Cole"}
    assert "“beer” and “cider”" in reasons["Borel"] and "both are in Drinks" in reasons["Cole"]
    assert "Borel" in ask("Which companies are similar to Acme?")["answer"]


@pytest.mark.indexed
def test_a_company_of_unknown_size_has_no_giants_for_peers(own):
    Path("firms.csv").write_text(
        "name,industry,revenue\nTiny,Software,\nGiant,Software,2e11\nTitan,Software,1e11"
    )
    import_companies("firms.csv", graph=own)
    peers = {
        name: [p["name"] for p in company_report(name).data["peers"]] for name in ("Tiny", "Giant")
    }
    assert peers == {"Tiny": [], "Giant": ["Titan"]}


@pytest.mark.indexed
@pytest.mark.parametrize("shares", [("60%", "0.5%"), ("60", "0.5"), ("0.6", "0.005")])
def test_partners_and_owners_shares_are_imported(own, shares):
    rows = "Acme,subsidiary,Borel,{}\nAcme,investor,Cole,{}\nAcme,partner,Dane,".format(*shares)
    Path("links.csv").write_text(f"source,type,target,Ownership %\n{rows}")
    import_links("links.csv", graph=own)
    page = company_report("Acme").markdown()
    assert "Borel (60%)" in page and "Cole (0.5%)" in page
    assert company_report("Dane").data["links"]["partners"] == ["Acme"]


@pytest.mark.indexed
def test_real_filings_connect_nike_to_apple_and_nvidia_to_its_suppliers(own, shared):
    import_us([shared("bulk/insiders/rebuilt_form345.zip")], graph=own)
    import_filing(shared("open/filings/nvda-10-k-2025-02-26.html.gz"), graph=own)

    assert via(connect("Nike", "Apple"))[0] == ["Timothy D Cook"]
    assert "through Timothy D Cook" in ask("How is Nike connected to Apple?")["answer"]
    suppliers = ask("Who supplies Nvidia?")["answer"]
    assert all(
        name in suppliers for name in ("Samsung", "SK Hynix", "Micron", "Hon Hai", "7 in all")
    )
    [nvidia] = exposure("TSMC").data["dependants"]
    assert (
        "nvidia" in nvidia["name"].lower() and "We utilize foundries" in nvidia["path"][0]["quote"]
    )


@pytest.mark.indexed
def test_real_deals(own, shared):
    import_links(shared("companies/crunchbase_acquisitions_2015.csv"), graph=own)
    first = [deals(**options).data["acquirers"][0] for options in ({}, {"year": 2014})]
    assert [(own["name"], own["deals"]) for own in first] == [("Cisco", 190), ("Google", 29)]
    largest = deals(acquirer="Oracle").data["deals"][0]
    assert (largest["target"], largest["price_usd"]) == ("PeopleSoft", 10.3e9)
    assert ask("Which company made the most acquisitions in 2014?")["answer"].startswith(
        "Google announced"
    )
