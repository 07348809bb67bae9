"""When several publishers give a company's figures: which is shown, and where they disagree."""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from kgreport.core.figures import CORRECTIONS, FILINGS, Figure
from kgreport.core.history import AGREEMENT, Series, gap
from kgreport.core.measures import MAIN, PROFIT, STORED

SAME_YEAR = 0.005  # how near two publishers' revenues are, if both are of one financial year
SAME_YEARS_PROFIT = 0.05  # lists round a profit more coarsely
CONFLICT = 0.1  # figures that are further apart are listed for review
_OF_A_DAY = ("market_value",)  # two publishers take it on different days, so it never conflicts
_Accounts = dict[tuple[str, int], list[Figure]]  # revenue and profit, by measure and year


def joined(*parts: Series) -> dict[str, list[Figure]]:
    """Several sources' series as one. The newest source comes first."""
    names = dict.fromkeys(name for part in parts for name in part)
    return {name: settled([f for part in parts for f in part.get(name, ())]) for name in names}


def settled(figures: list[Figure]) -> list[Figure]:
    """Figures as a series, with one shown for each period and the other publishers' behind it.

    The one shown is the user's correction; else a filing's; else one that states its financial
    year; else that of the publisher with the longest series; else the newer source's.
    """
    if len(figures) < 2:
        return figures
    years = {figure.year or 0: figure for figure in figures}
    if len(years) == len(figures) and 0 not in years:
        return [years[year] for year in sorted(years, reverse=True)]
    stated = _one_for_each_publisher(figures)
    lengths = Counter(figure.publisher for figure in stated if figure.period)

    def standing(figure: Figure) -> tuple[bool, bool, bool, int, dt.date]:
        is_correction, is_filed, has_year, day = _authority(figure)
        return is_correction, is_filed, has_year, lengths[figure.publisher], day

    periods: dict[int | None, list[Figure]] = defaultdict(list)
    for figure in sorted(stated, key=standing, reverse=True):
        periods[figure.period].append(figure)
    shown = [_with_others(periods[p]) for p in sorted(periods, key=lambda p: p or 0, reverse=True)]
    now = _current(shown)
    return [now, *(figure for figure in shown if figure is not now)]


def _one_for_each_publisher(figures: list[Figure]) -> list[Figure]:
    """For each period. A publisher's newer source takes the place of its older one."""
    best: dict[tuple[str | None, int | None], Figure] = {}
    for figure in [version for own in figures for version in own.versions]:
        key = figure.publisher, figure.period
        if key not in best or _authority(figure) > _authority(best[key]):
            best[key] = replace(figure, others=()) if figure.others else figure
    return list(best.values())


def _authority(figure: Figure) -> tuple[bool, bool, bool, dt.date]:
    """The day on which a year's figure was imported says nothing, so only others have one."""
    day = dt.date.min if figure.year else _current_until(figure)
    return figure.is_correction, figure.is_filed, bool(figure.year), day


def _with_others(ranked: list[Figure]) -> Figure:
    """A correction also stands in the series of the publisher that it sides with, or displaces."""
    first, *others = ranked
    if first.is_correction and others:
        agreeing = [figure for figure in others if gap(figure, first) <= AGREEMENT]
        others = [replace(first, published_by=f.publisher) for f in agreeing or others[:1]]
    return replace(first, others=tuple(others)) if others else first


def _current(shown: list[Figure]) -> Figure:
    """An undated figure is current only if none is dated, or if the user has set it."""
    dated = [figure for figure in shown if figure.period]
    if not dated or (shown[-1].is_correction and not shown[-1].period):
        return shown[-1]
    last = max(figure.year or 0 for figure in dated)
    return max((figure for figure in dated if figure.year in (None, last)), key=_current_until)


def _current_until(figure: Figure) -> dt.date:
    """When it was recorded; but a year's figure is outdated once the next year has ended."""
    outdated = figure.year + 1 if figure.year else figure.dated_in
    days = figure.as_of, dt.date(outdated, 12, 31) if outdated else None
    return min(filter(None, days), default=dt.date.min)


def aligned(parts: Sequence[Series]) -> Sequence[Series]:
    """Gives one financial year one name, where publishers name it differently.

    A year to January 2024 is 2024 in the filing and 2023 in most lists. Filings keep their names,
    and then the longest series. Each other publisher's years all move by one, if they fit better.
    """
    accounts: dict[str | None, _Accounts] = defaultdict(lambda: defaultdict(list))
    for part in parts:
        for name in (MAIN.name, PROFIT.name):
            for figure in (version for f in part.get(name, ()) for version in f.versions):
                if figure.year and figure.publisher != CORRECTIONS:
                    accounts[figure.publisher][name, figure.year].append(figure)
    order = sorted(accounts, key=lambda own: (own != FILINGS, -len(accounts[own]), own or ""))
    placed: _Accounts = defaultdict(list)
    shifts = {}
    for publisher in order:
        fits = {shift: _years_that_fit(accounts[publisher], placed, shift) for shift in (0, 1, -1)}
        shifts[publisher] = shift = max(fits, key=fits.__getitem__)
        for (name, year), figures in accounts[publisher].items():
            placed[name, year + shift] += figures
    if not any(shifts.values()):
        return parts

    def moved(figure: Figure) -> Figure:
        year = figure.year and figure.year + shifts.get(figure.publisher, 0)
        return replace(figure, year=year, others=())

    return [
        {name: [moved(version) for f in own for version in f.versions] for name, own in p.items()}
        for p in parts
    ]


def _years_that_fit(own: _Accounts, placed: _Accounts, shift: int) -> int:
    """Revenue can be flat, so the profit must agree too. Beside a filing it may be unknown."""

    def pairs(name: str, year: int) -> list[tuple[Figure, Figure]]:
        theirs = placed.get((name, year + shift), ())
        return [(one, other) for one in own.get((name, year), ()) for other in theirs]

    def fits(year: int) -> bool:
        same = [other for one, other in pairs(MAIN.name, year) if gap(one, other) <= SAME_YEAR]
        if profits := pairs(PROFIT.name, year):
            return bool(same) and any(gap(*pair) <= SAME_YEARS_PROFIT for pair in profits)
        return any(figure.is_filed for figure in same)

    return len([year for name, year in own if name == MAIN.name and fits(year)])


class Conflict(NamedTuple):
    measure: str
    shown: Figure
    other: Figure  # the furthest from it

    @property
    def gap(self) -> float:
        return gap(self.shown, self.other)


def conflicts(series: Series, beyond: float = CONFLICT) -> Iterator[Conflict]:
    """The periods for which another publisher's figure is far from the one shown."""
    for name, figures in series.items():
        if name in _OF_A_DAY or (name in STORED and STORED[name].is_timeless):
            continue
        for figure in figures:
            each = (Conflict(name, figure, other) for other in figure.others)
            if (worst := max(each, key=lambda own: own.gap, default=None)) and worst.gap > beyond:
                yield worst
