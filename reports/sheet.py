"""What the page of one company has, beyond the tables that other pages have too."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kgreport.core import publishers
from kgreport.core.companies import AnnualReport, Breakdown, Company, Profile
from kgreport.core.evidence import CompanyEvidence, Dealing
from kgreport.core.figures import Figure
from kgreport.core.industries import is_fine
from kgreport.core.market import Fundamentals
from kgreport.core.measures import MAIN, PROFIT, RANKING, Measure
from kgreport.core.text.money import money
from kgreport.core.text.people import names_someone_new
from kgreport.core.text.words import GRAMMAR
from kgreport.reports import tables
from kgreport.reports.origins import Origins
from kgreport.reports.phrases import change, day, month, percent, series, some, source_name

KEY_PEOPLE = 5
DISPUTED = 0.05  # a gap between two publishers that no rounding explains
_THE_CHIEF = re.compile(
    r"(?i)(?:president(?: and| &|,) )?(?:CEO|chief executive officer)(?:(?: and| &|,) president)?"
)
_THE_FINANCE_CHIEF = re.compile(r"(?i)\b(?:CFO|chief financial officer)$")  # there is only one
_SHORTENED = {
    "AFF": "affairs", "CHF": "chief", "CORP": "corporate", "EXEC": "executive", "GBL": "global",
    "GEN": "general", "OFCR": "officer", "OPS": "operations", "PPL": "people", "PRES": "president",
    "SR": "senior",
}  # fmt: skip
_JOINING = GRAMMAR.split()
_SENIOR = re.compile(r"(?i)\b(?:chair\w*|C[EFOT]O|chief (?:executive|financial|operating))\b")


class YearNotes(NamedTuple):
    missing: list[str]  # years
    has_dates: bool  # some figures state no financial year
    restated_after: int | None
    sources: list[str]


class Part(NamedTuple):
    name: str
    revenue: float
    share: float
    is_rest: bool = False


def report(e: CompanyEvidence) -> AnnualReport | None:
    """Unless it is of a later year than the page."""
    own = e.company.profile and e.company.profile.report
    last = e.year or (e.window.end.year - 1 if e.window.end and e.is_past else None)
    return own if own and own.year <= (last or own.year) else None


def breakdowns(e: CompanyEvidence) -> dict[str, tuple[str, list[Part]]]:
    """Its segments and its regions, each with a title. The parts add up to the total."""
    if not (own := report(e)):
        return {}
    found = {
        "segments": (own.segments, "segment", "Corporate, eliminations and other"),
        "regions": (own.regions, "region", "Other, and adjustments"),
    }
    return {
        name: (f"Revenue by {word}, {own.year}", _parts(split, rest))
        for name, (split, word, rest) in found.items()
        if split
    }


def _parts(split: Breakdown, rest: str) -> list[Part]:
    parts = [Part(own.name, own.revenue, own.revenue / split.total) for own in split.parts]
    if split.remainder:
        parts.append(Part(rest, split.remainder, split.remainder / split.total, is_rest=True))
    return parts


def profile(e: CompanyEvidence) -> list[tuple[str, str]]:
    """Its rows that are known, each a label and a text."""
    return [(label, text) for label, text in _profile(e) if text]


def _profile(e: CompanyEvidence) -> Iterator[tuple[str, str | None]]:
    c, about = e.company, e.company.profile or Profile()
    yield "Based in", c.base
    if len(c.offices) > 1 or not c.base:
        recorded = e.graph.offices_as_of
        yield f"Offices, {month(recorded)}" if recorded else "Offices", some(c.offices, 8)
    yield "Main business", ": ".join(filter(None, [c.primary_industry, c.sub_industry]))
    if not (about.business and c.primary_industry):
        yield _other_industries(e)
    if not (about.business and _runs_together(about.products)):  # the filing then tells it better
        yield "Products", _cut(_parted(about.products), 200)
    if own := report(e):
        which = " of contracts over a year" if own.is_backlog_of_long_contracts else ""
        yield f"Backlog{which}, {own.year}", money(own.backlog) if own.backlog else None
        shares = (
            f"{percent(share)} from {_customer(name)}" for name, share in own.customers.items()
        )
        yield f"Large customers' share of revenue, {own.year}", "; ".join(shares)
    yield "Chief executive", f"{c.ceo} ({c.ceo_year} data)" if c.ceo and c.ceo_year else c.ceo
    yield "Key people", "; ".join(map(_with_post, _key_people(e)))
    yield (
        "Founded by",
        None if _runs_together(about.founders) else _cut(_parted(about.founders), 100),
    )
    yield "Website", about.website
    yield "Indices", some(about.indices or (), 4)
    yield "ISIN", some(about.isins or (), 3)
    if c.public is not None and not c.ticker:
        yield "Publicly traded", "yes" if c.public else "no"


def _other_industries(e: CompanyEvidence) -> tuple[str, str]:
    """Where our own tree has its main business, the lists' many labels add nothing."""
    c, every = e.company, tables.industries(e)
    if c.primary_industry and is_fine(c.primary_industry):
        others = [name for name in every if is_fine(name) and name not in c.main_industries]
        return "Also listed under", some(others, 4)
    return "Industries", some(every, 4) if every != [c.primary_industry] else ""


