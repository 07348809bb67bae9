"""Annual reports, and ownership from GLEIF."""

import gzip
import json
from dataclasses import replace
from functools import cache
from pathlib import Path

import pytest

from kgreport import (
    KgreportError,
    UsageError,
    company_report,
    import_companies,
    import_filing,
    import_gleif,
    import_links,
    import_sec,
)
from kgreport.core.records import CompanyRecord
from kgreport.reporting import accounts
from kgreport.sources import filings, gleif
from kgreport.sources.filings import competitors, items

CALLER = "Ann ann@example.com"
TEN_K = f"""<html><body><p>FORM 10-K</p><p>ANNUAL REPORT PURSUANT TO SECTION 13</p>
<p>For the fiscal year ended June 30, 2024</p><p><b>PART I</b></p><p><b>Item 1. Business</b></p>
<p>Acme is a maker of anvils, rockets and other equipment for the pursuit of fast birds in the desert.</p>
<p>As of June 30, 2024, we had approximately 1,200 full-time employees. {"We like them. " * 40}</p>
<p>Our principal competitors include Globex Corporation and Hooli [beta].</p>
<p><b>Item 1A. Risk Factors</b></p><p><b>Risks Related to Our Business</b></p>
<p><i>Our products may explode before they are meant to.</i></p><p>{"That would be costly. " * 40}</p>
<p><b>Item 2. Properties</b></p><p>We lease a canyon.</p></body></html>"""
EXHIBIT = """<p>Exhibit 21</p><table><tr><td>Name</td><td>Jurisdiction</td></tr>
<tr><td>Acme LLC</td><td>Delaware</td></tr><tr><td>Acme Limited</td><td>Ireland</td></tr></table>"""


@pytest.fixture(scope="session")
def real(shared, tmp_path_factory):
    @cache
    def read(name):
        html = gzip.decompress(shared(f"open/filings/{name}.html.gz").read_bytes())
        return filings.read(html, name, None, tmp_path_factory.mktemp("cache"))

    return read


@pytest.mark.parametrize(
    ("name", "staff", "named", "unnamed"),
    [
        ("ba-10-k-2025-02-03", 172_000, {"Airbus", "Lockheed Martin Corporation"}, "China"),
        ("nvda-10-k-2025-02-26", 36_000, {"AMD", "Huawei", "Intel"}, "Lockheed"),
        ("v-10-k-2024-11-13", 31_600, {"Mastercard"}, "Visa"),
        ("ko-10-k-2025-02-20", 69_700, {"PepsiCo, Inc."}, "Cutrale"),
        ("amzn-10-k-2025-02-07", 1_556_000, set(), "PepsiCo"),
        ("ibm-10-k-2025-02-25", None, {"Accenture", "Oracle"}, "India"),
    ],
)
def test_real_annual_reports(real, name, staff, named, unnamed):
    found = real(name)
    rivals = {link.end.name for link in found.links if link.kind == "HAS_COMPETITOR"}
    figure = found.company.figures.get("employees")
    assert (figure and figure.value) == staff and named <= rivals and unnamed not in str(rivals)
    assert 20 < len(found.company.profile.risks) < 50 and found.company.summary
    assert all(link.end.name in link.terms.quote for link in found.links)


@pytest.mark.parametrize(
    ("name", "last", "revenues", "profits"),
    [
        ("amzn-10-k-2025-02-07", 2024, [637_959, 574_785, 513_983], [59_248, 30_425, -2_722]),
        ("ba-10-k-2025-02-03", 2024, [66_517, 77_794, 66_608], [-11_817, -2_222, -4_935]),
        ("ko-10-k-2025-02-20", 2024, [47_061, 45_754, 43_004], [10_631, 10_714, 9_542]),
        ("nvda-10-k-2025-02-26", 2025, [130_497, 60_922, 26_974], [72_880, 29_760, 4_368]),
        ("v-10-k-2024-11-13", 2024, [35_926, 32_653, 29_310], [19_743, 17_273, 14_957]),
    ],
)
def test_real_annual_reports_give_their_accounts(real, name, last, revenues, profits):
    series = real(name).company.series
    for measure, millions in (("revenue", revenues), ("net_income", profits)):
        found = [(figure.year, figure.value / 1e6) for figure in series[measure]]
        assert found == [(last - n, amount) for n, amount in enumerate(millions)]


