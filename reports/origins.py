"""Whose figures a table holds: a letter for each publisher, and what a reader must know of them."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from kgreport.core import publishers
from kgreport.core.companies import Company
from kgreport.core.evidence import SideBySide
from kgreport.core.figures import Figure
from kgreport.core.history import ROUNDING, gap
from kgreport.core.measures import MAIN, Measure
from kgreport.core.publishers import Conflict
from kgreport.reports.phrases import month, source_name
from kgreport.reports.sides import Row

LETTERS = "ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏ"
FAR_APART = 1 / 6  # of the larger figure, which is then over a fifth above the smaller
NOTED = 3  # of each kind of note


class Cell(NamedTuple):
    company: Company
    measure: Measure
    figure: Figure


@dataclass(frozen=True)
class Origins:
    dates: dict[str, str]  # by publisher, the commonest first: when its figures were recorded
    letters: dict[str, str]  # of every publisher but the commonest
    own_parts: list[Cell]  # margins and changes that are not of the figures shown
    more_parts: int
    disputes: list[tuple[Company, Conflict]]
    has_breaks: bool

    @property
    def usual(self) -> str:
        return next(iter(self.dates))

    def mark(self, figure: Figure | None, measure: Measure) -> str:
        if measure.of or not (figure and figure.cited):
            return ""
        return self.letters.get(_publisher(figure), "")


def of_companies(companies: Sequence[Company], measures: Sequence[Measure]) -> Origins:
    cells = [Cell(c, m, f) for c in companies for m in measures if (f := c.figure(m))]
    return _of([c for c in cells if not c.figure.parts or c.company.has_own_parts(c.measure)])


def disputed(companies: Iterable[Company]) -> list[Company]:
    """Those on whose revenue publishers are far apart, as they are on a bank's."""
    return [
        company
        for company in companies
        if (figure := company.current(MAIN))
        and any(publishers.conflicts({MAIN.name: [figure]}, FAR_APART))
    ]


def of_years(company: Company, measures: Sequence[Measure]) -> Origins:
    cells = [Cell(company, m, f) for m in measures for f in reversed(company.years(m).values())]
    cells = [cell for cell in cells if not _are_in_the_table(cell)]
    return _of(cells, has_breaks=any(map(company.breaks, measures)))


def _are_in_the_table(cell: Cell) -> bool:
    """Are a change's own two figures those that the table of years shows anyway?"""
    if not (cell.measure.lag and cell.figure.parts):
        return False
    years = cell.company.years(cell.measure.parts[0])
    shown = ((part, years.get(part.period or 0)) for part in cell.figure.parts)
    return all(own and gap(part, own) <= ROUNDING for part, own in shown)


def of_sides(evidence: SideBySide, rows: Iterable[Row]) -> Origins:
    every = ((row, zip(evidence.companies, row.cells, strict=False)) for row in rows)
    return _of(
        [Cell(c, row.measure, own.figure) for row, pairs in every for c, own in pairs if own.figure]
    )


def _of(cells: Sequence[Cell], *, has_breaks: bool = False) -> Origins:
    stored = [cell.figure for cell in cells if not cell.measure.of and cell.figure.cited]
    names = [name for name, _ in Counter(map(_publisher, stored)).most_common()]
    apart = [cell for cell in cells if cell.figure.parts]
    disputes = [
        (cell.company, conflict)
        for cell in cells
        if cell.measure == MAIN
        for conflict in publishers.conflicts({MAIN.name: [cell.figure]}, FAR_APART)
    ]
    return Origins(
        dates={name: _recorded([f for f in stored if _publisher(f) == name]) for name in names},
        letters=dict(zip(names[1:], LETTERS, strict=False)),
        own_parts=apart[:NOTED],
        more_parts=len(apart[NOTED:]),
        disputes=disputes[:NOTED],
        has_breaks=has_breaks,
    )


def _publisher(figure: Figure) -> str:
    return "SEC filings" if figure.is_filed else source_name(figure.cited or "")


def _recorded(figures: Sequence[Figure]) -> str:
    """Figures that state their financial year need no other date."""
    days = [figure.as_of for figure in figures if figure.as_of and not figure.year]
    return month(max(days)) if 2 * len(days) > len(figures) else ""
