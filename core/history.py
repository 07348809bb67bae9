"""What follows from a company's figures over the years: margins, changes, and breaks.

A series is one measure's figures: the current one, then one for each other year, newest first.
`publishers.py` decides which figure stands for a year.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

from kgreport.core.figures import Figure
from kgreport.core.measures import DERIVED, STORED, Measure

Series = Mapping[str, Sequence[Figure]]  # by measure
History = dict[str, list[Figure]]  # by measure: the dated ones, oldest first
Years = Mapping[int, Figure]  # of one measure. An undated figure is under 0
Pair = tuple[Figure, Figure]
AGREEMENT = 0.02  # two publishers that are this near in some year mean the same by a measure
ROUNDING = 0.002  # figures that are this near look the same on a page
_MONEY = {name for name, measure in STORED.items() if measure.is_money}
_DAYS_OFF = 65  # by which two dates may miss being whole years apart


def gap(one: Figure, other: Figure) -> float:
    """How far apart two figures are, as a fraction of the larger."""
    a, b = _alike(one, other) or (one.value, other.value)
    return abs(a - b) / max(abs(a), abs(b)) if a != b else 0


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
    every = {
        name: {f.year or f.dated_in or 0: f for f in figures} for name, figures in series.items()
    }
    for measure in (*DERIVED, *more):
        if measure.of in every and measure.over in every:
            tops, bottoms = every[measure.of], every[measure.over]
            every[measure.name] = ratios = dict(_ratios(measure, tops, bottoms))
            newest = current[measure.of].period or 0
            if measure in more:
                if newest in ratios and newest == (current[measure.over].period or 0):
                    current[measure.name] = ratios[newest]
            elif measure.lag:
                if (last := newest_change(tops, newest)) in ratios:
                    current[measure.name] = ratios[last]
                    if last != newest:  # so it is not of the revenue that a page shows
                        ratios[last].parts = _alone(comparable(tops, last - 1, last) or ())
            elif ratios:
                current[measure.name] = next(iter(ratios.values()))
    history = {
        name: [figures[period] for period in sorted(filter(None, figures))]
        for name, figures in every.items()
        if len(figures) > 1 or (figures and name not in current)
    }
    return current, history


def _ratios(measure: Measure, tops: Years, bottoms: Years) -> Iterator[tuple[int, Figure]]:
    for period, top in tops.items():
        if not (bottom := bottoms.get(period - measure.lag)):
            continue
        pair: Pair | None = bottom, top
        if measure.lag:
            pair = comparable(tops, period - measure.lag, period)
        elif measure.is_a_margin:
            pair = next(_of_one_publisher(bottom, top), None)
        if pair and (figure := _ratio(measure, pair[1], pair[0])):
            if pair[0] is not bottom or pair[1] is not top:
                figure.parts = () if are_shown(pair, (bottom, top)) else _alone(pair)
            yield period, figure


def _ratio(measure: Measure, top: Figure, bottom: Figure) -> Figure | None:
    if measure.lag:
        value = rate(bottom, top)
    elif (top.year and bottom.year) or _are_of_one_row(top, bottom):
        pair = _alike(top, bottom) if measure.over in _MONEY else (top.value, bottom.value)
        value = pair[0] / pair[1] if pair and pair[1] > 0 else None
    else:
        value = None
    if value is None or bottom.value <= 0:
        return None
    source = top.source if top.source == bottom.source else _both(top.source, bottom.source)
    figure = Figure(value, top.year, top.as_of, top.dated_in, source, base=bottom.value)
    if top.published_by or bottom.published_by or source != top.source:
        figure.published_by = _both(top.publisher, bottom.publisher)
    return figure


def _alone(pair: Sequence[Figure]) -> tuple[Figure, ...]:
    return tuple(replace(figure, others=()) for figure in pair)


def _of_one_publisher(first: Figure, second: Figure) -> Iterator[Pair]:
    """The pairs of their versions that share a publisher; first, those with `second` itself."""
    for other in second.versions:
        for one in first.versions:
            if one.publisher == other.publisher:
                yield one, other


def are_shown(pair: Pair, shown: Pair) -> bool:
    """Would a reader take the two figures of a pair for those that the page shows?"""
    return gap(pair[0], shown[0]) <= ROUNDING and gap(pair[1], shown[1]) <= ROUNDING


def comparable(years: Years, first: int, last: int) -> Pair | None:
    """Two figures of these years, between which a difference is a change.

    They are one publisher's; or else they are the two shown, if their publishers agree.
    """
    if not ((then := years.get(first)) and (now := years.get(last))):
        return None
    for pair in _of_one_publisher(then, now):
        if _are_of_one_basis(*pair):
            return pair
    return (then, now) if _are_of_one_basis(then, now) and _agree(years, then, now) else None


def newest_change(years: Years, newest: int) -> int:
    """The year whose change stands for today's: the newest, or the one before a new publisher."""
    is_withheld = newest - 1 in years and not comparable(years, newest - 1, newest)
    return (
        newest - 1
        if is_withheld and not _agree(years, years[newest - 1], years[newest])
        else newest
    )


def _agree(years: Years, one: Figure, other: Figure) -> bool:
    """Do the publishers of two figures give much the same for some year?"""
    ours, theirs = _publishers(one), _publishers(other)
    return any(
        gap(a, b) <= AGREEMENT
        for figure in years.values()
        for a in figure.versions
        for b in figure.versions
        if a.publisher in ours and b.publisher in theirs
    )


def _publishers(figure: Figure) -> set[str | None]:
    """A correction is also of the publisher whose figure it stands for."""
    return {own.publisher for own in (figure.versions if figure.is_correction else [figure])}


def breaks(years: Years) -> list[int]:
    """The years whose figure does not continue the one before, since its publisher differs."""
    return [
        year
        for before, year in pairwise(sorted(filter(None, years)))
        if not _agree(years, years[before], years[year])
    ]


def _are_of_one_basis(then: Figure, now: Figure) -> bool:
    """Are they of two financial years with no restatement between, or whole years apart?"""
    if not (then.period and now.period and now.is_like(then)) or bool(then.year) != bool(now.year):
        return False
    if now.year or not (then.as_of and now.as_of):
        return True
    return abs((now.as_of - then.as_of).days - 365 * (now.period - then.period)) <= _DAYS_OFF


def rate(then: Figure, now: Figure) -> float | None:
    """Of change, in the currency reported. From a loss or from nothing there is none."""
    before, after = _alike(then, now) or (then.value, now.value)
    return (after - before) / before if before > 0 else None


def _both(*names: str | None) -> str | None:
    return "; ".join(dict.fromkeys(filter(None, names))) or None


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
