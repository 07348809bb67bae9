"""`kgreport company`, and the tools that ask Yahoo."""

import datetime as dt
import json
from pathlib import Path

import openpyxl
import pandas as pd
import pdfplumber
import pytest
from support.model import claims
from support.web import ago, chart, item, profile, results, shares

import kgreport as kg
from kgreport import UsageError, company_report

NEWS = {
    "2024-03-01": "Globex Q4 profit tops estimates",
    "2024-02-10": "Globex wins a large order from the navy",
    "2024-01-20": "Globex is fined for a chemical spill",
    "2024-01-05": "Globex names Ann Ames chief executive",
}
MARCH = {"start": dt.date(2024, 3, 1), "end": dt.date(2024, 3, 31)}


def weekdays(start, end):
    return [day.date() for day in pd.bdate_range(start, end)]


@pytest.fixture
def globex(town, graph, web):
    days = weekdays("2024-01-01", "2024-04-30")
    web.charts["GBX"] = chart({day: 100 + n for n, day in enumerate(days)})
    web.charts["^GSPC"] = chart({day: 5000 + 5 * n for n, day in enumerate(days)})
    for day, title in NEWS.items():
        graph.article("globex", title, day, url=f"https://news.example/{day}")
    graph.link("globex", "HAS_COMPETITOR", "acme")
    graph.link("globex", "HAS_SUBSIDIARY", "tinker")
    graph.link("globex", "HAS_CEO", graph.node("Person", name="Ann Ames"))
    graph.link("globex", "HAS_INVESTOR", graph.node("Organization", name="Deep Pockets"))


@pytest.mark.parametrize(
    "name", ["NVDA_1y_split", "MSFT_1y_dividends", "OCDO_pence", "WSU_DE", "AAPL_6mo"]
)
def test_statistics_of_recorded_charts_match_an_independent_calculation(web, recorded, name):
    web.charts["REC"] = body = recorded(f"yahoo_chart_{name}.json")
    [raw] = body["chart"]["result"]
    days = pd.to_datetime(raw["timestamp"], unit="s", utc=True)
    frame = pd.DataFrame(
        raw["indicators"]["quote"][0] | raw["indicators"]["adjclose"][0],
        index=days.tz_convert(raw["meta"]["exchangeTimezoneName"]).date,
    ).dropna() / (100 if raw["meta"]["currency"] == "GBp" else 1)
    change = frame["close"] / frame["open"] - 1
    expected = {
        "periods": len(frame),
        "mean_open": frame["open"].mean(),
        "median_open": frame["open"].median(),
        "mean_close": frame["close"].mean(),
        "median_close": frame["close"].median(),
        "highest": frame["high"].max(),
        "lowest": frame["low"].min(),
        "mean_change": change.mean(),
        "change_deviation": change.std(),
        "rising_share": (change > 0).mean(),
        "cumulative_return": (1 + frame["adjclose"].pct_change()).prod() - 1,
        "largest_drawdown": (frame["adjclose"] / frame["adjclose"].cummax()).min() - 1,
    }
    if len(frame) == 1:  # one day has no spread, return or drawdown
        expected |= dict.fromkeys(("change_deviation", "cumulative_return", "largest_drawdown"))

    found = company_report("REC", start=frame.index[0], end=frame.index[-1]).data["prices"]
    assert {key: found[key] for key in expected} == pytest.approx(expected, abs=1e-6)
    assert found["currency"] == raw["meta"]["currency"].upper()


@pytest.mark.parametrize(
    ("interval", "periods", "mean_open", "mean_close"),
    [("1d", 6, 12.5, 13.5), ("1wk", 2, 12, 15), ("1mo", 2, 11.5, 14.5)],
)
def test_weeks_and_months_end_with_the_window(web, interval, periods, mean_open, mean_close):
    days = weekdays("2024-02-27", "2024-03-08")  # the window ends on Tuesday, 5 March
    opens = {day: 10 + n for n, day in enumerate(days)}
    web.charts["ABC"] = chart({day: price + 1 for day, price in opens.items()}, opens=opens)
    found = company_report("ABC", start=days[0], end=days[5], interval=interval).data["prices"]

    assert (found["periods"], found["highest"], found["rising_share"]) == (periods, 16, 1)
    assert (found["mean_open"], found["mean_close"]) == (mean_open, mean_close)


def test_an_index_is_in_points_and_has_no_fundamentals(web):
    web.charts["^ABC"] = chart({ago(9): 5000, ago(2): 5100}, instrumentType="INDEX", longName="ABC")
    page = company_report("^ABC").markdown()
    assert "5,100.00 points" in page and "Fundamentals" not in page and not web.asked("quoteSumm")


