"""`kgreport screen`."""

import csv
import json
import operator
import random
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

import kgreport as kg
from kgreport import UsageError, import_companies, load_report, screen

PLACES = [("Austin", "Texas"), ("Dallas", "Texas"), ("Dayton", "Ohio"), ("Portland", "Oregon")]
TRADES = ["Widgets", "Gizmos", "Sprockets"]
COMPARE = {">": "gt", ">=": "ge", "<": "lt", "<=": "le", "=": "eq", "!=": "ne"}
RATIOS = {"net_margin": ("net_income", "revenue"), "revenue_per_employee": ("revenue", "employees")}


def firms(draw, years):
    """A row for each company and year, with many ties and gaps."""
    rows = []
    for n in range(70):
        city, region = draw.choice(PLACES)
        own = {
            "name": f"Firm {n:02}",
            "city": city,
            "region": region,
            "industry": draw.choice(TRADES),
        }
        for year in draw.sample(years, draw.randint(1, len(years))):
            rows.append(own | {
                "year": year,
                "revenue": draw.choice([None, 0, 5e6, draw.randrange(1, 99) * 1e5]),
                "employees": draw.choice([None, 10, draw.randrange(500)]),
                "net_income": draw.choice([None, 0, draw.randrange(-9, 9) * 1e5]),
                "rating": draw.choice([None, draw.randrange(-10, 50) / 10]),
            })  # fmt: skip
    table = pd.DataFrame(rows).sort_values(["name", "year"])
    for name, (top, bottom) in RATIOS.items():
        table[name] = table[top] / table[bottom].where(table[bottom] > 0)
    before = table[["name", "year", "revenue"]].assign(year=table.year + 1)
    base = table.merge(
        before, "left", ["name", "year"], suffixes=("", "_before")
    ).revenue_before.values
    table["revenue_growth"] = ((table.revenue - base) / base).where(base > 0)
    return table


def of_year(table, year):
    """A row for each company: that year's figures, or each measure's newest."""
    newest = table.groupby("name").last()
    last_revenue = table.dropna(subset="revenue").drop_duplicates("name", keep="last")
    newest["revenue_growth"] = last_revenue.set_index("name").revenue_growth
    if year:
        newest = newest[["city", "region", "industry"]].join(
            table[table.year == year].set_index("name").drop(columns=["city", "region", "industry"])
        )
    return newest.reset_index()


def agree(table, measures, years, draw):
    for _ in range(40):
        given = {"year": draw.choice([None, *years]), "sort": draw.choice(measures)}
        given |= {
            "ascending": draw.random() < 0.5,
            "by": draw.choice([None, "city", "region", "industry"]),
        }
        found = of_year(table, given["year"])
        for column in ("city", "region", "industry"):
            if draw.random() < 0.3:
                given[column] = draw.sample(sorted(set(table[column])), 2)
                found = found[found[column].isin(given[column])]
        passes, given["where"] = pd.Series(True, found.index, "boolean"), []
        for measure in draw.choices(measures, k=draw.randrange(3)):
            sign, limit = draw.choice(list(COMPARE)), draw.choice(list(table[measure].dropna()))
            given["where"].append(f"{measure} {sign} {limit!r}")
            passes &= getattr(operator, COMPARE[sign])(found[measure].astype("Float64"), limit)
        found = found[passes.fillna(False)]
        ranked = found.sort_values([given["sort"], "name"], ascending=[given["ascending"], True])

        data = screen(**given, top=30).data
        assert (data["total"], data["unknown"]) == (len(found), passes.isna().sum()), given
        assert [c["name"] for c in data["companies"]] == list(ranked.name[:30]), given
        shown = [c["figures"].get(given["sort"], {}).get("value") for c in data["companies"]]
        assert [v for v in shown if v is not None] == pytest.approx(
            list(ranked[given["sort"]][:30].dropna())
        )
        groups = dict(iter(found.groupby(given["by"]))) if given["by"] else {}
        assert {g["name"]: g["organizations"] for g in data["groups"]} == {
            k: len(v) for k, v in groups.items()
        }
        for group in data["groups"]:
            own = groups[group["name"]]
            for name in {"revenue", "net_income", "rating"}.intersection(measures):
                figure = group["figures"].get(name, {"value": 0, "known": 0})
                whole = (
                    own[name].median() if name == "rating" and figure["known"] else own[name].sum()
                )
                assert (figure["value"], figure["known"]) == (
                    pytest.approx(whole),
                    own[name].count(),
                )
            if given["year"] and len(both := own.dropna(subset="revenue_per_employee")):
                pooled = both.revenue.sum() / both.employees.sum()
                assert group["figures"]["revenue_per_employee"]["value"] == pytest.approx(pooled)


@pytest.mark.indexed
@pytest.mark.parametrize("seed", range(3))
def test_it_agrees_with_pandas_on_a_graph_of_ours(own, seed):
    draw, years = random.Random(seed), [2021, 2022, 2023]
    table = firms(draw, years)
    table.drop(columns=[*RATIOS, "revenue_growth"]).sample(frac=1, random_state=seed).to_csv(
        "firms.csv", index=False
    )
    import_companies("firms.csv", graph=own, country="US", measures={"rating": "rating"})
    agree(
        table,
        ["revenue", "employees", "net_income", "rating", "revenue_growth", *RATIOS],
        years,
        draw,
    )


