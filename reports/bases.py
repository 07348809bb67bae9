"""An industry's leading cities, where a list of past deals has swamped its companies of today."""

from typing import NamedTuple

from kgreport.analysis.adding import added
from kgreport.core.companies import Company
from kgreport.core.evidence import GroupEvidence
from kgreport.core.measures import MAIN

MOST = 10


def has_many_targets(evidence: GroupEvidence) -> bool:
    """A fifth of its companies or more were to be bought, so a count of them is not of today."""
    targets = evidence.deals.targets if evidence.deals else 0
    return targets > 1 and 5 * targets >= evidence.totals.organizations


class Base(NamedTuple):
    city: str
    firms: list[Company]  # the largest first
    revenue: float


def bases(evidence: GroupEvidence) -> list[Base]:
    """Where an industry's revenue is based, if a count of its companies would be of past deals."""
    if evidence.kind != "industry" or not (evidence.is_whole and has_many_targets(evidence)):
        return []
    by_city: dict[str, list[Company]] = {}
    for company in sorted(evidence.in_focus, key=lambda c: -(c.value(MAIN) or 0)):
        if company.base and (own := company.current(MAIN)) and not own.in_parent:
            by_city.setdefault(company.base, []).append(company)
    found = [
        Base(city, firms, added(firm.value(MAIN) or 0 for firm in firms))
        for city, firms in by_city.items()
    ]
    return sorted(found, key=lambda base: -base.revenue)[:MOST] if len(found) > 1 else []
