import datetime as dt
import re
import socket
import time

import pytest
from dateutil.relativedelta import relativedelta
from support.web import (
    HANG,
    YAHOO_AND_DUCKDUCKGO,
    ago,
    chart,
    epoch,
    item,
    profile,
    results,
    shares,
)

from kgreport import city_report, company_report, watch
from kgreport.core.companies import Company
from kgreport.core.text.mentions import is_about
from kgreport.sources.yahoo.symbols import clear_match


def company(report, index=0):
    return report["evidence"]["companies"][index]


def web_titles(report, index=0):
    return [a["title"] for a in report["companies"][index]["news"] if a["origin"] == "web"]


def test_quotes_and_news_come_from_yahoo_and_duckduckgo_alone(kgreport, town, web):
    last = ago(1)
    web.charts["GBX"] = chart(
        {
            last - relativedelta(years=1): 100,
            last - relativedelta(months=1): 250,
            ago(8): 160,
            last: 200,
        }
    )
    web.charts["ACME"] = chart({last: 1259.5}, "GBp")
    web.news["Globex"] = results(item("Globex buys a rival", ago(2)), item("Rain due", ago(1)))

    report = kgreport.json(*town, "--strict")
    page = kgreport(*town).stdout

    assert report["sources"] == {"quotes": "ok", "web_news": "ok", "model": "off", "local": "empty"}
    assert company(report)["quote"].items() >= {
        "price": 200, "currency": "USD", "date": str(last), "stale": False,
        "week": 0.25, "month": -0.2, "year": 1,
    }.items()  # fmt: skip
    pence = company(report, 1)["quote"]
    assert (pence["price"], pence["currency"], pence["year"]) == (12.595, "GBP", None)
    assert web_titles(report) == ["Globex buys a rival"]
    assert "| +25.0% | -20.0% | +100.0% |" in page
    assert "[Globex buys a rival](https://news.example/globex-buys-a-rival)" in page
    assert web.hosts <= YAHOO_AND_DUCKDUCKGO | {"data.bls.gov"}
    assert not web.asked("/finance/search")  # the one without a ticker is private
    assert len(web.asked("/news.js")) == 3  # the second report came from the cache


def test_no_web_asks_nobody(kgreport, town, web):
    assert kgreport.json(*town, "--no-web")["sources"]["quotes"] == "off"
    assert not web.hosts


def test_a_dividend_day_without_prices_uses_the_last_valid_close(kgreport, town, web):
    web.charts["*"] = chart({ago(3): 50.0, ago(1): None}, dividends={ago(1): 0.5})

    assert kgreport.json(*town)["companies"][0]["quote"] == {
        "price": 50, "currency": "USD", "date": str(ago(3)), "stale": False
    }  # fmt: skip
    assert not re.search(r"(?i)\bnan\b", kgreport(*town).stdout)


def test_a_price_keeps_its_currency_and_is_never_added_to_dollars(kgreport, town, web):
    web.charts["GBX"] = chart({ago(1): 1500.0}, "INR")
    assert "| 1,500.00 INR |" in kgreport(*town).stdout
    assert kgreport.json(*town)["summary"]["revenue_usd"] == 20e9


@pytest.mark.parametrize(
    ("file", "currency", "scale"),
    [("yahoo_chart_MSFT_6mo.json", "USD", 1), ("yahoo_chart_OCDO_pence.json", "GBP", 100)],
)
def test_recorded_charts_give_their_last_close_marked_stale(
    kgreport, town, web, recorded, file, currency, scale
):
    web.charts["GBX"] = body = recorded(file)
    close = body["chart"]["result"][0]["indicators"]["quote"][0]["close"][-1]

    quote = kgreport.json(*town)["companies"][0]["quote"]

    assert quote["price"] == pytest.approx(close / scale)
    assert (quote["currency"], quote["stale"]) == (currency, True)


def test_a_missing_ticker_is_taken_only_from_a_clear_match(kgreport, graph, web):
    city = graph.city("Riverton")
    graph.company("Initech Corporation", city, nbrEmployees=2, isPublic=True)
    graph.company("Quest Software", city, nbrEmployees=1, isPublic=True)
    web.searches["Initech"] = shares(("INHO", "Initech Hotels, Inc."), ("INI", "Initech Corp."))
    web.searches["Quest"] = shares(("DGX", "Quest Diagnostics Incorporated"))
    web.charts["*"] = chart({ago(1): 10.0})

    report = kgreport.json("city", "Riverton", "hardware")

    assert [(c["ticker"], bool(c["quote"])) for c in report["companies"]] == [
        ("INI", True),
        (None, False),
    ]


