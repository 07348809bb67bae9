"""What a comparison compares: a row for each measure, with every item's figure."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from kgreport.core.evidence import CityEvidence, Company, SideBySide
from kgreport.core.figures import Figure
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


class Entry(NamedTuple):
    name: str
    value: float | None = None
    when: str = ""
    fact: str = ""
    is_withheld: bool = False  # its value, if any, is a lower bound
    is_none: bool = False  # there is nothing to measure


class Row(NamedTuple):
    measure: Measure
    entries: list[Entry]

    @property
    def ranked(self) -> list[Entry]:
        known = (entry for entry in self.entries if entry.value is not None)
        return sorted(known, key=lambda entry: -(entry.value or 0))

    @property
    def when(self) -> str | None:
        """None where the periods differ."""
        times = {entry.when for entry in self.ranked}
        return None if len(times) > 1 else "".join(times)


def rows(e: SideBySide) -> list[Row]:
    if e.of == "cities":
        found = list(_cities(e.cities, names(e)))
    else:
        known = {n: m for item in e.items for n, m in item.measures.items()}
        order = dict.fromkeys((MAIN, GROWTH, PROFIT, MARGIN, *known.values()))
        found = [of_companies(e.companies, measure) for measure in order]
    return [row for row in found if row.ranked or any(n.is_withheld for n in row.entries)]


def names(e: SideBySide) -> list[str]:
    if e.of == "companies":
        return [company.name for company in e.companies]
    plain = [item.city.name for item in e.cities]
    return plain if len(set(plain)) == len(plain) else [item.city.label for item in e.cities]


def of_companies(firms: Sequence[Company], measure: Measure) -> Row:
    """Of the newest year that all have, if it is recent; else each one's newest."""
    newest = [figure for firm in firms if (figure := firm.figure(measure))]
    pasts = [
        {year for year in firm.years(measure) if year <= (figure.period or 0)}
        for firm in firms
        if (figure := firm.figure(measure))
    ]
    common = max(set.intersection(*pasts) if pasts else (), default=0)
    is_recent = common and all((figure.period or 0) - common <= OLDEST for figure in newest)

    def entry(firm: Company) -> Entry:
        if not (now := firm.figure(measure)):
            return Entry(firm.name)
        figure: Figure = firm.years(measure)[common] if is_recent and now.period != common else now
        fact = figure_key(firm.id, measure) + f":{common}" * (figure is not now)
        return Entry(firm.name, figure.value, "" if measure.is_timeless else when(figure), fact)

    return Row(measure, list(map(entry, firms)))


def _cities(items: Sequence[CityEvidence], labels: Sequence[str]) -> Iterator[Row]:
    known = [item.local for item in items if item.local]

    def official(
        measure: Measure,
        value: Callable[[Local], float | None],
        span: Callable[[Local], str] = period,
    ) -> Row:
        def entry(name: str, item: CityEvidence) -> Entry:
            if not (own := item.local):
                return Entry(name)
            is_withheld = own.withheld and (measure is JOBS or own.jobs is None)
            return Entry(
                name,
                value(own),
                span(own),
                f"{item.city.id}:local",
                is_withheld and measure is not SITES,
            )

        return Row(measure, list(map(entry, labels, items)))

    yield official(JOBS, lambda own: own.jobs)
    if any(own.quarter for own in known):
        yield official(WEEKLY_PAY, lambda own: own.weekly_wage)
    else:
        yield official(ANNUAL_PAY, lambda own: own.annual_pay)
    if any(own.trades for own in known):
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
        own = [
            (name, item.totals, f"{item.city.id}:counts")
            for name, item in zip(labels, items, strict=True)
        ]
        yield Row(FIRMS, [Entry(name, t.organizations, "", fact) for name, t, fact in own])
        yield Row(
            THEIR_REVENUE,
            [
                Entry(name, t.of(MAIN).sum, "", fact, is_none=not t.organizations)
                for name, t, fact in own
            ],
        )
