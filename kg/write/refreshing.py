"""Storing what makes reports quick at any size: totals, rankings, and the times of mentions."""

import json
import logging
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import accumulate, chain
from tempfile import TemporaryFile

from kgreport.core.errors import GraphUnreachableError, KgreportError
from kgreport.core.measures import MAIN
from kgreport.kg import freshness, properties, totals
from kgreport.kg.connection import Graph, Row
from kgreport.kg.read import stored
from kgreport.kg.totals import Adder, Member
from kgreport.kg.write import loading, rankings
from kgreport.kg.write.rankings import Groups, Rankings

LEAST = 200  # companies in a city. For fewer, the live query is as quick
QUICK = 20_000  # companies that are added up again in a few seconds
FEW = 0.01  # of a larger graph's companies. Where more have changed, all totals are stored again
log = logging.getLogger(__name__)


class Changes:
    """The companies that have changed since a graph was opened with its totals right.

    Make it before the first write.
    """

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.were: dict[str, Row | None] | None = {} if graph.seal else None  # None: too many
        self._most: float | None = None
        graph.watch = freshness.Watch(graph.seal.bookmark) if graph.seal else None

    def before(self, ids: list[str]) -> None:
        """Note how they stand, before they are written."""
        if self.were is None or not (ids := [key for key in ids if key not in self.were]):
            return
        if self._most is None:
            size = self._graph.read("graph/counts")[0]["organizations"]
            self._most = FEW * size if size > QUICK else 0
        if len(self.were) + len(ids) > self._most:
            self.give_up()
        else:
            self.were |= dict.fromkeys(ids) | {row["id"]: row for row in _placed(self._graph, ids)}

    def give_up(self) -> None:
        self.were = self._graph.watch = None


def refresh(graph: Graph, changes: Changes | None = None, *, has_news: bool = True) -> None:
    """Store all totals, or those that `changes` bear on. If it fails, reports are only slower."""
    try:
        _refresh(graph, changes.were if changes else None, has_news)
    except GraphUnreachableError:
        raise
    except KgreportError as error:
        log.warning("No totals were stored, so reports will work them out each time: %s", error)
    finally:
        graph.watch = None


def _refresh(graph: Graph, were: dict[str, Row | None] | None, has_news: bool) -> None:
    seal, graph.seal = graph.seal, None
    loading.add_indexes(graph)
    if seal and were is not None and _bookmark_if_undisturbed(graph):
        if has_news:
            _stamp_mentions(graph)
        if were:
            _mend(graph, were)
        if _is_sealed(graph, seal):
            return
    graph.write("stored/touch")  # the first use of a property's name takes a transaction of its own
    graph.watch = freshness.Watch(graph.marked("graph/about")[1])
    _stamp_mentions(graph)
    if not _is_sealed(graph, _store_all(graph)):
        raise KgreportError("the graph was changed meanwhile. Run `kgreport graph refresh`.")


def _bookmark_if_undisturbed(graph: Graph) -> str | None:
    """None if anyone else has written to the graph since the watch began."""
    bookmark = graph.marked("graph/about")[1]
    return bookmark if graph.watch and graph.watch.is_undisturbed(bookmark) else None


def _is_sealed(graph: Graph, seal: freshness.Seal) -> bool:
    """Vouches for the stored totals, unless someone else's edit may have outdated them."""
    list(graph.stream("stored/await"))
    if bookmark := _bookmark_if_undisturbed(graph):
        graph.seal = seal._replace(bookmark=bookmark)
        freshness.keep(graph.seals, graph.info.name, graph.seal)
    return bool(bookmark)


def _stamp_mentions(graph: Graph) -> None:
    mentions = graph.stream("stored/unstamped", undated=stored.UNDATED)
    for rows in loading.batches(mentions, 20_000):
        graph.write("stored/stamp", rows=rows)


