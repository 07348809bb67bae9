"""The columns of figures: which they are, their units, signs and years. No graph is needed."""

from pathlib import Path

import pytest

from kgreport import UsageError, import_companies
from kgreport.sources.sheets.facts import Meaning
from kgreport.sources.sheets.rows import Reader
from kgreport.sources.sheets.table import Format, Table


def read(text, measures=None, mapping=None, **meaning):
    """The first company's figures, as (value, year) by measure."""
    Path("firms.csv").write_text(text, encoding="utf-8")
    table = Table(Path("firms.csv"), "companies", Format(mapping or {}, measures=measures or {}))
    record = Reader(table, Meaning("firms.csv", **meaning)).record(next(table.rows()))
    return {name: [(f.value, f.period) for f in own] for name, own in record.series.items()}


def dry_run(text, **options):
    Path("firms.csv").write_text(text, encoding="utf-8")
    return import_companies("firms.csv", dry_run=True, **options)


@pytest.mark.parametrize(
    "cell",
    [
        "-$2,722",
        "(2,722)",
        "($2,722)",
        "$(2,722)",
        "$-2,722",
        "−2,722",
        "2,722-",
        "'-2722",
        "(2.722) billion",
    ],
)
def test_a_loss_is_negative_however_it_is_written(cell):
    assert read(f'name,profit\nAcme,"{cell}"', revenue_unit="million") == {
        "net_income": [(-2722e6, None)]
    }


@pytest.mark.parametrize(
    ("header", "measure"),
    [
        ("Profits_M", "net_income"),
        ("Profit $USD (in millions)", "net_income"),
        ("Net income (loss), $m", "net_income"),
        ("EBIT (USD m)", "operating_income"),
        ("Total Assets ($M)", "assets"),
        ("Stockholder's Equity $USD (in millions)", "equity"),
        ("MarketCap_March28_M", "market_value"),
        ("Market Value 3/31/22 $USD (in millions)", "market_value"),
        ("Profit %", None),
        ("Profits (% of Sales)", None),
        ("ProfitsPercentChange", None),
        ("Profit Margin", None),
        ("Return on equity", None),
        ("Valuation", None),
    ],
)
def test_the_usual_headers(header, measure):
    assert read(f'name,"{header}"\nAcme,5') == ({measure: [(5e6, None)]} if measure else {})


def test_the_flags_cover_other_money_unless_a_header_or_a_cell_says_otherwise():
    text = "name,revenue,profit,assets (USD bn),equity,employees\nAcme,100,10,2,$5 thousand,7"
    figures = read(text, revenue_unit="million", currency="EUR", year=2023)
    assert figures["net_income"][0][0] == pytest.approx(10.813e6, rel=1e-3)
    assert [figures[name][0][0] for name in ("assets", "equity", "employees")] == [2e9, 5000, 7]


def test_a_bare_column_takes_the_revenues_unit_and_year_and_says_so():
    text = "name,Revenue 2023 ($m),Profit\nAcme,100,10"
    assert read(text)["net_income"] == [(10e6, 2023)]
    assert "Net income states no unit" in dry_run(text)["warnings"][0]


def test_years_in_columns():
    text = "name,Revenue 2022,Revenue 2023,Profit FY22,Staff\nAcme,1e6,2e6,-5,9"
    assert read(text) == {
        "revenue": [(2e6, 2023), (1e6, 2022)],
        "net_income": [(-5, 2022)],
        "employees": [(9, None)],
    }
    assert read(text, mapping={"revenue": "Revenue 2022"})["revenue"] == [(1e6, 2022)]
    assert read("name,X,Y\nAcme,1e6,2e6", mapping={"revenue_2020": "X", "revenue 2021": "Y"}) == {
        "revenue": [(2e6, 2021), (1e6, 2020)]
    }


def test_an_own_measure_is_money_only_if_it_names_a_currency():
    text = "name,Valuation,Score (m),Churn,Debt 2022 (€),Debt 2023 (€)\nAcme,$1.5B,4.125,12%,0,0"
    own = {"valuation": "Valuation", "My score": "Score (m)", "churn": "churn"}
    own["debt"] = ["Debt 2022 (€)", "Debt 2023 (€)"]
    assert read(text, own, revenue_unit="million", currency="GBP") == {
        "valuation": [(1.5e9, None)],
        "my_score": [(4.125, None)],
        "churn": [(0.12, None)],
        "debt": [(0, 2023), (0, 2022)],
    }


@pytest.mark.parametrize(
    ("measures", "message"),
    [
        ({"rating": "Stars"}, "no column 'Stars'. Name one with --measure rating=COLUMN"),
        ({"rating": ""}, "Write --measure NAME=COLUMN"),
        ({"9 lives": "Score"}, "begins with a letter"),
        ({"city": "Score"}, "a field for --map"),
        ({"net_margin": "Score"}, "worked out from other figures"),
        ({"rating": ["Score", "name"]}, "each must name a year"),
    ],
)
def test_a_mistaken_measure_is_refused(measures, message):
    with pytest.raises(UsageError, match=message):
        dry_run("name,Score\nAcme,4", measures=measures)


def test_a_cell_of_a_further_figure_or_of_a_date_never_costs_its_row():
    done = dry_run(
        "name,revenue,Market cap,Founded,Profit,Updated\n"
        "Acme,5e6,Small {Cap},2013 (1888),#DIV/0!,05-08-2024\nBolt,6e6,Mid Cap,1999,1,soon"
    )
    assert (done["rows"], done["bad"]) == (2, 0)
    said = "\n".join(done["warnings"])
    assert "in 2 rows. The first is market_value: Small {Cap} is not a number" in said
    assert said.count("could be swapped") == 1 and len(done["warnings"]) == 5


@pytest.mark.parametrize("cell", ["1916", "1,916", "1 916", "15 July 1916", "1916-07-15"])
def test_a_founding_year(cell):
    assert read(f'name,founded\nAcme,"{cell}"') == {"founded": [(1916, None)]}