def test_namesakes_on_yahoo_are_no_clear_match(recorded):
    def hits(quotes):
        return [dict.fromkeys(("longname", "shortname", "exchange")) | quote for quote in quotes]

    twins = hits(shares(("EQT", "EQT Corporation"), ("EQT.ST", "EQT AB"))["quotes"])
    assert (clear_match("EQT", twins), clear_match("EQT AB", twins)) == (None, "EQT.ST")
    assert clear_match("Apple", hits(recorded("yahoo_search_apple.json")["quotes"])) == "AAPL"
    bmw = hits(recorded("yahoo_search_BMW.json")["quotes"])
    assert clear_match("Bayerische Motoren Werke AG", bmw) == "BMW.DE"


@pytest.mark.parametrize(
    ("chart_answer", "news_answer", "status", "words"),
    [
        (429, 202, "unavailable", "throttled the request"),
        ((503, {"finance": {"error": "busy"}}), 500, "unavailable", "was down"),
        ("<html>Oops</html>", "<html>Oops</html>", "unavailable", "was down"),
    ],
)
def test_an_outage_is_not_no_news(kgreport, town, web, chart_answer, news_answer, status, words):
    web.charts["*"], web.news["*"] = chart_answer, news_answer

    sources = kgreport.json(*town, "--strict", code=3)["sources"]
    assert len(web.asked("/news.js")) <= 6  # one more try each, at most
    page = kgreport(*town).stdout

    assert (sources["quotes"], sources["web_news"]) == (status, status)
    assert f"Yahoo Finance {words}" in page and f"DuckDuckGo {words}" in page
    assert "No news was found" not in page and "No quote was found" not in page


def test_nothing_found_is_not_an_outage(kgreport, town, web):
    sources = kgreport.json(*town, "--strict")["sources"]
    page = kgreport(*town).stdout

    assert (sources["quotes"], sources["web_news"]) == ("empty", "empty")
    assert "No news was found for Tinker Labs." in page
    assert "unavailable" not in page


def test_a_source_that_hangs_costs_only_its_own_part(kgreport, town, web, monkeypatch):
    monkeypatch.setenv("KGREPORT_WEB_SECONDS", "5")
    web.charts |= {"GBX": HANG, "ACME": chart({ago(1): 10.0})}
    web.news["*"] = HANG

    report = kgreport.json(*town)

    assert (report["sources"]["quotes"], report["sources"]["web_news"]) == (
        "partial",
        "unavailable",
    )
    assert [company(report, n)["quote_outcome"] for n in range(3)] == ["late", "ok", None]


def test_with_no_network_the_report_still_comes(kgreport, town, web, monkeypatch):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        for name in ("HTTPS_PROXY", "DDGS_PROXY"):
            monkeypatch.setenv(name, f"http://127.0.0.1:{closed.getsockname()[1]}")
        report = kgreport.json(*town)
    assert (company(report)["quote_outcome"], company(report)["web_news_outcome"]) == (
        "down",
        "down",
    )


def test_a_cached_quote_stands_in_during_an_outage_marked_stale(kgreport, town, web, tmp_path):
    from diskcache import Cache, JSONDisk

    web.charts["*"] = chart({ago(1): 10.0})
    kgreport(*town)
    with Cache(str(tmp_path / "home" / "web" / "quotes"), disk=JSONDisk) as cache:
        for key in list(cache):
            cache[key] = cache[key] | {"at": time.time() - 3600}
    web.charts["*"] = 500

    report = kgreport.json(*town)

    assert (company(report)["quote"]["stale"], report["sources"]["quotes"]) == (True, "partial")