def _store_all(graph: Graph) -> freshness.Seal:
    ranks = Rankings()
    with TemporaryFile("w+") as rows:  # a large graph's would double an import's memory
        for row in chain(_city_rows(graph, None, ranks), _name_rows(graph), ranks.rows()):
            print(json.dumps(row), file=rows)
        seal = freshness.Seal("", is_keyed=not sum(1 for _ in graph.stream("import/strangers")))
        while graph.write("stored/clear")[0]["deleted"] > 1:  # each write leaves its one mark
            pass
        rows.seek(0)
        _add(graph, map(json.loads, rows))
    return seal


def _mend(graph: Graph, were: dict[str, Row | None]) -> None:
    """The smaller cities are added up again. The totals of the largest go, and are read live."""
    ranks = Rankings(graph.stream("stored/kept", start=rankings.KEPT))
    moves = [(row, -1) for row in were.values() if row]
    moves += [(row, 1) for row in _placed(graph, list(were))]
    for firm, step in moves:
        ranks.move(firm, step)
    touched = list({key for firm, _ in moves for key, *_ in firm["cities"]})
    sizes = {row["id"]: row["organizations"] for row in graph.read("stored/cities", ids=touched)}
    order = sorted(sizes, key=sizes.__getitem__)
    work = accumulate(sizes[key] for key in order)
    again = [key for key, so_far in zip(order, work, strict=True) if so_far <= QUICK]
    rows = [*_city_rows(graph, again, ranks), *_name_rows(graph), *ranks.rows()]
    starts = [*(stored.totals_key(key, None) for key in touched), stored.name_key("")]
    graph.write("stored/drop", starts=[*starts, stored.ranking_key(None), rankings.KEPT])
    _add(graph, rows)
    if live := sum(sizes[key] >= LEAST for key in order[len(again) :]):
        log.info(
            "The totals of the largest cities that changed (%d) are now worked out live. "
            "`kgreport graph refresh` makes their reports quick again.",
            live,
        )


def _placed(graph: Graph, ids: list[str]) -> Iterator[Row]:
    return graph.stream("stored/placed", ids=ids, size=properties.names(MAIN)["value"])


def _add(graph: Graph, rows: Iterable[Row]) -> None:
    for some in loading.batches(rows, 200):
        graph.write("stored/add", rows=some)


def _name_rows(graph: Graph) -> Iterator[Row]:
    names = defaultdict(list)
    for city in graph.stream("stored/names"):
        names[stored.name_key(str(city["name"] or ""))].append(city["id"])
    return ({"key": key, "ids": ids} for key, ids in names.items())


def _city_rows(graph: Graph, ids: list[str] | None, ranks: Rankings) -> Iterator[Row]:
    """Of these cities, or of all."""
    adder = Adder(graph.info.measures.values())
    for city in graph.stream("stored/members", ids=ids, properties=adder.properties):
        keys = (city["id"], *(member[0] for member in city["members"]))
        if not all(isinstance(key, str) for key in keys):
            raise KgreportError("a city or a company has no id")
        groups = _by_industry(adder.members(city["members"]))
        if ids is None:
            ranks.count(groups)
        ranks.place(city, groups, adder)
        if len(groups[None]) >= LEAST:
            yield from _totals(city["id"], groups, adder)


def _by_industry(firms: list[Member]) -> Groups:
    groups: Groups = defaultdict(list, {None: firms})
    for firm in firms:
        for industry in set(firm.industries) - {None}:
            groups[industry].append(firm)
    return groups


def _totals(city: str, groups: Groups, adder: Adder) -> Iterator[Row]:
    active = [firm for firm in groups[None] if not firm.dissolved]
    seated = len(totals.on_basis(active, "headquarters"))
    for industry, firms in groups.items():
        offices, based = adder.tally(firms, len(active)), totals.on_basis(firms, "headquarters")
        same = offices | {"in_any_industry": seated} if len(based) == len(firms) else None
        value: Row = {"offices": offices, "headquarters": same or adder.tally(based, seated)}
        value |= adder.largest(firms, stored.LISTED)
        value["main"] = adder.main(firms, [industry] if industry else [])
        ids = value.pop("ids")
        yield {"key": stored.totals_key(city, industry), "value": json.dumps(value), "ids": ids}
