import pytest
from support.graph import HARDWARE

from kgreport import UsageError, city_report, company_report, run_query


@pytest.fixture
def world(graph):
    cities = [
        graph.city("Zürich", "Switzerland"),
        graph.city("São Paulo", "Brazil"),
        graph.city("Łódź", "Poland"),
        graph.city("St. Louis", region="Missouri"),
        graph.city("New York City", region="New York"),
        graph.city("Köln", "Germany", aliases=["Cologne"]),
        graph.city("東京", "Japan"),
        graph.city("Portland", id="oregon", summary="Seat of Multnomah County, Oregon"),
        graph.city("Portland", id="maine", summary="Largest city in Maine"),
        graph.city("Cambridge", "United Kingdom"),
        graph.city("Cambridge", region="Massachusetts"),
    ]
    for city in cities:
        graph.company(f"Firm {city}", city)
    for industry in ("Software Companies", "Enterprise Software Companies", "Utility Companies"):
        graph.company(industry, cities[0], industry)


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("zurich", "Zürich"), (" ZÜRICH ", "Zürich"), ("Zuerich", "Zürich"),
        ("Zu\u0308rich, CH", "Zürich"), ("sao paulo", "São Paulo"), ("lodz", "Łódź"),
        ("Saint Louis, MO, USA", "St. Louis"), ("st louis mo", "St. Louis"),
        ("New York", "New York City"), ("cologne", "Köln"), ("東京", "東京"),
    ],
)  # fmt: skip
def test_a_city_resolves_as_people_type_it(world, typed, name):
    assert city_report(typed, HARDWARE).data["city"]["name"] == name


@pytest.mark.parametrize(
    ("typed", "options", "firm"),
    [
        ("Portland, OR", {}, "Firm oregon"),
        ("Portland", {"region": "maine"}, "Firm maine"),
        ("maine", {}, "Firm maine"),  # by id
    ],
)
def test_two_cities_of_one_name_are_never_added_together(world, typed, options, firm):
    companies = city_report(typed, HARDWARE, **options).data["companies"]
    assert [company["name"] for company in companies] == [firm]


def test_a_country_tells_cities_apart(world):
    assert city_report("Cambridge, UK", HARDWARE).data["city"]["country"] == "United Kingdom"
    assert (
        city_report("Cambridge", HARDWARE, country="US").data["city"]["region"] == "Massachusetts"
    )


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("hardware companies", HARDWARE), ("computer hardware", HARDWARE),
        ("software", "Software Companies"), ("utilities", "Utility Companies"),
        ("enterprise", "Enterprise Software Companies"),
    ],
)  # fmt: skip
def test_an_industry_resolves_as_people_type_it(world, typed, name):
    assert city_report("Zurich", typed).data["industry"] == name


def test_the_report_says_what_the_names_resolved_to(kgreport, world):
    page = kgreport("city", "zurich", "hardware").stdout
    assert page.startswith(f"# {HARDWARE} in Zürich, Switzerland")
    assert f"“hardware” was read as {HARDWARE}" in page


@pytest.mark.parametrize(
    ("city", "industry", "listed"),
    [
        ("Cambridge", HARDWARE, ["Cambridge, Massachusetts", "Cambridge, United Kingdom"]),
        ("Portland", HARDWARE, ["Oregon", "Maine"]),
        ("Portland, France", HARDWARE, ["no Portland in France", "Oregon"]),
        ("Zurik", HARDWARE, ["Zürich, Switzerland"]),
        ("Zurich", "soft", ["Software Companies", "Enterprise Software Companies"]),
        ("Zurich", "sofware", ["Software Companies"]),
    ],
)
def test_several_matches_or_none_exit_2_with_candidates(kgreport, world, city, industry, listed):
    done = kgreport("city", city, industry, code=2)
    assert done.stdout == ""
    assert all(candidate in done.stderr for candidate in listed)


@pytest.mark.parametrize("typed", ["", ".*", "x" * 5000, "') DETACH DELETE n //", "(((a", ", OR"])
def test_odd_text_is_only_a_name_that_matches_nothing(world, typed):
    with pytest.raises(UsageError):
        city_report(typed, HARDWARE)


def test_find_looks_in_cities_industries_and_companies(kgreport, town):
    def found(text):
        return [(match["kind"], match["name"]) for match in kgreport.json("find", text)]

    assert found("river") == [("city", "Riverton, Ohio")]
    assert found("hardware") == [("industry", HARDWARE)]
    assert found("devices") == [("company", "Acme Devices, Inc.")]
    assert found("gbx") == [("company", "Globex Corporation")]
    kgreport("find", "nowhere", code=2)


def test_of_two_namesakes_the_city_with_nearly_all_the_companies_is_taken_and_named(graph, caplog):
    main, other = graph.city("Riverton", id="main"), graph.city("Riverton", "Mexico")
    for n in range(5):
        graph.company(f"Maker {n}", main)
        graph.company(f"Farm {n}", other, "Farms")

    report = city_report("Riverton", "hardware")

    assert report.data["summary"]["organizations"] == 5
    assert "The graph has 1 other city called Riverton; this one was taken" in report.markdown()
    assert '"Riverton, Mexico"' in caplog.text
    with pytest.raises(UsageError, match="2 cities are called Riverton"):
        city_report("Riverton")
    rows = run_query("city/companies", {"city": "Riverton", "limit": 1})
    assert {(row["city"], row["company"]) for row in rows} == {
        ("Riverton, United States of America", "Maker 0"),
        ("Riverton, Mexico", "Farm 0"),
    }


@pytest.mark.parametrize("name", ["Initech Technologies Inc.", "Initech Savings Bank"])
@pytest.mark.parametrize("no_web", [True, False])
def test_the_only_candidate_is_the_company(graph, web, name, no_web):
    graph.company(name, graph.city("Riverton"))
    assert f"“Initech” was read as {name}" in company_report("Initech", no_web=no_web).markdown()


def test_a_last_word_that_the_graph_leaves_out_does_not_hide_a_company(graph):
    graph.company("Initech", graph.city("Riverton"))
    assert company_report("Initech Systems").data["company"]["name"] == "Initech"
