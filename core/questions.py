"""What can be asked of a set of companies, and what is found. `analysis.evaluate` joins the two."""

import datetime as dt
from typing import Annotated, Literal

from pydantic import Field

from kgreport.core.companies import Company
from kgreport.core.figures import Figure, Group
from kgreport.core.frozen import Frozen
from kgreport.core.links import Connection, Deals, Exposure, Likeness, Network
from kgreport.core.measures import MAIN
from kgreport.core.sets import MOST_LISTED, CompanySet, Condition, Named, RoleName, Strict, Year

LONGEST_PATH, LONGEST_EXPOSURE = 6, 4  # steps
Grouping = Literal["city", "region", "country", "industry"]
GroupBy = Literal[Grouping, "sector"]  # the broader of a list's two kinds of industry
# "total" is a sum; or for a derived measure, that of the companies as if they were one.
Method = Literal["total", "mean", "median"]
Limit = Annotated[int, Field(ge=1, le=MOST_LISTED)]
# Why a finding leaves a company out.
Reason = Literal[
    "unjudged",  # it may or may not be in the set, for want of a figure, a place or a date
    "unknown",  # its figure is not known
    "old",  # its figure is, but is old
    "in_parent",  # its parent's figure holds it already
    "no_rate",  # its change began at a loss or at zero
    "ungrouped",  # its city, industry and so on is not known
]


class Order(Strict):
    """By a measure; or by its change, up to the set's year."""

    measure: str = MAIN.name
    ascending: bool = False
    change: Literal["rate", "amount"] | None = None
    since: Year | None = None  # where that change begins. None: the year before


class Asked(Strict):
    of: CompanySet = CompanySet()


class FigureOf(Asked):
    """Each company's figure, side by side."""

    what: Literal["figure"] = "figure"
    measure: str
    ascending: bool = False


class HistoryOf(Asked):
    """One company's figures over the years; and their sum, or the highest or lowest of them."""

    what: Literal["history"] = "history"
    measure: str
    since: Year | None = None
    pick: Literal["sum", "highest", "lowest"] | None = None


class TotalOf(Asked):
    what: Literal["total"] = "total"
    measure: str
    method: Method = "total"


class CountOf(Asked):
    """The companies; or the cities, industries and so on that they are in."""

    what: Literal["count"] = "count"
    by: GroupBy | None = None


class RankOf(Asked):
    what: Literal["rank"] = "rank"
    company: Named
    measure: str = MAIN.name
    ascending: bool = False


class ShareOf(Asked):
    """What those of the set that are also in `part` have of it."""

    what: Literal["share"] = "share"
    part: CompanySet
    measure: str | None = None  # None: of their number


class ChangeOf(Asked):
    """Of the companies together, up to the set's year."""

    what: Literal["change"] = "change"
    measure: str
    since: Year | None = None  # None: the year before


class ListOf(Asked):
    """The companies in order. Those with old figures are listed too."""

    what: Literal["list"] = "list"
    order: Order | None = None  # None: the largest first
    limit: Limit | None = None
    also: tuple[str, ...] = ()  # other measures to show for each; or "ceo", "ticker" and so on


class PlaceOf(Asked):
    """The company that holds a place: the largest, or the third smallest."""

    what: Literal["place"] = "place"
    order: Order = Order()
    place: Limit = 1
    also: tuple[str, ...] = ()


class GroupsOf(Asked):
    """The companies by city, industry and so on."""

    what: Literal["groups"] = "groups"
    by: GroupBy
    order: Order | None = None  # None: by their number of companies
    fewest_first: bool = False
    method: Method = "total"
    having: tuple[Condition, ...] = ()  # on each group's change, if that is their order
    limit: Limit | None = None


class LinksOf(Asked):
    """The companies or people that the set's links lead to."""

    what: Literal["links"] = "links"


class MostLinked(Asked):
    """The companies with the most suppliers, investors and so on."""

    what: Literal["most_linked"] = "most_linked"
    role: RoleName
    limit: Limit | None = None


class PathsBetween(Asked):
    """How the set's two names are connected. They may be people."""

    what: Literal["path"] = "path"
    steps: int = Field(default=LONGEST_PATH, ge=1, le=LONGEST_PATH)
    via: tuple[RoleName, ...] = ()  # only their relations, in either direction. None: all


class ExposureOf(Asked):
    """Those of the set that depend on a company, and those that it depends on."""

    what: Literal["exposure"] = "exposure"
    company: Named
    steps: int = Field(default=LONGEST_EXPOSURE, ge=1, le=LONGEST_EXPOSURE)
    limit: Limit | None = None


class NetworkOf(Asked):
    """The most central companies and people, the clusters, and what the companies share."""

    what: Literal["network"] = "network"
    with_clusters: bool = True
    limit: Limit | None = None


class DealsOf(Asked):
    """The acquisitions whose targets are in the set."""

    what: Literal["deals"] = "deals"
    acquirer: Named | None = None
    start: dt.date | None = None
    end: dt.date | None = None
    # What is asked for first: their number, who made the most, who spent the most, or the largest.
    focus: Literal["count", "buyers", "spenders", "largest"] = "count"
    limit: Limit | None = None


class LookAlikes(Asked):
    """Those of the set that are most like a company."""

    what: Literal["like"] = "like"
    company: Named
    are_peers: bool = False  # only those of its own main business
    limit: Limit | None = None


OfLinks = PathsBetween | ExposureOf | NetworkOf | DealsOf
Question = (
    FigureOf
    | HistoryOf
    | TotalOf
    | CountOf
    | RankOf
    | ShareOf
    | ChangeOf
    | ListOf
    | PlaceOf
    | GroupsOf
    | LinksOf
    | MostLinked
    | OfLinks
    | LookAlikes
)


class Change(Frozen):
    """Of a company, a group or a whole set."""

    name: str
    then: Figure
    now: Figure
    rate: float | None  # in the currencies reported. None: it began at a loss or at zero
    publisher: str | None = None  # of its two figures, if they are not those that a page shows

    @property
    def amount(self) -> float:
        return self.now.value - self.then.value

    @property
    def yearly_rate(self) -> float | None:
        """None for a change over one year, which is its own."""
        years = (self.now.period or 0) - (self.then.period or 0)
        if years < 2 or self.rate is None or self.rate <= -1:
            return None
        return float((1 + self.rate) ** (1 / years) - 1)


class Linked(Frozen):
    id: str
    name: str
    is_person: bool = False
    links: int = 1


class Finding(Frozen):
    """An answer, with whom it covers. It has only those lists that its question calls for."""

    question: Annotated[Question, Field(discriminator="what")]
    value: float | None = None
    count: int = 0  # of the companies in the set
    covered: int = 0  # of those, how many the value takes in
    left_out: dict[Reason, int] = {}
    first_year: int | None = None
    last_year: int | None = None
    sources: list[str] = []  # the publishers of its figures, the commonest first
    part: float | None = None  # of a share
    whole: float | None = None
    losses: int = 0  # in that whole. Beside one, a part can be more than all of it
    is_tied: bool = False  # of a rank
    companies: list[Company] = Field(default=[], exclude=True)  # the evidence stores them
    figures: list[Figure] = []
    changes: list[Change] = []
    groups: list[Group] = []
    linked: list[Linked] = []
    likenesses: list[Likeness] = []  # of its `companies`
    of_links: Connection | Exposure | Network | Deals | None = None