@pytest.mark.parametrize(
    ("name", "count", "director", "officer"),
    [
        ("ko-10-k-2025-02-20", 11, "Ana Botín", "John Murphy"),
        ("ba-10-k-2025-02-03", 12, "Steven M. Mollenkopf", "Brian J. West"),
        ("ibm-10-k-2025-02-25", 13, "Arvind Krishna", "Jane P. Edwards"),
        ("nvda-10-k-2025-02-26", 13, "Tench Coxe", "Colette M. Kress"),
        ("amzn-10-k-2025-02-07", 12, "Jeffrey P. Bezos", "Brian T. Olsavsky"),
        ("v-10-k-2024-11-13", 11, "John F. Lundgren", "Chris Suh"),
    ],
)
def test_real_annual_reports_give_their_boards(real, name, count, director, officer):
    board = real(name).company.profile.report.directors
    assert len(board) == count and director in board and officer not in board


def test_a_filing_gives_its_name_as_it_writes_it(real):
    boeing = real("ba-10-k-2025-02-03").company
    assert (boeing.name, boeing.figures["assets"].source) == ("Boeing Co", "Boeing, 10-K for 2024")
    assert "herein" not in boeing.summary and "Commercial Airplanes" in boeing.summary


def test_a_segments_revenue_and_a_quarters_are_not_the_companys(tmp_path):
    def fact(key, start, millions, part=""):
        period = (
            f"<xbrli:startDate>{start}</xbrli:startDate><xbrli:endDate>2024-06-30</xbrli:endDate>"
        )
        return (
            f'<xbrli:context id="{key}"><xbrli:entity><xbrli:identifier scheme="cik">7'
            f"</xbrli:identifier>{part}</xbrli:entity><xbrli:period>{period}</xbrli:period></xbrli:context>",
            f'<ix:nonFraction name="us-gaap:Revenues" contextRef="{key}" unitRef="usd" scale="6" '
            f'decimals="-6">{millions}</ix:nonFraction>',
        )

    anvils = '<xbrli:segment><xbrldi:explicitMember dimension="a:Axis">a:Anvils</xbrldi:explicitMember></xbrli:segment>'
    facts = (
        fact("y", "2023-07-01", 90),
        fact("s", "2023-07-01", 60, anvils),
        fact("q", "2024-04-01", 20),
    )
    contexts, values = map("".join, zip(*facts, strict=True))
    unit = '<xbrli:unit id="usd"><xbrli:measure>iso4217:USD</xbrli:measure></xbrli:unit>'
    tagged = f"<ix:header><ix:resources>{contexts}{unit}</ix:resources></ix:header><p>{values}</p>"
    html = TEN_K.replace("</body>", f"{tagged}</body>").encode()

    acme = filings.read(html, "k", CompanyRecord(name="ACME CORP", source=""), tmp_path).company
    assert [(f.year, f.value) for f in acme.series["revenue"]] == [(2024, 90e6)]
    assert acme.name == "Acme Corp"


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (
            "We compete with Target, Best Buy Co., Inc. and many regional chains.",
            ["Target", "Best Buy Co., Inc."],
        ),
        (
            "Our rivals, including adidas, Anta, On and Puma, are large.",
            ["adidas", "Anta", "On", "Puma"],
        ),
        (
            "Our competitors include monday.com, Asana and e.l.f. Beauty.",
            ["monday.com", "Asana", "e.l.f. Beauty"],
        ),
        (
            "We compete with Nike, lululemon athletica inc. and Puma.",
            ["Nike", "lululemon athletica inc.", "Puma"],
        ),
        ("We compete with 8x8, Inc. and Zoom Inc.", ["8x8, Inc.", "Zoom Inc."]),
        (
            "We compete with Globex Inc. and Becton, Dickinson and Company.",
            ["Globex Inc.", "Becton, Dickinson and Company"],
        ),
        (
            "Our competitors include:\nGlobex Inc.; and\nInitech Corp",
            ["Globex Inc.", "Initech Corp"],
        ),
        ("Our competitors include Square, Stripe and Clover.", ["Square", "Stripe", "Clover"]),
        ("Our competitors include banks, neobanks, Visa and Chime.", ["Visa", "Chime"]),
        ("Globex Corporation is our largest competitor.", ["Globex Corporation"]),
        ("We compete with banks, and our customers include Globex Corporation.", []),
        ("We do not compete with Globex Corporation.", []),
        ("We face competition from China, Europe and Mexico.", []),
        ("Ms. Ames served at a competitor, Globex Corporation, until 2019.", []),
        ("Our drug competes with Zyntra®, Humbler® and Oracle databases.", []),
    ],
)
def test_a_name_counts_only_as_a_competitors(text, names):
    assert [
        rival.name
        for rival in competitors.named([text.split("\n")], CompanyRecord(name="Acme", source=""))
    ] == names


