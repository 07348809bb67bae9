import json

import pytest

from kgreport import KgreportError, UsageError, company_report, import_sec

pytestmark = pytest.mark.indexed

CALLER = "Test Runner runner@example.com"
FILERS = (
    "MATCH (o:Organization)-[:HEADQUARTERED_IN]->(c) "
    "RETURN o.ticker, c.name, o.revenue, o.revenueYear, o.revenueAccession ORDER BY o.ticker"
)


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
    ) == [("Acme Corp", "United States of America"), ("Core", "Canada")]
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


def test_a_passing_fault_of_the_secs_own_is_waited_out(kgreport, sec, web, own):
    pages, faults = web.elsewhere, [503]
    web.elsewhere = lambda host, path: faults.pop() if faults else pages(host, path)
    done = kgreport("import", "sec", "AAA", "--user-agent", CALLER, "--graph", own)
    assert "Waiting 1 s to try SEC EDGAR again" in done.stderr


@pytest.fixture
def imported(sec, inputs, own):
    """Gives the report on a company whose facts are in one of our files."""

    def report(name):
        sec["companyfacts/CIK0000000001.json"] = json.loads(
            (inputs / f"sec-{name}.json").read_bytes()
        )
        import_sec("AAA", user_agent=CALLER, graph=own)
        return company_report("AAA", no_web=True)

    return report


@pytest.mark.parametrize(
    ("name", "year", "figures"),
    [
        ("proxy-overrides-10k", 2025, {"net_income": 210e6}),
        ("twelve-months-in-10q", 2025, {"net_income": 70e6, "assets": 900e6}),
        ("revenues-tag-is-a-part", 2025, {"revenue": 1980e6}),
        ("bank-fees-as-revenue", 2025, {"revenue": 420e6}),
        ("restated-under-new-tag", 2025, {"revenue_growth": 0.1}),
        ("convenience-dollars", 2022, {"revenue_growth": 0.05}),
    ],
)
def test_a_figure_is_the_annual_reports(imported, name, year, figures):
    found = imported(name).data["company"]["figures"]
    assert {measure: found[measure]["value"] for measure in figures} == pytest.approx(figures)
    assert {figure["year"] for figure in found.values()} == {year}


def test_no_change_is_worked_out_across_a_restatement(imported):
    report = imported("restated-under-new-tag")
    past, page = report.data["company"]["history"], report.markdown()

    assert [f["value"] for f in past["revenue"]] == [1000e6, 700e6, 770e6]
    assert [f["year"] for f in past["revenue_growth"]] == [2025]
    assert "Figures after 2023 were restated" in page
    assert not any(wrong in page for wrong in ("30%", "30.0%", "23%", "23.0%", "peak"))


def test_importing_again_takes_back_what_the_secs_figures_no_longer_say(imported):
    assert imported("twelve-months-in-10q").data["company"]["figures"]["assets"]
    assert "assets" not in imported("proxy-overrides-10k").data["company"]["figures"]