def test_a_past_window_lets_in_nothing_later_or_undated(kgreport, town, graph, web):
    end = dt.date(2022, 1, 19)
    graph.article("globex", "Globex in the window", "2022-01-19T23:00:00Z")
    graph.article("globex", "Globex without a date", None)
    web.charts["*"] = chart({end - dt.timedelta(1): 10.0, end: 11.0, ago(1): 99.0})
    web.news["Globex"] = results(
        item("Globex on the last day", end),
        item("Globex years later", dt.date(2026, 1, 5)),
        item("Globex at no time", ""),
        item("Globex with no link", end, url="javascript:alert(1)", excerpt=None),
    )

    report = kgreport.json(*town, "--end", end)

    assert [article["date"] for article in company(report)["news"]] == [str(end)] * 2
    assert (company(report)["quote"]["price"], company(report)["quote"]["stale"]) == (11, False)
    assert "2 undated items were left out" in kgreport(*town, "--end", end).stdout


def test_recorded_news_about_something_else_is_left_out(kgreport, town, web, recorded):
    web.news["*"] = recorded("duckduckgo_news.json")
    assert kgreport.json(*town)["sources"]["web_news"] == "empty"


@pytest.mark.parametrize(
    ("name", "title", "text", "expected"),
    [
        ("Apple Inc.", "Apple shares climb after earnings", "", True),
        ("Apple Inc.", "Apple harvest comes early this year", "Growers are busy.", False),
        ("Apple Inc.", "Apple Hospitality REIT raises its dividend", "", False),
        ("F5, Inc.", "Press F5 to reload the page", "", False),
        ("F5, Inc.", "F5 patches a critical vulnerability", "", True),
        ("Target Corporation", "Analysts raise price target on Globex stock", "", False),
        ("Nestlé S.A.", "Nestle's new bar", "", True),
        ("Nvidia Corporation", "Chip maker soars", "NVIDIA said on Monday that", True),
        ("Nvidia Corporation", "Globex wins", "Globex won an order. " * 6 + "Nvidia too.", False),
        ("Intel", "Intelligence agencies meet", "", False),
    ],
)
def test_news_must_be_about_the_company(name, title, text, expected):
    assert is_about(Company(id="x", name=name), title, text) is expected


def hits_of(*listings):
    return [dict.fromkeys(("shortname", "exchange")) | hit for hit in shares(*listings)["quotes"]]


@pytest.mark.parametrize(
    ("name", "listing", "is_found"),
    [
        ("F5 Networks", ("FFIV", "F5, Inc."), True),
        ("BMW", ("BMW.DE", "Bayerische Motoren Werke Aktiengesellschaft"), True),
        ("BMW AG", ("BMW.DE", "Bayerische Motoren Werke Aktiengesellschaft"), True),
        ("Palantir", ("PLTR", "Palantir Technologies Inc."), True),
        ("Allianz AG", ("ALV.DE", "Allianz SE"), True),
        ("Apple Ltd", ("AAPL", "Apple Inc."), False),
        ("Apple Systems", ("AAPL", "Apple Inc."), False),
        ("Siemens GmbH", ("SIE.DE", "Siemens Aktiengesellschaft"), False),
        ("CAT", ("CAT", "Caterpillar Inc."), False),
    ],
)
def test_short_and_former_names_resolve_if_the_legal_form_agrees(
    graph, web, name, listing, is_found
):
    graph.company(name, graph.city("Riverton"))
    web.searches["*"], web.charts["*"] = shares(listing), chart({ago(1): 10.0})
    [found] = city_report("Riverton").data["companies"]
    assert (found["ticker"], bool(found["quote"])) == (listing[0] if is_found else None, is_found)


def test_yahoos_former_name_counts():
    [hit] = hits_of(("META", "Meta Platforms, Inc."))
    assert clear_match("Facebook", [hit | {"prevName": "Facebook, Inc."}]) == "META"


@pytest.mark.parametrize(("country", "ticker"), [("United States", None), ("Israel", "INI")])
def test_a_listing_abroad_is_taken_only_if_the_company_is_of_the_same_country(
    graph, web, country, ticker
):
    haifa = graph.city("Haifa", "Israel")
    graph.company("Initech", haifa, based_in=haifa)
    web.searches["*"], web.charts["*"] = shares(("INI", "Initech Inc.")), chart({ago(1): 10.0})
    web.profiles["INI"] = profile("INI", country=country)
    assert city_report("Haifa").data["companies"][0]["ticker"] == ticker