@pytest.mark.parametrize(
    ("text", "count"),
    [
        (
            "We employ approximately 2.1 million associates, of whom 1.6 million are in the U.S.",
            2_100_000,
        ),
        ("Our employee headcount worldwide was 125,665.", 125_665),
        ("We had about 400 employees who were covered by collective agreements.", None),
        ("Our franchisees have over 2,000,000 employees.", None),
    ],
)
def test_a_head_count_is_of_the_whole_company(text, count):
    assert items.head_count([text]) == count


@pytest.mark.parametrize(
    "content",
    [
        b"",
        b"name,city\nAcme,Lyon",
        b"<p>FORM 10-Q</p>",
        b"%PDF-1.7\xff\x00",
        b"<p>Subsidiaries</p>",
    ],
)
def test_a_file_that_is_no_filing_is_refused(content, tmp_path):
    Path("x.html").write_bytes(content)
    with pytest.raises(UsageError, match="neither a 10-K nor an Exhibit 21"):
        import_filing("x.html")
    assert not (tmp_path / "home" / "graphs" / "local").exists()


@pytest.mark.indexed
def test_a_report_cites_the_filings_words(kgreport, graph, own):
    Path("k.html").write_text(TEN_K)
    Path("x.html").write_text(EXHIBIT)
    assert "--company" in kgreport("import", "filing", "k.html", "--graph", own, code=2).stderr
    for name in ("k.html", "x.html") * 2:
        import_filing(name, company="Acme, Inc.", graph=own)

    report = company_report("Acme, Inc.")
    data, page = report.data, report.markdown()
    assert (data["company"]["employees"], data["risks"]) == (
        1200,
        ["Our products may explode before they are meant to."],
    )
    assert data["links"]["competitors"] == ["Globex Corporation", "Hooli"]
    assert data["links"]["subsidiaries"] == ["Acme LLC", "Acme Limited"]
    assert "Globex Corporation and Hooli \\[beta\\].” (Acme, 10-K for 2024)" in page
    assert "Its annual report says: “Acme is a maker of anvils" in page and not report.verify(page)
    assert "The 10-K used is for 2024, which ended on 30 June 2024." in page
    assert "| Named as a competitor by | Acme, Inc. |" in company_report("Hooli").markdown()


def filing_index(*documents):
    """As EDGAR lists a filing's documents, each a file name and a type."""
    rows = (
        f'<tr><td>{n}</td><td>{kind}</td><td><a href="/Archives/edgar/data/7/02/{name}">{name}</a></td>'
        f"<td>{kind}</td><td>900</td></tr>"
        for n, (name, kind) in enumerate(documents, 1)
    )
    heads = "".join(
        f"<th>{head}</th>" for head in ("Seq", "Description", "Document", "Type", "Size")
    )
    return f'<table summary="Document Format Files"><tr>{heads}</tr>{"".join(rows)}</table>'


