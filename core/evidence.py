"""Every fact behind a report, with its source and date. A report needs nothing else.

`None` always means unknown. It is never 0, and never "none".
"""

import datetime as dt
from collections.abc import Iterable
from typing import Literal

from pydantic import BaseModel, ConfigDict

Status = Literal["ok", "empty", "partial", "unavailable", "off"]
# How one look-up on the web ended. "late": the overall deadline passed first.
Outcome = Literal["ok", "empty", "throttled", "down", "late"]
FAILURES: tuple[Outcome, ...] = ("throttled", "down", "late")


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)


class GraphInfo(Frozen):
    name: str
    fallback: str | None = None  # why this graph stands in for the demo graph
    as_of: dt.date | None = None
    scope: str | None = None  # which companies it holds
    credits: list[str] = []


class City(Frozen):
    id: str
    name: str
    region: str | None = None
    country: str | None = None
    summary: str | None = None
    latitude: float | None = None
    longitude: float | None = None

    @property
    def label(self) -> str:
        return ", ".join(part for part in (self.name, self.region or self.country) if part)


class Window(Frozen):
    """The days that news and prices are limited to, both ends included."""

    start: dt.date | None = None
    end: dt.date | None = None

    def holds(self, day: dt.date) -> bool:
        return (self.start or dt.date.min) <= day <= (self.end or dt.date.max)

    @property
    def is_set(self) -> bool:
        return bool(self.start or self.end)


class Quote(Frozen):
    """The last close, in whole units of an ISO currency. Changes are fractions."""

    price: float
    currency: str
    date: dt.date
    stale: bool = False
    week: float | None = None
    month: float | None = None
    year: float | None = None


class Article(Frozen):
    title: str
    date: dt.date | None = None
    url: str | None = None
    outlet: str | None = None
    sentiment: float | None = None
    text: str | None = None
    origin: Literal["graph", "web"]
    is_summary: bool = False  # the title is our one-line summary, not the headline


class Figure(Frozen):
    """A company's revenue in USD, or its head count."""

    value: float
    year: int | None = None
    as_of: dt.date | None = None  # when the source recorded it
    source: str | None = None
    currency: str | None = None  # as reported
    amount: float | None = None  # as reported
    in_parent: bool = False  # a parent in the same list counts it already


class Company(Frozen):
    id: str
    name: str
    aliases: list[str] = []
    summary: str | None = None
    ticker: str | None = None
    ticker_from_search: bool = False
    public: bool | None = None
    ceo: str | None = None
    revenue: Figure | None = None
    employees: Figure | None = None
    headquartered: bool | None = None  # in the report's city
    base: str | None = None  # where its headquarters are
    parent: str | None = None  # a parent in the same list
    source: str | None = None
    quote: Quote | None = None
    quote_outcome: Outcome | None = None  # None: not asked
    news: list[Article] = []
    web_news_outcome: Outcome | None = None
    undated_news: int = 0  # items left out for want of a date


class Total(Frozen):
    """One measure over some companies. A subsidiary is not added to its listed parent."""

    sum: float | None = None
    known: int = 0  # companies that state it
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


class Totals(Frozen):
    organizations: int
    public: int
    dissolved: int
    headquartered: int
    based_elsewhere: int
    revenue: Total
    employees: Total

    @property
    def knows_headquarters(self) -> bool:
        return self.headquartered + self.based_elsewhere > 0


class ToolResult(Frozen):
    """What a tool really returned to an exploring agent."""

    tool: str
    arguments: str
    result: str


class Usage(Frozen):
    requests: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0


class Writing(Frozen):
    """What the crew wrote. Templates write any section that is missing."""

    model: str | None = None
    status: Status = "off"
    sections: dict[str, str] = {}
    notes: list[str] = []
    usage: Usage = Usage()


class Evidence(Frozen):
    made: dt.date
    graph: GraphInfo
    typed: dict[str, str] = {}  # what the user typed, and the different name it resolved to
    city: City
    industries: list[str]
    window: Window = Window()
    top: int
    totals: Totals
    companies: list[Company]
    web: bool = False  # were quotes and web news asked for?
    graph_news_error: str | None = None
    queries: list[str] = []
    explored: list[ToolResult] = []
    writing: Writing = Writing()

    @property
    def leaders(self) -> list[Company]:
        """The companies that have quotes and news."""
        return self.companies[: self.top]

    @property
    def sources(self) -> dict[str, Status]:
        if not self.web:
            return {"quotes": "off", "web_news": "off", "model": self.writing.status}
        return {
            "quotes": _status((c.quote_outcome, bool(c.quote)) for c in self.leaders),
            "web_news": _status(
                (c.web_news_outcome, any(article.origin == "web" for article in c.news))
                for c in self.leaders
            ),
            "model": self.writing.status,
        }


def _status(lookups: Iterable[tuple[Outcome | None, bool]]) -> Status:
    """Sum up look-ups, each given as its outcome and whether there is something to show."""
    asked = [(outcome, shown) for outcome, shown in lookups if outcome]
    failed = sum(outcome in FAILURES for outcome, _ in asked)
    anything = any(shown for _, shown in asked)
    if not failed:
        return "ok" if anything else "empty"
    return "partial" if anything or failed < len(asked) else "unavailable"
