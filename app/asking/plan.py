"""What a question comes to: questions for the analysis core, look-ups, and premises to check."""

import datetime as dt
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import BaseModel, Field

from kgreport.core.frozen import Frozen
from kgreport.core.news import StoryType
from kgreport.core.questions import Asked, Question
from kgreport.core.sets import CompanySet, Condition, Name, Named, Strict, Year

Aspect = Literal["base", "ceo", "ticker", "industry", "public", "summary", "founders", "people"]
ON_THE_WEB = ("pe", "gross_margin")  # measures that only Yahoo has
MOST_ASKS = 12


class Spotted(Name):
    """A name as it stands in a question."""

    typed: str
    is_doubtful: bool = False  # it may be the everyday word
    candidates: tuple[str, ...] = ()  # where several fit, and the asker must choose


class Period(Frozen):
    """`recent` is one that a quote covers."""

    recent: Literal["day", "yesterday", "week", "month", "year"] | None = None
    start: dt.date | None = None
    end: dt.date | None = None

    @property
    def years(self) -> list[int]:
        return sorted({day.year for day in (self.start, self.end) if day and not self.recent})


class ProfileOf(Asked):
    what: Literal["profile"] = "profile"
    aspects: tuple[Aspect, ...] = ()  # none: all the main ones


class NewsOf(Asked):
    what: Literal["news"] = "news"
    types: tuple[StoryType, ...] = ()  # any of these
    topic: str | None = Field(default=None, max_length=200)
    period: Period = Period()
    latest: int | None = Field(default=None, ge=1, le=100)
    is_counted: bool = False
    asks_why: bool = False


class InTheNews(Strict):
    """A question about those companies that have such stories. With none, who has the most."""

    what: Literal["in_the_news"] = "in_the_news"
    news: NewsOf
    needs_every_type: bool = False
    question: Annotated[Question, Field(discriminator="what")] | None = None
    limit: int | None = Field(default=None, ge=1, le=1000)  # of those with the most

    @property
    def of(self) -> CompanySet:
        return self.question.of if self.question else self.news.of


class Move(Frozen):
    """A price move that the question takes for granted."""

    is_rise: bool
    size: float | None = None  # a fraction


class MarketOf(Asked):
    what: Literal["quote", "prices", "fundamentals"]
    period: Period = Period()
    move: Move | None = None
    wants_multiple: bool = True  # of earnings, which the graph can give where Yahoo cannot


class LocalJobs(Asked):
    """Of the set's cities, in its industry or in that of the `topic`."""

    what: Literal["local"] = "local"
    topic: str | None = Field(default=None, max_length=200)


class CatalogLookup(Asked):
    what: Literal["together", "sentiment", "interlocks"]


Ask = Question | ProfileOf | NewsOf | InTheNews | MarketOf | LocalJobs | CatalogLookup


class StatedFigure(Strict):
    what: Literal["figure"] = "figure"
    company: Named
    test: Condition
    is_asked: bool = False  # it is the question, and no premise


class StatedChange(Strict):
    what: Literal["change"] = "change"
    company: Named
    measure: str
    is_rise: bool
    since: Year | None = None
    year: Year | None = None


class StatedPlace(Strict):
    what: Literal["place"] = "place"
    company: Named
    place: Named


class StatedMember(Strict):
    """That someone is among those whom a set's links lead to, such as its chief executive."""

    what: Literal["member"] = "member"
    of: CompanySet
    member: Named


Premise = StatedFigure | StatedChange | StatedPlace | StatedMember


class Plan(Frozen):
    asks: list[Ask] = []
    premises: list[Premise] = []
    asks_why: bool = False
    unused: list[str] = []  # words of the question
    lists: list[str] = []  # that it names, such as "Fortune 1000"
    background: list[str] = []  # words of sentences that ask nothing
    not_recorded: list[str] = []  # words such as "main", of a company's rivals and the like
    respelt: dict[str, str] = {}  # what each mistyped word was taken for
    refusal: str | None = None  # which kind of question it is, of those that are not answered
    by: Literal["rules", "model"] = "rules"

    @property
    def is_whole(self) -> bool:
        return bool(self.asks) and not self.unused


def parts_of(value: object) -> Iterator[BaseModel]:
    """Every model inside an ask, a premise or a list of them, however deep."""
    if isinstance(value, BaseModel):
        yield value
        for _, field in value:
            yield from parts_of(field)
    elif isinstance(value, list | tuple):
        for item in value:
            yield from parts_of(item)


def names_in(value: object) -> list[Spotted]:
    return [part for part in parts_of(value) if isinstance(part, Spotted)]


def measures_in(value: object) -> set[str]:
    """With the aspects that a list is to show."""
    parts = list(parts_of(value))
    names = {getattr(part, "measure", None) for part in parts}
    names.update(name for part in parts for name in getattr(part, "also", ()))
    return set(filter(None, names))
