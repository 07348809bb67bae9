import json

import pytest
from support.graph import HARDWARE


def names(report):
    return [company["name"] for company in report["companies"]]


def test_the_demo_schema_gives_the_recorded_answer(kgreport, graph, recorded):
    info, *news = recorded("neo4j_demo_seattle.json")
    seattle = graph.city("Seattle", summary="City in King County, Washington")
    ids = {}
    for row in info["rows"][0]["topFiveOrganizations"]:
        ids[row["name"]] = graph.company(
            row["name"], seattle, **{k: row[k] for k in row.keys() - {"name"}}
        )
    for n in range(19):
        revenue = 10e6 if n < 3 else None
        graph.company(f"Small {n}", seattle, nbrEmployees=n or None, revenue=revenue)
    for result in news:
        for row in result["rows"]:
            graph.article(ids[result["parameters"]["company"]], **row)

    report = kgreport.json("city", "Seattle", HARDWARE)

    summary = report["summary"]
    assert (summary["organizations"], summary["public"]) == (24, 4)
    assert (summary["revenue_usd"], summary["revenue_known"]) == (229_136_415_000, 8)
    assert summary["headquartered"] is None
    assert names(report)[:5] == [
        "Microsoft Corporation", "Nvidia Corporation", "F5 Networks", "Quest Software", "SonicWall"
    ]  # fmt: skip
    assert [len(company["news"]) for company in report["companies"][:6]] == [4, 3, 5, 2, 5, 0]
    assert "Mellanox" not in json.dumps(report)


def test_the_fixed_json_keys(kgreport, town):
    report = kgreport.json(*town)

    assert (report["format"], report["kind"], report["industry"]) == (1, "city", HARDWARE)
    assert report["city"] == {
        "name": "Riverton",
        "region": "Ohio",
        "country": "United States of America",
    }
    assert report["summary"] == {
        "organizations": 3, "public": 2, "headquartered": 1, "revenue_usd": 20e9,
        "revenue_known": 2, "employees": 59_185, "employees_known": 3,
    }  # fmt: skip
    assert report["measures"] == {
        "location_quotient": None,
        "hhi": pytest.approx(92**2 + 8**2),
        "top_share": pytest.approx(0.92),
    }
    assert report["companies"][1] == {
        "name": "Acme Devices, Inc.", "ticker": "ACME", "revenue_usd": 1.6e9, "revenue_year": 2024,
        "employees": 7100, "headquartered": True, "source": None, "quote": None,
        "figures": {
            "revenue": {"value": 1.6e9, "year": 2024, "source": None, "publisher": None},
            "employees": {"value": 7100, "year": None, "source": None, "publisher": None},
        },
        "sector": None, "primary_industry": None, "sub_industry": None,
        "history": {"revenue": [{"value": 1.6e9, "year": 2024, "source": None, "publisher": None}]},
        "news": [{
            "title": "Acme Devices recalls 40,000 routers", "date": "2024-02-20", "url": None,
            "outlet": None, "sentiment": -0.7, "origin": "graph",
        }],
        "stories": [{
            "title": "Acme Devices recalls 40,000 routers", "date": "2024-02-20", "url": None,
            "type": "legal", "importance": 0.7, "outlets": [], "articles": 1, "tone": -0.7,
            "tone_by": "graph",
        }],
    }  # fmt: skip
    assert [company["headquartered"] for company in report["companies"]] == [False, True, None]
    assert report["sources"] == {"quotes": "off", "web_news": "off", "model": "off", "local": "off"}
    assert report["usage"] == {"requests": 0, "prompt_tokens": 0, "completion_tokens": 0}
    assert "sets/members" in report["evidence"]["queries"]


def test_unknown_revenue_is_not_counted_as_zero(kgreport, graph):
    city = graph.city("Riverton")
    graph.company("No figures", city)
    graph.company("Not a number", city, revenue=float("nan"), nbrEmployees="many")

    report = kgreport.json("city", "Riverton", HARDWARE)

    assert report["summary"]["revenue_usd"] is report["summary"]["employees"] is None
    assert report["summary"]["revenue_known"] == 0
    assert "$0" not in kgreport("city", "Riverton", HARDWARE).stdout


def test_companies_rank_by_employees_then_revenue_with_unknown_last(kgreport, graph):
    city = graph.city("Riverton")
    graph.company("A unknown", city)
    graph.company("B revenue only", city, revenue=9e9)
    graph.company("C poorer", city, nbrEmployees=10, revenue=1e6)
    graph.company("D richer", city, nbrEmployees=10, revenue=2e6)
    graph.company("E largest", city, nbrEmployees=11)

    assert [n[0] for n in names(kgreport.json("city", "Riverton", HARDWARE))] == list("EDCBA")


