"""The one place where companies are counted and added up, for a report or for storing.

The released `city/info` and its kin do the same in Cypher, for users; tests hold them to this.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from heapq import nlargest
from operator import add
from statistics import median
from typing import Any, NamedTuple

from kgreport.core.measures import MAIN, RANKING, Measure
from kgreport.kg import properties
from kgreport.kg.connection import Row

UNKNOWN = -math.inf
FEATURED = 50  # the most that can lead a page


class Member(NamedTuple):
    """A company, as briefly as the `members` queries give it."""

    id: str
    name: str | None
    dissolved: Any
    public: Any
    # For each measure its value and year, and a derived one's base. Last, its main industries.
    figures: list[Any]
    owners: list[str] | None  # its parent, and theirs
    seats: list[bool] = []  # for each of its headquarters, whether it is in this city
    offices: int = 0
    industries: list[str] = []


class Adder:
    """For some measures: each company's newest figures, or those of one year."""

    def __init__(self, measures: Iterable[Measure], year: int | None = None) -> None:
        self._year = year
        self._at: dict[Measure, int] = {}
        self._slots: list[Row] = []
        for measure in measures:
            self._at[measure] = len(self._slots)
            own = properties.slot(measure, year)
            self._slots += [own, own | {"now": own["year"], "then": None}]
            self._slots += [properties.base_slot(measure, year)] if measure.of else []
        parts = ("now", "year", "then") if year else ("now",)
        self.properties = [slot[part] or "id" for slot in self._slots for part in parts]
        self.properties.append("mainIndustries")

    def members(self, lists: Iterable[list[Any]]) -> list[Member]:
        """Largest first, each once."""
        found = {fields[0]: Member(*fields) for fields in lists}.values()
        for firm in found if self._year else ():
            firm.figures[:-1] = self._of_the_year(firm.figures)
        for measure, at in self._at.items():
            for firm in found:
                if (value := firm.figures[at]) is None or not properties.is_known(value, measure):
                    firm.figures[at] = UNKNOWN
        ranked = [self._at[measure] for measure in RANKING]
        return sorted(found, key=lambda m: ([-m.figures[at] for at in ranked], _by_name(m), m.id))

    def _of_the_year(self, values: list[Any]) -> Iterator[Any]:
        for n, slot in enumerate(self._slots):
            now, year, then = values[3 * n : 3 * n + 3]
            yield now if slot["when"] in (None, year) else then if slot["then"] else slot["when"]

    def value(self, firm: Member, measure: Measure) -> Any:
        return firm.figures[self._at[measure]]

    def tally(self, firms: list[Member], in_any_industry: int | None = None) -> Row:
        """The fields of `Totals`."""
        active = {firm.id: firm for firm in firms if not firm.dissolved}
        seats = [firm.seats[0] for firm in active.values() if firm.seats]
        owned = self._subsidiaries(active, active)
        figures = {m: _total(active.values(), m, at, owned) for m, at in self._at.items()}
        return {
            "organizations": len(active),
            "public": sum(firm.public is True for firm in active.values()),
            "dissolved": len(firms) - len(active),
            "headquartered": sum(seats),
            "based_elsewhere": len(seats) - sum(seats),
            "in_any_industry": in_any_industry,
            "figures": {m.name: t for m, t in figures.items() if t["known"] or m in RANKING},
        }

    def largest(self, firms: list[Member], limit: int, ids: list[str] | None = None) -> Row:
        """Their `ids`, unless given, and which of them are `subsidiaries` of others in the list."""
        active = {firm.id: firm for firm in firms if not firm.dissolved}
        ids = list(active)[:limit] if ids is None else ids
        return {"ids": ids, "subsidiaries": self._subsidiaries(ids, active)}

    def main(self, firms: list[Member], industries: Sequence[str]) -> Row | None:
        """The `ids` of the largest whose main business it is, and their `totals` if there are
        others. None where no company's main business is known."""
        active, wanted = [firm for firm in firms if not firm.dissolved], set(industries)
        if not wanted or not any(firm.figures[-1] for firm in active):
            return None
        own = [f for f in active if not f.figures[-1] or not wanted.isdisjoint(f.figures[-1])]
        first = nlargest(FEATURED, own, key=lambda firm: self.value(firm, MAIN))
        totals = self.tally(own) if len(own) < len(active) else None
        return {"ids": [firm.id for firm in first], "totals": totals}

    def _subsidiaries(self, ids: Iterable[str], active: dict[str, Member]) -> dict[str, Any]:
        """Each with its parent's name, and the measures that a parent counts already."""
        found = {}
        for firm in (active[key] for key in ids if active[key].owners):
            owners = (active[key] for key in firm.owners or () if key in active and key != firm.id)
            # Of two firms that own each other, one must count.
            if parents := [p for p in owners if p.id < firm.id or firm.id not in (p.owners or ())]:
                counted = [
                    measure.name
                    for measure, at in self._at.items()
                    if (measure.adds_up or measure.of)
                    and any(parent.figures[at] != UNKNOWN for parent in parents)
                ]
                found[firm.id] = min(parents, key=_by_name).name, counted
        return found


def on_basis(firms: list[Member], basis: str) -> list[Member]:
    return firms if basis == "offices" else [firm for firm in firms if True in firm.seats]


def _total(firms: Iterable[Member], measure: Measure, at: int, owned: dict[str, Any]) -> Row:
    known = [firm for firm in firms if firm.figures[at] != UNKNOWN]
    if measure.of and known:  # a ratio of the whole is of one year: the one that most have
        counts = Counter(firm.figures[at + 1] for firm in known)
        year = max(counts, key=lambda year: (counts[year], year or 0))
        known = [firm for firm in known if firm.figures[at + 1] == year and firm.figures[at + 2]]
    counted = {key for key, (_, measures) in owned.items() if measure.name in measures}
    if not (own := [firm for firm in known if firm.id not in counted] if counted else known):
        return {"known": len(known), "squares": 0}
    values = sorted([firm.figures[at] for firm in own], reverse=True)
    years = [year for firm in own if (year := firm.figures[at + 1]) is not None]
    total = {
        "known": len(known),
        "added": len(own),
        "dated": len(years),
        "first_year": min(years, default=None),
        "last_year": max(years, default=None),
        "median": median(values),
        "largest": values[:4],
        "leader": min([firm for firm in own if firm.figures[at] == values[0]], key=_by_name).name,
        "negative": sum(value < 0 for value in values) if values[-1] < 0 else 0,
    }
    if measure.of:
        weighted = math.fsum([firm.figures[at] * firm.figures[at + 2] for firm in own])
        total["pooled"] = weighted / math.fsum([firm.figures[at + 2] for firm in own])
    elif measure.adds_up:
        based = [firm.figures[at] for firm in own if firm.seats and firm.seats[0]]
        total["sum"], total["squares"] = _sum(values), _sum([float(v) * v for v in values])
        total["based"], total["based_known"] = _sum(based) if based else None, len(based)
    return total


def _sum(values: Iterable[float]) -> float:
    """Largest first, as the queries add, so that both agree to the last digit."""
    return reduce(add, sorted(values, reverse=True))


def _by_name(firm: Member) -> tuple[bool, str]:
    return firm.name is None, str(firm.name)
