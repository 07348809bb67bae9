"""What a digest remembers from week to week, and what it has to tell."""

import datetime as dt
from typing import Any, Literal, NamedTuple

from pydantic import AliasChoices, Field, model_validator

from kgreport.core.evidence import Evidence, GraphInfo
from kgreport.core.figures import WithFigures
from kgreport.core.frozen import Frozen
from kgreport.core.measures import Measure
from kgreport.core.news import Article

# fmt: off
EventKind = Literal[
    "joined", "left", "count", "leader", "main_leader", "rank", "city_rank", "leading_city",
    "entered", "exited", "entered_top", "exited_top", "matching", "total", "figure", "new_year",
    "corrected", "link", "past_link",
    "ceo", "dissolved", "price", "reputation", "story", "more_stories",
]
# fmt: on


class Stated(NamedTuple):
    value: float
    year: int | None = None


class KnownLink(NamedTuple):
    relation: str
    name: str  # of the other party
    id: str
    year: str  # of a deal


class Figures(Frozen):
    figures: dict[str, Stated] = {}
    earlier: dict[str, dict[int, float]] = {}  # the other years
    ceo: str | None = None
    is_dissolved: bool = False

    @model_validator(mode="before")
    @classmethod
    def _from_version_1(cls, given: Any) -> Any:
        if not isinstance(given, list):
            return given
        revenue, year, staff, ceo, is_dissolved = given
        stated = {"revenue": (revenue, year), "employees": (staff, None)}
        figures = {name: pair for name, pair in stated.items() if pair[0] is not None}
        return {"figures": figures, "ceo": ceo, "is_dissolved": is_dissolved}


class Close(Frozen):
    ticker: str
    price: float
    currency: str
    date: dt.date

    def change_from(self, before: "Close") -> float:
        return self.price / before.price - 1


class Followed(Frozen):
    """A company whose price and news the digest tells of."""

    close: Close | None = None
    reputation: int | None = None
    news_from: dt.date  # an earlier article is not news
    articles: list[Article] = []  # that it has seen


class Listed(WithFigures):
    """A subject's companies, by id and largest first."""

    names: dict[str, str]
    organizations: int
    figures: dict[str, float] = {}  # their totals
    main_leader: str | None = Field(
        default=None, validation_alias=AliasChoices("main_leader", "revenue_leader")
    )
    city_rank: int | None = None
    leading_city: str | None = None
    ranked_by: str | None = None
    leaves_out_old: bool = False  # its totals do, as those of release 0.1 did not
    has_old: bool = False
    is_by_area: bool = False  # a city stood for its metro area

    def is_like(self, before: "Listed") -> bool:
        """Were the totals of both added up alike?"""
        return before.leaves_out_old or not self.has_old


class Memory(Frozen):
    day: dt.date
    basis: list[str]  # what the lists and figures come from: the graph and its edition
    lists: dict[str, Listed] = {}  # by subject
    figures: dict[str, Figures] = {}  # this and the next two by company id
    followed: dict[str, Followed] = {}
    links: dict[str, list[KnownLink]] = {}  # of those
    is_first: bool = False  # no digest came before this week's

    def as_first(self) -> "Memory":
        """What a first digest is compared with when it is made again: itself, less its news."""
        unread = {key: f.model_copy(update={"articles": []}) for key, f in self.followed.items()}
        return self.model_copy(update={"followed": unread, "is_first": True})


class Event(NamedTuple):
    kind: EventKind
    name: str = ""  # of the company
    before: Any = None
    after: Any = None
    measure: Measure | None = None
    unlike: Any = None  # the figure before a new year's, where the two may not compare

    @property
    def rate(self) -> float | None:
        """Of a new year's figure. To or from a loss there is none."""
        is_compared = self.kind == "new_year" and self.before
        if is_compared and self.before.value > 0 and self.after.value > 0:
            return float(self.after.value / self.before.value - 1)
        return None


class Section(NamedTuple):
    evidence: Evidence
    changes: list[Event]
    is_new: bool  # there was nothing to compare its list and figures with
    reputations: dict[str, int | None]  # by company id, if its news is whole. None: too little


class Issue(NamedTuple):
    """One week's digest."""

    title: str
    day: dt.date
    since: dt.date | None  # the day of the digest that it is compared with
    sections: list[Section]
    failures: dict[str, str]  # subjects and imports, each with why
    changed_basis: list[str]  # what is new in it
    graph: GraphInfo
    web: bool
