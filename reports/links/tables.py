"""The sections of the pages that follow links. An answer shows one of their tables."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kgreport.core.evidence import (
    ConnectionEvidence,
    DealsEvidence,
    ExposureEvidence,
    LinksEvidence,
    NetworkEvidence,
    ScreenEvidence,
    Table,
)
from kgreport.core.links import Central, Deal, DealCount, Deals, Path, PathStep, Reach, Shared
from kgreport.core.text.money import money
from kgreport.reports.links import steps
from kgreport.reports.phrases import (
    UNKNOWN,
    number,
    opening,
    percent,
    some,
    source_name,
    time,
)
from kgreport.reports.wording import say

ROWS = 10  # of a table, unless `--top` says
IN_A_REPORT = 5
LABELS = 4  # of one target
YEARS = 15  # the latest, with all earlier ones in one row


class Quoted(NamedTuple):
    names: list[str]
    quote: str
    source: str
    url: str | None


class Section(NamedTuple):
    title: str
    table: Table | None
    notes: Sequence[str] = ()
    facts: Sequence[str] = ()  # whose sources are named under it
    quotes: Sequence[Quoted] = ()
    chart: str = ""


def sections(e: LinksEvidence) -> list[Section]:
    match e.kind:
        case "connection":
            found = _connection(e)
        case "exposure":
            found = _exposure(e)
        case "network":
            found = _network(e)
        case "deals":
            found = _deals(e)
    return [section for section in found if section.table and section.table.rows]


def _words(macro: str, *about: object) -> str:
    return " ".join(say(macro, *about))


def _source(step: PathStep) -> str:
    return source_name(step.source or UNKNOWN)


def _quotes(paths: Sequence[Path]) -> list[Quoted]:
    """Each sentence once, with all those whom it names. A table's row is no sentence."""
    found: dict[tuple[str, str], Quoted] = {}
    for step in (step for path in paths for step in path):
        if step.quote and step.role not in ("parent", "subsidiary"):
            own = Quoted([], step.quote, _source(step), step.url)
            names = found.setdefault((step.quote, own.source), own).names
            names += [step.end.name] if step.end.name not in names else []
    return list(found.values())


def _connection(e: ConnectionEvidence) -> Iterator[Section]:
    for place, path in enumerate(e.found.paths, 1):
        rows = [
            [
                _words("steps.told", steps.plainly(step), steps.is_past(step, e.made)),
                opening(_words("steps.dated", step)),
                _source(step),
            ]
            for step in path
        ]
        quotes = [own._replace(names=[]) for own in _quotes([path])]
        title = f"Path {place}: {_words('steps.through', path)}"
        yield Section(title, Table(heads=["Link", "Date", "Source"], rows=rows), quotes=quotes)


def _exposure(e: ExposureEvidence) -> Iterator[Section]:
    found, name = e.found, e.found.company.name

    def section(title: str, side: Reach) -> Section:
        paths = steps.shown(side, e.question.limit)
        rows = [
            [
                path[-1].end.name,
                _words("steps.how", path),
                opening(_words("steps.dated", min(path, key=lambda step: step.date or ""))),
                "; ".join(dict.fromkeys(map(_source, path))),
            ]
            for path in paths
        ]
        notes = _first_of(len(rows), side.total, "nearest")
        if any(len(path) > 1 for path in paths):
            notes.append("A path's date is that of its oldest link.")
        table = Table(heads=["Company", "How", "Date", "Source"], rows=rows)
        return Section(title, table, notes, quotes=_quotes(paths))

    yield section(f"Who depends on {name}", found.dependants)
    yield section("Exposed through a subsidiary", found.owners)
    yield section(f"What {name} depends on", found.dependencies)
    rows = [
        [s.party.name, some(s.companies, 6, s.count), number(s.count), number(s.direct or 0)]
        for s in found.single_points[: e.question.limit or ROWS]
    ]
    heads = ["Supplier", "Those that depend on it", "In all", "Directly"]
    note = "The record does not say whether they have another source."
    yield Section("Single points of failure", Table(heads=heads, rows=rows, numbers_from=2), [note])


def _first_of(shown: int, total: int, which: str = "first") -> list[str]:
    return [f"These are the {which} {number(shown)} of {number(total)}."] if shown < total else []


def _kind(central: Central) -> str:
    if central.party.is_person:
        return "Person"
    return "Company" if central.is_member else "Outside company"


def _shared(rows: Sequence[Shared]) -> Table:
    cells = [
        [s.party.name, opening(s.role), some(s.companies, 5, s.count), number(s.count)]
        for s in rows
    ]
    return Table(heads=["Name", "Link", "Of", "Companies"], rows=cells, numbers_from=3)


