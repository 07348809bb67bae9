"""A company's figures, and totals of them. `None` always means unknown: never 0, never "none"."""

import datetime as dt
import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from pydantic import model_validator

from kgreport.core.frozen import Frozen
from kgreport.core.measures import OWN_KEYS, Measure

FILINGS = "SEC EDGAR"  # the publisher of every company's own accounts
CORRECTIONS = "Corrections"  # the source and the publisher of what the user has set
_A_FILING = re.compile(r"SEC EDGAR,.*|.*, 10-K( for \d{4})?")


class WithFigures(Frozen):
    """A model with `figures` by measure. Stored ones may have those of `OWN_KEYS` beside it."""

    @model_validator(mode="before")
    @classmethod
    def _gathered(cls, given: Any) -> Any:
        if not isinstance(given, dict) or given.keys().isdisjoint(OWN_KEYS):
            return given
        own = {name: given[name] for name in OWN_KEYS if given.get(name) is not None}
        return given | {"figures": own | given.get("figures", {})}


class Filing(Frozen):
    """Where in a company's accounts a figure stands."""

    accession: str
    tag: str
    start: dt.date | None = None  # None: a balance, which is of one day
    end: dt.date


@lru_cache(maxsize=10_000)
def publisher(source: str | None) -> str | None:
    """Of a source that was given none: the SEC if it names a filing, and else the source itself."""
    return FILINGS if source and _A_FILING.fullmatch(source) else source


def cited(source: str | None) -> str | None:
    """A source as a page lists it. The SEC's go on to name the filing, which is too much."""
    return FILINGS if source and source.startswith(f"{FILINGS},") else source


@dataclass(slots=True, unsafe_hash=True)
class Figure:
    """One measure of one company. Money is in USD.

    It is never changed, but is no frozen model: an import makes millions, five times as fast so.
    """

    value: float
    year: int | None = None  # the financial year
    as_of: dt.date | None = None  # when the source recorded it, or else first said it
    dated_in: int | None = None  # with no financial year: that of a date which the source states
    source: str | None = None
    currency: str | None = None  # as reported
    amount: float | None = None  # as reported
    filing: Filing | None = None
    in_parent: bool = False  # a parent in the same list counts it already
    is_old: bool = False  # far behind the graph's other figures, so it is only listed
    base: float | None = None  # what a derived figure was divided by
    basis: int = 0  # the later breaks in its series: a restatement, or a new year's end
    published_by: str | None = None  # where its source does not say
    others: tuple["Figure", ...] = ()  # what other publishers give for the same period
    parts: tuple["Figure", ...] = ()  # a derived figure's two, if they are not the ones shown

    @property
    def period(self) -> int | None:
        """Its place in a history. None: it is undated."""
        return self.year or self.dated_in

    @property
    def publisher(self) -> str | None:
        return self.published_by or (FILINGS if self.filing else publisher(self.source))

    @property
    def cited(self) -> str | None:
        """What a page names as its source."""
        return self.published_by or (FILINGS if self.filing else cited(self.source))

    @property
    def is_filed(self) -> bool:
        return self.publisher == FILINGS

    @property
    def is_correction(self) -> bool:
        return self.source == CORRECTIONS

    @property
    def versions(self) -> tuple["Figure", ...]:
        """Every publisher's figure for its period, itself first."""
        return (self, *self.others)

    def is_like(self, other: "Figure") -> bool:
        """Would a difference between the two be a change, and no exchange rate or restatement?"""
        return (self.currency or "USD", self.basis) == (other.currency or "USD", other.basis)


class Total(Frozen):
    """One measure over some companies, by the rules of `analysis/adding.py`."""

    sum: float | None = None
    pooled: float | None = None  # a derived measure, as if the companies were one
    known: int = 0  # companies that it covers: those added, and their subsidiaries
    old: int = 0  # companies that are left out since their figure is old
    added: int = 0  # of those, how many the sum holds
    dated: int = 0  # of those added, how many state the year
    first_year: int | None = None
    last_year: int | None = None
    median: float | None = None
    squares: float | None = None
    largest: list[float] = []  # up to four, largest first
    leader: str | None = None
    based: float | None = None  # the part from firms headquartered there
    based_known: int = 0
    negative: int = 0  # of those added

    @property
    def value(self) -> float | None:
        return self.pooled if self.sum is None else self.sum

    @property
    def is_typical(self) -> bool:
        """A pooled rate is within four points of the median company's, or they are too few."""
        if self.pooled is None or self.median is None or self.added < 3:
            return True
        return abs(self.pooled - self.median) < 0.04

    @property
    def is_lead_shared(self) -> bool:
        return len(self.largest) > 1 and self.largest[0] == self.largest[1]


class Totals(WithFigures):
    organizations: int = 0
    public: int = 0
    dissolved: int = 0
    headquartered: int = 0
    based_elsewhere: int = 0
    figures: dict[str, Total] = {}

    def of(self, measure: Measure) -> Total:
        return self.figures.get(measure.name) or Total()

    @property
    def knows_headquarters(self) -> bool:
        return self.headquartered + self.based_elsewhere > 0


class GroupFigure(Frozen):
    """What a group's companies come to in one measure."""

    value: float | None = None
    known: int = 0
    year: int | None = None  # where all its figures are of one
    old: int = 0


class Group(Frozen):
    name: str
    label: str  # with what tells it from a namesake
    organizations: int
    figures: dict[str, GroupFigure] = {}

    def value(self, measure: Measure) -> float | None:
        return figure.value if (figure := self.figures.get(measure.name)) else None
