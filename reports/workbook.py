"""Excel: one sheet for each table, with real numbers and dates. Text is never a formula."""

import datetime as dt
import io
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from operator import itemgetter
from typing import Any

import xlsxwriter

from kgreport.analysis import concentration
from kgreport.core.companies import Company
from kgreport.core.evidence import (
    CompanyEvidence,
    Comparison,
    Evidence,
    GroupEvidence,
    LinksEvidence,
    Rival,
    SideBySide,
)
from kgreport.core.figures import Figure, Group, Total
from kgreport.core.local import Local
from kgreport.core.market import Fundamentals, PriceStatistics
from kgreport.core.measures import MAIN, RANKING, Measure
from kgreport.core.text.links import web_link
from kgreport.core.text.names import one_line
from kgreport.reports import choosing, sheet, sides, tables
from kgreport.reports.gaps import gaps
from kgreport.reports.links import data as link_data
from kgreport.reports.phrases import opening
from kgreport.reports.wording import Wording

TEXT, WHOLE, YEAR, PRICE, SHARE, DAY = "@", "#,##0", "0", "#,##0.00", "0.0%", "yyyy-mm-dd"
Column = tuple[str, str, Callable[[Any], Any]]  # heading, number format, value of a row
Sheet = tuple[Sequence[Any], list[Column]]
WIDEST = 90
MOST_ROWS = 1_048_575  # of a sheet, under its header
_JOB_COLUMNS = (
    ("Establishments", WHOLE, "establishments"),
    ("Jobs", WHOLE, "jobs"),
    ("Withheld, wholly or in part", "General", "withheld"),
    ("Annual pay (USD)", WHOLE, "annual_pay"),
    ("Weekly pay (USD)", WHOLE, "weekly_wage"),
)
_BY_KEY = {
    "year": YEAR,
    "share": SHARE,
    "betweenness": SHARE,
    "score": PRICE,
    "is_former": "General",
}
_FRACTIONS = re.compile("(?<!price_)change|share|return|drawdown|growth|margin")


def workbook(evidence: Evidence) -> bytes:
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        book.set_properties({"created": dt.datetime.combine(evidence.made, dt.time())})
        for name, (rows, columns) in _sheets(evidence).items():
            if rows:
                _write(book, name, rows, columns)
    return file.getvalue()


def plain(name: str, rows: Sequence[Mapping[str, Any]], headings: Sequence[str]) -> bytes:
    """A workbook of one sheet, for the user to fill in."""
    file = io.BytesIO()
    columns: list[Column] = [
        (h, TEXT if any(isinstance(row[h], str) for row in rows) else "General", itemgetter(h))
        for h in headings
    ]
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:
        _write(book, name, rows[:MOST_ROWS], columns)
    return file.getvalue()


def _write(book: Any, name: str, rows: Sequence[Any], columns: list[Column]) -> None:
    page = book.add_worksheet(name)
    head = book.add_format({"bold": True, "font_color": "white", "bg_color": "#17557f"})
    for x, (heading, pattern, value_of) in enumerate(columns):
        style = book.add_format(
            {"num_format": pattern, "text_wrap": pattern == TEXT, "valign": "top"}
        )
        values = list(map(value_of, rows))
        page.write_string(0, x, heading, head)
        for y, value in enumerate(values, 1):
            if isinstance(value, str):
                page.write_string(y, x, one_line(value), style)
            elif value is not None:  # unknown stays empty, and so out of Excel's sums
                page.write(y, x, value, style)
        longest = 16 if pattern == WHOLE else 0
        if pattern == TEXT:
            longest = max(len(str(value)) for value in values)
        page.set_column(x, x, min(WIDEST, max(len(heading) + 4, longest + 2, 11)))
    page.freeze_panes(1, 0)
    page.autofilter(0, 0, len(rows), len(columns) - 1)


