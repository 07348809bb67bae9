"""One question about one set has one answer, whichever command asks it."""

import math
from pathlib import Path

import pytest
from pytest import approx
from support.random_graph import CITIES, INDUSTRIES, MEASURES, RandomGraph

from kgreport import (
    answer_report,
    ask,
    city_report,
    compare_cities,
    compare_companies,
    import_companies,
    import_links,
    industry_report,
    screen,
)
from kgreport.kg.connection import Graph
from kgreport.kg.write import refreshing

pytestmark = pytest.mark.indexed
WORDS = {
    "revenue": "revenue",
    "net_income": "net income",
    "employees": "head count",
    "net_margin": "net margin",
}


def same(expected):
    return None if math.isnan(expected) else approx(expected, rel=1e-9)


def answered(question):
    """Its finding, once `verify` has passed its page."""
    report = answer_report(question)
    assert not report.data["unused"] and not report.verify(report.markdown()), question
    return report.data["evidence"]["parts"][0]["finding"], report


def of_totals(totals, measure):
    total = totals["figures"].get(measure, {})
    return total.get("pooled" if measure == "net_margin" else "sum")


@pytest.mark.parametrize("seed", range(4))
def test_every_command_gives_the_numbers_of_pandas(own, monkeypatch, seed):
    if seed % 2:  # the reports then come from stored totals
        monkeypatch.setattr(refreshing, "LEAST", 0)
    graph = RandomGraph(seed, own)
    industry = [None, *INDUSTRIES, None][seed]
    only = {"industry": industry} if industry else {}
    grouped = {group["name"]: group for group in screen(by="city", **only).data["groups"]}
    compared = compare_cities(list(CITIES), industry).data["evidence"]["items"]

    for city, item in zip(CITIES, compared, strict=True):
        names, report = graph.names(city=city, **only), city_report(city, industry)
        totals, which = report.data["evidence"]["totals"], f"{industry or 'companies'} in {city}"
        assert not report.verify(report.markdown())
        counts = (
            totals["organizations"],
            item["totals"]["organizations"],
            grouped[city]["organizations"],
        )
        assert {*counts, answered(f"How many {which} are there?")[0]["value"]} == {len(names)}
        for measure, word in WORDS.items():
            expected = (
                graph.margin(names) if measure == "net_margin" else graph.total(names, measure)
            )
            found, _ = answered(f"What is the combined {word} of {which}?")
            of_screen = grouped[city]["figures"].get(measure, {}).get("value")
            every = [
                of_totals(totals, measure),
                of_totals(item["totals"], measure),
                of_screen,
                found["value"],
            ]
            assert every == [same(expected)] * 4, (city, measure)
            if measure != "net_margin" and not math.isnan(expected):
                stated = f"The companies have combined {word} of {'$' if measure != 'employees' else ''}{expected:,.0f}."
                assert not report.verify(stated.replace("$-", "-$"))


@pytest.mark.parametrize("seed", range(4, 6))
def test_ranks_shares_medians_and_changes_are_those_of_pandas(own, seed):
    graph = RandomGraph(seed, own)
    names, report = graph.names(industry="Banks"), industry_report("Banks")
    for measure in MEASURES:
        word, current, counted = (
            WORDS[measure],
            graph.current(names, measure),
            graph.counted(names, measure),
        )
        total = report.data["evidence"]["totals"]["figures"][measure]
        assert (
            total["median"] == answered(f"Median {word} of banks")[0]["value"] == counted.median()
        )
        name = counted.index[0]
        rank = current.rank(ascending=False, method="min")[name]
        assert answered(f"Where does {name} rank among banks by {word}?")[0]["value"] == rank
        assert not report.verify(f"{name} ranks {rank:.0f}th by {word}.")
        assert report.verify(f"{name} ranks {rank + 1:.0f}th by {word}.")
        share = answered(f"What share of the {word} of banks does {name} have?")[0]["value"]
        assert share == approx(counted[name] / counted.sum())

    revenue = graph.counted(names, "revenue")
    assert report.data["measures"]["top_share"] == approx(revenue.max() / revenue.sum())
    years = graph.rows.pivot(index="name", columns="year", values="revenue").loc[revenue.index]
    both = years[[2023, 2024]].dropna()
    growth = approx(both[2024].sum() / both[2023].sum() - 1)
    assert report.data["evidence"]["totals"]["figures"]["revenue_growth"]["pooled"] == growth
    assert answered("How much did the combined revenue of banks change?")[0]["value"] == growth


def test_a_margin_is_that_of_the_companies_whose_totals_stand_beside_it(starter):
    boston = city_report("Boston", "biotech", within=40, graph="starter")
    main = boston.data["evidence"]["main"]["figures"]
    assert main["net_income"]["sum"] < 0 and main["net_margin"]["pooled"] < 0
    assert f"| **{main['net_margin']['pooled']:.1%}** |" in boston.markdown()
    munich = city_report("Munich", "automotive", graph="starter").data["evidence"]
    margin = (munich["main"] or munich["totals"])["figures"]["net_margin"]
    assert margin["added"] > 1


def test_a_sentence_and_a_row_of_tiles_are_of_one_set(starter):
    report = industry_report("semiconductors", graph="starter")
    page, evidence = report.markdown(), report.data["evidence"]
    main, every = evidence["main"]["organizations"], evidence["totals"]["organizations"]
    shown, notes = (row.strip("| ").split(" | ") for row in page.split("\n\n")[2].splitlines()[2:])
    assert shown[0] == f"**{main}**" and not any(f"of the {every}" in note for note in notes[1:])
    assert "Their combined" not in page and f"revenue of all {every} is" in page


