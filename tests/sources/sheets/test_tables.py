"""Reading users' files. No graph is needed."""

import datetime as dt
import json
import re
from decimal import Decimal
from pathlib import Path

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kgreport import UsageError, import_companies
from kgreport.core.places import US_STATES
from kgreport.sources.places.gazetteer import gazetteer
from kgreport.sources.sheets import cells, values
from kgreport.sources.sheets.columns import recognise
from kgreport.sources.sheets.facts import Meaning
from kgreport.sources.sheets.rows import Reader
from kgreport.sources.sheets.table import Format, Table

seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)
CLEAN = """Company,City,State,Industry,Revenue,Employees
"Acme, Inc.",Saint Paul,Minnesota,Software,1234500000,7100
Müller GmbH,Austin,Texas,Banks,36900000,85
"""
SAVED = {
    "semicolons.csv": "COMPANY;CITY;STATE;INDUSTRY;REVENUE (USD m);EMPLOYEES\r\n"
    "Acme, Inc.;Saint Paul;MN;Software;1.234,5;7.100\r\nMüller GmbH;Austin;TX;Banks;36,9;85\r\n",
    "title.csv": "\ufeffOur accounts, 2024\n\nname,headquarters,industry,Annual Sales,Staff\n"
    '"Acme, Inc.","Saint Paul, Minnesota",Software,$1.2345B,"7,100"\n,,,,\n'
    ' Mu\u0308ller GmbH ,"austin, tx",Banks,36.9 Million,85\nTotal,,,1271400000,7185\n'
    "Source: CRM\n",
    "tabs.tsv": "Company Name\tHQ City\tIndustry\tRevenues_K\tNumber of employees\n"
    "Acme, Inc.\tSt. Paul MN\tSoftware\t1 234 500\t7100.0\n"
    "Müller GmbH\tAustin, TX 78701, USA\tBanks\t3.69E4\t~85\n",
    "lines.jsonl": '{"name": "Acme, Inc.", "city": "Saint Paul", "region": "MN", "industry": '
    '["Software"], "revenue": 1.2345e9, "employees": 7100}\n\n{"employees": "85", "name": '
    '"Müller GmbH", "city": "Austin", "region": "TX", "industry": "Banks", "revenue": 36900000}\n',
}


def read(text, name="firms.csv", meaning=None, **options):
    if text is not None:
        Path(name).write_text(text, encoding="utf-8", newline="")
    table = Table(Path(name), "companies", Format(**options))
    reader = Reader(table, Meaning("test", **meaning or {}))
    return [reader.company(row.fields) for row in table.rows()]


def revenues(text, **options):
    return [
        (c.figures["revenue"].amount, c.figures["revenue"].currency) for c in read(text, **options)
    ]


@pytest.mark.parametrize("name", SAVED)
def test_a_file_as_people_save_it_reads_like_a_clean_one(name):
    assert read(SAVED[name], name) == read(CLEAN)


def test_a_workbook_with_a_cover_sheet_and_a_title():
    book = openpyxl.Workbook()
    book.active.append(["About this file"])
    sheet = book.create_sheet("Data")
    sheet.append(["Accounts"])
    sheet.append([None, "Company", "City", "State", "Industry", "Revenue", "Employees"])
    sheet.append([None, "Acme, Inc.", "Saint Paul", "MN", "Software", 1234500000, 7100])
    sheet.append([None, "Müller GmbH", "Austin", "TX", "Banks", "$36.9M", 85.0])
    book.save("firms.xlsx")
    assert read(None, "firms.xlsx") == read(CLEAN)

    sheet["F3"].number_format = "#,##0 [$€-407]"
    book.save("firms.xlsx")
    assert read(None, "firms.xlsx")[0].figures["revenue"].currency == "EUR"


def test_another_encoding_is_named_by_the_user():
    Path("firms.csv").write_text(CLEAN, encoding="cp1252")
    with pytest.raises(UsageError, match="--encoding cp1252"):
        read(None)
    assert read(None, encoding="cp1252")[1].name == "Müller GmbH"


def test_an_ambiguous_number_is_settled_by_the_file_or_by_the_user():
    alone = "name;revenue (m)\nAcme;1.234\n"
    with pytest.raises(values.CellError, match="--decimal"):
        read(alone)
    assert revenues(alone, decimal="comma") == [(1234e6, "USD")]
    assert revenues(alone + "Bolt;7,5\n")[0] == (1234e6, "USD")
    assert revenues(alone + "Bolt;7.5\n")[0] == (1.234e6, "USD")


