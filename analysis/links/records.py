"""What the questions about links need of a graph.

A node and a link go by a key that holds only for one reading of the graph, since some graphs have
no index on ids.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple, Protocol

from kgreport.core.errors import UsageError
from kgreport.core.links import Party, PathStep
from kgreport.core.measures import Measure
from kgreport.core.sets import CompanySet, Name

MOST_LINKS = 100_000  # that one question follows
# An investor with so many holdings, or a supplier with so many customers, is a hub.
HUB = 100
SMALLEST_HUB = 15  # in a small graph, one that is linked to a fifth of the companies


class TooLargeError(UsageError):
    """A question would follow more links than `MOST_LINKS`."""


class Neighbour(NamedTuple):
    """`other` is the `role` of `node`."""

    node: str
    role: str
    link: str
    other: str
    name: str  # the other's
    siblings: int  # how many such links the other has, this one among them
    is_dissolved: bool


class Tie(NamedTuple):
    """A link of one of a set's companies that holds today. `other` is the `role` of `node`."""

    node: str
    role: str
    other: str
    year: int | None
    source: str | None


class Ties(NamedTuple):
    """Those among a set's companies, and those to outsiders that two or more of them have."""

    companies: int
    members: set[str]  # that have such a link
    ties: list[Tie]
    parties: dict[str, Party]
    holdings: dict[str, int]  # of each party, in the whole graph


class DealRow(NamedTuple):
    acquirer_key: str
    acquirer: str
    origin: str | None
    target_key: str
    target: str
    date: str | None
    price: float | None
    currency: str | None
    amount: float | None
    source: str | None
    is_in_set: bool | None
    labels: list[str]  # that lists give the target, where the set is of an industry


class Candidate(NamedTuple):
    """A company, as it is compared with another."""

    id: str
    name: str
    text: str
    industry_path: list[str]  # from its sector down
    primary_industry: str | None
    categories: list[str]
    sizes: list[float | None]
    is_competitor: bool
    shared: list[str]


class Candidates(NamedTuple):
    own: Candidate | None
    others: list[Candidate]
    total: int  # in the set, of which `others` are the nearest in industry and size


class Size(NamedTuple):
    companies: int
    supplier_links: int
    deals: int


class LinkRecords(Protocol):
    def parties(self, name: Name) -> dict[str, Party]:
        """By their keys. A person's name may stand for several."""

    def size(self) -> Size: ...

    def neighbours(
        self,
        nodes: Collection[str],
        roles: Sequence[str],
        room: int,
        *,
        most: Mapping[str, int] | None = None,
        for_paths: bool = False,
    ) -> list[Neighbour]:
        """Raises `TooLargeError`, before reading any, if there are more than `room`.

        A node that has `most` or more of a role gives none of that role. `for_paths` adds former
        links and each `siblings`, and gives only the names of those that may be hubs.
        """

    def steps(self, links: Collection[Neighbour]) -> dict[Neighbour, PathStep]: ...

    def among(self, of: CompanySet, nodes: Collection[str]) -> set[str]:
        """Those of the nodes that are in the set."""

    def supplied(self, of: CompanySet) -> tuple[int, dict[str, str]]:
        """How many companies the set has; and the names of those that have a supplier."""

    def ties(self, of: CompanySet, most: int) -> Ties:
        """Of a set of more than `most` companies, it gives only a number above that."""

    def deals(self, of: CompanySet, acquirer: Name | None) -> list[DealRow]:
        """Those whose target is or may be in the set. It may have been dissolved since."""

    def candidates(
        self, of: CompanySet, like: Name, sizes: Sequence[Measure], most: int
    ) -> Candidates:
        """Without the company's own parents and subsidiaries."""
