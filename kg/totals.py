"""The one place where companies are counted and added up, for a report or for storing.

The released `city/info` and its kin do the same in Cypher, for users; tests hold them to this.
"""

from collections.abc import Iterable
from functools import reduce
from operator import add
from statistics import median
from typing import Any, NamedTuple

from kgreport.core.measures import MEASURES, RANKING
from kgreport.kg import properties
from kgreport.kg.connection import Row

PROPERTIES = properties.wanted("value", "year")
UNKNOWN = -1
_AT = {name: 2 * n for n, name in enumerate(MEASURES)}  # in a member's `figures`
_RANKED_AT = [_AT[measure.name] for measure in RANKING]


class Member(NamedTuple):
    """A company, as briefly as the `members` queries give it."""

    id: str
    name: str | None
    dissolved: Any
    public: Any
    figures: list[Any]  # of `PROPERTIES`
    owners: list[str] | None  # its parent, and theirs
    seats: list[bool] = []  # for each of its headquarters, whether it is in this city
    offices: int = 0
    industries: list[str] = []

    def value(self, measure: str) -> Any:
        return self.figures[_AT[measure]]


def members(lists: Iterable[list[Any]]) -> list[Member]:
    """Largest first, each once."""
    found = {fields[0]: Member(*fields) for fields in lists}.values()
    for firm in found:
        for at in _AT.values():
            if not properties.is_known(firm.figures[at]):
                firm.figures[at] = UNKNOWN
    return sorted(found, key=lambda m: ([-m.figures[at] for at in _RANKED_AT], _by_name(m), m.id))


def on_basis(firms: list[Member], basis: str) -> list[Member]:
    return firms if basis == "offices" else [firm for firm in firms if True in firm.seats]


def tally(firms: list[Member], in_any_industry: int | None = None) -> Row:
    """The fields of `Totals`."""
    active = {firm.id: firm for firm in firms if not firm.dissolved}
    seats = [firm.seats[0] for firm in active.values() if firm.seats]
    owned = _subsidiaries(active, active)
    return {
        "organizations": len(active),
        "public": sum(firm.public is True for firm in active.values()),
        "dissolved": len(firms) - len(active),
        "headquartered": sum(seats),
        "based_elsewhere": len(seats) - sum(seats),
        "in_any_industry": in_any_industry,
        "figures": {name: _total(active.values(), name, owned) for name in MEASURES},
    }


def largest(firms: list[Member], limit: int) -> Row:
    """Their `ids`, and which of them are `subsidiaries` of others in the list."""
    active = {firm.id: firm for firm in firms if not firm.dissolved}
    ids = list(active)[:limit]
    return {"ids": ids, "subsidiaries": _subsidiaries(ids, active)}


def _subsidiaries(ids: Iterable[str], active: dict[str, Member]) -> dict[str, Any]:
    """Each with its parent's name, and the measures that a parent counts already."""
    found = {}
    for firm in (active[key] for key in ids if active[key].owners):
        owners = (active[key] for key in firm.owners or () if key in active and key != firm.id)
        # Of two firms that own each other, one must count.
        if parents := [p for p in owners if p.id < firm.id or firm.id not in (p.owners or ())]:
            counted = [m for m in MEASURES if any(p.value(m) != UNKNOWN for p in parents)]
            found[firm.id] = min(parents, key=_by_name).name, counted
    return found


def _total(firms: Iterable[Member], measure: str, owned: dict[str, Any]) -> Row:
    at = _AT[measure]
    known = [firm for firm in firms if firm.figures[at] != UNKNOWN]
    counted = {key for key, (_, measures) in owned.items() if measure in measures}
    if not (own := [firm for firm in known if firm.id not in counted] if counted else known):
        return {"known": len(known), "squares": 0}
    values = sorted((firm.figures[at] for firm in own), reverse=True)
    years = [year for firm in own if (year := firm.figures[at + 1]) is not None]
    based = [firm.figures[at] for firm in own if firm.seats and firm.seats[0]]
    return {
        "sum": _sum(values),
        "known": len(known),
        "added": len(own),
        "dated": len(years),
        "first_year": min(years, default=None),
        "last_year": max(years, default=None),
        "median": median(values),
        "squares": _sum(float(value) * value for value in values),
        "largest": values[:4],
        "leader": min((firm for firm in own if firm.figures[at] == values[0]), key=_by_name).name,
        "based": _sum(based) if based else None,
        "based_known": len(based),
    }


def _sum(values: Iterable[float]) -> float:
    """Largest first, as the queries add, so that both agree to the last digit."""
    return reduce(add, sorted(values, reverse=True))


def _by_name(firm: Member) -> tuple[bool, str]:
    return firm.name is None, str(firm.name)