@pytest.mark.indexed
def test_import_sec_finds_exhibit_21_by_its_type_or_says_that_there_is_none(web, own):
    recent = {
        "form": ["8-K", "10-K"],
        "accessionNumber": ["0-1", "0-2"],
        "primaryDocument": ["a.htm", "k.htm"],
    }
    others = ("k.htm", "10-K"), ("ex21.htm", "EX-2.1")
    pages = {
        "exchange.json": {"fields": ["cik", "ticker"], "data": [[7, "ACME"]]},
        "submissions/CIK0000000007.json": {
            "name": "Acme Corp",
            "sic": "3674",
            "filings": {"recent": recent},
        },
        "/data/7/02/0-2-index.html": filing_index(*others),
        "/data/7/02/k.htm": TEN_K,
        "/data/7/02/vex211093024.htm": EXHIBIT,
    }
    web.elsewhere = lambda _, path: next(
        (page for end, page in pages.items() if path.endswith(end)), 404
    )
    done = import_sec(["ACME"], filings=True, user_agent=CALLER, graph=own)
    assert done["warnings"] == ["No Exhibit 21 was found in the latest annual filing of Acme Corp."]

    pages["/data/7/02/0-2-index.html"] = filing_index(*others, ("vex211093024.htm", "EX-21.1"))
    assert import_sec(["ACME"], filings=True, user_agent=CALLER, graph=own)["links"] == 4
    report = company_report("ACME", no_web=True)
    assert report.data["company"]["primary_industry"] == "Semiconductor Companies"
    assert "(https://www.sec.gov/Archives/edgar/data/7/02/k.htm)" in report.markdown()


def registered(name):
    """The 10-K, with a cover page that says whose it is."""
    cover = f"<p>{name}</p><p>(Exact name of registrant as specified in its charter)</p>"
    return TEN_K.replace("<p><b>PART I<", f"{cover}<p><b>PART I<")


@pytest.mark.indexed
@pytest.mark.parametrize("document", ["10-K", "exhibit", "real"])
def test_a_filing_of_another_registrant_is_refused(graph, own, inputs, shared, document):
    path = inputs / "ex21-numbered.html"
    if document == "10-K":
        (path := Path("k.html")).write_text(registered("Newco Holdings of Utah, Inc."))
    elif document == "real":
        path = shared("open/filings/nvda-10-k-2025-02-26.html.gz")
    import_companies(inputs / "newco.csv", graph=own)
    before = graph.contents()

    with pytest.raises(UsageError, match=r"This filing is of .*, not of Newco Ltd"):
        import_filing(path, company="Newco Ltd", graph=own)
    assert graph.contents() == before


@pytest.mark.indexed
@pytest.mark.parametrize("typed", ["acme anvil", "Acme Anvil Group, Inc.", "AAG"])
def test_a_registrant_may_be_named_as_people_name_it(own, typed):
    Path("k.html").write_text(registered("ACME ANVIL GROUP INC"))
    assert import_filing("k.html", company=typed, graph=own)["links"] == 2


@pytest.mark.indexed
def test_a_10_k_without_accounts_says_so(own):
    Path("k.html").write_text(registered("Acme Corp"))
    [warning] = import_filing("k.html", graph=own)["warnings"]
    assert "no tagged accounts" in warning and "another document" in warning