def _key_people(e: CompanyEvidence) -> list[Dealing]:
    """The chief officers first. The chief executive has a row of their own."""
    people = tables.people(e)
    if e.company.ceo:
        people = [own for own in people if not _THE_CHIEF.fullmatch(own.role or "")]
    newest = max((own.as_of or "" for own in people), default="")[:4]
    recent = [own for own in people if not own.as_of or int(own.as_of[:4]) >= int(newest) - 1]
    # Of two records of one person, that in plain words is shown, and else the newer.
    recent.sort(key=lambda own: (not _is_coded(own.role or ""), own.as_of or ""), reverse=True)
    once = tables.each_person_once([own.other for own in recent[: tables.MOST_PEOPLE]])
    recent = [next(own for own in recent if own.other == name) for name in once]
    finance = [own for own in recent if _THE_FINANCE_CHIEF.search(own.role or "")]
    latest = max((own.as_of or "" for own in finance), default="")
    recent = [own for own in recent if own not in finance or (own.as_of or "") == latest]
    return sorted(recent, key=lambda own: not _SENIOR.search(own.role or ""))[:KEY_PEOPLE]


def _with_post(person: Dealing) -> str:
    when = f", as of {person.as_of[:4]}" if person.as_of else ""
    role = person.role or ""
    if _is_coded(role):
        role = re.sub(r"[A-Z]+", lambda word: _spelt_out(word[0]), role)
    return f"{person.other} ({role}{when})"


def _is_coded(role: str) -> bool:
    """As an insider filing has it, in capitals and cut to thirty letters."""
    return role.isupper() and len(role) > 12


def _spelt_out(word: str) -> str:
    is_an_acronym = re.fullmatch(r"C[A-Z]{1,2}O|[ES]{0,2}VP|HR|IT|US|EMEA", word)
    return word if is_an_acronym else _SHORTENED.get(word, word.lower())


def _parted(names: str | None) -> str | None:
    """An infobox's list has nothing between its entries, as in "Credit cards Debit cards"."""
    if not names or re.search("[,;]", names):
        return names

    def parted(gap: re.Match[str]) -> str:
        return gap[0] if gap[1] in _JOINING else f"{gap[1]}; "

    return re.sub(r"(\b[a-z]{4,}|\)) (?=[A-Z])", parted, names)


def is_named(customer: str) -> bool:
    return not re.fullmatch(r"(?:Customer|Client) (?:[A-Z]|\d|One|Two|Three|Four|Five)", customer)


def _customer(name: str) -> str:
    return name if is_named(name) else "an unnamed customer"


def _runs_together(names: str | None) -> bool:
    """An infobox may give several names with nothing between them."""
    return bool(names and len(names.split()) > 4 and not re.search(r"[,;&(]| and ", names))


def whose(company: Company, measure: Measure) -> str:
    """What follows a figure of the profile: its publisher, where the company has several."""
    figure, is_mixed = company.figure(measure), "; " in (company.source or "")
    return (
        f", {source_name(figure.cited)}"
        if figure and figure.cited and is_mixed and not (measure.of or measure.is_timeless)
        else ""
    )


def _cut(text: str | None, length: int) -> str | None:
    if text and len(text) > length:
        return text[: length - 3].rsplit(" ", 1)[0] + "..."
    return text


def later_publishers(e: CompanyEvidence) -> list[str]:
    """Of the figures that are of a later year than its annual report."""
    own = report(e)
    stored = (f for m in (MAIN, PROFIT, *RANKING) if (f := e.company.figure(m)))
    later = (f for f in stored if own and (f.year or 0) > own.year and f.cited)
    return list(dict.fromkeys(source_name(figure.cited or "") for figure in later))


def _is_a_lists(figure: Figure) -> bool:
    """A filing and the user have the last word."""
    return bool(figure.cited) and not (figure.is_filed or figure.is_correction)