def _sheets(evidence: Evidence) -> dict[str, Sheet]:
    wording = Wording(evidence)
    header = [*wording.say("notes.subject"), *wording.say("notes.header")]
    findings = [*header, *wording.texts("findings"), *wording.say("notes.cut")]
    method: list[Column] = [("Sources and method", TEXT, str)]
    if evidence.kind == "answer":
        said = [s.text for part in evidence.parts for s in part.statements]
        read_as = [f"Read as: {reading}" for reading in evidence.read_as]
        return {
            "Answer": ([*header, *evidence.warnings, *said, *read_as], [("Answer", TEXT, str)]),
            "Facts": (
                evidence.facts,
                [
                    *_columns(("Fact", TEXT, "text")),
                    ("Source", TEXT, lambda f: "; ".join(f.sources)),
                ],
            ),
            "Groups": _groups(evidence, "Group", evidence.groups),
            "Companies": _companies(evidence),
            "History": _history(evidence),
            "Origins": _origins(evidence),
            "Method": (wording.say("notes.method"), method),
        }
    if isinstance(evidence, LinksEvidence):
        return {
            "Findings": (findings, [("Findings", TEXT, str)]),
            **{title: _of_rows(rows) for title, rows in link_data.sheets(evidence).items()},
            "Method": (wording.say("notes.method"), method),
        }
    if evidence.kind == "screen":
        reasons = link_data.reasons(evidence.likenesses)
        alike = [{"name": c.name} | reasons[c.id] for c in evidence.companies if c.id in reasons]
        return {
            "Findings": (findings, [("Findings", TEXT, str)]),
            "Look-alikes": _of_rows(alike),
            "Groups": _groups(evidence, (evidence.by or "").capitalize(), evidence.groups),
            "Companies": _companies(evidence),
            "History": _history(evidence),
            "Origins": _origins(evidence),
            "Method": (wording.say("notes.method"), method),
        }
    if evidence.kind == "comparison":
        notes = wording.say("notes.table_notes")
        return {
            "Findings": ([*findings, *notes], [("Findings", TEXT, str)]),
            "Scores": _scores(evidence),
            "Comparison": _sides(evidence),
            "Local jobs": _jobs([item.local for item in evidence.cities if item.local]),
            "History": _history(evidence),
            "Origins": _origins(evidence),
            "Market": _market(evidence),
            "Method": (wording.say("notes.method"), method),
        }
    notes = [*wording.say("news.notes"), *(wording.say("notes.market") if evidence.web else [])]
    if evidence.kind == "company":
        notes += [*wording.say("company.price_notes"), *wording.say("company.fundamental_notes")]
    return {
        "Findings": (findings, [("Findings", TEXT, str)]),
        **(_dossier(evidence) if evidence.kind == "company" else _group(evidence)),
        "History": _history(evidence),
        "Origins": _origins(evidence),
        "Market": _market(evidence),
        "News": _news(evidence),
        "Method": ([*wording.say("notes.method"), *notes], method),
    }


def _of_rows(rows: Sequence[Mapping[str, Any]]) -> Sheet:
    """With a column for each key of the JSON."""

    def column(key: str) -> Column:
        is_text = any(isinstance(row[key], str) for row in rows)
        heading = key.replace("_usd", " (USD)").replace("_", " ")
        return opening(heading), TEXT if is_text else _BY_KEY.get(key, WHOLE), itemgetter(key)

    return rows[:MOST_ROWS], [column(key) for row in rows[:1] for key in row]


def _group(evidence: GroupEvidence) -> dict[str, Sheet]:
    compared = evidence.comparison
    hubs = evidence.hubs if evidence.kind == "industry" else None
    own = evidence.local if evidence.kind == "city" else None
    places = [hubs.nation, *hubs.largest, *hubs.concentrated] if hubs else [own, own and own.nation]
    industries = (
        [*own.parts, own.broader, *own.largest, *own.specialised, *own.growing] if own else []
    )
    return {
        "Local jobs": _jobs(list({place.area.code: place for place in places if place}.values())),
        "Local industries": (
            list({industry.title: industry for industry in industries if industry}.values()),
            [
                ("NAICS", TEXT, lambda industry: ", ".join(industry.naics)),
                *_columns(("Industry", TEXT, "title"), *_JOB_COLUMNS),
                *_columns(
                    ("Location quotient", PRICE, "location_quotient"),
                    ("Jobs, change in a year", SHARE, "change"),
                ),
            ],
        ),
        "Totals": _totals(evidence),
        "Ratios": _ratios(evidence),
        "Industries": (
            list(evidence.city_industries.items()) if evidence.kind == "city" else [],
            [("Category", TEXT, lambda row: row[0]), ("Companies", WHOLE, lambda row: row[1])],
        ),
        "Sub-industries": _groups(evidence, "Sub-industry", evidence.sub_industries),
        "Companies": _companies(evidence),
        "Cities": _cities(compared) if compared else ([], []),
        "Deals": _of_rows(
            list(map(link_data.deal, evidence.deals.deals if evidence.deals else ()))
        ),
        "Links": (
            evidence.links,
            [
                ("Link", TEXT, lambda link: link.kind),
                ("Through", TEXT, lambda link: link.through),
                ("Companies", WHOLE, lambda link: len(link.companies)),
                ("Names", TEXT, lambda link: "; ".join(link.companies)[:30_000]),
            ],
        ),
    }


