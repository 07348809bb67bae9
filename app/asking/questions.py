"""A question, what it names, and the steps that answer it."""

import datetime as dt
from typing import Any, Literal, NamedTuple

from kgreport.core.errors import KgreportError, UsageError, WebOffError
from kgreport.core.frozen import Frozen

Branch = Literal["graph", "market", "news"]
# What stands for each kind of name in a masked question, which is otherwise in lower case.
COMPANY, CITY, INDUSTRY, COUNTRY = "CTIK"


class Named(Frozen):
    kind: str
    typed: str
    name: str
    key: str  # an id, a category or a country's code; for a company outside the graph, as typed
    ticker: str | None = None
    in_graph: bool = True
    is_doubtful: bool = False  # it may be the everyday word
    candidates: list[str] = []  # where several fit


class Spotted(NamedTuple):
    masked: str
    names: list[Named]  # in the order of their marks


class Period(Frozen):
    """`recent` is one that a quote covers."""

    recent: Literal["day", "yesterday", "week", "month", "year"] | None = None
    start: dt.date | None = None
    end: dt.date | None = None


class Claim(Frozen):
    """A price move that the question takes for granted."""

    is_rise: bool
    size: float | None = None  # a fraction


class Step(Frozen):
    step: str
    company: Named | None = None
    other: Named | None = None
    city: Named | None = None
    industry: Named | None = None
    country: Named | None = None
    text: str | None = None
    period: Period = Period()
    claim: Claim | None = None
    asks_why: bool = False
    aspects: list[str] = []  # of a profile; with none, all are wanted
    year: int | None = None  # that a profile's figures are asked for

    @property
    def branch(self) -> Branch:
        if self.step in ("quote", "prices", "fundamentals"):
            return "market"
        return "news" if self.step.startswith("news") else "graph"

    @property
    def names(self) -> dict[str, Named]:
        return {slot: value for slot, value in self if isinstance(value, Named)}


class Route(Frozen):
    steps: list[Step]
    by: Literal["rules", "model"] = "rules"
    is_sure: bool = True
    beyond: list[str] = []  # what it asks for that no step can tell
    refusal: str | None = None  # which kind of question it is, of those that are not answered


class Statement(Frozen):
    """One fact of an answer, in code's words."""

    text: str
    source: str | None = None  # None: a remark on what is missing
    url: str | None = None
    is_correction: bool = False


class StepOutcome(NamedTuple):
    step: Step
    tool: str
    result: Any
    error: KgreportError | None = None

    @property
    def is_outage(self) -> bool:
        return bool(self.error) and not isinstance(self.error, UsageError | WebOffError)
