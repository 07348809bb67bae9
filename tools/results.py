"""What the tools return. None is unknown, and a change or a margin is a fraction."""

import datetime as dt
from typing import Any

from pydantic import Field

from kgreport.core.frozen import Frozen
from kgreport.core.market import Fundamentals, PriceStatistics
from kgreport.core.news import StoryType


class Firm(Frozen):
    name: str
    ticker: str | None
    public: bool | None
    headquartered: bool | None
    employees: int | None
    revenue_usd: float | None
    revenue_year: int | None
    summary: str | None


class CityInfo(Frozen):
    city: str
    metro: str | None = None  # the area that it stands for
    industry: str | None
    organizations: int
    public: int
    dissolved: int
    headquartered: int | None
    revenue_usd: float | None
    revenue_known: int
    revenue_leader: str | None
    revenue_leader_usd: float | None
    employees: int | None
    employees_known: int
    note: str = "Revenue and employees are worldwide, not local. null means unknown."
    top: list[Firm]


class Piece(Frozen):
    title: str
    date: dt.date | None
    url: str | None
    outlet: str | None
    sentiment: float | None
    text: str | None
    is_summary: bool


class News(Frozen):
    company: str
    articles: list[Piece]


class Match(Frozen):
    kind: str
    id: str | None
    name: str | None
    detail: str


class Matches(Frozen):
    matches: list[Match]


class Listed(Frozen):
    name: str
    about: str
    parameters: dict[str, str]


class Queries(Frozen):
    queries: list[Listed]


class Rows(Frozen):
    query: str
    rows: list[dict[str, Any]]
    is_cut: bool = Field(description="There are more rows than these")


class Listing(Frozen):
    company: str
    ticker: str | None
    stale: bool = Field(False, description="Older than it should be, or kept from before an outage")


class Changes(Frozen):
    week: float | None
    month: float | None
    year: float | None


class IndexChanges(Changes):
    name: str


class LastClose(Listing, Changes):
    price: float
    currency: str
    date: dt.date
    days: dict[dt.date, float] = Field(description="The change on each of the last trading days")
    index: IndexChanges | None


class Statistics(Listing, PriceStatistics):
    closes: dict[dt.date, float] = Field(default={}, exclude=True)


class Accounts(Listing, Fundamentals):
    pass


class Told(Frozen):
    title: str
    date: dt.date | None
    url: str | None
    type: StoryType
    importance: float
    outlets: list[str]
    articles: int
    tone: float | None
    tone_by: str | None


class Stories(Frozen):
    company: str
    stories: list[Told]
