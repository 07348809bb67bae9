"""How a figure changed between two years: for one company, or for several together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from kgreport.analysis import adding
from kgreport.core import history
from kgreport.core.companies import Company
from kgreport.core.figures import Figure
from kgreport.core.measures import Measure
from kgreport.core.questions import Change
from kgreport.core.sets import Condition


def of_company(
    company: Company, measure: Measure, since: int | None, year: int | None
) -> Change | None:
    """Up to `year` or its newest, from `since` or the year before. None: one is not known."""
    past = company.years(measure)
    newest = company.figure(measure)
    last = year or (newest and newest.period) or 0
    if last in past and not (year or since):
        last = history.newest_change(past, last)
    first = since or last - 1
    if first >= last or not (pair := history.comparable(past, first, last)):
        return None
    then, now = (replace(figure, others=(), is_old=past[last].is_old) for figure in pair)
    is_shown = history.are_shown(pair, (past[first], past[last]))
    return Change(
        name=company.name,
        then=then,
        now=now,
        rate=history.rate(then, now),
        publisher=None if is_shown else now.cited,
    )


def earlier_years(company: Company, measure: Measure) -> list[int]:
    """The financial years from which a change to its newest can be worked out, oldest first."""
    past, now = company.years(measure), company.figure(measure)
    if not (now and now.year):
        return []
    return [year for year in past if year < now.year and history.comparable(past, year, now.year)]


def of_one_span(changes: Sequence[Change]) -> list[Change]:
    """Those that end in the year that most do. Added to the rest, a gap would pass for a change."""
    year = adding.commonest(Counter(c.now.period or 0 for c in changes)) if changes else None
    return [change for change in changes if change.now.period == year]


def together(name: str, changes: Sequence[Change], measure: Measure) -> Change | None:
    """Of changes over one span. None: the measure does not add up."""
    thens, nows = [change.then for change in changes], [change.now for change in changes]
    then, now = _as_one(thens, measure), _as_one(nows, measure)
    if not (then and now):
        return None
    if measure.of:
        return Change(name=name, then=then, now=now, rate=history.rate(then, now))
    # At each company's earlier exchange rate, so that no change of that passes for growth.
    steady = adding.added(
        c.now.value if c.rate is None else c.then.value * (1 + c.rate) for c in changes
    )
    return Change(name=name, then=then, now=now, rate=history.rate(then, Figure(steady)))


def _as_one(figures: Sequence[Figure], measure: Measure) -> Figure | None:
    values = [figure.value for figure in figures]
    if measure.of:
        value = adding.pooled(values, [figure.base or 0 for figure in figures])
    else:
        value = adding.added(values) if figures and measure.adds_up else None
    return None if value is None else Figure(value, figures[0].period)


def passes(change: Change | None, test: Condition) -> bool | None:
    """None: it cannot be told. From a loss there is no rate, but still a rise or a fall."""
    if not change:
        return None
    if change.rate is not None:
        return test.holds(change.rate)
    return None if test.value else test.holds(change.amount)
