"""A set of companies, and a whole plan, in words."""

from collections.abc import Mapping

from kgreport.asking.plan import Plan
from kgreport.core.measures import MEASURES, RATIOS, Measure
from kgreport.core.sets import CompanySet
from kgreport.reports.wording import say


def every_measure(known: Mapping[str, Measure]) -> dict[str, Measure]:
    return RATIOS | MEASURES | dict(known)


def companies(of: CompanySet, known: Mapping[str, Measure], count: int | None = None) -> str:
    """Such as "companies based in Ohio"; or with a `count`, "3 companies based in Ohio"."""
    return say("sets.companies", of, every_measure(known), count)[0]


def readings(plan: Plan, known: Mapping[str, Measure]) -> list[str]:
    each = (say("asking/readings.reading", ask, every_measure(known))[0] for ask in plan.asks)
    return list(dict.fromkeys(each))