def _jobs(places: Sequence[Local]) -> Sheet:
    """A row for each area and year."""
    rows = [
        dict(year)
        | {
            "area": place.area.name,
            "codes": ", ".join(place.naics) or "10",
            "quarter": place.quarter,
        }
        | {"quotient": place.location_quotient if year.year == place.year else None}
        for place in places
        for year in place.history
    ]
    first = ("Area", TEXT, "area"), ("NAICS", TEXT, "codes"), ("Year", YEAR, "year")
    last = "Location quotient", PRICE, "quotient"
    return rows, _columns(*first, ("Quarter", YEAR, "quarter"), *_JOB_COLUMNS, last)


def _sides(evidence: SideBySide) -> Sheet:
    def columns(row: sides.Row) -> Iterator[Column]:
        measure, cells = row.measure, row.cells
        label = measure.word.capitalize()
        yield _heading(measure), _pattern(measure), lambda n: cells[n].value
        if any(cell.when for cell in cells):
            yield f"{label}, period", TEXT, lambda n: cells[n].when
        if any(cell.is_withheld for cell in cells):
            yield f"{label}, withheld", "General", lambda n: cells[n].is_withheld
        if any(cell.total for cell in cells):
            yield f"{label}, known for", WHOLE, lambda n: (cells[n].total or Total()).known
        if any(cell.newer for cell in cells):
            yield f"{label}, newest", _pattern(measure), lambda n: _field("newer.value")(cells[n])

    names = sides.names(evidence)
    figures = (column for row in sides.rows(evidence) for column in columns(row))
    return range(len(names)), [("Name", TEXT, names.__getitem__), *figures]


def _dossier(evidence: CompanyEvidence) -> dict[str, Sheet]:
    own = evidence.dossier
    links = [(kind, name) for kind, own in tables.relations(evidence).items() for name in own.names]
    scored = [Rival(name=evidence.company.name, reputation=r) for r in [own.reputation] if r]
    return {
        "Company": _companies(evidence),
        "Links": (links, [("Link", TEXT, itemgetter(0)), ("Name", TEXT, itemgetter(1))]),
        **{name.capitalize(): _parts(*own) for name, own in sheet.breakdowns(evidence).items()},
        "Peers": _companies(evidence, own.peers),
        "Risks": (tables.risks(evidence), [("Risk", TEXT, str)]),
        "Deals and people": (
            own.dealings,
            _columns(
                ("Link", TEXT, "relation"),
                ("Name", TEXT, "other"),
                ("Date, or since", TEXT, "since"),
                ("Until", TEXT, "until"),
                ("Price (USD)", WHOLE, "price"),
                ("Price as reported", WHOLE, "amount"),
                ("Currency", TEXT, "currency"),
                ("Role", TEXT, "role"),
                ("Share", SHARE, "share"),
                ("Source", TEXT, "cited"),
                ("Its words", TEXT, "quote"),
            ),
        ),
        "Statistics": _figures(own.prices),
        "Prices": (
            list(own.prices.closes.items()) if own.prices else [],
            [("Date", DAY, itemgetter(0)), ("Close", PRICE, itemgetter(1))],
        ),
        "Fundamentals": _figures(own.fundamentals),
        "Reputation": (
            [*scored, *own.rivals],
            _columns(
                ("Company", TEXT, "name"),
                ("Reputation", WHOLE, "reputation.score"),
                ("Stories", WHOLE, "reputation.stories"),
                ("Date", DAY, "reputation.day"),
            ),
        ),
    }


def _parts(title: str, parts: Sequence[sheet.Part]) -> Sheet:
    figures = ("Revenue (USD)", WHOLE, "revenue"), ("Share", SHARE, "share")
    return parts, _columns((title, TEXT, "name"), *figures)


def _scores(evidence: SideBySide) -> Sheet:
    found = choosing.choice(evidence)
    return _of_rows(
        [{"city": s.name, "score": s.total} | s.criteria for s in found.scored and found.scores]
    )


def _figures(found: PriceStatistics | Fundamentals | None) -> Sheet:
    """One row, with a column for each figure."""

    def pattern(name: str, value: object) -> str:
        if isinstance(value, float):
            return "0.00%" if _FRACTIONS.search(name) else WHOLE if value > 1e6 else PRICE
        return DAY if isinstance(value, dt.date) else TEXT if isinstance(value, str) else WHOLE

    return [found] if found else [], [
        (name.replace("_", " ").capitalize(), pattern(name, value), _field(name))
        for name, value in found or ()
        if not isinstance(value, list | dict)
    ]