def test_each_company_counts_once_and_dissolved_ones_apart(kgreport, graph):
    city = graph.city("Riverton")
    twice = graph.company("Twice linked", city, revenue=5e6)
    graph.link(twice, "IN_CITY", city)
    graph.categorise(twice, HARDWARE)
    graph.company("Gone", city, revenue=7e6, isDissolved=True, isPublic=True)

    report = kgreport.json("city", "Riverton", HARDWARE)

    assert names(report) == ["Twice linked"]
    assert (report["summary"]["revenue_usd"], report["summary"]["public"]) == (5e6, 0)
    assert "1 dissolved company is left out" in kgreport("city", "Riverton", HARDWARE).stdout


def test_a_subsidiary_is_not_added_to_its_listed_parent(kgreport, graph):
    city, away = graph.city("Riverton"), graph.city("Hillside")
    parent = graph.company("Parent", city, revenue=1000.0)  # states no employees
    middle = graph.company("Middle", away, revenue=500.0)
    child = graph.company("Grandchild", city, revenue=100.0, nbrEmployees=7)
    outsider = graph.company("Outsider", away, revenue=9000.0)
    owned = graph.company("Owned from outside", city, revenue=10.0)
    for start, end in ((parent, middle), (middle, child), (outsider, owned), (owned, owned)):
        graph.link(start, "HAS_SUBSIDIARY", end)

    summary = kgreport.json("city", "Riverton", HARDWARE)["summary"]

    assert (summary["organizations"], summary["revenue_usd"], summary["employees"]) == (3, 1010, 7)
    assert "Grandchild is a subsidiary of Parent" in kgreport("city", "Riverton", HARDWARE).stdout


def test_of_two_firms_that_own_each_other_one_counts(kgreport, graph):
    city = graph.city("Riverton")
    one, other = graph.company("One", city, revenue=8.0), graph.company("Two", city, revenue=8.0)
    graph.link(one, "HAS_SUBSIDIARY", other)
    graph.link(other, "HAS_SUBSIDIARY", one)

    assert kgreport.json("city", "Riverton", HARDWARE)["summary"]["revenue_usd"] == 8


def test_news_is_articles_not_chunks_with_the_latest_first(kgreport, graph):
    company = graph.company("Acme", graph.city("Riverton"))
    graph.article(company, "Undated", None)
    for day in range(1, 8):
        chunks = [f"part {n}" for n in range(9)]
        graph.article(company, f"Day {day}", f"2023-06-0{day}", chunks, sentiment=float("nan"))

    [found] = kgreport.json("city", "Riverton", HARDWARE)["companies"]

    assert [a["title"] for a in found["news"]] == [
        *(f"Day {n}" for n in range(7, 0, -1)),
        "Undated",
    ]
    assert found["news"][0]["sentiment"] is None


def test_totals_and_the_list_cover_more_companies_than_an_outline_has(kgreport, graph):
    city = graph.city("Riverton")
    graph.company("First", city)
    graph.run(
        "MATCH (c:City), (i:IndustryCategory) UNWIND range(1, 1200) AS n "
        "CREATE (c)<-[:IN_CITY]-(:Organization {id: 'n' + n, name: 'Firm ' + n, revenue: 1e6})"
        "-[:HAS_CATEGORY]->(i)"
    )

    report = kgreport.json("city", "Riverton", HARDWARE)
    page = kgreport("city", "Riverton", HARDWARE).stdout

    assert (report["summary"]["organizations"], len(report["companies"])) == (1201, 1201)
    assert report["summary"]["revenue_usd"] == 1.2e9
    assert "1,186 more" in page
    assert len(page.splitlines()) < 120


def test_the_tools_work_in_a_users_own_crew(town):
    from crewai.tools import BaseTool

    from kgreport import GetCityInfo, GetNews

    info = json.loads(GetCityInfo().run(city="riverton", industry="computer hardware"))
    news = json.loads(GetNews().run(company="acme devices"))
    mistake = json.loads(GetCityInfo().run("Riverten", "hardware"))

    assert isinstance(GetNews(), BaseTool)
    assert (info["organizations"], info["public"], info["revenue_usd"]) == (3, 2, 20e9)
    assert [company["employees"] for company in info["top"]] == [52_000, 7_100, 85]
    assert news["articles"][0]["date"] == "2024-02-20"
    assert mistake["candidates"] == ["Riverton, Ohio"]


def test_get_news_does_not_guess_between_companies(graph):
    from kgreport import GetNews

    city = graph.city("Riverton")
    parent = graph.company("Globex Corporation", city)
    graph.article(parent, "About the parent", "2023-01-01", ["The text."])
    graph.company("Globex Egypt", city)
    graph.company("Twin Inc.", city)
    graph.company("Twin AG", city)

    assert json.loads(GetNews().run("Globex"))["articles"][0]["text"] == "The text."
    assert len(json.loads(GetNews().run("Twin"))["candidates"]) == 2