def test_an_ambiguous_date_is_settled_by_the_file_or_by_the_user():
    alone = "name,as of\nAcme,01/02/2024\n"
    assert read(alone)[0].year == 2024
    assert read(alone, date_order="mdy")[0].as_of == dt.date(2024, 1, 2)
    assert read(alone + "Bolt,25/02/2024\n")[0].as_of == dt.date(2024, 2, 1)


def test_a_unit_counts_once_and_a_cells_own_unit_wins():
    text = "name,Revenues_M\nAcme,5\nBolt,$2bn\n"
    assert revenues(text, meaning={"revenue_unit": "million"}) == [(5e6, "USD"), (2e9, "USD")]


def test_a_row_of_units_under_the_header_is_honoured():
    assert revenues("name,revenue,staff\n,(EUR m),people\nAcme,5,9\n") == [(5e6, "EUR")]


def test_other_currencies_are_converted_at_their_years_rate():
    [firm] = read("name,Turnover 2022,Turnover 2023 (€m)\nAcme,1,100\n")
    assert (firm.figures["revenue"].year, firm.figures["revenue"].amount) == (2023, 100e6)
    assert firm.figures["revenue"].value == pytest.approx(
        108.13e6, rel=1e-3
    )  # the ECB's average: 1.0813


def test_a_listings_currency_is_the_revenues_only_if_the_user_says_so():
    listing = "symbol,name,currency,revenue\nACM.DE,Acme,EUR,5000000\n"
    assert read(listing)[0].figures == {}
    assert revenues(listing, meaning={"currency": "USD"}) == [(5e6, "USD")]
    assert revenues(listing, mapping={"currency": "currency"}) == [(5e6, "EUR")]
    assert revenues("name,currency,revenue\nAcme,EUR,5000000\n") == [(5e6, "EUR")]


def test_a_files_own_labels_stay_and_also_map_onto_ours():
    [firm] = read('name,sector,industry\nAcme,"Food, Beverages & Tobacco","Computers, Office"\n')
    assert firm.labels == ("Computers, Office", "Food, Beverages & Tobacco")
    assert firm.business.main[:2] == ("Computer Hardware Companies", "Technology Companies")


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "is empty"),
        ("who,where\nAcme,Rome\n", {}, "--map name=COLUMN"),
        (CLEAN, {"mapping": {"revenue": "Takings"}}, "no column 'Takings'"),
        (CLEAN, {"mapping": {"profit": "Revenue"}}, "no field 'profit'"),
        (CLEAN, {"where": ["label=x"]}, "no column 'label'"),
        ("name,revenue,Revenue\nAcme,1,2\n", {}, "2 columns that could be the revenue"),
        ('name,city,about\nAcme,Rome,"One\nline\nCore,Rome,\n', {}, "line 2: a quotation mark"),
        ("name,city\nAcme," + "x" * 200_000, {}, "over 100,000 characters"),
        ("name" + ",x" * 2000, {}, "over 1,000 columns"),
        ("x" * 3_000_000, {}, "a line of over"),
    ],
    ids=lambda value: value if isinstance(value, str) and len(value) < 40 else "",
)
def test_a_file_that_cannot_be_read_is_refused_with_the_cause(text, options, message):
    with pytest.raises(UsageError, match=message):
        read(text, **options)


def test_a_file_past_the_limit_is_refused_unread():
    with Path("big.csv").open("wb") as file:
        file.truncate(cells.MOST_BYTES + 1)
    with pytest.raises(UsageError, match="larger than 2 GB"):
        import_companies("big.csv")


def test_a_dry_run_shows_the_mapping_and_touches_nothing(kgreport, tmp_path):
    Path("firms.csv").write_text(CLEAN + "Bolt,Rome,,Banks,lots,3\n", encoding="utf-8")
    done = kgreport("import", "companies", "firms.csv", "--dry-run", "--revenue-unit", "one")

    assert "<- State" in done.stdout and "2 rows can be imported" in done.stdout
    assert "Line 4: revenue: lots is not a number" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["firms.csv"]


def test_a_line_that_is_not_json_is_a_bad_row():
    Path("a.jsonl").write_text(json.dumps({"name": "Acme"}) + "\n{oops\n[1]\n")
    assert [bad["line"] for bad in import_companies("a.jsonl", dry_run=True)["bad_rows"]] == [2, 3]