def test_an_exchanges_ticker_gets_its_quote_and_an_sec_name_its_news(graph, web):
    graph.company("INITECH INC/DE", graph.city("Riverton"), ticker="09992.HK")
    web.charts["9992.HK"] = chart({ago(1): 10.0}, "HKD")
    web.news["*"] = results(item("Initech cuts 900 jobs", ago(1)))
    report = city_report("Riverton").data
    assert report["companies"][0]["quote"]["currency"] == "HKD"
    assert web_titles(report) == ["Initech cuts 900 jobs"]
    assert "/DE" not in str(web.asked("news.js"))


def with_split(closes, day, new, old):
    answer = chart(closes)
    split = {"date": epoch(day), "numerator": new, "denominator": old, "splitRatio": f"{new}:{old}"}
    answer["chart"]["result"][0]["events"] = {"splits": {str(epoch(day)): split}}
    return answer


FLAT = {ago(days): 100.0 for days in range(1, 400)}


@pytest.mark.parametrize(
    ("answer", "word"),
    [
        (with_split(dict.fromkeys(FLAT, 400) | {ago(1): 101}, ago(1), 4, 1), "did not reflect"),
        (
            with_split(dict.fromkeys(FLAT, 1 / 1.9) | {ago(1): 101}, ago(1), 1, 190),
            "did not reflect",
        ),
        (with_split(dict.fromkeys(FLAT, 25) | {ago(1): 101}, ago(1), 4, 1), "did not reflect"),
        (
            with_split(dict.fromkeys(FLAT, 300) | {ago(9): 100, ago(1): 101}, ago(1), 3, 1),
            "did not reflect",
        ),
        (
            with_split(
                {d: 100 if d > ago(20) else 200 for d in FLAT} | {ago(1): 101}, ago(1), 2, 1
            ),
            "did not reflect",
        ),
        (with_split(FLAT | {ago(1): 101}, ago(1), 4, 1), "adjusted for the split"),
        (chart(dict.fromkeys(FLAT, 200) | {ago(1): 101}, dividends={ago(1): 100}), "large payout"),
    ],
    ids=["missed", "reverse", "twice", "but-a-day", "misdated", "applied", "payout"],
)
def test_a_corporate_action_is_no_crash(town, web, answer, word):
    web.charts["GBX"] = answer
    report = company_report("Globex")
    quote, prices = company(report.data)["quote"], report.data["prices"]
    assert [quote["price"], quote["week"], quote["year"]] == pytest.approx([101, 0.01, 0.01])
    assert (prices["cumulative_return"], prices["largest_drawdown"]) == pytest.approx(
        (0.01, 0), abs=1e-6
    )
    assert word in report.markdown()
    assert not list(watch("Globex"))


def test_a_real_crash_on_the_day_of_a_small_dividend_is_one(town, web):
    web.charts["GBX"] = chart(FLAT | {ago(1): 50}, dividends={ago(1): 1})
    assert [alert["change"] for alert in watch("Globex")] == [-0.5]


def bing(*items):
    return "".join(
        f'<div class="newsitem" url="https://news.example/{n}" data-title="{title}" data-author="Daily">'
        f'<span aria-label="{age}"></span></div>'
        for n, (title, age) in enumerate(items)
    )


def yahoo(*items):
    listed = (
        f'<li><a></a><h4><a href="https://r.search.yahoo.com/RU=https%3a%2f%2fnews.example%2f{n}/RK=2">'
        f'{title}</a></h4><span class="s-source">Daily</span><span class="s-time">· {age}</span></li>'
        for n, (title, age) in enumerate(items)
    )
    return f'<div id="web"><ol>{"".join(listed)}</ol></div>'


@pytest.mark.parametrize(
    ("host", "page"), [("news.search.yahoo.com", yahoo), ("www.bing.com", bing)]
)
def test_where_duckduckgo_refuses_another_engine_gives_the_news(town, web, host, page):
    items = ("Globex buys a rival", "48 hours ago"), ("Globex sued over patents", "2 weeks ago")
    web.news["*"] = 403
    web.elsewhere = lambda asked, path: page(*items) if asked == host else 403

    report = city_report(*town[1:], top=1).data
    [article] = [a for a in report["companies"][0]["news"] if a["origin"] == "web"]
    two_days_ago = dt.datetime.now(dt.UTC).date() - dt.timedelta(2)
    assert (article["title"], article["date"]) == (items[0][0], str(two_days_ago))
    assert article["url"] == "https://news.example/0" and report["sources"]["web_news"] == "ok"
