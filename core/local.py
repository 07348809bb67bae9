"""Official statistics of jobs and pay by area and industry: the only figures that are local."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pydantic import AliasChoices, Field

from kgreport.core.frozen import Frozen

AreaKind = Literal["county", "metro"]
# "off": no web, and no import. "abroad": a country with no source. "unplaced": no area is known
# for the city. "unmatched": no official industry is known for the words.
LocalOutcome = Literal[
    "ok", "partial", "empty", "unavailable", "off", "abroad", "unplaced", "unmatched"
]
EVERY_JOB = "0"  # as an industry's code: private and public employers together


class Period(NamedTuple):
    year: int
    quarter: int | None = None  # None: the year's average

    def __str__(self) -> str:
        return f"{self.year}Q{self.quarter}" if self.quarter else str(self.year)

    @classmethod
    def of(cls, text: str) -> "Period":
        return cls(*map(int, text.split("Q")))

    @property
    def order(self) -> tuple[int, int]:
        return self.year, self.quarter or 5


class Cell(NamedTuple):
    """An industry in an area, as published. Where it is withheld, all but one figure is None."""

    establishments: int
    jobs: int | None = None  # a year's average, or in a quarter's last month
    wages: int | None = None
    mean_jobs: float | None = None  # over the period
    annual_pay: int | None = None
    weekly_wage: int | None = None
    quotient: float | None = None
    year_before: int | None = None  # its jobs then


@dataclass
class JobFigures:
    """The cells at hand. Only in an area or an industry that is whole does a gap mean "none"."""

    cells: defaultdict[tuple[Period, str], dict[str, Cell]] = field(
        default_factory=lambda: defaultdict(dict)
    )  # by period and area, then by industry
    whole_areas: set[tuple[Period, str]] = field(default_factory=set)
    whole_industries: set[tuple[Period, str]] = field(default_factory=set)

    def add(self, other: "JobFigures") -> None:
        for key, cells in other.cells.items():
            self.cells[key] |= cells
        self.whole_areas |= other.whole_areas
        self.whole_industries |= other.whole_industries

    def of(self, period: Period, area: str) -> dict[str, Cell]:
        return self.cells.get((period, area), {})

    @property
    def periods(self) -> list[Period]:
        """The newest first."""
        return sorted({period for period, _ in self.cells}, key=lambda p: p.order, reverse=True)


class Area(Frozen):
    name: str
    code: str
    kind: AreaKind
    short: str  # as a sentence names it: "the Denver metro area"
    summed: list[str] = []  # the counties whose figures were added up to make it


class Employment(Frozen):
    """Private employers' jobs in some industries of an area."""

    # The industries' titles by code; empty for every industry. Older reports call it "trades".
    naics: dict[str, str] = Field(validation_alias=AliasChoices("naics", "trades"))
    establishments: int
    jobs: int | None  # where it is `withheld`, a lower bound or None
    withheld: bool = False
    withheld_in: list[str] = []  # the parts of a sum that are withheld
    missing: list[str] = []  # and those that are not at hand
    annual_pay: int | None = None
    weekly_wage: int | None = None
    location_quotient: float | None = None
    change: float | None = None  # in jobs over a year, in the parts published both times

    @property
    def pay(self) -> int | None:
        return self.annual_pay or self.weekly_wage

    def pay_against(self, other: "Employment | None") -> float | None:
        """How much higher it is, as a fraction. Both are of one period."""
        return self.pay / other.pay - 1 if self.pay and other and other.pay else None

    @property
    def title(self) -> str:
        return "; ".join(self.naics.values())


class LocalYear(Frozen):
    year: int
    jobs: int | None
    withheld: bool = False
    annual_pay: int | None = None
    weekly_wage: int | None = None
    establishments: int


class Trend(Frozen):
    """The change in jobs since a year, in the parts that are published in both."""

    since: int
    change: float
    is_partial: bool = False


class Local(Employment):
    area: Area
    year: int
    quarter: int | None = None
    history: list[LocalYear] = []  # oldest first; of quarters, the same one in each year
    trend: Trend | None = None
    source: str

    @property
    def period(self) -> Period:
        return Period(self.year, self.quarter)


class LocalPicture(Local):
    """A city's, with what it is set against."""

    also_in: list[str] = []  # other counties that the city reaches into
    earlier_codes: list[str] = []  # of these industries, in an earlier year of `history`
    broader: Employment | None = None  # the nearest published industry, for one that is withheld
    parts: list[Employment] = []  # each industry, where there are several
    economy: Employment | None = None  # all of the area's private employers
    nation: Local | None = None
    largest: list[Employment] = []
    specialised: list[Employment] = []
    growing: list[Employment] = []

    @property
    def has_quotients(self) -> bool:
        """Whether any industry that a page lists has a location quotient."""
        industries = [self, self.broader, *self.parts, *self.largest]
        return any(own.naics and own.location_quotient for own in industries if own)


class Hubs(Frozen):
    """Where in a country an industry is."""

    nation: Local
    largest: list[Local]
    concentrated: list[Local]
    least: int  # jobs, for a place among the most concentrated
