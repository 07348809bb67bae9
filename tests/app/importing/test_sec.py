import pytest

from kgreport import KgreportError, UsageError, import_sec
from kgreport.core.measures import MAIN
from kgreport.sources.sec import series

pytestmark = pytest.mark.indexed

CALLER = "Test Runner runner@example.com"
FILERS = (
    "MATCH (o:Organization)-[:HEADQUARTERED_IN]->(c) "
    "RETURN o.ticker, c.name, o.revenue, o.revenueYear, o.revenueAccession ORDER BY o.ticker"
)


def revenue(stated):
    return next(iter(series(stated, MAIN)), None)


def fact(value, start, end, filed="2026-03-01"):
    return {"val": value, "start": start, "end": end, "filed": filed, "accn": filed, "fp": "FY"}


def facts(currency="USD", taxonomy="us-gaap", **tags):
    return {"facts": {taxonomy: {tag: {"units": {currency: some}} for tag, some in tags.items()}}}


def profile(name, sic, city="AUSTIN", code="TX", place="TX"):
    address = {"city": city, "stateOrCountry": code, "stateOrCountryDescription": place}
    return {
        "name": name,
        "sic": sic,
        "sicDescription": "Software",
        "addresses": {"business": address},
    }


@pytest.fixture
def sec(web):
    """Pages by the end of their address."""
    rows = [[n, "", ticker, ""] for n, ticker in ((1, "AAA"), (1, "AAA-B"), (2, "BBB"), (3, "CCC"))]
    pages = {
        "exchange.json": {"fields": ["cik", "name", "ticker", "exchange"], "data": rows},
        "submissions/CIK0000000001.json": profile("ACME CORP /DE/", "7372"),
        "submissions/CIK0000000002.json": profile("Bolt", "1000"),
        "submissions/CIK0000000003.json": profile(
            "Core", "7372", "LONDON", "A6", "ONTARIO, CANADA"
        ),
    }
    web.elsewhere = lambda host, path: next((v for k, v in pages.items() if path.endswith(k)), 404)
    return pages


def test_recorded_filers(kgreport, sec, recorded, web, graph, own):
    sec["exchange.json"] = recorded("sec_company_tickers_exchange.json")
    sec["submissions/CIK0000320193.json"] = recorded("sec_submissions_AAPL.json")
    sec["companyfacts/CIK0000320193.json"] = recorded("sec_companyfacts_AAPL.json")
    sec["submissions/CIK0001997711.json"] = profile("LPA", "6500", "SAN JOSE", "G2", "Costa Rica")
    sec["companyfacts/CIK0001997711.json"] = recorded("sec_companyfacts_LPA_ifrs.json")

    done = kgreport("import", "sec", "aapl,LPA", "NOPE", "--user-agent", CALLER, "--graph", own)

    assert graph.values(FILERS) == [
        ("AAPL", "Cupertino", 391_035e6, 2024, "0000320193-24-000123"),
        ("LPA", "San José", 43_862_372, 2024, "0001997711-25-000030"),
    ]
    assert "NOPE" in done.stderr and web.hosts == {"www.sec.gov", "data.sec.gov"}
    assert {caller for caller, _ in web.callers} == {CALLER}
    page = kgreport("city", "Cupertino", "computer hardware", "--no-web").stdout
    assert "10-K 0000320193-24-000123, year to 2024-09-28" in page


def test_by_sic_code_and_under_ten_requests_a_second(sec, web, graph, own):
    import_sec(sic=[7372], user_agent=CALLER, graph=own)

    assert graph.values(
        "MATCH (o:Organization)-[:IN_CITY]->()-->(land) RETURN o.name, land.name ORDER BY o.name"
    ) == [("ACME CORP", "United States of America"), ("Core", "Canada")]
    times = [at for _, at in web.callers[1:]]
    assert len(times) == 5 and times[-1] - times[0] >= 0.4


def test_a_refusal_stops_at_once_and_the_next_run_goes_on_from_there(sec, web, graph, own):
    last, sec["submissions/CIK0000000003.json"] = sec["submissions/CIK0000000003.json"], 429
    with pytest.raises(KgreportError, match="HTTP 429"):
        import_sec(all=True, user_agent=CALLER, graph=own)
    assert len(graph.values(FILERS)) == 2 and len(web.asked("CIK0000000003")) == 1

    sec["submissions/CIK0000000003.json"] = last
    import_sec(all=True, user_agent=CALLER, graph=own)
    assert len(graph.values(FILERS)) == 3 and len(web.asked("submissions/CIK0000000001")) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"all": True}, "--user-agent"),
        ({"all": True, "user_agent": f"{CALLER}\r\nX: y"}, "--user-agent"),
        ({"user_agent": CALLER}, "Say which"),
        ({"all": True, "user_agent": CALLER, "no_web": True}, "--no-web"),
    ],
)
def test_mistakes_are_refused_before_the_sec_is_asked(web, options, message):
    with pytest.raises(UsageError, match=message):
        import_sec(**options)
    assert not web.hosts


def test_revenue_is_the_newest_year_across_tags_and_then_the_total():
    old, new = ("2022-01-01", "2022-12-31"), ("2025-01-01", "2025-12-31")
    part = {"RevenueFromContractWithCustomerExcludingAssessedTax": [fact(100, *new)]}

    assert revenue(facts(Revenues=[fact(90, *old)], **part)).value == 100
    total = revenue(facts(Revenues=[fact(110, *new)], **part))
    assert (total.value, total.filing.tag, str(total.filing.end)) == (
        110,
        "us-gaap:Revenues",
        new[1],
    )


def test_revenue_is_chosen_by_its_days_and_the_latest_filing():
    stated = [
        fact(1, "2024-01-01", "2024-12-31", "2025-02-01"),
        fact(2, "2024-01-01", "2024-12-31", "2025-08-01"),
        fact(3, "2025-01-01", "2025-09-30"),
        fact(4, "2025-07-01", "2025-09-30"),
    ]
    assert revenue(facts(Revenues=stated)).value == 2
    assert revenue(facts(Revenues=stated[2:])) is None


def test_an_ifrs_filers_currency_is_converted():
    found = revenue(facts("EUR", "ifrs-full", Revenue=[fact(100, "2023-01-01", "2023-12-31")]))
    assert (found.amount, found.value) == (100, pytest.approx(108.13, abs=0.1))


def test_a_utilitys_total_comes_before_its_revenue_from_contracts():
    total, part = ([fact(value, "2025-01-01", "2025-12-31")] for value in (9e9, 8e9))
    stated = facts(
        RegulatedAndUnregulatedOperatingRevenue=total,
        RevenueFromContractWithCustomerExcludingAssessedTax=part,
    )
    assert revenue(stated).value == 9e9
