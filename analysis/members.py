"""The companies of a set as columns, which is all that adding up needs, even of a million."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from kgreport.core.companies import Company
from kgreport.core.figures import Figure
from kgreport.core.measures import Measure

Rows = Sequence[int]  # some of the members, each by its place in the columns


@dataclass(frozen=True)
class Column:
    """One measure."""

    values: Sequence[float | None]
    years: Sequence[int | None]
    old: frozenset[int] = frozenset()  # the rows whose figures are
    bases: Sequence[float | None] = ()  # what a derived figure was divided by
    sources: Sequence[str | None] = ()


@dataclass(frozen=True)
class Members:
    """A column that the reader was not asked for is empty."""

    ids: Sequence[str]
    columns: Mapping[str, Column]  # by measure. A derived one comes with its parts
    owners: Mapping[int, Sequence[str]]  # by row: the ids of its parents, and of theirs
    names: Sequence[str | None] = ()
    dissolved: Sequence[object] = ()
    public: Sequence[object] = ()
    based: Sequence[bool | None] = ()  # are its headquarters in the set's places?
    main_industries: Sequence[Sequence[str] | None] = ()
    groups: Sequence[Sequence[str]] = ()  # the keys of those that it is in
    group_names: Mapping[str, tuple[str, str]] = field(default_factory=dict)  # short, and in full
    unjudged: int = 0  # companies that may or may not be in the set

    @property
    def rows(self) -> Rows:
        return range(len(self.ids))

    @cached_property
    def parents(self) -> dict[int, list[int]]:
        """For each subsidiary, those of its owners that are members too."""
        wanted = {key for owners in self.owners.values() for key in owners}
        row_of = {key: row for row, key in enumerate(self.ids) if key in wanted}
        found = {
            row: [
                row_of[key] for key in owners if key in row_of and self._is_above(row_of[key], row)
            ]
            for row, owners in self.owners.items()
        }
        return {row: parents for row, parents in found.items() if parents}

    def _is_above(self, owner: int, row: int) -> bool:
        """Of two companies that own each other, one must count."""
        is_mutual = owner == row or self.ids[row] in self.owners.get(owner, ())
        return not is_mutual or self.ids[owner] < self.ids[row]

    def by_name(self, row: int) -> tuple[bool, str, str]:
        """A key to sort by, which puts the nameless last."""
        return self.names[row] is None, str(self.names[row]), str(self.ids[row])


def with_parts(measures: Iterable[Measure]) -> list[Measure]:
    return list(dict.fromkeys(own for measure in measures for own in (measure, *measure.parts)))


def of_companies(companies: Sequence[Company], measures: Iterable[Measure]) -> Members:
    """Reports of release 0.1 stored only the name of a company's parent."""
    ids = {company.name: company.id for company in companies}
    owners = {
        row: company.owners or [ids[company.parent or ""]]
        for row, company in enumerate(companies)
        if company.owners or company.parent in ids
    }
    return Members(
        ids=[company.id for company in companies],
        columns={m.name: _column([c.figure(m) for c in companies]) for m in with_parts(measures)},
        owners=owners,
        names=[company.name for company in companies],
    )


def _column(figures: Sequence[Figure | None]) -> Column:
    return Column(
        values=[figure.value if figure else None for figure in figures],
        years=[figure.period if figure else None for figure in figures],
        old=frozenset(row for row, figure in enumerate(figures) if figure and figure.is_old),
        bases=[figure.base if figure else None for figure in figures],
        sources=[figure.cited if figure else None for figure in figures],
    )
