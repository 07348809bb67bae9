"""A graph as the records that the questions about links need."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cache, cached_property
from typing import Any

from kgreport.analysis.links.records import (
    HUB,
    MOST_LINKS,
    SMALLEST_HUB,
    Candidate,
    Candidates,
    DealRow,
    Neighbour,
    Size,
    Tie,
    Ties,
    TooLargeError,
)
from kgreport.core.errors import NotInGraphError
from kgreport.core.links import Party, PathStep
from kgreport.core.measures import Measure
from kgreport.core.places import country_code, country_name
from kgreport.core.relations import ROLES
from kgreport.core.sets import CompanySet, Name
from kgreport.kg.catalog import Query
from kgreport.kg.connection import Graph
from kgreport.kg.read.selections import Selection
from kgreport.kg.statements import compose

# What the other end of a link is, by its type and by whether the link starts at this end.
_ROLES = {
    (role.relation.type, is_start): name
    for name, role in ROLES.items()
    for is_start in (True, False)
    if role.direction in ("either", "out" if is_start else "in")
}
_NO_LIMIT = 2**62


@cache
def _neighbours_statement(roles: tuple[str, ...], for_paths: bool) -> Query:
    own = [ROLES[name] for name in roles]
    return compose("walks/neighbours", roles=own, for_paths=for_paths, smallest_hub=SMALLEST_HUB)


class GraphLinks:
    def __init__(self, graph: Graph, selection: Callable[[CompanySet], Selection]) -> None:
        self._graph, self._selection = graph, selection

    def parties(self, name: Name) -> dict[str, Party]:
        if not (rows := self._graph.read_raw(compose("walks/parties", name=name))):
            raise NotInGraphError(f"The graph does not have {name.name}.")
        return {row["key"]: Party(**row) for row in rows}

    @cached_property
    def _size(self) -> Size:
        return Size(**self._graph.read("walks/size")[0])

    def size(self) -> Size:
        return self._size

    def neighbours(
        self,
        nodes: Collection[str],
        roles: Sequence[str],
        room: int,
        *,
        most: Mapping[str, int] | None = None,
        for_paths: bool = False,
    ) -> list[Neighbour]:
        if not nodes:
            return []
        limits = [most[role] if most else _NO_LIMIT for role in roles]
        statement = _neighbours_statement(tuple(roles), for_paths)
        [row] = self._graph.read_raw(statement, nodes=list(nodes), most=limits, room=room)
        if not row["fits"]:
            raise TooLargeError(f"There are more than {MOST_LINKS:,} links to follow.")
        found: list[Neighbour] = []
        for node, by_role, former in row["nodes"]:
            for role, links in zip(roles, by_role, strict=True):
                if links:
                    found += [Neighbour(node, role, *link) for link in links]
            if former:
                found += _former(node, former, roles, most)
        return found

    def steps(self, links: Collection[Neighbour]) -> dict[Neighbour, PathStep]:
        if not links:
            return {}
        rows = self._graph.read_raw("walks/steps", links=list({link.link for link in links}))
        by_key = {row["key"]: row for row in rows}

        @cache
        def party(key: str, name: str, is_person: bool) -> Party:
            return Party(id=key, name=name, is_person=is_person)

        def step(link: Neighbour, row: dict[str, Any]) -> PathStep:
            ends = [party(*own) for own in row["parties"]]
            start, end = ends if row["start"] == link.node else reversed(ends)
            own = {"start": start, "end": end, "role": link.role}
            source = row["cited"] or self._published(row["sources"])
            return PathStep.model_validate(row | own | {"source": source})

        return {link: step(link, by_key[link.link]) for link in links}

    def _published(self, sources: Sequence[str] | None) -> str:
        """A link that names no source came with the graph, or with a company's own record."""
        info = self._graph.info
        if not sources:
            return "Neo4j demo graph" if info.name == "demo" else "Company records"
        stated = {own.name: own.publisher for own in info.sources if own.is_stated}
        return "; ".join(dict.fromkeys(stated.get(name, name) for name in sources))

    def among(self, of: CompanySet, nodes: Collection[str]) -> set[str]:
        [row] = self._graph.read_raw("walks/ids", nodes=list(nodes))
        if not row["ids"]:
            return set()
        # A set that starts from those companies costs no more than they do.
        is_plain = not (of.names or of.top or of.within)
        named = CompanySet.of_ids(row["ids"]).names
        narrowed = of.but(names=named) if is_plain else of.only(tuple(row["ids"]), "")
        return set(self._members(narrowed, supplied=False)[1])

    def supplied(self, of: CompanySet) -> tuple[int, dict[str, str]]:
        return self._members(of, supplied=True)

    def _members(self, of: CompanySet, *, supplied: bool) -> tuple[int, dict[str, str]]:
        statement = compose("walks/members", s=self._selection(of), supplied=supplied)
        [row] = self._graph.read_raw(statement)
        return row["companies"], dict(row["nodes"])

    def ties(self, of: CompanySet, most: int) -> Ties:
        [row] = self._graph.read_raw(compose("walks/ties", s=self._selection(of), most=most))
        named = {key: (own, name, False) for key, own, name in row["members"]}
        members, ties, holdings = set(named), [], {}
        published = cache(lambda source: self._published([source] if source else None))
        for other, key, name, is_person, count, links in row["parties"]:
            named[other], holdings[other] = (key, name, is_person), count
            for node, kind, is_start, date, source in links:
                year = int(date[:4]) if date and date[:4].isdigit() else None
                ties.append(Tie(node, _ROLES[kind, is_start], other, year, published(source)))
        linked = {node for tie in ties for node in (tie.node, tie.other)}
        parties = {
            node: Party(id=key or name, name=name, is_person=is_person)
            for node, (key, name, is_person) in named.items()
            if node in linked
        }
        return Ties(row["companies"], members & linked, ties, parties, holdings)

    def deals(self, of: CompanySet, acquirer: Name | None) -> list[DealRow]:
        if not (count := self._size.deals):
            return []
        too_many = TooLargeError(
            f"There are more than {MOST_LINKS:,} such deals, the most that are read. Narrow the "
            "targets, as with --country or --industry, or name an --acquirer."
        )
        if count > MOST_LINKS and not (of.is_chosen or acquirer):
            raise too_many
        values = {"s": self._selection(of), "acquirer": acquirer, "most": MOST_LINKS + 1}
        [row] = self._graph.read_raw(compose("walks/deals", **values))
        if len(row["deals"]) > MOST_LINKS:
            raise too_many
        published, origin = cache(self._published), cache(_origin)

        def deal(cells: list[Any]) -> DealRow:
            key, name, base, area, *target_and_terms, sources, passes, labels = cells
            place, source = origin(*base or (None, None), area), published(tuple(sources or ()))
            labels = sorted(filter(None, labels))
            return DealRow._make([key, name, place, *target_and_terms, source, passes, labels])

        return list(map(deal, row["deals"]))

    def candidates(
        self, of: CompanySet, like: Name, sizes: Sequence[Measure], most: int
    ) -> Candidates:
        values = {"company": like.keys[0], "sizes": sizes, "most": most, "hub": HUB}
        rows = self._graph.read_raw(compose("walks/candidates", s=self._selection(of), **values))
        if not rows:
            return Candidates(None, [], 0)
        rivals, shared = set(rows[0]["rivals"]), defaultdict(list)
        for key, party in rows[0]["shared"]:
            shared[key].append(party)

        def candidate(row: list[Any]) -> Candidate:
            key, name, texts, path, primary, categories, figures = row
            text = ". ".join(text for text in texts if isinstance(text, str))
            known = [size if size and 0 < size < math.inf else None for size in figures]
            links = key in rivals, sorted(shared.get(key, ()))
            return Candidate(key, name, text, path or [], primary, categories, known, *links)

        others = list(map(candidate, rows[0]["others"]))
        return Candidates(candidate(rows[0]["own"]), others, rows[0]["total"])


def _former(
    node: str, rows: list[list[Any]], roles: Sequence[str], most: Mapping[str, int] | None
) -> list[Neighbour]:
    """A fund's former holdings tie no more than its present ones do."""
    found = defaultdict(list)
    for kind, is_start, link, other, name, ended, holdings in rows:
        if (role := _ROLES.get((kind, is_start), "")) in roles:
            siblings = max(ended, holdings) if role == "investor" else 1
            found[role].append(Neighbour(node, role, link, other, name, siblings, False))
    few = (own for role, own in found.items() if not most or len(own) < most[role])
    return [link for own in few for link in own]


def _origin(region: str | None, country: str | None, area: str | None) -> str | None:
    """A US state, or else a country. `area` is the key of a company that has no city."""
    if area and not country:
        code, _, region = area.partition("/")
        country = country_name(code)
    return region if region and country_code(country or "") == "US" else country
