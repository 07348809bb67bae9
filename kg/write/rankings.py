"""How many companies each city has in each industry: what industry/share and industry/cities give.

Both bases are counted, since only the whole graph shows which of them holds.
"""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from kgreport.analysis.members import Members
from kgreport.core.measures import MAIN
from kgreport.core.metros import Metro, by_area
from kgreport.kg.connection import Row
from kgreport.kg.read import stored

KEPT = "counts|"  # the start of the keys under which it keeps itself
BASES = ("offices", "headquarters")
Groups = dict[str | None, list[int]]  # the rows of active companies by industry. None has them all


def on_basis(members: Members, rows: list[int], basis: str) -> list[int]:
    return rows if basis == "offices" else [row for row in rows if members.based[row]]


class Rankings:
    def __init__(self, kept: Iterable[Row] = ()) -> None:
        # By industry and basis: the number of firms, and each city's count, largest firm and name.
        self._counts: dict[str | None, Any] = defaultdict(
            lambda: {basis: {"firms": 0, "cities": {}} for basis in BASES}
        )
        for row in kept:
            self._counts[row["key"].removeprefix(KEPT) or None] = json.loads(row["value"])
        self._met: set[str] = set()  # of those with several offices

    def count(self, members: Members, offices: Sequence[int], groups: Groups) -> None:
        """A city's firms, towards those of the graph."""
        for industry, rows in groups.items():
            new = [row for row in rows if offices[row] == 1 or members.ids[row] not in self._met]
            with_headquarters = [row for row in new if members.based[row] is not None]
            self._counts[industry]["offices"]["firms"] += len(new)
            self._counts[industry]["headquarters"]["firms"] += len(with_headquarters)
        self._met.update(members.ids[row] for row in groups[None] if offices[row] > 1)

    def place(self, city: Row, members: Members, groups: Groups) -> None:
        sizes = members.columns[MAIN.name].values
        for industry, every in groups.items():
            for basis in BASES:
                if rows := on_basis(members, every, basis):
                    largest = max(-1 if sizes[row] is None else sizes[row] or 0 for row in rows)
                    entry = [len(rows), largest, str(city["name"])]
                    self._counts[industry][basis]["cities"][city["id"]] = entry

    def move(self, firm: Row, step: int) -> None:
        """Count a row of stored/placed in, or out."""
        if firm["dissolved"] or not firm["cities"]:
            return
        size = firm["size"] if step > 0 and firm["size"] is not None else -1
        for industry in {None, *firm["industries"]}:
            for basis in BASES:
                counts = self._counts[industry][basis]
                if basis == "offices" or firm["has_headquarters"]:
                    counts["firms"] += step
                for key, name, is_based in firm["cities"]:
                    if is_based or basis == "offices":
                        count, largest, _ = counts["cities"].pop(key, (0, -1, ""))
                        if count + step:
                            counts["cities"][key] = [count + step, max(largest, size), str(name)]

    def rows(self, areas: Sequence[Metro]) -> Iterator[Row]:
        """Offices cannot be added up by area, since a company may have several in one."""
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
            ranked = {key: -count for count, *_, key in order}
            value = {"share": share, "cities": ranked}
            yield {"key": stored.ranking_key(industry), "value": json.dumps(value)}
            if areas and basis == "headquarters":
                value["cities"] = by_area(ranked, areas)
                key = stored.ranking_key(industry, is_by_area=True)
                yield {"key": key, "value": json.dumps(value)}
            yield {"key": KEPT + (industry or ""), "value": json.dumps(counts)}