@pytest.mark.parametrize("seed", range(2))
def test_it_agrees_with_pandas_on_a_graph_with_the_demos_schema(graph, seed):
    draw = random.Random(seed)
    table = firms(draw, [0])
    cities = {
        name: graph.city(name, summary=f"City in {region}, United States")
        for name, region in PLACES
    }
    for row in table.itertuples():
        gap = draw.choice([None, float("nan"), -1, "n/a"])
        figures = {"revenue": row.revenue, "nbrEmployees": row.employees}
        figures = {key: gap if pd.isna(value) else value for key, value in figures.items()}
        graph.company(row.name, cities[row.city], row.industry, **figures)
    graph.company("Gone", cities["Austin"], TRADES[0], isDissolved=True, revenue=5e6)
    agree(table, ["revenue", "employees", "revenue_per_employee"], [], draw)


@pytest.mark.indexed
def test_the_fortune_1000(kgreport, shared, own):
    path = shared("companies/fortune1000_2024.csv")
    kgreport(
        "import", "companies", path, "--revenue-unit", "million", "--year", 2023, "--graph", own
    )
    texas = kgreport.json(
        "screen",
        "--region",
        "Texas",
        "--where",
        "revenue > 10B",
        "--sort",
        "net_income",
        "--top",
        3,
    )
    assert (texas["total"], [c["name"] for c in texas["companies"]]) == (
        45,
        ["Exxon Mobil", "Tesla", "AT&T"],
    )
    losses = kgreport.json("screen", "--where", "net_income < 0")
    assert (losses["total"], losses["unknown"], len(losses["companies"])) == (147, 2, 147)
    regions = kgreport.json("screen", "--by", "region")["groups"]
    assert [(g["name"], g["organizations"]) for g in regions[:2]] == [
        ("California", 124),
        ("Texas", 107),
    ]


def test_a_company_is_where_it_is_based_or_else_where_it_has_offices(town, graph):
    graph.link("tinker", "IN_CITY", graph.city("Riverton", region="Wyoming"))
    assert [c["name"] for c in screen(region="OH").data["companies"]] == [
        "Acme Devices, Inc.",
        "Tinker Labs",
    ]
    assert screen(region=["Ohio", "Wyoming"], country="USA").data["total"] == 2
    assert screen(region="Texas").data["total"] == 0
    assert {g["name"]: g["organizations"] for g in screen(by="city").data["groups"]} == {
        "Riverton, Ohio": 2, "Riverton, Wyoming": 1, "Hillside": 1,
    }  # fmt: skip
    assert [g["organizations"] for g in screen(by="country").data["groups"]] == [3]


def test_every_format_says_the_same(town, graph, kgreport):
    graph.run("MATCH (o {id: 'acme'}) SET o.name = '=Acme | <b>'")
    command = ("screen", "--where", "revenue >= $1.6bn", "--ascending")
    page = kgreport(*command).stdout
    assert "2 companies have revenue of at least $1.6 billion. 1 other company could not be" in page
    for suffix in ("json", "csv", "xlsx", "html", "pdf", "md"):
        kgreport(*command, "-o", f"list.{suffix}")
    saved = load_report("list.json")
    assert saved.markdown() == page and not saved.verify(page) and "<b>" not in saved.html()
    assert [(row["name"], row["revenue"]) for row in csv.DictReader(Path("list.csv").read_text().splitlines())] == [
        ("'=Acme | <b>", "1600000000"), ("Globex Corporation", "18400000000"),
    ]  # fmt: skip
    assert openpyxl.load_workbook("list.xlsx")["Companies"]["A3"].value == "Globex Corporation"
    assert "Ohio,2,1600000000,1" in kgreport("screen", "--by", "region", "--format", "csv").stdout
    for empty in (screen(where="assets > 1", by="city"), screen(sort="founded", by="industry")):
        for suffix in ("md", "pdf", "xlsx", "csv"):
            empty.save(f"empty.{suffix}")
    answer = json.loads(kg.ScreenCompanies().run(where=["employees < 100"]))
    assert [company["name"] for company in answer["companies"]] == ["Tinker Labs"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"where": "revenue"}, "not MEASURE, a comparison and a number"),
        ({"where": "revenue => 5"}, "The comparisons are"),
        ({"where": "1 < revenue < 5"}, "The comparisons are"),
        ({"where": "revenue > 1 OR true"}, "is not a number"),
        ({"where": "revenue > nan"}, "is not a number"),
        ({"where": "revenue > €5m"}, "revenue is in US dollars"),
        ({"where": "employees > 5%"}, "employees is no percentage"),
        ({"where": "o.name) DELETE o // > 1"}, "There is no measure"),
        ({"sort": "margin"}, "Did you mean net_margin"),
    ],
)
def test_a_mistake_lists_what_is_allowed(town, options, message):
    with pytest.raises(UsageError, match=f"(?s){message}.*revenue_growth"):
        screen(**options)


def test_mistakes_exit_2(town, kgreport):
    assert "Ohio" in kgreport("screen", "--region", "Ohia", code=2).stderr
    assert "net_income" in kgreport("screen", "--where", "profit > 0", code=2).stderr
    assert "--top" in kgreport("screen", "--top", 0, code=2).stderr


@pytest.mark.indexed
def test_a_state_or_a_country_places_a_company_that_has_no_city(own):
    rows = "Acme,Austin,TX,,1\nBolt,,tx,,2\nCore,,,USA,3\nDyna,,Bavaria,Germany,\nEcho,,,,"
    Path("firms.csv").write_text("name,city,state,country,Index\n" + rows)
    import_companies("firms.csv", graph=own, measures={"index": "Index"})

    def sizes(by):
        return {g["name"]: g["organizations"] for g in screen(by=by).data["groups"]}

    assert (
        "Bolt has the highest index, 2 (undated" in screen(region="Texas", sort="index").markdown()
    )
    assert sizes("region") == {"Texas": 2, "Bavaria": 1} and sizes("city") == {"Austin": 1}
    assert sizes("country") == {"United States of America": 3, "Germany": 1}
    assert "The country of 1 company is unknown." in screen(by="country").markdown()
