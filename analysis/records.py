"""Where `evaluate` gets its companies from: a graph, or a report's evidence."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from kgreport.analysis.links.records import LinkRecords
from kgreport.analysis.members import Members
from kgreport.core.companies import Company
from kgreport.core.errors import UsageError
from kgreport.core.measures import Measure
from kgreport.core.questions import GroupBy, Linked
from kgreport.core.sets import CompanySet


class UnanswerableError(UsageError):
    """A part of a question cannot be carried out on these records."""


class Listing(NamedTuple):
    companies: list[Company]  # the first
    total: int
    ranked: int  # of that total, those whose figure is known
    unjudged: int


class Records(Protocol):
    """No set that it is given has a condition on a change, or on another company's figure."""

    @property
    def measures(self) -> Mapping[str, Measure]: ...

    @property
    def links(self) -> LinkRecords: ...

    def members(
        self, of: CompanySet, measures: Sequence[Measure], by: GroupBy | None = None
    ) -> Members:
        """With their names and sources; or with `by`, with their groups."""

    def first(self, of: CompanySet, measure: Measure, ascending: bool, limit: int) -> Listing:
        """Each with its history. Unknown figures come last, and equal ones go by name."""

    def linked(self, of: CompanySet) -> tuple[list[Linked], int]:
        """Whom the set's links lead to, by name; and how many could not be judged."""

    def most_linked(self, of: CompanySet, role: str, limit: int) -> list[Linked]: ...
