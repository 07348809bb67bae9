"""A company's figures over the years: which one counts, and what follows from them.

A series is one measure's figures: the current one, then one for each other year, newest first.
"""

import datetime as dt
from collections.abc import Mapping, Sequence
from dataclasses import replace

from kgreport.core.figures import Figure
from kgreport.core.measures import DERIVED, STORED, Measure

Series = Mapping[str, Sequence[Figure]]  # by measure
History = dict[str, list[Figure]]  # by measure: the dated ones, oldest first
SAME_PERIOD = 0.005  # how near a list's figure is to a filing's, if both are of one period
_MONEY = {name for name, measure in STORED.items() if measure.is_money}
_DAYS_OFF = 65  # by which two dates may miss being whole years apart


def joined(*parts: Series) -> dict[str, list[Figure]]:
    """Several sources' series as one. On equal dates, the first."""
    names = dict.fromkeys(name for part in parts for name in part)
    return {name: settled([f for part in parts for f in part.get(name, ())]) for name in names}


def settled(figures: list[Figure]) -> list[Figure]:
    """Figures as a series. Within a year a filing wins, then a financial year, then the newer."""
    if len(figures) < 2:
        return figures
    years = {figure.year or 0: figure for figure in figures}
    if len(years) == len(figures) and 0 not in years:
        return [years[year] for year in sorted(years, reverse=True)]
    best: dict[int | None, Figure] = {}
    for figure in figures:
        rival = best.setdefault(figure.period, figure)
        if rival is not figure and _weight(figure) > _weight(rival):
            best[figure.period] = figure
    last = max(figure.year or 0 for figure in best.values())
    rivals = [f for f in figures if f.year in (None, last) and best[f.period] is f]
    now = max(rivals, key=_current_until)
    others = sorted((period or 0 for period in best if period != now.period), reverse=True)
    return [now, *(best[period or None] for period in others)]


def _weight(figure: Figure) -> tuple[bool, bool, dt.date]:
    return bool(figure.filing), bool(figure.year), _current_until(figure)


def _current_until(figure: Figure) -> dt.date:
    """When it was recorded; but a year's figure is outdated once the next year has ended."""
    outdated = figure.year + 1 if figure.year else figure.dated_in
    days = figure.as_of, dt.date(outdated, 12, 31) if outdated else None
    return min(filter(None, days), default=dt.date.min)


def aligned(parts: Sequence[Series]) -> Sequence[Series]:
    """With the years of lists named as the company's filings name them."""
    every = ((name, f) for part in parts for name in part for f in part[name])
    if not (filed := {(name, f.year): f for name, f in every if f.filing}):
        return parts

    def fits(part: Series, shift: int) -> int:
        return sum(
            _is_near(figure, filed.get((name, figure.year + shift)))
            for name in part
            for figure in part[name]
            if figure.year and not figure.filing
        )

    def shifted(figure: Figure, shift: int) -> Figure:
        if not figure.year or figure.filing:
            return figure
        return replace(figure, year=figure.year + shift)

    shifts = (max((0, 1, -1), key=lambda shift: fits(part, shift)) for part in parts)
    return [
        {name: [shifted(f, shift) for f in part[name]] for name in part} if shift else part
        for part, shift in zip(parts, shifts, strict=True)
    ]


def _is_near(listed: Figure, filed: Figure | None) -> bool:
    if not filed or not filed.value:
        return False
    one, other = _alike(listed, filed) or (listed.value, filed.value)
    return abs(one - other) <= SAME_PERIOD * abs(other)


def _alike(one: Figure, other: Figure) -> tuple[float, float] | None:
    """Two amounts of money in one currency, so that no exchange rate comes between them."""
    if (one.currency or "USD") != (other.currency or "USD"):
        return None
    if one.amount is None or other.amount is None:
        return one.value, other.value
    return one.amount, other.amount


def unfolded(series: Series, more: Sequence[Measure] = ()) -> tuple[dict[str, Figure], History]:
    """The current figures, with the derived ones; and the history of those with other years.

    `more` are further ratios. Each is current only if both of its figures are.
    """
    current = {name: figures[0] for name, figures in series.items()}
    every = {name: {f.year or f.dated_in: f for f in figures} for name, figures in series.items()}
    for measure in (*DERIVED, *more):
        if measure.of in every and measure.over in every:
            below, lag = every[measure.over], measure.lag
            every[measure.name] = ratios = {
                period: own
                for period, top in every[measure.of].items()
                if (bottom := below.get(period and period - lag))
                and (own := ratio(measure, top, bottom))
            }
            newest = current[measure.of].period
            if measure in more:
                if newest in ratios and newest == current[measure.over].period:
                    current[measure.name] = ratios[newest]
            elif ratios and (not lag or newest in ratios):  # an old change says nothing of today
                current[measure.name] = next(iter(ratios.values()))
    history = {
        name: [figures[period] for period in sorted(filter(None, figures))]
        for name, figures in every.items()
        if len(figures) > 1 or (figures and name not in current)
    }
    return current, history


def ratio(measure: Measure, top: Figure, bottom: Figure) -> Figure | None:
    if measure.lag:
        value = rate(bottom, top) if can_compare(bottom, top) else None
    elif (top.year and bottom.year) or _are_of_one_row(top, bottom):
        pair = _alike(top, bottom) if measure.over in _MONEY else (top.value, bottom.value)
        value = pair[0] / pair[1] if pair and pair[1] > 0 else None
    else:
        value = None
    if value is None or bottom.value <= 0:
        return None
    source = top.source if top.source == bottom.source else _both(top.source, bottom.source)
    return Figure(value, top.year, top.as_of, top.dated_in, source, base=bottom.value)


def can_compare(then: Figure, now: Figure) -> bool:
    """Are they of two financial years on one basis, or of two dates whole years apart?"""
    if not (then.period and now.period and now.is_like(then)) or bool(then.year) != bool(now.year):
        return False
    if now.year or not (then.as_of and now.as_of):
        return True
    return abs((now.as_of - then.as_of).days - 365 * (now.period - then.period)) <= _DAYS_OFF


def rate(then: Figure, now: Figure) -> float | None:
    """Of change, in the currency reported. From a loss or from nothing there is none."""
    before, after = _alike(then, now) or (then.value, now.value)
    return (after - before) / before if before > 0 else None


def _both(*sources: str | None) -> str | None:
    return "; ".join(filter(None, sources)) or None


def _are_of_one_row(top: Figure, bottom: Figure) -> bool:
    """With no financial year, nothing else says that two figures belong together."""
    return not (top.year or bottom.year) and top.source == bottom.source


def shown(
    series: Series, year: int | None, more: Sequence[Measure] = ()
) -> tuple[dict[str, Figure], History]:
    """As `unfolded`; but with a `year`, that year's figures in place of the current ones."""
    current, past = unfolded(series, more)
    if not year:
        return current, past
    past = {name: [now] for name, now in current.items() if now.period} | past
    timeless = {n: now for n, now in current.items() if n in STORED and STORED[n].is_timeless}
    return timeless | {name: f for name in past for f in past[name] if f.period == year}, past