def _network(e: NetworkEvidence) -> Iterator[Section]:
    found, most = e.found, e.question.limit or ROWS
    rows = [
        [c.party.name, _kind(c), number(c.links), percent(c.betweenness)]
        for c in found.central[:most]
    ]
    table = Table(heads=["Name", "Kind", "Links", "Betweenness"], rows=rows, numbers_from=2)
    notes = say("link_notes.central", found, len(rows))
    yield Section("The most central", table, notes, ["network"])
    rows = [[c.around, some(c.members, 6), number(len(c.members))] for c in found.clusters[:most]]
    table = Table(heads=["Around", "Members", "Companies"], rows=rows, numbers_from=2)
    notes = ["A cluster's companies are linked more to each other than to the rest."]
    yield Section("Clusters", table, notes + _first_of(len(rows), len(found.clusters), "largest"))
    roles = dict.fromkeys(own.role for own in found.shared)
    each = ([own for own in found.shared if own.role == role][:IN_A_REPORT] for role in roles)
    yield Section("What they share", _shared([own for rows in each for own in rows]))


def _counts(head: str, counts: Sequence[DealCount]) -> Table:
    rows = [
        [c.name, number(c.deals), number(c.priced), money(c.value) if c.value else UNKNOWN]
        for c in counts
    ]
    return Table(
        heads=[head, "Deals", "With a price", "Announced value"], rows=rows, numbers_from=1
    )


def _price(deal: Deal) -> str:
    if deal.price and deal.amount and deal.currency not in (None, "USD"):
        return f"{money(deal.price)} ({money(deal.amount, deal.currency or '')})"
    return money(deal.price) if deal.price else UNKNOWN


def largest(found: Deals, most: int, *, has_buyer: bool = False, has_labels: bool = False) -> Table:
    """Those with no price come after, the latest first."""
    rows = [
        [
            deal.target,
            *([some(deal.labels, LABELS)] if has_labels else []),
            *([] if has_buyer else [deal.acquirer]),
            time(deal.date) if deal.date else UNKNOWN,
            _price(deal),
        ]
        for deal in found.deals[:most]
    ]
    heads = ["Target", "Its labels"] if has_labels else ["Target"]
    heads += [*([] if has_buyer else ["Buyer"]), "Announced", "Price"]
    return Table(heads=heads, rows=rows, numbers_from=len(heads) - 1)


def buyers(found: Deals, most: int, *, by_value: bool = False) -> Table:
    return _counts("Buyer", (found.spenders if by_value else found.acquirers)[:most])


def _years(found: Deals) -> list[DealCount]:
    """The latest first."""
    if len(found.by_year) <= YEARS + 1:
        return found.by_year[::-1]
    early, late = found.by_year[:-YEARS], found.by_year[-YEARS:]
    before = DealCount(
        name=f"Before {late[0].name}",
        deals=sum(year.deals for year in early),
        priced=sum(year.priced for year in early),
        value=sum(year.value or 0 for year in early) or None,
    )
    return [*reversed(late), before]


def _deals(e: DealsEvidence) -> Iterator[Section]:
    found, most, has_buyer = e.found, e.question.limit or ROWS, bool(e.question.acquirer)
    if not has_buyer and found.buyers < found.total:
        notes = _first_of(min(most, found.buyers), found.buyers)
        notes.append("A buyer goes by its newest name on record, which it may not have had then.")
        yield Section("The most active buyers", buyers(found, most), notes)
    title = "The largest deals" if found.priced else "The latest deals"
    notes = say("link_notes.deals", found)
    table = largest(found, most, has_buyer=has_buyer, has_labels=bool(found.labels))
    yield Section(title, table, notes, ["deals"])
    if len(found.by_year) > 1:
        notes = say("link_notes.years", found)
        yield Section("By year", _counts("Year", _years(found)), notes, chart="value")
    if not has_buyer and len(found.origins) > 1:
        notes = _first_of(min(most, len(found.origins)), len(found.origins))
        notes.append("A buyer counts at its newest headquarters on record, and in the US by state.")
        yield Section("Where buyers come from", _counts("Based in", found.origins[:most]), notes)


def in_a_report(found: Deals) -> Section:
    """The table of a city's or an industry's section on deals."""
    notes = ["An announced deal may never have closed.", *say("link_notes.deals", found)]
    return Section("", largest(found, IN_A_REPORT), notes, ["deals"])


def reasons(e: ScreenEvidence) -> Section:
    rows = [
        [company.name, opening(_words("steps.why", likeness, e.measures))]
        for company, likeness in zip(e.companies, e.likenesses, strict=True)
    ]
    return Section("Why they are alike", Table(heads=["Company", "Reason"], rows=rows))
