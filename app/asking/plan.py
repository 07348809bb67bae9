"""A question as a typed plan: which companies, and what about them. Both readers make one."""

import datetime as dt
from operator import eq, ge, gt, le, lt, ne
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field, ValidationInfo, WithJsonSchema

from kgreport.core.evidence import Comparator, Grouping
from kgreport.core.frozen import Frozen
from kgreport.core.news import StoryType

Kind = Literal["company", "person", "city", "region", "country", "industry"]
Relation = Literal[
    "competitor", "supplier", "customer", "parent", "subsidiary", "investor", "holding",
    "acquirer", "acquisition", "board member", "chief executive", "board seat", "company led",
]  # fmt: skip
What = Literal[
    "companies", "figures", "count", "total", "mean", "median", "share", "rank", "groups",
    "history", "profile", "news", "quote", "prices", "fundamentals", "local",
    "path", "together", "sentiment", "interlocks",
]  # fmt: skip
Aspect = Literal["base", "ceo", "ticker", "industry", "public", "summary", "founders", "people"]
PLACES = ("city", "region", "country")
OF_PEOPLE = ("board member", "chief executive")  # the relations that lead to people
ON_THE_WEB = ("pe", "gross_margin")  # measures that only Yahoo has
_HOLDS = {">": gt, ">=": ge, "<": lt, "<=": le, "=": eq, "!=": ne}
MOST_LINKS = 3
LISTED = 200  # companies, where no number is asked for


class Named(Frozen):
    kind: Kind
    typed: str
    name: str
    key: str  # an id or a name; for a company outside the graph, as typed
    ticker: str | None = None
    in_graph: bool = True
    is_doubtful: bool = False  # it may be the everyday word
    candidates: list[str] = []  # where several fit, and the asker must choose
    keys: list[str] = []  # where it stands for several, as a continent does
    label: str | None = None  # a city's name with its state

    @property
    def shown(self) -> str:
        return self.label or self.name


def _looked_up(value: Any, info: ValidationInfo) -> Any:
    return info.context(value) if isinstance(value, str) and info.context else value


Name = Annotated[Named, BeforeValidator(_looked_up), WithJsonSchema({"type": "string"})]


class Period(Frozen):
    """`recent` is one that a quote covers."""

    recent: Literal["day", "yesterday", "week", "month", "year"] | None = None
    start: dt.date | None = None
    end: dt.date | None = None

    @property
    def years(self) -> list[int]:
        return sorted({day.year for day in (self.start, self.end) if day and not self.recent})


class Test(Frozen):
    measure: str
    comparator: Comparator
    value: float = Field(allow_inf_nan=False)
    year: int | None = Field(default=None, ge=1900, le=2100)
    of_change: bool = False  # it is of the measure's rate of change over the period
    than: Name | None = None  # the company whose figure is the `value`

    @classmethod
    def of_move(cls, measure: str, is_rise: bool) -> "Test":
        return cls(measure=measure, comparator=">" if is_rise else "<", value=0, of_change=True)

    def holds(self, value: float) -> bool:
        return bool(_HOLDS[self.comparator](value, self.value))


class Move(Frozen):
    """A price move that the question takes for granted."""

    is_rise: bool
    size: float | None = None  # a fraction


class Pool(Frozen):
    """The first companies in one order, as in "of the ten largest, which…"."""

    top: int = Field(ge=1, le=1_000_000)
    sort: str
    ascending: bool = False
    among: list[Name] = []


class Ask(Frozen):
    what: What
    # Which companies: those named, or those that `links` lead to from them, or else all.
    names: list[Name] = []
    links: list[Relation] = Field(default=[], max_length=MOST_LINKS)
    is_shared: bool = False  # only what the links lead to from every one of them
    among: list[Name] = []  # places and industries
    outside: list[Name] = []
    where: list[Test] = []
    is_either: bool = False  # one of those tests is enough
    years_running: int | None = Field(default=None, ge=2, le=10)  # in which the tests must hold
    is_public: bool | None = None
    pool: Pool | None = None
    alike: Grouping | None = None  # those that share it with the named
    sort: str | None = None
    ascending: bool = False
    top: int | None = Field(default=None, ge=1, le=1_000_000)
    is_last_only: bool = False  # of its `top`, as in "the third largest"
    # What about them.
    measures: list[str] = []
    aspects: list[Aspect] = []
    by: Grouping | Relation | None = None  # of groups; or the groups that are counted
    is_sector: bool = False  # the broader of a list's two kinds of industry
    part: list[Name] = []  # of a share
    part_is_public: bool | None = None
    story: StoryType | None = None
    other_stories: list[StoryType] = []
    has_every_story: bool = False  # of those kinds, and not just one
    latest: int | None = Field(default=None, ge=1, le=100)  # how many stories
    topic: str | None = Field(default=None, max_length=200)
    period: Period = Period()
    is_change: bool = False  # it is about the measure's change over the period
    is_absolute: bool = False  # that change, and not its rate
    is_cumulative: bool = False  # a history's years are added up
    counts: bool = False  # its stories
    # What it takes for granted of the named.
    stated: list[Test] = []
    places: list[Name] = []
    members: list[Name] = []  # of what its links lead to; or with none, its chief executive
    move: Move | None = None
    asks_why: bool = False
    asks_whether: bool = False  # what is `stated` is the question, and no premise

    @property
    def is_of_named(self) -> bool:
        return bool(self.names) and not (self.links or self.alike or self.where)

    @property
    def is_narrowed(self) -> bool:
        """By a place, an industry, a condition, a pool or its listing."""
        is_tested = self.where or self.is_public is not None
        return bool(self.among or is_tested or self.outside or self.pool)

    @property
    def used(self) -> list[str]:
        """Its measures."""
        tests = (test.measure for test in (*self.where, *self.stated))
        return [name for name in (*self.measures, self.sort, *tests) if name]

    @property
    def year(self) -> int | None:
        return self.period.years[-1] if self.period.years else None

    @property
    def named(self) -> list[Named]:
        among = [*self.among, *(self.pool.among if self.pool else ())]
        return [*self.names, *among, *self.outside, *self.part, *self.places, *self.members]


class Plan(Frozen):
    asks: list[Ask] = Field(default=[], max_length=8)
    unused: list[str] = []  # words of the question
    lists: list[str] = []  # that it names, such as "Fortune 1000"
    background: list[str] = []  # unknown words of sentences that ask nothing
    respelt: dict[str, str] = {}  # what each mistyped word was taken for
    refusal: str | None = None  # which kind of question it is, of those that are not answered
    by: Literal["rules", "model"] = "rules"


class Statement(Frozen):
    """One fact of an answer, in code's words."""

    text: str
    source: str | None = None  # None: a remark on what is missing
    url: str | None = None
    is_correction: bool = False
    is_beside: bool = False  # it is offered in place of an answer


class Table(NamedTuple):
    heads: list[str]
    rows: list[list[str]]
    source: str
