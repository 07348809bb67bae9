"""One clause as it is being read. A word that no reader takes from it is listed as unused."""

from collections.abc import Callable
from dataclasses import dataclass, field

from kgreport.asking.plan import Ask, Period, Premise, Spotted
from kgreport.asking.reading.clauses import BREAKS
from kgreport.asking.reading.rules import Context
from kgreport.core.measures import MAIN
from kgreport.core.questions import GroupBy, Order
from kgreport.core.sets import PLACES, CompanySet, Condition, Name, Top
from kgreport.core.text.patterns import Phrase
from kgreport.core.text.tokens import Token

# These only show how a clause is built, so none is ever left over.
IDLE = (*BREAKS, "which", "firms", "vs", "than", "compare", "how_much", "between", "since")


@dataclass
class Choice:
    """Which companies: a `CompanySet` in the making."""

    names: list[Spotted] = field(default_factory=list)
    links: list[str] = field(default_factory=list)
    is_shared: bool = False
    among: list[Name] = field(default_factory=list)
    outside: list[Name] = field(default_factory=list)
    where: list[Condition] = field(default_factory=list)
    is_either: bool = False
    is_public: bool | None = None
    pool: CompanySet | None = None

    @property
    def is_made(self) -> bool:
        return self != Choice()

    @property
    def is_narrowed(self) -> bool:
        is_tested = self.where or self.is_public is not None
        return bool(self.among or self.outside or is_tested or self.pool)


@dataclass
class Ranking:
    measure: str | None = None
    ascending: bool = False
    top: int | None = None
    is_one_place: bool = False  # only the last of its `top`, as in "the third largest"
    is_of_change: bool = False
    is_absolute: bool = False  # that change, and not its rate


@dataclass
class Clause:
    context: Context
    all: Phrase
    left: Phrase
    choice: Choice = field(default_factory=Choice)
    ranking: Ranking = field(default_factory=Ranking)
    period: Period = field(default_factory=Period)
    measures: list[str] = field(default_factory=list)
    aspects: list[str] = field(default_factory=list)
    # What it takes for granted of the named companies.
    stated: list[Condition] = field(default_factory=list)
    places: list[Name] = field(default_factory=list)
    members: list[Name] = field(default_factory=list)  # of its links, or else their chief executive
    premises: list[Premise] = field(default_factory=list)  # any others
    asks_why: bool = False

    def take(self, *kinds: str) -> Phrase:
        taken = Phrase(self.left.each(*kinds))
        self.drop(*taken)
        return taken

    def drop(self, *tokens: Token) -> None:
        self.left = Phrase(token for token in self.left if token not in tokens)

    def give_back(self, *kinds: str) -> None:
        """These were taken, but the plan has no use for them after all."""
        self.left += [token for token in self.all.each(*kinds) if token not in self.left]

    def is_before(self, one: Token | None, other: Token | None) -> bool:
        return bool(one and other and self.all.index(one) < self.all.index(other))

    @property
    def is_of_named(self) -> bool:
        return bool(self.choice.names) and not self.choice.links

    @property
    def has_span(self) -> bool:
        """Does its period take in several years?"""
        return len(self.period.years) > 1

    @property
    def since(self) -> int | None:
        return self.period.years[0] if self.has_span else None

    @property
    def year(self) -> int | None:
        """None for a span that runs up to today, which ends with each company's newest figures."""
        is_open = self.has_span and self.period.end == self.context.today
        return (
            self.period.years[-1]
            if self.period.start and self.period.years and not is_open
            else None
        )

    def grouping(self, kind: GroupBy) -> GroupBy:
        is_sector = any("sector" in token.text.lower() for token in self.all.each("grouping"))
        return "sector" if kind == "industry" and is_sector else kind

    def order(self) -> Order:
        own = self.ranking
        order = Order(measure=own.measure or MAIN.name, ascending=own.ascending)
        if own.is_of_change:
            return order.but(change="amount" if own.is_absolute else "rate", since=self.since)
        return order

    def named(self) -> CompanySet:
        return CompanySet(names=tuple(self.choice.names), year=self.year)

    def companies(self, *, with_top: bool = False) -> CompanySet:
        own, ranking = self.choice, self.ranking
        is_of_deals = own.links[-1:] in (["acquirer"], ["acquisition"]) and self.period.years
        year = None if is_of_deals else self.year
        top = None
        if with_top and ranking.top:
            measure = ranking.measure or MAIN.name
            top = Top(count=ranking.top, measure=measure, ascending=ranking.ascending)
        return CompanySet(
            within=own.pool.but(year=year) if own.pool else None,
            names=tuple(own.names),
            links=tuple(own.links),
            is_shared=own.is_shared,
            deal_years=self._deal_years() if is_of_deals else None,
            among=tuple(own.among),
            is_any_place=self._has_places_of_several_kinds(),
            outside=tuple(own.outside),
            where=tuple(map(self.dated, own.where)),
            is_either=own.is_either,
            is_public=own.is_public,
            top=top,
            year=year,
        )

    def dated(self, test: Condition) -> Condition:
        return test.but(since=self.since) if test.of_change and not test.year else test

    def _deal_years(self) -> tuple[int, int]:
        start, end = self.period.start, self.period.end
        return start.year if start else 1900, end.year if end else 2100

    def _has_places_of_several_kinds(self) -> bool:
        """As alternatives: "Ohio or Chicago", and not "Chicago in Illinois"."""
        kinds = {name.kind for name in self.choice.among if name.kind in PLACES}
        places = self.all.each("place")
        is_joined = any(
            self.all.kind_after(place) in ("and", "vs", "than") for place in places[:-1]
        )
        return len(kinds) > 1 and is_joined


@dataclass(frozen=True)
class Reader:
    """A rule for a whole clause. It gives None for one that is not of its kind."""

    name: str
    read: Callable[[Clause], list[Ask] | None]
    example: str


def reader(example: str) -> Callable[[Callable[[Clause], list[Ask] | None]], Reader]:
    return lambda read: Reader(read.__name__, read, example)


def first_reading(c: Clause, *readers: Reader) -> list[Ask]:
    for own in readers:
        if (asks := own.read(c)) is not None:
            c.context.applied.append(own.name)
            return asks
    return []
