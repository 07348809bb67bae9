"""Official local jobs and pay, from files and from the web, and places side by side."""

import csv
import io
from pathlib import Path

import openpyxl
import pytest
from support.bls import EVERY_JOB, Bls, row, sheet
from support.web import HANG

from kgreport import (
    city_report,
    compare_cities,
    compare_companies,
    import_qcew,
    industry_report,
    load_report,
)
from kgreport.core.errors import UsageError
from kgreport.core.evidence import City
from kgreport.sources.jobs import areas

OHIO = ["39041", "39045", "39049", "39073", "39089", "39097", "39117", "39127", "39129", "39159"]
BOULDER, LARIMER = "08013", "08069"  # each is a metro area's only county
SOFTWARE = "5132"


@pytest.fixture
def bls(web):
    web.elsewhere = service = Bls()
    for n, year in enumerate(range(2020, 2026)):
        code = SOFTWARE if year > 2021 else "5112"
        for area, jobs, pay in (
            ("US000", 500_000, 150_000),
            (BOULDER, 4_000 + 400 * n, 180_000),
            (LARIMER, 1_000, 120_000),
        ):
            service.add(area, code, year, jobs, pay=pay)
            whole = 100_000_000 if area == "US000" else 200_000
            service.add(area, EVERY_JOB, year, whole, pay=60_000)
            service.add(area, "10", year, whole * 4 // 5, pay=60_000)
    return service


def body(report):
    return report.markdown(appendix=False)


@pytest.mark.indexed
def test_the_published_figures_of_seattle(kgreport, shared, own):
    kgreport("import", "qcew", shared("open/qcew/area_C4266_2025_q1.csv.gz"), "--graph", own)

    local = kgreport.json("city", "Seattle", "--naics", "3364")["local"]
    assert (
        local["jobs"],
        local["location_quotient"],
        local["weekly_wage"],
        local["annual_pay"],
    ) == (78_855, 10.48, 2_872, None)
    assert "78,855 jobs in aerospace product and parts manufacturing in March 2025" in body(
        city_report("Seattle", naics="3364")
    )

    hidden = city_report("Seattle", naics="211")
    assert (hidden.data["local"]["jobs"], hidden.data["local"]["withheld"]) == (None, True)
    assert "is withheld" in body(hidden) and "The broader industry of mining" in body(hidden)
    assert "NAICS 3341" in body(city_report("Seattle", "Computer Hardware Companies"))
    assert all(
        city_report("Seattle").data["local"][name] for name in ("largest", "specialised", "growing")
    )


@pytest.mark.indexed
def test_a_county_its_metro_area_and_a_namesake(shared, own):
    folder = shared("open/qcew/area_titles.csv").parent
    import_qcew(sorted(folder.glob("area_39*")), graph=own)

    county = city_report("Columbus, OH", naics="5415", area="county").data["local"]
    assert (county["jobs"], county["annual_pay"], county["year"], county["history"][0]["year"]) == (
        12_355,
        119_016,
        2023,
        2020,
    )
    metro = city_report("Columbus, OH", naics="5415", area="metro")
    assert "at least 15,836 jobs" in body(metro) and "Hocking County is withheld" in body(metro)
    assert metro.data["local"]["location_quotient"] is None
    assert city_report("Columbus, GA", naics="5415").data["local"] is None


@pytest.mark.indexed
def test_a_sum_is_worked_out_from_jobs_and_wages_and_not_averaged(own):
    cells = [
        row(
            code,
            "5415",
            2023,
            900 if code == "39049" else 100,
            pay=100_000 if code == "39049" else 50_000,
            quotient=9,
        )
        for code in OHIO
    ]
    cells += [row(code, EVERY_JOB, 2023, 10_000) for code in OHIO]
    Path("ohio.csv").write_text(
        sheet([*cells, row("US000", "5415", 2023, 9_000), row("US000", EVERY_JOB, 2023, 1_000_000)])
    )
    import_qcew("ohio.csv", graph=own)
    import_qcew("ohio.csv", graph=own)

    local = city_report("Columbus, OH", naics=["5415", "54151"]).data["local"]
    assert (local["naics"], local["jobs"], local["annual_pay"], local["location_quotient"]) == (
        ["5415"],
        1_800,
        75_000,
        2,
    )


@pytest.mark.indexed
def test_a_file_of_another_kind_is_refused(kgreport, own):
    Path("firms.csv").write_text("name,city\nAcme,Boulder\n")
    assert (
        "is not a QCEW file"
        in kgreport("import", "qcew", "firms.csv", "--graph", own, code=2).stderr
    )


@pytest.mark.parametrize(
    ("name", "state", "year", "county"),
    [
        ("St. Louis", "Missouri", 2023, "29510"),
        ("Baltimore", "Maryland", 2023, "24510"),
        ("Stamford", "Connecticut", 2023, "09001"),
        ("Stamford", "Connecticut", 2024, "09190"),
        ("Kansas City", "Missouri", 2023, "29095"),
        ("Kansas City", "Kansas", 2023, "20209"),
        ("Columbus", "Georgia", 2023, "13215"),
    ],
)
def test_a_city_is_in_its_own_county(name, state, year, county):
    assert (
        areas.site(City(id="x", name=name, region=state, country="United States")).county_in(year)
        == county
    )


def test_a_city_in_several_counties_names_the_others():
    assert "Clay County" in " ".join(
        areas.site(City(id="x", name="Kansas City", region="Missouri")).also_in
    )


def test_a_city_that_the_graph_lacks_gets_its_figures_from_the_web_once(bls, web):
    report = city_report("Boulder, CO", "software")

    local = report.data["local"]
    assert (local["area"]["kind"], local["year"], local["jobs"], local["annual_pay"]) == (
        "metro",
        2025,
        6_000,
        180_000,
    )
    assert [year["jobs"] for year in local["history"]] == [4_400, 4_800, 5_200, 5_600, 6_000]
    assert "3.0 times the area's private-sector average and 20% above" in body(report)
    assert (
        "Before 2022 the code was 5112" in body(report)
        and "Jobs in the Boulder metro area" in report.html()
    )
    asked = len(web.requests)
    assert (
        city_report("Boulder, CO", "software").data["local"] == local and len(web.requests) == asked
    )


@pytest.mark.parametrize(
    "answer", [503, HANG, "<html>Access denied</html>"], ids=["down", "late", "no slice"]
)
def test_an_outage_costs_only_the_local_section(graph, web, monkeypatch, answer):
    monkeypatch.setenv("KGREPORT_WEB_TIMEOUT", "2")
    graph.company("Acme", graph.city("Boulder", region="Colorado"), isPublic=False, nbrEmployees=40)
    web.elsewhere = lambda host, path: answer

    report = city_report("Boulder")
    assert "local" in report.sources_down and report.data["summary"]["employees"] == 40
    assert "Official local job figures could not be retrieved" in body(report)


@pytest.mark.indexed
def test_a_metro_areas_dashes_are_not_published_and_so_not_zero(inputs, own):
    import_qcew(inputs / "qcew-dash-not-published.csv", graph=own)
    report = city_report("Austin, TX", naics="23")
    assert report.data["local"]["jobs"] == 75_900 and "100%" not in body(report)
    assert city_report("Austin, TX").data["local"]["jobs"] == 1_090_200


def test_on_a_slow_line_each_run_makes_progress(graph, web, monkeypatch, caplog):
    """The line carries three files in a run. Shared by all that are wanted, it would finish none."""
    monkeypatch.setenv("KGREPORT_WEB_SECONDS", "2")
    service, metro = Bls(), ["13067", "13089", "13121", "13135", "13151", "13223"]
    monkeypatch.setattr(areas, "counties", lambda code, year: metro if code == "C1206" else ())
    for year in range(2020, 2026):
        for area in (*metro, "US000"):
            service.add(area, "10", year, 1000)
            service.add(area, EVERY_JOB, year, 1200)

    def padded(host, path):
        page = service(host, path)
        return page if page == 404 else page + "\r\n" * 10_000

    web.elsewhere = padded
    web.bytes_a_second = 35_000

    for _ in range(12):
        if not (report := city_report("Atlanta, GA")).sources_down:
            break
        assert "run this again for the rest" in caplog.text
    assert report.data["local"]["jobs"] == 6_000 and not report.sources_down


def test_a_city_abroad_says_so_in_a_line_and_asks_nothing(graph, web):
    graph.company("Acme", graph.city("Lyon", country="France"), isPublic=False)
    assert (
        body(city_report("Lyon")).count("outside the US") == 1 and "data.bls.gov" not in web.hosts
    )


def test_an_industry_names_where_it_is_largest(graph, bls):
    graph.company(
        "Acme",
        graph.city("Lyon", country="France"),
        "Software Companies",
        isPublic=False,
    )
    assert (
        "the most are in the Boulder metro area (6,000) and the Fort Collins metro area (1,000)"
        in body(industry_report("software"))
    )


def test_cities_side_by_side_in_every_format(bls):
    report = compare_cities(["Fort Collins, CO", "Boulder, CO"], "software")

    assert [item["local"]["jobs"] for item in report.data["items"]] == [1_000, 6_000]
    assert "Boulder has the most jobs, 6,000 (2025), 6.0 times Fort Collins’ 1,000" in body(report)
    assert [line["jobs"] for line in csv.DictReader(io.StringIO(report.csv()))] == ["1000", "6000"]
    for suffix in ("json", "html", "pdf", "docx", "xlsx"):
        report.save(f"both.{suffix}")
    assert load_report("both.json").markdown() == report.markdown()
    assert list(openpyxl.load_workbook("both.xlsx")["Comparison"].values)[2][:2] == (
        "Boulder",
        6_000,
    )
    assert report.verify(report.markdown()) == []


def test_companies_of_different_years_say_so(town):
    page = body(compare_companies(["Acme", "GBX"]))
    assert (
        "Globex Corporation has the highest revenue, $18.4 billion (2025), 11.5 times Acme Devices, Inc.’s $1.6 billion (2024)"
        in page
    )
    assert "The periods differ for revenue" in page


@pytest.mark.parametrize("names", [["Acme"], ["Acme", "ACME"], [f"Firm {n}" for n in range(11)]])
def test_a_comparison_takes_two_to_ten_different_names(town, names):
    with pytest.raises(UsageError, match=r"from 2 to 10|are the same"):
        compare_companies(names)


def test_a_comparison_recommends_and_the_weight_of_cost_can_turn_it(bls, kgreport):
    words = ("compare", "cities", "Fort Collins, CO", "Boulder, CO", "--industry", "software")

    best, other = kgreport.json(*words)["scores"]
    thrifty = kgreport.json(*words, "--weight", "cost=20")["scores"]

    assert best["name"].startswith("Boulder") and thrifty[0]["name"].startswith("Fort Collins")
    assert other["criteria"]["cost"] == 100 > best["criteria"]["cost"]
    assert "talent" in kgreport(*words, "--weight", "sun=2", code=2).stderr
