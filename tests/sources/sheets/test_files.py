"""Tables in each format, and as registers, screeners and people write them. No graph is needed."""

import bz2
import gzip
import json
import shutil
from decimal import Decimal
from pathlib import Path

import openpyxl
import pyarrow.parquet
import pytest
import xlsxwriter
from test_tables import CLEAN, read

from kgreport import UsageError, import_companies, import_links
from kgreport.sources.places.gazetteer import gazetteer
from kgreport.sources.sheets.rows import Meaning, Reader
from kgreport.sources.sheets.table import Format, Table

FILES = Path(__file__).with_name("files")  # one workbook, as LibreOffice saves it in each format
KEYS = ("Company", "City", "State", "Industry", "Revenue", "Employees")
OBJECTS = [
    dict(zip(KEYS, row, strict=True))
    for row in (
        ("Acme, Inc.", "Saint Paul", "Minnesota", "Software", 1234500000, 7100),
        ("Müller GmbH", "Austin", "Texas", "Banks", 36900000, 85),
    )
]
NESTED = [
    {"address": {"city": o["City"]}} | {k: o[k] for k in KEYS if k != "City"} for o in OBJECTS
]
UNICODE_TEXT = "".join(
    "\t".join(map(str, row)) + "\r\n" for row in (KEYS, *map(dict.values, OBJECTS))
)
SAVED = {
    "list.json": json.dumps(OBJECTS).encode(),
    "indented.json": json.dumps({"count": 2, "data": NESTED}, indent=2).encode(),
    "lines.json": "\n".join(map(json.dumps, OBJECTS)).encode(),
    "firms.csv.gz": gzip.compress(CLEAN.encode()),
    "firms.json.bz2": bz2.compress(json.dumps(OBJECTS).encode()),
    "unicode.txt": UNICODE_TEXT.encode("utf-16"),
}


def rehearsed(text, name="firms.csv", how=import_companies, **options):
    if text is not None:
        Path(name).write_text(text, encoding="utf-8")
    return how(name, dry_run=True, **options)


def workbook(*rows, merged=()):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    for cells in merged:
        book.active.merge_cells(cells)
    book.save("firms.xlsx")


@pytest.mark.parametrize("name", SAVED)
def test_each_format_reads_like_a_clean_csv(name):
    Path(name).write_bytes(SAVED[name])
    assert read(None, name) == read(CLEAN)


def test_parquet_reads_like_a_clean_csv():
    rows = [row | {"Revenue": Decimal(row["Revenue"]) / 1000} for row in OBJECTS]
    pyarrow.parquet.write_table(pyarrow.Table.from_pylist(rows), "firms.parquet")
    assert read(None, "firms.parquet", {"revenue_unit": "thousand"}) == read(CLEAN)


@pytest.mark.parametrize(("name", "city"), [("firms.xls", "Houston"), ("firms.ods", None)])
def test_other_workbooks_are_read_and_say_what_they_may_hide(name, city):
    shutil.copy(FILES / name, name)
    firms, warnings = read(None, name), " ".join(rehearsed(None, name)["warnings"])

    assert [(c.name, c.figures["revenue"].value) for c in firms] == [
        ("Acme, Inc.", 1234.5e6),
        ("Müller GmbH", 36.9e6),
    ]
    assert (firms[1].headquarters and firms[1].headquarters.name) == city
    assert "--currency" in warnings and ("merge" in warnings) == (not city)
    assert "--currency" not in str(rehearsed(None, name, currency="EUR")["warnings"])


@pytest.mark.parametrize("suffix", ["xlsx", "xls", "ods", "parquet", "csv.gz", "json"])
def test_a_file_that_is_not_what_its_name_says_is_refused(suffix):
    with pytest.raises(UsageError, match=f"firms.{suffix}"):
        rehearsed(CLEAN, f"firms.{suffix}")


def test_a_merged_value_holds_for_its_rows():
    rows = (["Our firms"], ["name", "city"], ["Acme", "Houston"], ["Bolt"], ["Core"])
    workbook(*rows, merged=["A1:B1", "B3:B4"])
    assert [c.headquarters and c.headquarters.name for c in read(None, "firms.xlsx")] == [
        "Houston",
        "Houston",
        None,
    ]


def test_a_header_of_two_rows_is_one_header():
    workbook(
        ["Company", "Revenue"], [None, 2022, 2023], ["Acme", 1e6, 2e6], merged=["A1:A2", "B1:C1"]
    )
    [acme] = read(None, "firms.xlsx")
    assert (acme.name, acme.figures["revenue"].year, acme.figures["revenue"].value) == (
        "Acme",
        2023,
        2e6,
    )