def test_old_figures_are_listed_but_left_out_and_counted(starter):
    report = industry_report("semiconductors", graph="starter")
    revenue = report.data["evidence"]["totals"]["figures"]["revenue"]
    figures = {c["name"]: c["figures"].get("revenue") for c in report.data["evidence"]["companies"]}
    old = [name for name, figure in figures.items() if figure and figure["is_old"]]
    assert revenue["old"] == len(old) > 0 and revenue["first_year"] >= 2020
    assert revenue["sum"] == approx(
        sum(f["value"] for f in figures.values() if f and not f["is_old"])
    )
    assert f"{len(old)} old figures left out" in report.markdown()
    charts = "".join(part.partition("</svg>")[0] for part in report.html().split("<svg")[1:])
    assert not any(name in charts for name in old)
    asked = ask(f"Where does {old[0]} rank by revenue?", graph="starter")
    assert "too old to rank" in asked["answer"] and not asked["answered"]


def test_a_comparison_says_what_each_total_covers(starter):
    report = compare_cities(["Houston", "Chicago"], graph="starter")
    row = next(line for line in report.markdown().splitlines() if line.startswith("| Their"))
    for item in report.data["items"]:
        assert f"{item['summary']['revenue_known']} of {item['summary']['organizations']}" in row


def test_a_headline_names_its_year_and_hides_no_newer_figure(own, inputs):
    import_companies(inputs / "uneven-years.csv", graph=own)
    page = compare_companies(["Zorba Foods", "Yonder Mills", "Xeric Farms"]).markdown()
    headline = page.split("\n\n")[1]
    assert "Zorba" not in headline or "(2023)" in headline
    assert "| +100.0%; -25.0% in 2024 |" in page


def test_a_subsidiary_is_added_beside_its_parent_by_no_command(own):
    Path("firms.csv").write_text(
        "name,city,state,revenue\nAcme,Dayton,OH,900000000\nBorel,Dayton,OH,100000000\n"
    )
    Path("links.csv").write_text("source,target\nAcme,Borel\n")
    import_companies("firms.csv", graph=own)
    import_links("links.csv", type="subsidiary", graph=own)
    assert city_report("Dayton").data["summary"]["revenue_usd"] == 900e6
    assert screen(by="region").data["groups"][0]["figures"]["revenue"]["value"] == 900e6
    answer = ask("Total revenue of companies in Ohio")["answer"]
    assert "is $900 million" in answer and "1 subsidiary is not added beside its parent" in answer


def test_a_change_from_a_loss_is_ranked_by_its_amount(own, inputs):
    import_companies(inputs / "loss-to-profit.csv", graph=own)
    first = ask("Which company grew net income the most in 2024?")["answer"].partition("\n")[0]
    assert (
        first.startswith("Birch Seating Inc")
        and "of 4 companies" in first
        and "+$300 million" in first
    )
    fastest = ask("Which company grew net income fastest in 2024?")["answer"]
    assert fastest.startswith("Cedar Desks Inc") and "3 companies began at a loss" in fastest


def test_a_year_chooses_deals_and_is_listed_where_it_cannot(own, inputs):
    import_links(inputs / "deals-by-year.csv", graph=own)
    found = ask("Which companies did Quince Software acquire in 2019?")
    assert [company["name"] for company in found["companies"]] == ["Spruce Chat Inc"] and found[
        "answered"
    ]
    assert ask("Who supplied Quince Software in 2019?")["unused"] == ["2019"]


def test_a_company_with_no_known_place_is_not_outside_one(own):
    Path("firms.csv").write_text("name,city,country\nAcme,Dayton,US\nBorel,Lyon,FR\nCorvin,,\n")
    import_companies("firms.csv", graph=own)
    answer = ask("How many companies are based outside the United States?")["answer"]
    assert answer.startswith("There is 1 company") and "1 company could not be judged" in answer


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ("Who are the direct suppliers of Globex?", ["direct"]),
        ("Who are Globex's institutional investors?", ["institutional"]),
        ("Which companies are hostile to Globex?", ["hostile"]),
        ("Which of Globex's customers are at risk?", ["risk"]),
    ],
)
def test_a_word_that_could_change_the_answer_is_listed(town, question, words):
    found = ask(question)
    assert found["unused"] == words and not found["answered"]


@pytest.mark.parametrize(
    "question",
    ["Who supplies Globex?", "The largest company in Ohio", "Total revenue of hardware companies"],
)
def test_a_route_names_the_queries_that_ran(town, monkeypatch, question):
    ran, read = set(), Graph._read
    monkeypatch.setattr(
        Graph, "_read", lambda graph, query, values: ran.add(query.id) or read(graph, query, values)
    )
    [step] = ask(question)["route"]["steps"]
    assert step["queries"] and set(step["queries"]) <= ran


def test_an_answer_is_saved_in_every_format_and_verified(town, kgreport):
    question = "The two largest companies by revenue"
    for suffix in ("json", "md", "html", "pdf", "docx", "xlsx", "csv"):
        kgreport("ask", question, "-o", f"answer.{suffix}")
    for suffix in ("md", "html", "docx"):
        kgreport("verify", f"answer.{suffix}", "--evidence", "answer.json")
    Path("answer.md").write_text(
        Path("answer.md").read_text().replace("$18.4 billion", "$28.4 billion")
    )
    assert (
        "contradicted"
        in kgreport("verify", "answer.md", "--evidence", "answer.json", code=1).stdout
    )
    assert "Globex Corporation" in Path("answer.csv").read_text()
