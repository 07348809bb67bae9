"""How companies have changed between two years: each, together, or in groups."""

import datetime as dt
import math
from collections import Counter
from typing import Any

from kgreport.asking import readings
from kgreport.asking.answers.part import OfGraph
from kgreport.asking.plan import LISTED, Ask, Period, Table
from kgreport.asking.selecting import Selection
from kgreport.asking.years import MOST, Change, passes, rate
from kgreport.core.figures import Figure
from kgreport.core.measures import Measure
from kgreport.reports.phrases import FILTERS, amount


def of_each(p: OfGraph) -> None:
    """Between two years, or over each company's latest one."""
    ask, measure = p.ask, p.chosen.measure(p.ask.sort)
    if (found := _changes(p, measure)) is None:
        return
    if not (found or p.chosen.unknown):
        p.state(p.source, "nothing", p.which, None, None)
        return
    found = _in_order(found, ask)
    shown = found[: ask.top or LISTED][(ask.top or 1) - 1 if ask.is_last_only else 0 :]
    source, p.companies = p.sources(now for *_, now in shown), [c for c, *_ in shown]
    names = [company.name for company in p.companies]
    p.state(source if shown else None, "changed", p.which, measure, len(found), names, ask)
    rows = [_row(company.name, then, now, measure) for company, then, now in shown]
    p.table = _table("Company", rows, source)


def together(p: OfGraph) -> None:
    measure = p.chosen.measure(p.ask.sort)
    if not (found := _like_for_like(p, measure)):
        return
    columns = zip(*(change[1:] for change in found), strict=True)
    then, now = (Figure(math.fsum(f.value for f in own), own[0].period) for own in columns)
    source = p.sources(figure for *_, figure in found)
    p.state(source, "total_change", p.which, len(found), measure, then, now, rate(then, now))


def of_groups(p: OfGraph) -> None:
    ask, measure = p.ask, p.chosen.measure(p.ask.sort)
    tests = [test for test in ask.where if test.of_change and test.measure == ask.sort]
    rest = ask.model_copy(update={"where": [test for test in ask.where if test not in tests]})
    p.chosen, p.which = Selection(p.graph, rest), readings.which(rest)  # those are of the groups
    if not (found := _like_for_like(p, measure)):
        return
    sides: list[dict[str, Figure]] = []
    for year in (figure.period or 0 for figure in found[0][1:]):
        days = Period(start=dt.date(year, 1, 1), end=dt.date(year, 12, 31))
        own = Ask(what="groups", sort=ask.sort, period=days, is_sector=ask.is_sector)
        groups = Selection(p.graph, own, [company.id for company, *_ in found]).groups(ask.by)
        sums = {
            g.label if ask.by == "city" else g.name: g.figures.get(measure.name) for g in groups
        }
        sides.append(
            {k: Figure(s.value, year) for k, s in sums.items() if s and s.value is not None}
        )
    changes = _in_order(
        [(k, then, sides[1][k]) for k, then in sides[0].items() if k in sides[1]], ask
    )
    changes = [change for change in changes if all(passes(t, *change[1:]) for t in tests)]
    names = [name for name, *_ in changes]
    p.state(p.source if names else None, "changed", p.which, measure, len(found), names, ask)
    rows = [_row(*change, measure) for change in changes]
    p.table = _table(readings.grouping(ask), rows[: ask.top or LISTED], p.source)


def _changes(p: OfGraph, measure: Measure) -> list[Change] | None:
    row = p.chosen.first(MOST)
    if row["total"] > MOST:
        p.state(None, "too_many", row["total"])
        return None
    found = p.chosen.changes(row["ids"], measure, p.ask.period.years)
    p.chosen.unknown += len(row["ids"]) - len(found)
    return found


def _like_for_like(p: OfGraph, measure: Measure) -> list[Change]:
    """Only companies that state both years are added up, or a gap would pass for a change."""
    if (found := _changes(p, measure)) is None:
        return []
    years = Counter((then.period, now.period) for _, then, now in found)
    usual = max(years, key=years.__getitem__, default=None)
    kept = [(c, then, now) for c, then, now in found if (then.period, now.period) == usual]
    p.chosen.unknown += len(found) - len(kept)
    if not (kept and (measure.adds_up or p.ask.by)):
        p.state(None, "no_change", p.which, measure)
        return []
    return kept


def _in_order(
    found: list[tuple[Any, Figure, Figure]], ask: Ask
) -> list[tuple[Any, Figure, Figure]]:
    def size(entry: tuple[Any, Figure, Figure]) -> float | None:
        _, then, now = entry
        return now.value - then.value if ask.is_absolute else rate(then, now)

    found = [entry for entry in found if not ask.top or size(entry) is not None]
    return sorted(found, key=lambda entry: size(entry) or 0, reverse=not ask.ascending)


def _row(name: str, then: Figure, now: Figure, measure: Measure) -> list[str]:
    cells = (f"{amount(figure.value, measure)} ({figure.period})" for figure in (then, now))
    moved = FILTERS["change"](rate(then, now))
    return [name, *cells, amount(now.value - then.value, measure), moved]


def _table(head: str, rows: list[list[str]], source: str) -> Table | None:
    return Table([head, "From", "To", "Difference", "Change"], rows, source) if rows else None