def test_a_formula_with_no_saved_value_is_named():
    workbook(["name", "revenue", "notes"], ["Acme", "=5*1000000"], ["Bolt", 6e6, "=1+1"])
    done = rehearsed(None, "firms.xlsx")
    assert done["rows"] == 1 and "=5*1000000 has no saved value" in done["bad_rows"][0]["problem"]


def test_a_formula_counts_by_its_saved_value_unless_that_is_a_placeholder_or_an_error():
    with xlsxwriter.Workbook("firms.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["name", "revenue"])
        for row, saved in enumerate([5e6, 0, "#DIV/0!", " "], 1):
            sheet.write(row, 0, f"Firm {row}")
            sheet.write_formula(row, 1, "=Z1", None, saved)
    done = rehearsed(None, "firms.xlsx")

    assert done["rows"] == 2 and [bad["line"] for bad in done["bad_rows"]] == [3, 4]
    assert "#DIV/0!" in done["bad_rows"][1]["problem"]


@pytest.mark.parametrize("separator", ",\t")
@pytest.mark.parametrize("later", ["Dyne", '"Dyne, Pike"', 'Dyne 12"', '"Dyne'])
def test_a_stray_quotation_mark_costs_only_its_line(separator, later):
    names = ["Acme", '"Bolt', "Core", later, "Echo"]
    done = rehearsed(
        "".join(f"{name}{separator}Leeds\n" for name in ["name", *names]).replace(
            "Leeds", "city", 1
        )
    )
    bad = [3, 5] if later == '"Dyne' else [3]
    assert ([row["line"] for row in done["bad_rows"]], done["rows"]) == (bad, 5 - len(bad))


def test_a_stray_quotation_mark_far_from_the_end_of_a_large_file():
    done = rehearsed('name,city\n"Acme,Rome\n' + "".join(f"Firm {n},Rome\n" for n in range(9000)))
    assert (done["rows"], done["bad"]) == (9000, 1)


def test_a_cell_with_line_breaks_and_commas_is_one_cell():
    text = 'name,address\nAcme,"1 Main St\nDayton, Ohio"\nBolt,Dayton\n'
    assert [c.name for c in read(text)] == ["Acme", "Bolt"]


def test_what_is_empty_depends_on_the_field():
    text = "symbol,name,city,country,revenue,ceo\nNA,Nano,Windhoek,NA,NA,None\nNAN,North,Nan,TH,NaN,vacant\nnan,None,None,NA,null,NA\nTRUE|N/A,True,Seattle,NA,-,?\n"
    firms = read(text)

    assert [c.tickers for c in firms] == [("NA",), ("NAN",), (), ("TRUE",)]
    assert [c.headquarters and c.headquarters.label for c in firms] == [
        "Windhoek, Namibia",
        "Nan, Thailand",
        None,
        "Seattle, Washington",
    ]
    assert not any(c.figures or c.ceo or c.country for c in firms)
    assert rehearsed("name,city\nAcme,Rome\nN/A,Rome\nnan,Rome\n")["bad"] == 2


def test_na_is_no_ticker_where_several_companies_have_it():
    assert [c.tickers for c in read("name,ticker\nAcme,NA\nBolt,NA\nCore,CORE\n")] == [
        (),
        (),
        ("CORE",),
    ]


@pytest.mark.parametrize("nobody", ["N/A", "NA", "none", "-", "Undisclosed", "Various", ""])
def test_a_placeholder_is_no_end_of_a_link(nobody):
    done = rehearsed(
        f"Company,Investor\nAcme,{nobody}\nBolt,{nobody}\nCore,Fund\n", how=import_links
    )
    assert (done["rows"], done["bad"]) == (1, 0) and "none, in 2 rows" in done["warnings"][0]


@pytest.mark.parametrize(
    ("typed", "ticker"),
    [
        ("09992.HK", "9992.HK"), ("00700.HK", "0700.HK"), ("5 HK", "0005.HK"), ("HKG:700", "0700.HK"),
        ("600519.SH", "600519.SS"), ("SH600519", "600519.SS"), ("1.SZ", "000001.SZ"), ("MSFT.O", "MSFT"),
        ("VOD LN Equity", "VOD.L"), ("LON: BT.A", "BT-A.L"), ("NasdaqGS: AAPL", "AAPL"), ("brk.b", "BRK-B"),
        ("7203.T", "7203.T"), ("REI.UN", "REI.UN"), ("PETR4.SA", "PETR4.SA"),
    ],
)  # fmt: skip
def test_a_ticker_takes_yahoos_form(typed, ticker):
    assert read(f"name,ticker\nAcme,{typed}\n")[0].tickers == (ticker,)


@pytest.mark.parametrize(
    ("listing", "name", "is_share"),
    [
        ("Acme Inc. Class A Common Stock", "Acme Inc.", True),
        (
            "Acme Limited American Depositary Shares each representing four Ordinary Shares",
            "Acme Limited",
            True,
        ),
        (
            "Acme Partners L.P. Common Units Representing Limited Partner Interests",
            "Acme Partners L.P.",
            True,
        ),
        ("Acme Company (The) Common Stock", "The Acme Company", True),
        ("Preferred Bank Common Stock", "Preferred Bank", True),
        ("ACME INC/DE", "ACME INC", True),
        ("Acme Human Rights Media", "Acme Human Rights Media", True),
        ("Acme Joint Stock Company", "Acme Joint Stock Company", True),
        (
            "Acme Inc. Depositary Shares each representing a 1/40th interest in Preferred Stock",
            "Acme Inc.",
            False,
        ),
        ("Acme Bancorp 5.25% Notes due 2061", "Acme Bancorp", False),
        ("Acme Bancorp Series B Preferred Stock", "Acme Bancorp", False),
        ("Acme Realty Trust Preferred Stock", "Acme Realty Trust", False),
        ("Acme Corp. - Warrants", "Acme Corp.", False),
        ("Acme Acquisition Corp II Units", "Acme Acquisition Corp II", False),
        ("Acme Holdings Warrant", "Acme Holdings", False),
    ],
)
def test_a_security_counts_as_its_issuer_and_only_a_share_gives_the_ticker(listing, name, is_share):
    [firm] = read(f"symbol,name\nACM,{listing}\n")
    assert (firm.name, firm.tickers) == (name, ("ACM",) if is_share else ())


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        *((f"Tulsa{rest}", "Tulsa, Oklahoma") for rest in ("- Oklahoma", " - OK", "/Oklahoma", " (Oklahoma)", " Oklahoma", " – Oklahoma – USA")),
        ("New York- New York", "New York City, New York"),
        ("Winston-Salem- North Carolina", "Winston-Salem, North Carolina"),
        ("Lyon (France)", "Lyon, France"),
        ("Port Washington, New York", "Port Washington, New York"),
    ],
)  # fmt: skip
def test_a_city_and_its_state_may_be_parted_by_any_sign(typed, label):
    city = gazetteer().city(typed, None, None)
    assert (city.label, city.id[:9]) == (label, "geonames:")


