"""Storing what makes reports quick at any size: totals, rankings, and the times of mentions."""

import json
import logging
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import accumulate, chain
from tempfile import TemporaryFile

from kgreport.analysis import adding
from kgreport.analysis.members import Members
from kgreport.analysis.overview import overview
from kgreport.core.errors import GraphUnreachableError, KgreportError
from kgreport.core.measures import MAIN, RANKING, Measure
from kgreport.core.metros import Metro
from kgreport.kg import freshness
from kgreport.kg.connection import Graph, Row
from kgreport.kg.read import ages, metros, stored
from kgreport.kg.read.members import Layout
from kgreport.kg.read.overviews import set_of_cities
from kgreport.kg.read.records import GraphRecords
from kgreport.kg.statements import compose
from kgreport.kg.write import loading, rankings
from kgreport.kg.write.rankings import BASES, Groups, Rankings, on_basis

LEAST = 200  # companies in a city. For fewer, the live query is as quick
QUICK = 20_000  # companies that are added up again in a few seconds
FEW = 0.01  # of a larger graph's companies. Where more have changed, all totals are stored again
YEARS = "years|"  # the key under which the count of each measure's years is stored
log = logging.getLogger(__name__)


class Changes:
    """The companies that have changed since a graph was opened with its totals right.

    Make it before the first write.
    """

    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.were: dict[str, Row | None] | None = {} if graph.freshness else None  # None: too many
        self._most: float | None = None
        graph.watch = freshness.Watch(graph.freshness.bookmark) if graph.freshness else None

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
    fresh, graph.freshness = graph.freshness, None
    loading.add_indexes(graph)
    if fresh and were is not None and _bookmark_if_undisturbed(graph):
        if has_news:
            _stamp_mentions(graph)
        if (not were or _mend(graph, were, fresh)) and _is_marked_fresh(graph, fresh):
            return
    graph.write("stored/touch")  # the first use of a property's name takes a transaction of its own
    graph.watch = freshness.Watch(graph.marked("graph/about")[1])
    _stamp_mentions(graph)
    if not _is_marked_fresh(graph, _store_all(graph)):
        raise KgreportError("the graph was changed meanwhile. Run `kgreport graph refresh`.")


def _bookmark_if_undisturbed(graph: Graph) -> str | None:
    """None if anyone else has written to the graph since the watch began."""
    bookmark = graph.marked("graph/about")[1]
    return bookmark if graph.watch and graph.watch.is_undisturbed(bookmark) else None


def _is_marked_fresh(graph: Graph, fresh: freshness.Freshness) -> bool:
    """Vouches for the stored totals, unless someone else's edit may have outdated them."""
    list(graph.stream("stored/await"))
    if bookmark := _bookmark_if_undisturbed(graph):
        graph.freshness = fresh._replace(bookmark=bookmark)
        freshness.keep(graph.freshness_folder, graph.info.name, graph.freshness)
    return bool(bookmark)


def _stamp_mentions(graph: Graph) -> None:
    mentions = graph.stream("stored/unstamped", undated=stored.UNDATED)
    for rows in loading.batches(mentions, 20_000):
        graph.write("stored/stamp", rows=rows)


def _store_all(graph: Graph) -> freshness.Freshness:
    ranks, years = Rankings(), ages.count_years(graph)
    graph.old_years = ages.old_years(years)
    areas = graph.metros = metros.worked_out(graph)
    sizes = _rank_cities(graph, None, ranks)
    large = [ids for ids in _places(areas, sizes) if _size(ids, sizes) >= LEAST]
    with TemporaryFile("w+") as rows:  # a large graph's would double an import's memory
        for row in chain(_totals_rows(graph, large), _other_rows(graph, areas, ranks, years)):
            print(json.dumps(row), file=rows)
        is_keyed = not sum(1 for _ in graph.stream("import/unkeyed"))
        while graph.write("stored/clear")[0]["deleted"] > 1:  # each write leaves its one mark
            pass
        rows.seek(0)
        _add(graph, map(json.loads, rows))
    return freshness.Freshness("", is_keyed, graph.old_years)


def _mend(graph: Graph, were: dict[str, Row | None], fresh: freshness.Freshness) -> bool:
    """The smaller cities are added up again. The totals of the largest go, and are read live.

    False if the changes have made other years old, which bears on every total.
    """
    moves = [(row, -1) for row in were.values() if row]
    moves += [(row, 1) for row in _placed(graph, list(were))]
    years = _years_after(graph, moves)
    graph.old_years = ages.old_years(years)
    if graph.old_years != fresh.old_years:
        return False
    ranks = Rankings(graph.stream("stored/kept", start=rankings.KEPT))
    for firm, step in moves:
        ranks.move(firm, step)
    touched = {key for firm, _ in moves for key, *_ in firm["cities"]}
    before = [
        Metro.model_validate_json(r["value"]) for r in graph.stream("stored/kept", start=metros.KEY)
    ]
    areas = graph.metros = metros.worked_out(graph)
    places = [ids for ids in _places(areas, touched) if not touched.isdisjoint(ids)]
    cities = graph.read("stored/cities", ids=list(touched.union(*places)))
    sizes = {row["id"]: row["organizations"] for row in cities}
    _rank_cities(graph, [key for [key] in _quick([[key] for key in touched], sizes)], ranks)
    large = [ids for ids in places if _size(ids, sizes) >= LEAST]
    again = _quick(large, sizes)
    rows = [*_totals_rows(graph, again), *_other_rows(graph, areas, ranks, years)]
    redrawn = [own.ids for own in before if areas.get(own.centre.id) != own]
    outdated = [*places, *redrawn, *([key] for key in touched)]
    starts = [stored.totals_key(ids, None) for ids in outdated]
    starts += [stored.ranking_key(None), stored.ranking_key(None, is_by_area=True)]
    graph.write(
        "stored/drop", starts=[*starts, stored.name_key(""), metros.KEY, rankings.KEPT, YEARS]
    )
    _add(graph, rows)
    if live := len(large) - len(again):
        log.info(
            "The totals of the largest cities that changed (%d) are now worked out live. "
            "`kgreport graph refresh` makes their reports quick again.",
            live,
        )
    return True


