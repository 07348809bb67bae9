"""The rules of adding up.

1. An old figure is left out.
2. Then a subsidiary is not added beside a parent whose own figure counts.
3. A derived measure is of the companies that count in the totals of its parts. A margin takes each
   in its own newest year; growth takes those of the year that most of them have.
"""

import math
import statistics
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from kgreport.analysis.members import Column, Members, Rows
from kgreport.core.figures import GroupFigure, Total, Totals
from kgreport.core.measures import OLD_AFTER, RANKING, Measure
from kgreport.core.questions import Method, Reason


def newest_old_year(years: Mapping[int, int]) -> int:
    """From how many of a graph's figures are of each year. Of two as common, the later counts."""
    return commonest(years) - OLD_AFTER if years else 0


def commonest(years: Mapping[int, int]) -> int:
    return max(years, key=lambda year: (years[year], year))


@dataclass(frozen=True)
class Counted:
    """Whose figures a total takes in."""

    measure: Measure
    column: Column
    rows: Rows
    count: int  # of all the companies
    old: int
    in_parent: int

    @cached_property
    def values(self) -> list[float]:
        values = self.column.values
        return [value for row in self.rows if (value := values[row]) is not None]

    @cached_property
    def years(self) -> list[int]:
        years = self.column.years
        return [year for row in self.rows if (year := years[row])]

    @property
    def covered(self) -> int:
        return len(self.rows) + self.in_parent

    @property
    def left_out(self) -> dict[Reason, int]:
        unknown = self.count - self.covered - self.old
        return {"unknown": unknown, "old": self.old, "in_parent": self.in_parent}

    def value(self, method: Method = "total") -> float | None:
        if not self.rows:
            return None
        if method == "median":
            return statistics.median(self.values)
        if method == "mean":
            return added(self.values) / len(self.rows)
        if self.measure.of:
            return pooled(self.values, [self.column.bases[row] or 0 for row in self.rows])
        return added(self.values) if self.measure.adds_up else None


def added(values: Iterable[float]) -> float:
    """The one sum. It is exact, so the order of the companies never changes it."""
    return math.fsum(values)


def pooled(ratios: Sequence[float], bases: Sequence[float]) -> float | None:
    """The ratio that some companies would have if they were one."""
    return share(
        added(ratio * base for ratio, base in zip(ratios, bases, strict=True)), added(bases)
    )


def share(part: float | None, whole: float | None) -> float | None:
    return part / whole if part is not None and whole and whole > 0 else None


class Adder:
    """Adds up some of the members, one measure after another."""

    def __init__(self, members: Members, rows: Rows | None = None) -> None:
        self._members = members
        self._rows = members.rows if rows is None else rows
        self._counted: dict[str, Counted] = {}
        self._subsidiaries = [row for row in self._rows if row in members.parents]

    def counted(self, measure: Measure) -> Counted:
        if measure.name not in self._counted:
            self._counted[measure.name] = self._count(measure)
        return self._counted[measure.name]

    def in_parent(self, measure: Measure) -> set[int]:
        """The subsidiaries beside a parent whose figure counts; of a ratio, either part."""
        if measure.of:
            return set().union(*map(self.in_parent, measure.parts))
        if not (measure.adds_up and self._subsidiaries):
            return set()
        column = self._members.columns[measure.name]
        return {
            row
            for row in self._subsidiaries
            for parent in self.parents(row)
            if column.values[parent] is not None and parent not in column.old
        }

    def parents(self, row: int) -> list[int]:
        return [parent for parent in self._members.parents.get(row, ()) if parent in self._row_set]

    @cached_property
    def _row_set(self) -> set[int]:
        return set(self._rows)

    @cached_property
    def _based(self) -> "Adder":
        """Of those whose headquarters are in the set's places."""
        based = self._members.based
        return Adder(self._members, [row for row in self._rows if based[row]] if based else [])

    def _count(self, measure: Measure) -> Counted:
        column = self._members.columns[measure.name]
        values = column.values
        known = [row for row in self._rows if values[row] is not None]
        current = [row for row in known if row not in column.old] if column.old else known
        owned = self.in_parent(measure)
        rows = [row for row in current if row not in owned] if owned else current
        if measure.lag and rows:
            year = commonest(Counter(column.years[row] or 0 for row in rows))
            rows = [row for row in rows if (column.years[row] or 0) == year]
        inside = owned.intersection(current) if owned else set()
        if measure.of:  # a parent covers its subsidiary only if it has this ratio itself
            own = set(rows) if inside else set()
            inside = {row for row in inside if not own.isdisjoint(self.parents(row))}
        old = len(known) - len(current)
        return Counted(measure, column, rows, len(self._rows), old, len(inside))

    def group_figure(self, measure: Measure, method: Method = "total") -> GroupFigure | None:
        """What does not add up is given as its median."""
        counted = self.counted(measure)
        if not (counted.rows or counted.old):
            return None
        if method == "total" and not (measure.adds_up or measure.of):
            method = "median"
        years = set(map(counted.column.years.__getitem__, counted.rows))
        year = years.pop() if len(years) == 1 else None
        value = counted.value(method)
        return GroupFigure(value=value, known=counted.covered, year=year, old=counted.old)

    def total(self, measure: Measure) -> Total:
        members, counted = self._members, self.counted(measure)
        if not counted.rows:
            return Total(old=counted.old)
        values, column = sorted(counted.values, reverse=True), counted.column.values
        leaders = [row for row in counted.rows if column[row] == values[0]]
        is_summed = measure.adds_up
        based = self._based.counted(measure) if is_summed else None
        return Total(
            sum=counted.value() if is_summed else None,
            pooled=counted.value() if measure.of else None,
            known=counted.covered,
            old=counted.old,
            added=len(values),
            dated=len(counted.years),
            first_year=min(counted.years, default=None),
            last_year=max(counted.years, default=None),
            median=counted.value("median"),
            squares=added(value * value for value in values) if is_summed else None,
            largest=values[:4],
            leader=members.names[min(leaders, key=members.by_name)],
            based=based.value() if based else None,
            based_known=len(based.rows) if based else 0,
            negative=len([value for value in values if value < 0]),
        )


def active(members: Members, rows: Rows) -> list[int]:
    return [row for row in rows if not members.dissolved[row]]


def totals(members: Members, measures: Iterable[Measure], rows: Rows) -> Totals:
    """All that a report says of some companies together. Dissolved ones are only counted."""
    live = active(members, rows)
    adder = Adder(members, live)
    figures = {measure: adder.total(measure) for measure in measures}
    based = Counter(members.based[row] for row in live) if members.based else Counter()
    return Totals(
        organizations=len(live),
        public=len([row for row in live if members.public[row] is True]),
        dissolved=len(rows) - len(live),
        headquartered=based[True],
        based_elsewhere=based[False],
        figures={m.name: t for m, t in figures.items() if t.known or t.old or m in RANKING},
    )
