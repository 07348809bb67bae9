"""What a city stands for."""

from pathlib import Path

import pytest

import kgreport as kg
from kgreport.core.evidence import City
from kgreport.kg.write import refreshing
from kgreport.sources.jobs import areas
from kgreport.sources.places.gazetteer import gazetteer

pytestmark = pytest.mark.indexed
PLACES = {
    "Seattle,WA,US": 2, "Redmond,WA,US": 3, "Tacoma,WA,US": 1, "Denver,CO,US": 4, "Stamford,CT,US": 2,
    "Munich,,DE": 1, "Unterföhring,,DE": 2, "Augsburg,,DE": 1,
}  # fmt: skip


@pytest.fixture
def firms(own, monkeypatch):
    monkeypatch.setattr(refreshing, "LEAST", 0)
    rows = [
        f"{place[:4]}ex {n},{place},Software,{n + 1}e6\n"
        for place in PLACES
        for n in range(PLACES[place])
    ]
    Path("firms.csv").write_text(
        "name,city,state,country,industry,revenue\n" + "".join(rows), "utf-8"
    )
    kg.import_companies("firms.csv", graph=own)


@pytest.mark.parametrize("is_stored", [True, False])
@pytest.mark.parametrize(
    ("city", "within", "count", "cities", "rank"),
    [
        ("Seattle", None, 6, ["Seattle", "Redmond", "Tacoma"], "The Seattle metro area ranks 1st of 5 urban areas"),
        ("Seattle", 0, 2, None, "Seattle ranks joint 3rd of 8 cities"),
        ("Redmond", None, 3, None, "Redmond ranks 2nd of 8 cities"),
        ("Denver", None, 4, ["Denver"], "Denver ranks 2nd of 5 urban areas"),
        ("Bridgeport, CT", None, 2, ["Bridgeport", "Stamford"], "in the Bridgeport metro area"),
        ("Munich", None, 3, ["Munich", "Unterföhring"], "The Munich metro area ranks 3rd of 5 urban areas"),
    ],
)  # fmt: skip
def test_a_report(firms, graph, is_stored, city, within, count, cities, rank):
    if not is_stored:
        graph.node("Note")
    report = kg.city_report(city, "software", within=within)
    metro = report.data["metro"]
    assert (report.data["summary"]["organizations"], metro and metro["cities"]) == (count, cities)
    assert rank in report.markdown() and not report.verify(report.markdown())


def test_comparisons_industries_and_the_tool_follow(firms):
    items = kg.compare_cities(["Seattle", "Denver"], "software").data["items"]
    assert [item["summary"]["organizations"] for item in items] == [6, 4]
    assert (
        "| Seattle, Washington (metro area) | 1st | 6 |"
        in kg.industry_report("software").markdown()
    )
    assert "| Denver, Colorado | 1st | 4 |" in kg.industry_report("software", within=0).markdown()
    assert '"organizations":6' in str(kg.GetCityInfo().run(city="Seattle")).replace(" ", "")


def test_screens_and_questions_take_the_city_as_typed(firms):
    alone = kg.screen(city="Seattle")
    assert alone.data["total"] == 2 and "Seattle metro area has 4 more" in alone.markdown()
    assert (
        kg.screen(metro="Seattle").data["total"]
        == kg.screen(city="Seattle metro area").data["total"]
        == 6
    )
    assert "metro area has 4 more" in kg.ask("How many companies are in Seattle?")["answer"]
    for place in ("the Seattle metro area", "greater Seattle"):
        answer = kg.ask(f"How many companies are in {place}?")
        assert "6 companies" in answer["answer"] and not answer["unused"]


def test_a_digest_starts_its_list_afresh_when_the_area_changes(firms, own):
    def digest(more):
        Path("digest.toml").write_text(f'graph = "{own}"\n[[subject]]\ncity = "Seattle"\n{more}')
        return kg.run_digest(force=True)["markdown"]

    assert "Redmex" not in digest("within = 0")
    page = digest("")
    assert "Redmex" in page and "Redmex" not in page.partition("## Where things stand")[0]


def test_a_place_with_no_such_company_gets_the_nearest_and_a_command(firms, kgreport):
    done = kgreport("city", "Portland, OR", "software")
    assert "The nearest city with such companies on record is Tacoma" in done.stdout
    assert "`kgreport import us`" in done.stderr


def test_houston_on_the_fortune_1000(own, shared):
    kg.import_companies(shared("companies/fortune1000_2024.csv"), revenue_unit="million", graph=own)
    area, city = (kg.city_report("Houston", within=km).data["companies"] for km in (None, 0))
    assert (len(area), len(city)) == (44, 36) and "Exxon Mobil" in [firm["name"] for firm in area]


def test_every_metro_area_has_a_first_city_that_stands_for_it():
    def has_one(code):
        first = areas.first_place(code)
        name = {"Boise City": "Boise", "Amherst Town": "Amherst"}.get(first.name, first.name)
        city = City(**gazetteer().city(name, first.region, "US").model_dump())
        site = areas.site(city)
        return bool(site) and site.metro_in(areas.REDRAWN) == code and areas.is_first(city, code)

    codes = [code for code in areas.metros(True) if areas.first_place(code).region]
    assert len(codes) > 380 and not [areas.first_city(code) for code in codes if not has_one(code)]