def disputed(company: Company, measure: Measure) -> Figure | None:
    """Another publisher's figure for the newest year, if it plainly differs."""
    if not (shown := company.figure(measure)) or not _is_a_lists(shown):
        return None
    found = publishers.conflicts({measure.name: [shown]}, DISPUTED)
    return next((conflict.other for conflict in found), None)


def list_publishers(e: CompanyEvidence) -> list[str]:
    """Of the revenue and profit of its annual report's year, where the report has none."""
    if not (own := report(e)):
        return []
    figures = (e.company.years(m).get(own.year) or e.company.figure(m) for m in (MAIN, PROFIT))
    listed = (f for f in figures if f and f.year == own.year and _is_a_lists(f))
    return list(dict.fromkeys(source_name(figure.cited or "") for figure in listed))


def has_signed_board(e: CompanyEvidence) -> bool:
    """The company's own list then stands in the place of what insiders' filings suggest."""
    return bool((own := report(e)) and own.directors)


def relations(e: CompanyEvidence) -> dict[str, tables.Related]:
    every = tables.profile_relations(e)
    return {key: own for key, own in every.items() if key != "board" or not has_signed_board(e)}


def dated_links(e: CompanyEvidence) -> list[Dealing]:
    every = tables.dated_links(e)
    if not has_signed_board(e):
        return every
    return [d for d in every if d.relation != "board member" or d.since or d.until]


def other_directors(e: CompanyEvidence) -> int:
    """How many whom other sources give as directors did not sign its annual report."""
    own, board = report(e), tables.profile_relations(e).get("board")
    signed = own.directors if own else ()
    named = board.names[: tables.MOST_PEOPLE] if board and signed else []
    return len([n for n in named if all(names_someone_new(known, n) for known in signed)])


def links(e: CompanyEvidence) -> Iterator[tuple[str, str]]:
    """The profile's rows of directors, suppliers and so on, each a label and a text."""
    rivals = [d for d in e.dossier.dealings if d.relation == "competitor"]
    # A small rival may name a giant, whose own report would never name it.
    naming = {d.other for d in rivals if d.quote} - {d.other for d in rivals if d.is_outgoing}
    most = tables.sheet_names(e)
    if (own := report(e)) and own.directors:
        yield f"Board, {own.year}", series(own.directors)
    for key, related in relations(e).items():
        names, total = tables.with_stakes(e, related), related.total
        if related.one == "competitor" and (others := [n for n in names if n in naming]):
            names, total = [name for name in names if name not in naming], total - len(others)
            yield "Named as a competitor by", some(others, most)
        if names:
            yield (related.one if total == 1 else key).capitalize(), some(names, most, total)


def has_trade_links(e: CompanyEvidence) -> bool:
    return any(own.one in ("customer", "supplier", "partner") for own in relations(e).values())


def first_chart(e: CompanyEvidence) -> Sequence[str]:
    """Those that may open the page, the best first. Two years make a poor trend."""
    has_trend = any(len(figures) > 2 for figures in e.company.history.values())
    return ("price", "trend", "peers") if has_trend else ("price", "peers", "trend")


def filled(
    columns: Sequence[Measure], rows: Sequence[tuple[int, list[Figure | None]]]
) -> dict[int, Measure]:
    """The columns that have a figure in one of these years, by their places."""
    return {n: m for n, m in enumerate(columns) if any(figures[n] for _, figures in rows)}


def year_notes(years: dict[int, list[Figure | None]], marked: Origins) -> YearNotes:
    stored = [f for figures in years.values() for f in figures if f and not f.base]
    return YearNotes(
        missing=[str(year) for year in range(min(years), max(years)) if year not in years],
        has_dates=any(not figure.year for figure in stored),
        restated_after=max((f.year for f in stored if f.basis and f.year), default=None),
        sources=[] if marked.letters else list(marked.dates),
    )


def fundamentals(f: Fundamentals) -> Iterator[tuple[str, str]]:
    if f.market_value is not None:
        yield "Market value", money(f.market_value, f.market_currency or "")
    if f.price_to_earnings is not None:
        yield "P/E, on the last twelve months", f"{f.price_to_earnings:.1f}"
    if f.revenue is not None:
        label = (
            f"Revenue, twelve months to {day(f.quarter)}" if f.quarter else "Revenue, twelve months"
        )
        yield label, money(f.revenue, f.revenue_currency or "")
    if f.revenue_growth is not None:
        yield "Revenue growth, latest quarter against a year earlier", change(f.revenue_growth)
    margins = {"Gross": f.gross_margin, "Operating": f.operating_margin, "Net": f.net_margin}
    for kind, margin in margins.items():
        if margin is not None:
            yield f"{kind} margin", f"{margin:.1%}"
