"""Storing what makes reports quick at any size: totals, rankings, and the times of mentions."""

import json
import logging
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from kgreport.core.errors import GraphUnreachableError, KgreportError
from kgreport.core.measures import MAIN
from kgreport.kg import freshness, totals
from kgreport.kg.connection import Graph, Row
from kgreport.kg.read import stored
from kgreport.kg.totals import Member
from kgreport.kg.write import loading

LEAST = 200  # companies in a city. For fewer, the live query is as quick
log = logging.getLogger(__name__)


def refresh(graph: Graph, *, only_news: bool = False) -> None:
    """`only_news`: nothing else has been written since the graph was opened.

    If it fails, reports are only slower.
    """
    try:
        _refresh(graph, only_news)
    except GraphUnreachableError:
        raise
    except KgreportError as error:
        log.warning("No totals were stored, so reports will work them out each time: %s", error)


def _refresh(graph: Graph, only_news: bool) -> None:
    seal, graph.seal = graph.seal, None
    loading.add_indexes(graph)
    for rows in loading.batches(graph.stream("stored/unstamped", undated=stored.UNDATED), 20_000):
        graph.write("stored/stamp", rows=rows)
    if not (only_news and seal):
        before = graph.marked("graph/about")[1]
        rows = list(_rows(graph))
        seal = freshness.Seal("", is_keyed=not sum(1 for _ in graph.stream("import/strangers")))
        if graph.marked("graph/about")[1] != before:
            raise KgreportError("the graph was changed meanwhile")
        while graph.write("stored/clear")[0]["deleted"]:
            pass
        for some in loading.batches(rows):
            graph.write("stored/add", rows=some)
    list(graph.stream("stored/await"))
    graph.seal = seal._replace(bookmark=graph.marked("graph/about")[1], measures=freshness.ADDED)
    freshness.keep(graph.seals, graph.info.name, graph.seal)


def _rows(graph: Graph) -> Iterator[Row]:
    names, rankings = defaultdict(list), _Rankings()
    for city in graph.stream("stored/members", properties=totals.PROPERTIES):
        ids = (city["id"], *(member[0] for member in city["members"]))
        if not all(isinstance(key, str) for key in ids):
            raise KgreportError("a city or a company has no id")
        names[stored.name_key(str(city["name"] or ""))].append(city["id"])
        groups = _by_industry(totals.members(city["members"]))
        rankings.add(city, groups)
        if len(groups[None]) >= LEAST:
            yield from _city_rows(city["id"], groups)
    yield from ({"key": key, "ids": ids} for key, ids in names.items())
    yield from rankings.rows()


def _by_industry(firms: list[Member]) -> dict[str | None, list[Member]]:
    """None has them all."""
    groups: dict[str | None, list[Member]] = defaultdict(list, {None: firms})
    for firm in firms:
        for industry in set(firm.industries) - {None}:
            groups[industry].append(firm)
    return groups


def _city_rows(city: str, groups: dict[str | None, list[Member]]) -> Iterator[Row]:
    active = [firm for firm in groups[None] if not firm.dissolved]
    seated = len(totals.on_basis(active, "headquarters"))
    for industry, firms in groups.items():
        offices, based = totals.tally(firms, len(active)), totals.on_basis(firms, "headquarters")
        same = offices | {"in_any_industry": seated} if len(based) == len(firms) else None
        value = {"offices": offices, "headquarters": same or totals.tally(based, seated)}
        value |= totals.largest(firms, stored.LISTED)
        ids = value.pop("ids")
        yield {"key": stored.totals_key(city, industry), "value": json.dumps(value), "ids": ids}


class _Rankings:
    """What industry/share and industry/cities give, on both bases until it is clear which holds."""

    def __init__(self) -> None:
        self._cities: dict[tuple[str, str | None], list[Any]] = defaultdict(list)
        self._firms: Counter[tuple[str, str | None]] = Counter()
        self._met: set[str] = set()  # of those with several offices

    def add(self, city: Row, groups: dict[str | None, list[Member]]) -> None:
        for industry, all_firms in groups.items():
            active = [firm for firm in all_firms if not firm.dissolved]
            new = [firm for firm in active if firm.offices == 1 or firm.id not in self._met]
            self._firms["offices", industry] += len(new)
            self._firms["headquarters", industry] += sum(bool(firm.seats) for firm in new)
            for basis in ("offices", "headquarters"):
                if firms := totals.on_basis(active, basis):
                    largest = max(firm.value(MAIN.name) for firm in firms)
                    entry = (-len(firms), -largest, str(city["name"]), city["id"])
                    self._cities[basis, industry].append(entry)
        self._met.update(firm.id for firm in groups[None] if firm.offices > 1)

    def rows(self) -> Iterator[Row]:
        placed, based = self._firms["offices", None], self._firms["headquarters", None]
        basis = "headquarters" if 2 * based >= placed > 0 else "offices"
        for industry in {industry for _, industry in self._firms}:
            share = {
                "basis": basis,
                "industry_in_graph": self._firms[basis, industry],
                "all_in_graph": self._firms[basis, None],
            }
            cities = {city: -count for count, *_, city in sorted(self._cities[basis, industry])}
            value = json.dumps({"share": share, "cities": cities})
            yield {"key": stored.ranking_key(industry), "value": value}