def _field(dotted: str) -> Callable[[Any], Any]:
    def value(row: Any) -> Any:
        for name in dotted.split("."):
            row = row.get(name) if isinstance(row, dict) else row and getattr(row, name)
        return row

    return value


def _columns(*plain: tuple[str, str, str]) -> list[Column]:
    return [(heading, pattern, _field(dotted)) for heading, pattern, dotted in plain]


def _totals(evidence: GroupEvidence) -> Sheet:
    totals = evidence.totals
    shown = [
        m for m in evidence.measures.values() if m in RANKING or (m.adds_up and totals.of(m).known)
    ]
    labels = iter([_heading(measure) for measure in shown])
    return list(map(totals.of, shown)), [
        ("Worldwide", TEXT, lambda _: next(labels)),
        *_columns(
            ("Total", WHOLE, "sum"),
            ("Firms based there", WHOLE, "based"),
            ("Median", WHOLE, "median"),
            ("Known for", WHOLE, "known"),
        ),
        ("Companies", WHOLE, lambda _: totals.organizations),
        *_columns(("First year", YEAR, "first_year"), ("Last year", YEAR, "last_year")),
        ("Largest firm's share", SHARE, concentration.top_share),
        ("Top four's share", SHARE, concentration.top_four_share),
        ("HHI", WHOLE, concentration.hhi),
        ("Without the largest", WHOLE, concentration.without_largest),
        ("Left out as old", WHOLE, lambda total: total.old),
    ]


def _ratios(evidence: GroupEvidence) -> Sheet:
    """What does not add up: one row for the companies as a whole, one for their median."""
    shown = [m for m in tables.overview(evidence) if not m.adds_up]

    def column(measure: Measure) -> Column:
        total = evidence.totals.of(measure)
        return _heading(measure), _pattern(measure), lambda row: getattr(total, row[1])

    rows = [("The companies as one", "pooled"), ("Median", "median")]
    return rows if shown else [], [("Of", TEXT, itemgetter(0)), *map(column, shown)]


def _groups(evidence: Evidence, heading: str, groups: Sequence[Group]) -> Sheet:
    has = {name for group in groups for name in group.figures}
    return groups, _columns(
        (heading, TEXT, "name"),
        ("Companies", WHOLE, "organizations"),
        *(
            column
            for name, m in evidence.measures.items()
            if name in has
            for column in (
                (
                    _heading(m, "" if m.adds_up or m.of else ", median"),
                    _pattern(m),
                    f"figures.{name}.value",
                ),
                (f"{m.word.capitalize()}, known for", WHOLE, f"figures.{name}.known"),
            )
        ),
    )


def _history(evidence: Evidence) -> Sheet:
    """A row for each company and year."""
    firms = [company for company in evidence.companies if company.history]
    shown = [m for m in tables.known(evidence, firms) if not m.is_timeless]
    rows: list[dict[str, Any]] = []
    for company in firms:
        past = {measure.name: company.years(measure) for measure in shown}
        for year in sorted(set().union(*past.values())):
            figures = {name: own[year] for name, own in past.items() if year in own}
            sources = (f.source for m in shown if not m.of and (f := figures.get(m.name)))
            source = "; ".join(dict.fromkeys(filter(None, sources)))
            rows.append({"name": company.name, "year": year, "figures": figures, "source": source})
    return rows[:MOST_ROWS], _columns(
        ("Company", TEXT, "name"),
        ("Year", YEAR, "year"),
        *((_heading(m), _pattern(m), f"figures.{m.name}.value") for m in shown),
        ("Source", TEXT, "source"),
    )


def _origins(evidence: Evidence) -> Sheet:
    """A row for each figure of each publisher, whether it is the one shown or not."""
    peers = evidence.dossier.peers if evidence.kind == "company" else []
    rows = (
        {"name": company.name, "measure": measure.word, "figure": own, "is_shown": own is figure}
        for company in (*evidence.companies, *peers)
        for measure in evidence.measures.values()
        for figure in _every_figure(company, measure)
        for own in figure.versions
    )
    return list(islice(rows, MOST_ROWS)), _columns(
        ("Company", TEXT, "name"),
        ("Measure", TEXT, "measure"),
        ("Year", YEAR, "figure.period"),
        ("Value", "General", "figure.value"),
        ("Is shown", "General", "is_shown"),
        ("Publisher", TEXT, "figure.publisher"),
        ("Source", TEXT, "figure.source"),
        ("Recorded", DAY, "figure.as_of"),
    )