def test_a_company_that_only_yahoo_knows_keeps_each_currency(web, kgreport):
    web.charts["OIL4.SA"] = chart({ago(9): 30, ago(2): 33}, "BRL", longName="Oleo Brasil S.A.")
    web.profiles["OIL4.SA"] = profile(
        "OIL4.SA", currency="BRL", financialCurrency="USD", marketCap=4e11, totalRevenue=9e10,
        trailingPE=5.5, profitMargins=0.2, city="Santos", country="Brazil",
    )  # fmt: skip
    page = kgreport("company", "OIL4.SA").stdout

    assert "# Oleo Brasil S.A. (OIL4.SA)" in page and "based in Santos, Brazil" in page
    assert "BRL 400 billion" in page and "$90 billion" in page and "nothing is converted" in page


def test_a_private_company_needs_no_quote(globex, web):
    report = company_report("tinker labs")
    assert report.data["links"]["parents"] == ["Globex Corporation"]
    assert report.data["prices"] is None and not web.asked("/finance/")
    assert "## Reputation" not in report.markdown() and "No news was found" in report.markdown()


def test_a_name_that_no_one_knows_lists_what_comes_close(web):
    web.searches["Nord"] = shares(("NDA", "Nordic Bank"), ("NDX", "Nordic Wind"))
    with pytest.raises(UsageError, match=r"NDA \(Nordic Bank\)"):
        company_report("Nord")


def test_a_past_window_shows_nothing_later(globex, graph, web):
    graph.article("globex", "Globex files for bankruptcy", "2024-04-01")
    web.news["*"] = results(item("Globex is sold", ago(1)))
    report = company_report("GBX", **MARCH)
    page, data = report.markdown(), report.data

    assert not any(
        later in report.json() for later in ("bankruptcy", "is sold", "2024-04", "18400")
    )
    assert data["prices"]["last_day"] == data["company"]["quote"]["date"] == "2024-03-29"
    assert data["fundamentals"] is None and "known only for a later time" in page


def test_every_format_has_the_links_prices_and_reputation(globex, kgreport):
    kgreport("company", "Globex", "--start", "2024-01-01", "--end", "2024-03-31", "-o", "r.json")
    for name in ("r.md", "r.html", "r.pdf", "r.xlsx"):
        kgreport("render", "r.json", "-o", name)
    data = json.loads(Path("r.json").read_text())
    with pdfplumber.open("r.pdf") as pdf:
        printed = " ".join(page.extract_text() for page in pdf.pages)
    sheets = openpyxl.load_workbook("r.xlsx")
    cells = " ".join(str(cell) for sheet in sheets for row in sheet.values for cell in row)

    assert data["reputation"]["stories"] == 5
    assert data["reputation"]["competitors"][0] | {"day": 0} == {
        "name": "Acme Devices, Inc.", "score": None, "stories": 1, "earlier": {}, "day": 0,
    }  # fmt: skip
    for text in (Path("r.md").read_text(), Path("r.html").read_text(), printed, cells):
        assert all(word in text for word in ("Deep Pockets", "Ann Ames", "chemical", "eputation"))
    assert "<circle" in Path("r-price.svg").read_text()


def test_each_finding_is_an_item_of_its_own(globex):
    findings = company_report("Globex", **MARCH).markdown().split("## ")[1]
    assert findings.count("\n- ") == 3


def test_the_crew_chooses_what_is_said_of_the_company(globex, model):
    model.says(claims(("profile", "")), claims("s1"), claims(("figure", "share_price", "GBX")))
    report = company_report("Globex", **MARCH)
    page = report.markdown()
    assert "Globex Corporation is based in Hillside, Utah" in page.partition("## In brief")[2]
    assert "share price was" in page and not report.verify(page)
    assert not report.verify("Globex had a return of 13.9%.")
    assert report.verify("Globex had a largest drawdown of 13.9%.")[0]["verdict"] == "contradicted"


def test_the_market_tools_answer_or_say_why_not(web):
    web.searches["Globex"] = shares(("GBX", "Globex Corporation"))
    web.charts["GBX"] = chart({ago(9): 50, ago(2): 55}, longName="Globex Corporation")
    web.profiles["GBX"] = profile("GBX", currency="USD", marketCap=2e9)
    web.news["Globex"] = results(item("Globex cuts 900 jobs", ago(1)))

    def ask(tool, company="Globex", **rest):
        assert "Not for" in tool().description
        return json.loads(tool().run(company=company, **rest))

    assert ask(kg.GetQuote)["price"] == 55
    assert ask(kg.GetPriceStatistics, interval="1wk")["cumulative_return"] == 0.1
    assert ask(kg.GetFundamentals, "GBX")["market_value"] == 2e9
    assert ask(kg.GetWebNews)["stories"][0]["type"] == "layoffs"
    assert "no one company" in ask(kg.GetQuote, "Nobody At All")["error"]