def test_a_national_registers_own_export():
    text = (
        "CompanyName, CompanyNumber,RegAddress.AddressLine1,RegAddress.PostTown,RegAddress.Country,CompanyCategory,CompanyStatus,SICCode.SicText_1,PreviousName_1.CompanyName\n"
        '"?! LTD","01","1 HIGH ST","LEEDS","ENGLAND","Private Limited Company","Dissolved","62012 - Software development","OLD LTD"\n'
    )
    [firm] = read(text)
    assert (firm.name, firm.headquarters.label, firm.dissolved) == (
        "?! LTD",
        "Leeds, United Kingdom",
        True,
    )
    assert firm.labels == ("Software development",)
    assert firm.business.primary == "Software Companies"


def test_a_joiner_is_a_part_of_a_persian_name_and_not_of_an_english_one():
    names = ["داده\u200cپردازی ایران", "Ac\u200cme\u200b"]
    assert [c.name for c in read("name\n" + "\n".join(names))] == [names[0], "Acme"]


@pytest.mark.parametrize(
    ("typed", "link"),
    [("www.news.example/1", "https://www.news.example/1"), ("news.example/1", "https://news.example/1"), ("story.pdf", None)],
)  # fmt: skip
def test_a_link_needs_no_scheme(typed, link):
    Path("news.csv").write_text(f"title,url,company\nAcme wins,{typed},Acme\n")
    table = Table(Path("news.csv"), "news", Format())
    reader = Reader(table, Meaning("test"))
    assert [reader.record(row).properties["url"] for row in table.rows()] == [link]
    assert bool(reader.doubts) == (not link)


@pytest.mark.parametrize("figure", ["1" * 400, "1" * 40, "9e99 trillion"])
@pytest.mark.parametrize("field", ["revenue", "employees"])
def test_a_number_past_all_reason_is_a_bad_row(field, figure):
    done = rehearsed(f"name,{field}\nAcme,50000\nBolt,{figure}\n")
    assert (done["rows"], done["bad"]) == (1, 1)