def _places(areas: Mapping[str, Metro], cities: Iterable[str]) -> list[list[str]]:
    """What reports are on by default: each metro area, and the cities that stand for themselves."""
    wide = {key: metro for key, metro in areas.items() if metro.others}
    alone = [[key] for key in cities if key not in wide]
    return [*(metro.ids for metro in wide.values() if metro.is_ranked), *alone]


def _size(ids: Sequence[str], sizes: Mapping[str, int]) -> int:
    return sum(sizes.get(key, 0) for key in ids)


def _quick(places: list[list[str]], sizes: Mapping[str, int]) -> list[list[str]]:
    """The smallest, as many as are added up in a few seconds."""
    order = sorted(places, key=lambda ids: _size(ids, sizes))
    work = accumulate(_size(ids, sizes) for ids in order)
    return [ids for ids, so_far in zip(order, work, strict=True) if so_far <= QUICK]


def _other_rows(
    graph: Graph, areas: Mapping[str, Metro], ranks: Rankings, years: ages.YearCounts
) -> Iterator[Row]:
    yield from _name_rows(graph)
    yield from ranks.rows([metro for metro in areas.values() if metro.others])
    for key, metro in areas.items():
        yield {"key": metros.KEY + key, "value": metro.model_dump_json(exclude_defaults=True)}
    yield _years_row(years)


def _placed(graph: Graph, ids: list[str]) -> Iterator[Row]:
    measures = ages.dated(graph.info.measures.values())
    return graph.stream(compose("stored/placed", ids=ids, size=MAIN, measures=measures))


def _years_row(years: ages.YearCounts) -> Row:
    counts = {name: list(own.items()) for name, own in years.items()}
    return {"key": YEARS, "value": json.dumps(counts)}


def _years_after(graph: Graph, moves: Sequence[tuple[Row, int]]) -> ages.YearCounts:
    [row] = graph.stream("stored/kept", start=YEARS)
    years: ages.YearCounts = defaultdict(Counter)
    years |= {name: Counter(dict(own)) for name, own in json.loads(row["value"]).items()}
    for firm, step in moves:
        for name, year in firm["years"]:
            if year is not None:
                years[name][year] += step
    return years


def _add(graph: Graph, rows: Iterable[Row]) -> None:
    for some in loading.batches(rows, 200):
        graph.write("stored/add", rows=some)


def _name_rows(graph: Graph) -> Iterator[Row]:
    names = defaultdict(list)
    for city in graph.stream("stored/names"):
        names[stored.name_key(str(city["name"] or ""))].append(city["id"])
    return ({"key": key, "ids": ids} for key, ids in names.items())


def _rank_cities(graph: Graph, ids: list[str] | None, ranks: Rankings) -> dict[str, int]:
    """These cities, or all. Gives the number of companies in each."""
    layout, sizes = Layout([MAIN], ["based", "offices", "industries"]), {}
    for city in graph.stream(compose("stored/members", ids=ids, layout=layout)):
        members, extras = layout.read(graph, city["rows"])
        if not all(isinstance(key, str) for key in (city["id"], *members.ids)):
            raise KgreportError("a city or a company has no id")
        every = _by_industry(extras["industries"])
        active = {industry: adding.active(members, rows) for industry, rows in every.items()}
        if ids is None:
            ranks.count(members, extras["offices"], active)
        ranks.place(city, members, active)
        sizes[city["id"]] = len(members.ids)
    return sizes


def _totals_rows(graph: Graph, places: Iterable[list[str]]) -> Iterator[Row]:
    measures, records = list(graph.info.measures.values()), GraphRecords(graph)
    layout = Layout(measures, ["names", "public", "main_industries", "based", "industries"])
    for ids in places:
        members, extras = records.read(set_of_cities(ids, []), layout, with_dissolved=True)
        yield from _totals(ids, members, _by_industry(extras["industries"]), measures)
        del members, extras  # or two large areas would be in memory at once


def _by_industry(industries: Sequence[Sequence[str | None]]) -> Groups:
    groups: Groups = defaultdict(list, {None: list(range(len(industries)))})
    for row, own in enumerate(industries):
        for industry in set(own) - {None}:
            groups[industry].append(row)
    return groups


def _totals(
    cities: list[str], members: Members, every: Groups, measures: Sequence[Measure]
) -> Iterator[Row]:
    active = {industry: adding.active(members, rows) for industry, rows in every.items()}
    counts = {basis: len(on_basis(members, active[None], basis)) for basis in BASES}
    as_a_peer = replace(members, based=())
    for industry, rows in every.items():
        found = overview(members, rows, measures, [industry] if industry else [], stored.LISTED)
        value: Row = {"overview": found.model_dump(exclude={"ids"}, exclude_defaults=True)}
        for basis in BASES:
            totals = adding.totals(as_a_peer, RANKING, on_basis(members, active[industry], basis))
            value[basis] = totals.model_dump(exclude_defaults=True), counts[basis]
        yield {
            "key": stored.totals_key(cities, industry),
            "value": json.dumps(value),
            "ids": found.ids,
        }
