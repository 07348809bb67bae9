"""One company, with all that a page can tell of it. `None` always means unknown."""

import datetime as dt
import json
import math
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from kgreport.core.figures import Figure, WithFigures
from kgreport.core.frozen import Frozen
from kgreport.core.history import ROUNDING, breaks, gap
from kgreport.core.market import Quote
from kgreport.core.measures import RANKING, Measure
from kgreport.core.news import Article, Story

# How one look-up on the web ended. "late": the overall deadline passed first.
Outcome = Literal["ok", "empty", "throttled", "down", "late"]
FAILURES: tuple[Outcome, ...] = ("throttled", "down", "late")


def _parsed(value: object) -> object:
    """A graph holds it as JSON, since a property cannot be a map."""
    return json.loads(value) if isinstance(value, str) else value


class Portion(Frozen):
    name: str
    revenue: float


class Breakdown(Frozen):
    """Revenue in parts, of which none holds another."""

    total: float
    parts: tuple[Portion, ...]

    @property
    def remainder(self) -> float:
        """Below 0 where segments sell to each other."""
        return self.total - math.fsum(part.revenue for part in self.parts)


class AnnualReport(Frozen):
    """What a company's latest 10-K tags, beyond its totals. Money is in USD."""

    year: int
    end: dt.date | None = None  # the last day of that financial year
    url: str | None = None
    segments: Breakdown | None = None
    regions: Breakdown | None = None
    backlog: float | None = None  # its remaining performance obligations
    is_backlog_of_long_contracts: bool = False  # it leaves out those of a year or less
    customers: dict[str, float] = {}  # each one's share of revenue, the largest first
    directors: tuple[str, ...] = ()  # who signed it as such


class Profile(Frozen):
    """What a company's own report tells of it, beyond figures."""

    website: str | None = None
    founders: str | None = None  # as one text, since sources do not part the names
    products: str | None = None  # likewise
    indices: tuple[str, ...] | None = None
    isins: tuple[str, ...] | None = None
    business: str | None = None  # in the words of its `filing`
    risks: tuple[str, ...] | None = None  # that filing's headings
    filing: str | None = None
    report: Annotated[AnnualReport | None, BeforeValidator(_parsed)] = None  # of that filing


class Company(WithFigures):
    id: str
    name: str
    aliases: list[str] = []
    summary: str | None = None
    ticker: str | None = None
    ticker_from_search: bool = False
    public: bool | None = None
    dissolved: bool | None = None
    ceo: str | None = None
    ceo_year: int | None = None  # of the source that names them
    figures: dict[str, Figure] = {}  # those that are known, by measure
    history: dict[str, list[Figure]] = {}  # of those that have other years too
    primary_industry: str | None = None
    main_industries: list[str] = []  # that one, and those that take it in
    industry_path: list[str] = []  # its sector, industry and sub-industry, as far as known
    may_be: list[str] = []  # the names of its doubtful twins
    profile: Profile | None = None
    headquartered: bool | None = None  # in the report's city
    base: str | None = None  # where its headquarters are
    offices: list[str] = []  # its cities, of those in the report
    parent: str | None = None  # a parent in the same list
    owners: list[str] = []  # the ids of its parents, and of theirs
    source: str | None = None
    # Of several sources, the one that gives its base, its chief executive and its summary.
    stated_by: list[str] = []
    quote: Quote | None = None
    quote_outcome: Outcome | None = None  # None: not asked
    articles: list[Article] = Field(default=[], exclude=True)  # as gathered
    news: list[Story] = []  # what they tell, the weightiest first
    is_news_cut: bool = False  # it has more stories than these
    web_articles: int = 0
    web_news_outcome: Outcome | None = None
    undated_news: int = 0  # items left out for want of a date
    withheld_news: int = 0  # items left out for giving orders to a model

    @property
    def sector(self) -> str | None:
        return next(iter(self.industry_path), None)

    @property
    def sub_industry(self) -> str | None:
        finest = self.industry_path[-1] if len(self.industry_path) > 1 else None
        return None if finest == self.primary_industry else finest

    @property
    def has_a_size(self) -> bool:
        return any(self.current(measure) for measure in RANKING)

    def figure(self, measure: Measure) -> Figure | None:
        return self.figures.get(measure.name)

    def value(self, measure: Measure) -> float | None:
        return figure.value if (figure := self.figure(measure)) else None

    def current(self, measure: Measure) -> Figure | None:
        """Its figure, unless that is old."""
        figure = self.figure(measure)
        return None if figure and figure.is_old else figure

    def years(self, measure: Measure) -> dict[int, Figure]:
        """Its dated figures, oldest first."""
        known = self.history.get(measure.name) or filter(None, [self.figure(measure)])
        return {figure.period: figure for figure in known if figure.period}

    def has_own_parts(self, measure: Measure) -> bool:
        """Is its ratio of other figures than its newest? Its growth may begin at another one."""
        if not ((ratio := self.figure(measure)) and ratio.parts):
            return False
        last, shown = ratio.parts[-1], self.figure(measure.parts[0])
        is_shown = shown and shown.period == last.period and gap(shown, last) <= ROUNDING
        return not (measure.lag and is_shown)

    def breaks(self, measure: Measure) -> list[int]:
        """The years whose figure is another publisher's, and does not continue the one before."""
        return [] if measure.of else breaks(self.years(measure))
