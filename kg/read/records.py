"""A graph as the records that `analysis.evaluate` asks."""

import gc
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from kgreport.analysis.members import Members
from kgreport.analysis.records import Listing, UnanswerableError
from kgreport.core.industries import is_part
from kgreport.core.measures import RATIOS, Measure
from kgreport.core.questions import GroupBy, Linked
from kgreport.core.relations import ROLES
from kgreport.core.sets import CompanySet
from kgreport.kg import properties
from kgreport.kg.connection import Graph
from kgreport.kg.read import details
from kgreport.kg.read.members import DISSOLVED, Extra, Layout
from kgreport.kg.read.places import Places
from kgreport.kg.read.selections import Selection, select
from kgreport.kg.read.walks import GraphLinks
from kgreport.kg.statements import compose

IN_ONE_TRIP = 5000  # companies that come in full with their count
Labels = Sequence[Sequence[str]]  # for each company


class GraphRecords:
    def __init__(
        self, graph: Graph, industries: Callable[[Labels, GroupBy], Labels] | None = None
    ) -> None:
        """`industries` chooses which of the companies' labels make groups. Without it, all do."""
        self.graph, self.places = graph, Places(graph)
        self.links = GraphLinks(graph, self.selection)
        self._industries = industries
        self.ratios: set[Measure] = set()  # those outside the table that companies are to have

    @property
    def measures(self) -> Mapping[str, Measure]:
        return self.graph.info.measures

    def selection(self, of: CompanySet) -> Selection:
        return select(of, self.places, self.measures)

    def read(self, of: CompanySet, layout: Layout, *, with_dissolved: bool) -> tuple[Members, Any]:
        """As `Layout.read`."""
        statement = compose("sets/members", s=self.selection(of), layout=layout)
        with _no_collection():
            chunks = self.graph.read_raw(statement)
            every = (row for chunk in chunks for row in chunk["rows"])
            rows = (row for row in every if with_dissolved or not row[DISSOLVED])
            members, extras = layout.read(self.graph, list(rows))
        return replace(members, unjudged=chunks[0]["unjudged"]), extras

    def members(
        self, of: CompanySet, measures: Sequence[Measure], by: GroupBy | None = None
    ) -> Members:
        if not by:
            layout = Layout(measures, ["names"], of.year, with_sources=True)
            return self.read(of, layout, with_dissolved=of.is_named)[0]
        if by in ("industry", "sector"):
            return self._by_industry(of, measures, by)
        layout = Layout(measures, ["places"], of.year, of.basis)
        members, extras = self.read(of, layout, with_dissolved=of.is_named)
        keys, names = self.places.groups(by)
        return replace(members, groups=_renamed(extras["places"], keys.get), group_names=names)

    def is_by_tree(self, of: CompanySet) -> bool:
        """Several lists' labels meet only in our own tree, unless the set names its groups."""
        return self.graph.info.has_mixed_labels and len(of.industries) < 2

    def _by_industry(self, of: CompanySet, measures: Sequence[Measure], by: GroupBy) -> Members:
        extra: Extra = "industry_path" if self.is_by_tree(of) else "industries"
        members, extras = self.read(
            of, Layout(measures, [extra], of.year), with_dissolved=of.is_named
        )
        if self.is_by_tree(of):
            level = 0 if by == "sector" else 1
            return replace(
                members, groups=[(own or [])[level : level + 1] for own in extras[extra]]
            )
        named = of.industries
        labels = _renamed(extras[extra], lambda n: None if is_part(n) and n not in named else n)
        return replace(members, groups=self._industries(labels, by) if self._industries else labels)

    def first(self, of: CompanySet, measure: Measure, ascending: bool, limit: int) -> Listing:
        is_short = limit <= IN_ONE_TRIP or (of.is_named and len(of.ids) <= IN_ONE_TRIP)
        statement = compose(
            "sets/first",
            s=self.selection(of),
            measure=measure,
            ascending=ascending,
            limit=limit,
            keys=properties.wanted(self.measures.values()) if is_short else None,
        )
        [row] = self.graph.read(statement)
        ratios = [m for m in {measure, *self.ratios} if m.name in RATIOS]
        if is_short:
            firms = [details.company_of(self.graph, own, of.year, ratios) for own in row["first"]]
        else:
            firms = details.companies(self.graph, row["first"], year=of.year, ratios=ratios)
        return Listing(firms, row["total"], row["ranked"], row["unjudged"])

    def linked(self, of: CompanySet) -> tuple[list[Linked], int]:
        if not of.links or of.parts - {"within", "names", "links", "is_shared", "deal_years"}:
            raise UnanswerableError("Only companies can be narrowed, and not people.")
        rows = self.graph.read(compose("links/reached", s=self.selection(of)))
        unjudged = [row for row in rows if row["passes"] is None]
        return [Linked(**row) for row in rows if row["passes"]], len(unjudged)

    def most_linked(self, of: CompanySet, role: str, limit: int) -> list[Linked]:
        statement = compose("links/most", s=self.selection(of), role=ROLES[role], limit=limit)
        return [Linked(**row) for row in self.graph.read(statement)]


@contextmanager
def _no_collection() -> Iterator[None]:
    """Python would search a million new lists for garbage, again and again, and find none."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def _renamed(lists: Labels, key_of: Callable[[str], str | None]) -> list[tuple[str, ...]]:
    """Each company's groups, each once. Most companies have the same ones as some other."""
    own = list(map(tuple, lists))
    keys = {names: tuple(filter(None, dict.fromkeys(map(key_of, names)))) for names in set(own)}
    return [keys[names] for names in own]