@pytest.mark.parametrize(
    ("ticker", "year", "revenue", "profit"),
    [
        ("GOOGL", 2025, 402_836e6, 132_170e6),
        ("NVDA", 2022, 26_914e6, 9752e6),
        ("SNOW", 2025, 3_626_396e3, -1_285_640e3),
    ],
)
def test_a_report_gets_ten_years_from_the_sec_once(
    graph, web, shared, monkeypatch, caplog, ticker, year, revenue, profit
):
    caplog.set_level("INFO")
    facts = json.loads(
        gzip.decompress(shared(f"open/sec/companyfacts_{ticker}.json.gz").read_bytes())
    )
    pages = {
        "exchange.json": {"fields": ["cik", "ticker"], "data": [[7, ticker]]},
        "CIK0000000007.json": facts,
    }
    web.elsewhere = lambda _, path: next(
        (page for end, page in pages.items() if path.endswith(end)), 404
    )
    graph.company(
        "Filer",
        graph.city("Riverton"),
        ticker=ticker,
        nbrEmployees=5,
        revenue=1e6,
        revenueYear=year,
    )
    accounts._advise.cache_clear()  # it is given once in a process
    assert (
        "sec" not in company_report(ticker).data["sources"]
        and caplog.text.count("SEC_USER_AGENT") == 1
    )

    monkeypatch.setenv("SEC_USER_AGENT", CALLER)
    for _ in range(2):
        report = company_report(ticker)
        past = {
            name: {f["year"]: f["value"] for f in own}
            for name, own in report.data["company"]["history"].items()
        }
        assert (past["revenue"][year], past["net_income"][year]) == (revenue, profit)
        assert sorted(past["revenue"]) == list(
            range(min(past["revenue"]), max(past["revenue"]) + 1)
        )
        assert report.data["company"]["employees"] == 5 and "| Net income |" in report.markdown()
        pages.clear()


@pytest.fixture
def register(web, shared, monkeypatch):
    """GLEIF with Microsoft, five children to a page. Gives the pages that it is to refuse, each once."""
    monkeypatch.setattr(gleif, "RULES", replace(gleif.RULES, pause=0, waits=(0, 0)))
    record, children = (
        json.loads(shared(f"open/gleif/microsoft_{name}.json").read_bytes())["data"]
        for name in ("lei-record", "direct-children")
    )
    namesake = json.loads(
        json.dumps(record).replace("CORPORATION", "LIMITED").replace("INR2", "XXXX")
    )
    refused = []

    def answer(host, path):
        query = web.asked(path)[-1]
        if host != "api.gleif.org" or int(query.get("page[size]", 1)) > 200:
            return 400
        if "direct-children" in path:
            if (page := int(query["page[number]"])) in refused:
                return refused.remove(page) or 429
            return {
                "data": children[5 * page - 5 : 5 * page],
                "links": {"next": "more"} if page < 3 else {},
            }
        return (
            {"data": record}
            if path.endswith(record["id"])
            else {"data": [namesake, record]}
            if query
            else 404
        )

    web.elsewhere = answer
    return refused


@pytest.mark.indexed
def test_gleif_gives_each_child_once_and_goes_on_after_a_refusal(register, web, graph, own):
    with pytest.raises(
        UsageError, match=r"(?s)several entities.*INR2EJN1ERAN0W5ZP974 \(MICROSOFT CORPORATION"
    ):
        import_gleif("Microsoft", graph=own)
    register += [2, 3, 3, 3]
    with pytest.raises(KgreportError, match="HTTP 429"):
        import_gleif("Microsoft Corporation", graph=own)
    assert import_gleif("Microsoft Corporation", graph=own)["links"] == 2
    before = graph.contents()
    assert (
        import_gleif("INR2EJN1ERAN0W5ZP974", graph=own)["links"] == 12
        and graph.contents() == before
    )

    report = company_report("Microsoft", no_web=True)
    assert len(report.data["links"]["subsidiaries"]) == 12
    assert "covers only some subsidiaries" in report.markdown()


@pytest.mark.indexed
@pytest.mark.parametrize(("until", "holds"), [("2023-05-01", True), ("2025-05-01", False)])
def test_a_filings_link_ends_when_a_list_ends_it_later(own, until, holds):
    Path("10k.html").write_text(TEN_K)
    import_filing("10k.html", company="Acme", graph=own)
    Path("ended.csv").write_text(
        f"source,target,type,until\nAcme,Globex Corporation,competitor,{until}\n"
    )
    import_links("ended.csv", graph=own)
    page = company_report("Acme").markdown().partition("## Appendix")[0]
    [rivals] = [line for line in page.splitlines() if line.startswith("| Competitor")]
    assert ("Globex" in rivals) == holds
