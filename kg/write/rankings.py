"""How many companies each city has in each industry: what industry/share and industry/cities give.

Both bases are counted, since only the whole graph shows which of them holds.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from kgreport.core.measures import MAIN
from kgreport.kg import properties, totals
from kgreport.kg.connection import Row
from kgreport.kg.read import stored
from kgreport.kg.totals import Adder, Member

KEPT = "counts|"  # the start of the keys under which it keeps itself
BASES = ("offices", "headquarters")
Groups = dict[str | None, list[Member]]  # by industry. None has them all


class Rankings:
    def __init__(self, kept: Iterable[Row] = ()) -> None:
        # By industry and basis: the number of firms, and each city's count, largest firm and name.
        self._counts: dict[str | None, Any] = defaultdict(
            lambda: {basis: {"firms": 0, "cities": {}} for basis in BASES}
        )
        for row in kept:
            self._counts[row["key"].removeprefix(KEPT) or None] = json.loads(row["value"])
        self._met: set[str] = set()  # of those with several offices

    def count(self, groups: Groups) -> None:
        """A city's firms, towards those of the graph."""
        for industry, firms in groups.items():
            new = [
                f for f in firms if not f.dissolved and (f.offices == 1 or f.id not in self._met)
            ]
            self._counts[industry]["offices"]["firms"] += len(new)
            self._counts[industry]["headquarters"]["firms"] += sum(bool(f.seats) for f in new)
        self._met.update(firm.id for firm in groups[None] if firm.offices > 1)

    def place(self, city: Row, groups: Groups, adder: Adder) -> None:
        for industry, all_firms in groups.items():
            active = [firm for firm in all_firms if not firm.dissolved]
            for basis in BASES:
                if firms := totals.on_basis(active, basis):
                    largest = max(-1, *(adder.value(firm, MAIN) for firm in firms))
                    entry = [len(firms), largest, str(city["name"])]
                    self._counts[industry][basis]["cities"][city["id"]] = entry

    def move(self, firm: Row, step: int) -> None:
        """Count a row of stored/placed in, or out."""
        if firm["dissolved"] or not firm["cities"]:
            return
        size = firm["size"] if step > 0 and properties.is_known(firm["size"], MAIN) else -1
        for industry in {None, *firm["industries"]}:
            for basis in BASES:
                counts = self._counts[industry][basis]
                counts["firms"] += step * (basis == "offices" or firm["has_seat"])
                for key, name, is_seat in firm["cities"]:
                    if is_seat or basis == "offices":
                        count, largest, _ = counts["cities"].pop(key, (0, -1, ""))
                        if count + step:
                            counts["cities"][key] = [count + step, max(largest, size), str(name)]

    def rows(self) -> Iterator[Row]:
        placed, based = (self._counts[None][basis]["firms"] for basis in BASES)
        basis = "headquarters" if 2 * based >= placed > 0 else "offices"
        for industry, counts in self._counts.items():
            share = {
                "basis": basis,
                "industry_in_graph": counts[basis]["firms"],
                "all_in_graph": self._counts[None][basis]["firms"],
            }
            cities = counts[basis]["cities"].items()
            order = sorted((-count, -size, name, key) for key, (count, size, name) in cities)
            value = {"share": share, "cities": {key: -count for count, *_, key in order}}
            yield {"key": stored.ranking_key(industry), "value": json.dumps(value)}
            yield {"key": KEPT + (industry or ""), "value": json.dumps(counts)}