@seeded
@given(
    number=st.decimals(0, 10**9, places=2),
    marks=st.sampled_from([",.", ".,", " ,", "'.", " ."]),
    unit=st.sampled_from(
        [("", 1), ("k", 10**3), (" Million", 10**6), ("bn", 10**9), (" Mio.", 10**6)]
    ),
    sign=st.sampled_from([("{}", None), ("€{}", "EUR"), ("{} EUR", "EUR"), ("US$ {}", "USD")]),
)
def test_any_amount_is_read_back_in_any_style(number, marks, unit, sign):
    text = sign[0].format(f"{number:,}".translate(str.maketrans(",.", marks)) + unit[0])
    found = values.amount(text, None)
    assert (found.number * (found.scale or 1), found.currency) == (number * unit[1], sign[1])


@seeded
@given(st.text("0123456789.,' $€kmbe-+()", max_size=14) | st.text(max_size=14))
def test_any_text_is_an_amount_with_its_own_digits_or_is_refused(text):
    try:
        number = values.amount(text, None, scaled=True).number
    except values.CellError:
        return
    digits = Decimal(re.sub(r"(?i)(?<=\d)e.*|\D", "", text))
    assert number.normalize().as_tuple().digits == digits.normalize().as_tuple().digits


CITIES = [("Columbus", "OH"), ("Columbus", "GA"), ("Portland", "ME"), ("Paris", "TX")]
CITIES += [("Saint Paul", "MN"), ("Winston-Salem", "NC"), ("Wilmington", "DE"), ("Carmel", "IN")]


@seeded
@given(
    place=st.sampled_from(CITIES),
    shape=st.sampled_from(["{}, {}", "{},{}", "{}, {} 12345", "{}, {}, USA", "1 Main St, {}, {}"]),
    case=st.sampled_from([str, str.upper, str.lower]),
    in_full=st.booleans(),
)
def test_an_american_city_is_found_however_it_is_written(place, shape, case, in_full):
    name, state = place[0], US_STATES[place[1]]
    city = gazetteer().city(case(shape.format(name, state if in_full else place[1])), None, None)
    assert (city.name, city.region, city.id[:9]) == (name, state, "geonames:")


@seeded
@given(st.text(min_size=1, max_size=30), st.sampled_from([None, "Ohio"]))
def test_any_text_is_a_city_in_the_country_given_or_stays_as_typed(text, region):
    city = gazetteer().city(text.replace(",", " "), region, "US")
    assert city.country == "United States of America" and (not region or city.region == region)


@pytest.mark.parametrize(
    ("typed", "label", "is_known"),
    [
        (("Columbus", None, None), "Columbus", False),
        (("London", "ON", None), "London, Canada", True),
        (("Perth", "WA", "Australia"), "Perth, Australia", True),
        (("München", "Bayern", "DE"), "Munich, Germany", True),
        (("Berlin, DE", None, None), "Berlin, Germany", True),
        (("Seattle", None, None), "Seattle, Washington", True),
        (("Seongnam-si", None, "South Korea"), "Seongnam-si, South Korea", True),
        (("Nowhere-si", None, "South Korea"), "Nowhere-si, South Korea", False),
        (("Nowhereville", "Ohio", None), "Nowhereville, Ohio", False),
    ],
)
def test_a_city_is_never_guessed(typed, label, is_known):
    city = gazetteer().city(*typed)
    assert (city.label, city.latitude is not None) == (label, is_known)


@pytest.mark.parametrize("title", ["Revenue in USD thousands", "Our accounts (US$ '000)"])
def test_a_unit_in_the_title_is_the_revenues(title):
    [acme] = read(f"{title}\nname,revenue\nAcme,5000\n")
    assert acme.figures["revenue"].value == 5e6


def test_a_title_that_may_hold_a_unit_is_pointed_out():
    Path("firms.csv").write_text("Firms over 10 million\nname,revenue,Notes\nAcme,12,x\n")
    summary = import_companies("firms.csv", dry_run=True, replace=True)
    title, size, replace = summary["warnings"]

    assert "--revenue-unit" in title and "cannot show" in replace and "in 1 row." in size
    assert summary["unused"] == ["Notes"]


@pytest.mark.parametrize("cell", ["3571", '"3,571"', "3 571", "3571.0", "3571 Computers"])
def test_an_industry_code_may_be_formatted_as_a_number(cell):
    [firm] = read(f"name,sic\nAcme,{cell}\n")
    assert firm.clues == ("sic:3571",)


@pytest.mark.parametrize(
    ("header", "source", "link", "is_of_deals"),
    [
        (["Buyer", "Target", "Date"], 0, "subsidiary", True),
        (["Buyer", "Supplier"], 0, "supplier", False),
        (["Supplier", "Customer"], 1, "supplier", False),
    ],
)
def test_a_links_headers_say_its_kind(header, source, link, is_of_deals):
    found = recognise("links", header, {})
    assert (found.at["source"], found.link, found.is_of_deals) == (source, link, is_of_deals)
