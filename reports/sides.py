"""What a comparison compares: a row for each measure, with every item's figure."""

from collections.abc import Callable, Iterator, Sequence
from statistics import mode
from typing import NamedTuple

from kgreport.core.companies import Company
from kgreport.core.evidence import CityEvidence, SideBySide
from kgreport.core.figures import Figure, Total
from kgreport.core.local import Local
from kgreport.core.measures import GROWTH, MAIN, MARGIN, PROFIT, Measure
from kgreport.reports.facts.fact import figure_key
from kgreport.reports.phrases import period, when

OLDEST = 2  # years before the newest figure, for a year that all have
JOBS = Measure("jobs", "people", called="number of jobs")
SITES = Measure("establishments", "people", called="number of establishments")
ANNUAL_PAY = Measure("annual_pay", "money", called="average annual pay")
WEEKLY_PAY = Measure("weekly_pay", "money", called="average weekly pay")
QUOTIENT = Measure("location_quotient", "number")
JOB_GROWTH = Measure("job_growth", "fraction", lag=1)
FIRMS = Measure("companies_covered", "people", called="number of companies covered")
THEIR_REVENUE = Measure("their_worldwide_revenue", "money", called="combined worldwide revenue")


class Cell(NamedTuple):
    name: str
    value: float | None = None
    when: str = ""
    fact: str = ""
    is_withheld: bool = False  # its value, if any, is a lower bound
    is_none: bool = False  # there is nothing to measure
    is_old: bool = False
    newer: Figure | None = None  # its newest, where the row is of an earlier year
    total: Total | None = None  # where it is a sum, with the number of `companies` that it is of
    companies: int = 0
    figure: Figure | None = None  # where it is one company's

    @property
    def facts(self) -> list[str]:
        return [self.fact, self.fact.rpartition(":")[0]] if self.newer else [self.fact]


class Row(NamedTuple):
    measure: Measure
    cells: list[Cell]
    year: int | None = None  # that all have, where some have a newer one
    is_official: bool = False

    @property
    def ranked(self) -> list[Cell]:
        """The best first. Official figures are ranked only within the period that most have."""
        known = [cell for cell in self.cells if cell.value is not None and not cell.is_old]
        if known and self.is_official:
            usual = mode(cell.when for cell in known)
            known = [cell for cell in known if cell.when == usual]
        return sorted(known, key=lambda cell: (cell.value or 0) * (1 if self.is_a_cost else -1))

    @property
    def is_a_cost(self) -> bool:
        return self.measure in (ANNUAL_PAY, WEEKLY_PAY)

    @property
    def when(self) -> str | None:
        """None where the periods differ."""
        times = {cell.when for cell in self.cells if cell.value is not None}
        return None if len(times) > 1 else "".join(times)


def rows(e: SideBySide) -> list[Row]:
    if e.of == "cities":
        found = list(_cities(e.cities, names(e)))
    else:
        known = {n: m for item in e.items for n, m in item.measures.items()}
        order = dict.fromkeys((MAIN, GROWTH, PROFIT, MARGIN, *known.values()))
        found = [of_companies(e.companies, measure) for measure in order]
    return [row for row in found if any(c.value is not None or c.is_withheld for c in row.cells)]


def contests(e: SideBySide) -> list[Row]:
    """The rows that someone can lead."""
    return [row for row in rows(e) if len(row.ranked) > 1 and not row.measure.is_timeless]


def names(e: SideBySide) -> list[str]:
    if e.of == "companies":
        return [company.name for company in e.companies]
    plain = [item.city.name for item in e.cities]
    return plain if len(set(plain)) == len(plain) else [item.city.label for item in e.cities]


def of_companies(firms: Sequence[Company], measure: Measure) -> Row:
    """Of the newest year that all have, if it is recent; else each one's newest."""
    newest = {firm.id: figure for firm in firms if (figure := firm.current(measure))}
    pasts = [
        {year for year in firm.years(measure) if year <= (newest[firm.id].period or 0)}
        for firm in firms
        if firm.id in newest
    ]
    common = max(set.intersection(*pasts) if pasts else (), default=0)
    is_recent = common and all((f.period or 0) - common <= OLDEST for f in newest.values())

    def cell(firm: Company) -> Cell:
        if not (now := firm.figure(measure)):
            return Cell(firm.name)
        key = figure_key(firm.id, measure)
        if is_recent and not now.is_old and now.period != common:
            then = firm.years(measure)[common]
            return Cell(
                firm.name, then.value, when(then), f"{key}:{common}", newer=now, figure=then
            )
        time = "" if measure.is_timeless else when(now)
        return Cell(firm.name, now.value, time, key, is_old=now.is_old, figure=now)

    cells = list(map(cell, firms))
    return Row(measure, cells, common if any(own.newer for own in cells) else None)


def _cities(items: Sequence[CityEvidence], labels: Sequence[str]) -> Iterator[Row]:
    known = [item.local for item in items if item.local]

    def official(
        measure: Measure,
        value: Callable[[Local], float | None],
        span: Callable[[Local], str] = period,
    ) -> Row:
        def cell(name: str, item: CityEvidence) -> Cell:
            if not (own := item.local):
                return Cell(name)
            is_withheld = own.withheld and (measure is JOBS or own.jobs is None)
            return Cell(
                name,
                value(own),
                span(own),
                f"{item.city.id}:local",
                is_withheld and measure is not SITES,
            )

        return Row(measure, list(map(cell, labels, items)), is_official=True)

    yield official(JOBS, lambda own: own.jobs)
    if any(own.quarter for own in known):
        yield official(WEEKLY_PAY, lambda own: own.weekly_wage)
    else:
        yield official(ANNUAL_PAY, lambda own: own.annual_pay)
    if any(own.naics for own in known):
        yield official(QUOTIENT, lambda own: own.location_quotient)
    if all(own.trend for own in known if own.jobs):
        yield official(
            JOB_GROWTH,
            lambda own: own.trend.change if own.trend else None,
            lambda own: f"{own.trend and own.trend.since} to {own.year}",
        )
    else:
        yield official(JOB_GROWTH, lambda own: own.change, lambda own: f"year to {period(own)}")
    yield official(SITES, lambda own: own.establishments)
    if any(item.companies and not item.is_of_jobs_alone for item in items):
        pairs = list(zip(labels, items, strict=True))
        yield Row(FIRMS, [_count(name, item) for name, item in pairs])
        yield Row(THEIR_REVENUE, [_revenue(name, item) for name, item in pairs])


def _count(name: str, item: CityEvidence) -> Cell:
    return Cell(name, item.totals.organizations, fact=f"{item.city.id}:counts")


def _revenue(name: str, item: CityEvidence) -> Cell:
    count, total = item.totals.organizations, item.totals.of(MAIN)
    fact = f"{item.city.id}:counts"
    return Cell(name, total.sum, fact=fact, is_none=not count, total=total, companies=count)
