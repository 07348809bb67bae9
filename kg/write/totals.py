"""A city's totals in each industry, from one pass over its companies.

city/info works out the same for one industry at a time, and tests hold the two together.
"""

import math
from collections import defaultdict
from collections.abc import Iterable
from statistics import median
from typing import Any, NamedTuple

from kgreport.kg.connection import Row

MEASURES = ("revenue", "employees")


class Member(NamedTuple):
    """A list of stored/members."""

    id: str
    name: str | None
    dissolved: Any
    public: Any
    revenue: float  # this and employees are -1 where unknown
    revenue_year: int | None
    employees: float
    employees_year: int | None
    seats: list[bool]  # for each of its headquarters, whether it is in this city
    offices: int
    industries: list[str]
    parents: list[str] | None


def members(lists: Iterable[list[Any]]) -> list[Member]:
    """Largest first, each once."""
    found = {}
    for fields in lists:
        for n in (4, 6):
            if type(fields[n]) not in (int, float) or not 0 <= fields[n] < math.inf:
                fields[n] = -1
        found[fields[0]] = Member._make(fields)
    return sorted(found.values(), key=lambda m: (-m.employees, -m.revenue, _by_name(m), m.id))


def by_industry(firms: list[Member]) -> dict[str | None, list[Member]]:
    """None has them all."""
    groups: dict[str | None, list[Member]] = defaultdict(list, {None: firms})
    for firm in firms:
        for industry in set(firm.industries) - {None}:
            groups[industry].append(firm)
    return groups


def totals(firms: list[Member], in_any_industry: int) -> tuple[Row, dict[str, Any]]:
    """With each subsidiary's parent, and the measures that a parent counts already."""
    active = {firm.id: firm for firm in firms if not firm.dissolved}
    subsidiaries = {
        firm.id: (
            parents[0].name,
            [m for m in MEASURES if any(getattr(p, m) >= 0 for p in parents)],
        )
        for firm in active.values()
        if firm.parents and (parents := [active[key] for key in firm.parents if key in active])
    }
    seats = [firm.seats[0] for firm in active.values() if firm.seats]
    row = {
        "organizations": len(active),
        "public": sum(firm.public is True for firm in active.values()),
        "dissolved": len(firms) - len(active),
        "headquartered": sum(seats),
        "based_elsewhere": len(seats) - sum(seats),
        "in_any_industry": in_any_industry,
    }
    counted = {m: {key for key, (_, some) in subsidiaries.items() if m in some} for m in MEASURES}
    return row | {m: _total(active.values(), m, counted[m]) for m in MEASURES}, subsidiaries


def _total(firms: Iterable[Member], measure: str, counted: set[str]) -> Row:
    at = Member._fields.index(measure)
    known: list[Any] = [firm for firm in firms if firm[at] >= 0]  # type: ignore[operator]
    if not (own := [firm for firm in known if firm.id not in counted] if counted else known):
        return {"known": len(known), "squares": 0}
    values = sorted((firm[at] for firm in own), reverse=True)
    years = [firm[at + 1] for firm in own if firm[at + 1] is not None]
    based = [firm[at] for firm in own if firm.seats and firm.seats[0]]
    return {
        "sum": math.fsum(values),
        "known": len(known),
        "added": len(own),
        "dated": len(years),
        "first_year": min(years, default=None),
        "last_year": max(years, default=None),
        "median": median(values),
        "squares": math.fsum(v * v for v in values),
        "largest": values[:4],
        "leader": min((firm for firm in own if firm[at] == values[0]), key=_by_name).name,
        "based": math.fsum(based) if based else None,
        "based_known": len(based),
    }


def _by_name(firm: Member) -> tuple[bool, str]:
    return firm.name is None, str(firm.name)
