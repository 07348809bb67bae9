"""A company's figures at the two ends of a period, and the change between them."""

from kgreport.asking.plan import Test
from kgreport.core.evidence import Company
from kgreport.core.figures import Figure
from kgreport.core.measures import Measure

MOST = 20_000  # companies whose histories are read
Change = tuple[Company, Figure, Figure]


def ends(company: Company, measure: Measure, years: list[int]) -> tuple[Figure, Figure] | None:
    """Its figures of the first and the last of these years; of one year, and the one before."""
    past = company.years(measure)
    last = years[-1] if years and (years[-1] in past or not years[1:]) else max(past, default=0)
    first = years[0] if years[1:] else last - 1
    if first < last and {first, last} <= past.keys() and past[first].basis == past[last].basis:
        return past[first], past[last]
    return None


def rate(then: Figure, now: Figure) -> float | None:
    """In the currency reported, if that is one, so that no exchange rate passes for a change."""
    is_alike = then.currency == now.currency and then.amount and now.amount
    before, after = (figure.amount or 0 if is_alike else figure.value for figure in (then, now))
    return after / before - 1 if before > 0 else None


def passes(test: Test, then: Figure, now: Figure) -> bool:
    """From a loss there is no rate, but still a rise or a fall."""
    change = rate(then, now) if test.value else now.value - then.value
    return change is not None and test.holds(change)
