"""The lists that a statement gives for a set's companies, turned into columns."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, Literal

from kgreport.analysis.members import Column, Members, with_parts
from kgreport.core.figures import cited
from kgreport.core.measures import Measure
from kgreport.core.sets import Basis
from kgreport.kg import properties
from kgreport.kg.connection import Graph
from kgreport.kg.read import ages

Extra = Literal[
    "names",
    "public",
    "based",
    "main_industries",
    "industry_path",
    "places",
    "industries",
    "offices",
]
DISSOLVED = 1  # its place in each list, between the id and the owners
_PROPERTIES = {
    "names": "name",
    "public": "isPublic",
    "main_industries": "mainIndustries",
    "industry_path": "industryPath",
}
_OF_MEMBERS = {field.name for field in fields(Members)}


@dataclass(frozen=True)
class Layout:
    """What to read of each company. Every property costs time, so readers ask for few."""

    measures: Sequence[Measure]
    extras: Sequence[Extra]
    year: int | None = None
    basis: Basis = "based"  # of the extra "places"
    with_sources: bool = False

    @cached_property
    def figures(self) -> list[tuple[Measure, str]]:
        """Each is a field of a measure's `Column`."""
        found = []
        for measure in with_parts(self.measures):
            found.append((measure, "values"))
            if not (self.year or measure.is_timeless):
                found.append((measure, "years"))
            if measure.of:
                found.append((measure, "bases"))
            if self.with_sources and not self.year:
                found.append((measure, "sources"))
        return found

    @cached_property
    def properties(self) -> list[str]:
        """Those of a company's node that its columns are worked out from."""
        found = ["id", "isDissolved", *(_PROPERTIES[e] for e in self.extras if e in _PROPERTIES)]
        parts = {part for measure in self.measures for part in measure.parts}
        for measure in with_parts(self.measures):
            fields = ["value", "year", "dated_in", "base"]
            if measure in parts or self.with_sources:
                fields += ["source", "published_by", "currency"]
            names = properties.names(measure)
            found += [names[field] for field in fields if field in names]
            if self.year:
                found += [properties.in_year(measure, year) for year in (self.year, self.year - 1)]
                found += [properties.base_in_year(measure, self.year)] if measure.of else []
        if self.year:
            found.append("hasHistory")
        return found

    def read(self, graph: Graph, rows: Sequence[list[Any]]) -> tuple[Members, dict[str, Any]]:
        """With each of the extras by its name."""
        width = 3 + len(self.extras) + len(self.figures)
        ids, dissolved, owners, *rest = zip(*rows, strict=True) if rows else [()] * width
        extras: dict[str, Any] = dict(zip(self.extras, rest, strict=False))
        parts: dict[Measure, dict[str, Any]] = {}
        for (measure, part), column in zip(self.figures, rest[len(extras) :], strict=True):
            parts.setdefault(measure, {})[part] = column
        members = Members(
            ids=ids,
            dissolved=dissolved,
            owners={row: own for row, own in enumerate(owners) if own},
            columns={m.name: self._column(graph, m, **own) for m, own in parts.items()},
            **{name: column for name, column in extras.items() if name in _OF_MEMBERS},
        )
        return members, extras

    def _column(
        self,
        graph: Graph,
        measure: Measure,
        values: Sequence[float | None],
        years: Sequence[int | None] = (),
        bases: Sequence[float | None] = (),
        sources: Sequence[str | None] = (),
    ) -> Column:
        last = ages.old_up_to(graph, measure, min(filter(None, set(years)), default=None))
        dated = enumerate(years) if last else ()
        old = [row for row, year in dated if year and year <= last and values[row] is not None]
        years = years or [None if measure.is_timeless else self.year] * len(values)
        return Column(values, years, frozenset(old), bases, list(map(cited, sources)))