def _every_figure(company: Company, measure: Measure) -> list[Figure]:
    now = company.figure(measure)
    undated = [now] if now and not now.period else []
    return [*company.years(measure).values(), *undated]


def _heading(measure: Measure, more: str = "") -> str:
    heading = measure.word.capitalize() + more
    return f"{heading} (USD)" if measure.is_money else heading


def _pattern(measure: Measure) -> str:
    return {"fraction": SHARE, "year": YEAR, "number": "General"}.get(measure.unit, WHOLE)


def _figure_columns(measure: Measure, is_converted: bool) -> Iterator[tuple[str, str, str]]:
    label, field = measure.word.capitalize(), f"figures.{measure.name}"
    yield (
        _heading(measure, ", worldwide" if measure in RANKING else ""),
        _pattern(measure),
        f"{field}.value",
    )
    if not measure.is_timeless:
        yield f"{label} year", YEAR, f"{field}.period"
    if measure is MAIN or is_converted:
        yield f"{label} as reported", WHOLE, f"{field}.amount"
        yield "Currency" if measure is MAIN else f"{label} currency", TEXT, f"{field}.currency"


def _companies(evidence: Evidence, firms: list[Company] | None = None) -> Sheet:
    firms = evidence.companies if firms is None else firms
    shown, converted = tables.known(evidence, firms), gaps(evidence)["converted"]
    return firms, _columns(
        ("Company", TEXT, "name"),
        ("Ticker", TEXT, "ticker"),
        ("Public", "General", "public"),
        ("Based in", TEXT, "base"),
        *(column for m in shown for column in _figure_columns(m, m in converted)),
        ("Listed parent", TEXT, "parent"),
        ("Source", TEXT, "source"),
        ("Primary industry", TEXT, "primary_industry"),
        ("Sub-industry", TEXT, "sub_industry"),
    )


def _cities(compared: Comparison) -> Sheet:
    return compared.standings, [
        *_columns(
            ("City", TEXT, "label"),
            ("Rank", WHOLE, "rank"),
            (f"Companies, by {compared.basis}", WHOLE, "totals.organizations"),
            ("In any industry", WHOLE, "in_any_industry"),
            (_heading(MAIN, ", worldwide"), WHOLE, f"totals.figures.{MAIN.name}.sum"),
            ("Known for", WHOLE, f"totals.figures.{MAIN.name}.known"),
            (_heading(RANKING[0], ", worldwide"), WHOLE, f"totals.figures.{RANKING[0].name}.sum"),
        ),
        ("Largest firm's share", SHARE, lambda s: concentration.top_share(s.totals.of(MAIN))),
        ("HHI", WHOLE, lambda s: concentration.hhi(s.totals.of(MAIN))),
        ("Location quotient", PRICE, lambda s: concentration.location_quotient(s, compared)),
    ]


def _market(evidence: Evidence) -> Sheet:
    periods = ("week", "month", "year")
    return [company for company in evidence.leaders if company.quote], _columns(
        ("Company", TEXT, "name"),
        ("Ticker", TEXT, "ticker"),
        ("Close", PRICE, "quote.price"),
        ("Currency", TEXT, "quote.currency"),
        ("Date", DAY, "quote.date"),
        ("Stale", "General", "quote.stale"),
        *((period.title(), SHARE, f"quote.{period}") for period in periods),
        ("Index", TEXT, "quote.index.name"),
        *((f"Index, {period}", SHARE, f"quote.index.{period}") for period in periods),
    )


def _news(evidence: Evidence) -> Sheet:
    return [(company, story) for company in evidence.leaders for story in company.news], [
        ("Company", TEXT, lambda row: row[0].name),
        ("Date", DAY, lambda row: row[1].date),
        ("Title", TEXT, lambda row: row[1].title),
        ("Is a summary", "General", lambda row: row[1].is_summary),
        ("Outlets", TEXT, lambda row: ", ".join(row[1].outlets) or None),
        ("Articles", WHOLE, lambda row: len(row[1].articles)),
        ("Type", TEXT, lambda row: row[1].type),
        ("Importance", PRICE, lambda row: row[1].importance),
        ("Tone", PRICE, lambda row: row[1].tone),
        ("Tone by", TEXT, lambda row: row[1].tone_by),
        ("Link", TEXT, lambda row: web_link(row[1].url)),
    ]
