"""Cells into one figure. Pay and quotients are worked out again from the sums, never averaged."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from kgreport.core.local import EVERY_JOB, Cell, Employment, JobFigures, Period, Trend
from kgreport.sources.jobs import areas, naics

NONE = Cell(0, 0, 0, 0)
# From this quarter on, a metro area has its total only. Its gaps and zeros do not mean "none".
NO_METRO_DETAIL = (2025, 3)


@dataclass(frozen=True)
class Sum:
    """Some industries, none within another, over some areas, in one period."""

    job_figures: JobFigures
    period: Period
    parts: Sequence[str]
    asked: Sequence[str]  # as in any edition

    @cached_property
    def codes(self) -> list[str]:
        return naics.in_year(self.asked, self.period.year)

    @cached_property
    def cells(self) -> dict[tuple[str, str], Cell | None]:
        """By area and industry. None: it is not at hand."""
        return {(part, code): self._cell(part, code) for part in self.parts for code in self.codes}

    @property
    def is_at_hand(self) -> bool:
        return all(self.cells.values())

    @property
    def is_exact(self) -> bool:
        return all(cell and cell.jobs is not None for cell in self.cells.values())

    @property
    def jobs(self) -> int:
        return sum(cell.jobs or 0 for cell in self.cells.values() if cell)

    def _cell(self, area: str, code: str) -> Cell | None:
        cell, is_metro = self.job_figures.of(self.period, area).get(code), area.startswith("C")
        if is_metro and self.period.order >= NO_METRO_DETAIL:
            return cell if cell and cell.establishments else None
        if cell:
            return cell
        if (self.period, code) in self.job_figures.whole_industries and not is_metro:
            return NONE
        # A code that this year's edition lacks has no rows either.
        is_in_use = naics.is_current(code) == (self.period.year >= naics.EDITION)
        return NONE if is_in_use and (self.period, area) in self.job_figures.whole_areas else None

    def employment(self) -> Employment:
        known = [cell for cell in self.cells.values() if cell]
        shown = [cell for cell in known if cell.jobs is not None]
        wages, paid = sum(c.wages or 0 for c in shown), sum(c.mean_jobs or 0 for c in shown)
        annual = round(wages / paid) if paid and not self.period.quarter else None
        weekly = round(wages / paid / (13 if self.period.quarter else 52)) if paid else None
        if len(self.cells) == len(shown) == 1:
            annual, weekly, quotient = shown[0].annual_pay, shown[0].weekly_wage, shown[0].quotient
        else:
            quotient = self.quotient() if self.is_exact else None
        both = [(cell.jobs or 0, cell.year_before) for cell in shown if cell.year_before]
        now, then = sum(pair[0] for pair in both), sum(pair[1] for pair in both)
        withheld = [key for key, cell in self.cells.items() if cell and cell.jobs is None]
        return Employment(
            naics={code: naics.title(code) for code in self.codes if code != naics.ALL},
            establishments=sum(cell.establishments for cell in known),
            jobs=self.jobs if self.is_exact else self.jobs or None,
            withheld=not self.is_exact,
            withheld_in=self._names(withheld),
            missing=self._names([key for key, cell in self.cells.items() if not cell]),
            annual_pay=annual,
            weekly_wage=weekly,
            location_quotient=quotient,
            change=now / then - 1 if then and now >= 0.8 * self.jobs else None,
        )

    def quotient(self) -> float | None:
        """Where a part is withheld, it is a lower bound."""
        nation = Sum(self.job_figures, self.period, [areas.NATION], self.asked)
        every = [
            self.job_figures.of(self.period, a).get(EVERY_JOB) for a in (*self.parts, areas.NATION)
        ]
        totals = [cell.jobs for cell in every if cell and cell.jobs]
        if len(totals) < len(every) or not (nation.is_exact and nation.jobs):
            return None
        return round((self.jobs / sum(totals[:-1])) / (nation.jobs / totals[-1]), 2)

    def since(self, earlier: "Sum") -> Trend | None:
        """None where what is published in both years is too little of the whole."""
        pairs = [(self.jobs, earlier.jobs)] if self.is_exact and earlier.is_exact else []
        is_partial = not pairs
        if is_partial and (self.parts, len(self.codes)) == (earlier.parts, len(earlier.codes)):
            pairs = [
                (now.jobs, then.jobs)
                for now, then in zip(self.cells.values(), earlier.cells.values(), strict=True)
                if now and then and now.jobs is not None and then.jobs is not None
            ]
        ours, theirs = sum(pair[0] for pair in pairs), sum(pair[1] for pair in pairs)
        if not theirs or ours < 0.8 * self.jobs or theirs < 0.8 * earlier.jobs:
            return None
        return Trend(since=earlier.period.year, change=ours / theirs - 1, is_partial=is_partial)

    def _names(self, keys: list[tuple[str, str]]) -> list[str]:
        if len(self.parts) > 1:
            return list(dict.fromkeys(areas.name(area) for area, _ in keys))
        return [f"NAICS {code}" for _, code in keys if len(self.codes) > 1]
