"""Which deal a row means, where two companies have several in one year."""

from collections import defaultdict
from itertools import count
from math import isclose

from kgreport.kg.connection import Graph, Row

SAME_PRICE = 0.1  # two sources may be this far apart on one deal's price


class Deals:
    """For the length of one import. A deal's `key` is its year, with a number from the second on.

    Two rows of one import are two deals unless they agree. But another import may date the same
    deal otherwise, by its announcement or its close, so there only a different price makes two.
    """

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self._listed: set[int] = set()  # the deals that this import has stated

    def set_keys(self, rows: list[Row]) -> None:
        if not (dated := [r for r in rows if r["kind"] == "ACQUIRED" and r["terms"]["key"]]):
            return
        known: dict[tuple[str, str, str], list[Row]] = defaultdict(list)
        pairs = list({(row["start"], row["end"]) for row in dated})
        for deal in self._graph.stream("import/deals", pairs=pairs):
            known[deal["start"], deal["end"], deal["key"][:4]].append(deal)

        def of_its_year(row: Row) -> list[Row]:
            return known[row["start"], row["end"], row["terms"]["since"][:4]]

        # Rows that agree with a deal choose first, or another row could take theirs.
        dated.sort(key=lambda row: not any(_agree(row["terms"], d) for d in of_its_year(row)))
        for row in dated:
            row["terms"]["key"] = key = self._key(row, of_its_year(row))
            self._listed.add(hash((row["start"], row["end"], key)))

    def _key(self, row: Row, deals: list[Row]) -> str:
        terms, year = row["terms"], row["terms"]["since"][:4]
        earlier = [
            d for d in deals if hash((row["start"], row["end"], d["key"])) not in self._listed
        ]
        fitting = [
            *(deal for deal in deals if _agree(terms, deal)),
            *(deal for deal in earlier if _is_same_day(terms, deal)),
            *(deal for deal in earlier if _is_same_price(terms, deal)),
        ]
        if fitting:
            fitting[0].update(terms, key=fitting[0]["key"])
            return str(fitting[0]["key"])
        keys = (year if n == 1 else f"{year} {n}" for n in count(1))
        key = next(key for key in keys if all(deal["key"] != key for deal in deals))
        deals.append(terms | {"key": key})
        return str(key)


def _agree(one: Row, other: Row) -> bool:
    return _is_same_day(one, other) and _is_same_price(one, other)


def _is_same_day(one: Row, other: Row) -> bool:
    """As far as both say: "2021" may be "2021-02-01"."""
    return bool(one["since"].startswith(other["since"]) or other["since"].startswith(one["since"]))


def _is_same_price(one: Row, other: Row) -> bool:
    """As far as both say."""
    prices = one.get("price"), other.get("price")
    return not (prices[0] and prices[1]) or isclose(prices[0], prices[1], rel_tol=SAME_PRICE)
