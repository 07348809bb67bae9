"""Every fact behind a report, with its source and date. A report needs nothing else.

`None` always means unknown. It is never 0, and never "none".
"""

import datetime as dt
import math
from collections.abc import Iterable, Iterator
from itertools import takewhile
from typing import Annotated, Any, Literal, Self, get_args

from pydantic import Field

from kgreport.core.business import Part, part_in
from kgreport.core.companies import FAILURES, Company, Outcome
from kgreport.core.errors import UsageError
from kgreport.core.figures import Group, Totals
from kgreport.core.frozen import Frozen
from kgreport.core.links import Connection, Deals, Exposure, Likeness, Network
from kgreport.core.local import Hubs, LocalOutcome, LocalPicture
from kgreport.core.market import Fundamentals, PriceStatistics
from kgreport.core.measures import MEASURES, RANKING, RATIOS, Measure, Unit, table
from kgreport.core.news import Reputation
from kgreport.core.provenance import Source
from kgreport.core.questions import DealsOf, ExposureOf, Finding, Grouping, NetworkOf, PathsBetween
from kgreport.core.sets import CompanySet, Condition

Status = Literal["ok", "empty", "partial", "unavailable", "off"]
_LOCAL_STATUS: dict[str, Status] = {status: status for status in get_args(Status)}


class GraphInfo(Frozen):
    name: str
    fallback: str | None = None  # why this graph stands in for the demo graph
    as_of: dt.date | None = None
    offices_as_of: dt.date | None = None  # of those that are no headquarters, if they are older
    scope: str | None = None  # which companies it holds
    credits: list[str] = []
    incomplete: list[str] = []  # the sources whose import has not finished
    units: dict[str, Unit] = {}  # of the measures that its imports have brought
    publishers: dict[str, str] = {}  # by source
    sources: list[Source] = Field(default=[], exclude=True)

    @property
    def has_mixed_labels(self) -> bool:
        """Several publishers label its companies, so only our own tree can group them."""
        return len({source.publisher for source in self.sources if source.has_industries}) > 1

    @property
    def measures(self) -> dict[str, Measure]:
        return table(self.units)

    def crediting(self, companies: Iterable[Company]) -> "GraphInfo":
        """Without the credits of sources that say nothing of these companies."""
        used = {name for company in companies for name in (company.source or "").split("; ")}
        idle = [own for own in self.sources if own.has_companies and own.name not in used]
        unused = {credit for own in idle for credit in own.credits}
        unused -= {credit for own in self.sources if own not in idle for credit in own.credits}
        return self.model_copy(update={"credits": [c for c in self.credits if c not in unused]})


class City(Frozen):
    id: str
    name: str
    region: str | None = None
    country: str | None = None
    summary: str | None = None
    latitude: float | None = None
    longitude: float | None = None
    namesakes: int = 0  # that the name as typed fitted too, and that were passed over

    @property
    def label(self) -> str:
        return ", ".join(part for part in (self.name, self.region or self.country) if part)

    def km_to(self, other: "City") -> float | None:
        if self.latitude is None or other.latitude is None:
            return None
        east = ((self.longitude or 0) - (other.longitude or 0) + 180) % 360 - 180
        east *= math.cos(math.radians((self.latitude + other.latitude) / 2))
        return 111.2 * math.hypot(self.latitude - other.latitude, east)


class Window(Frozen):
    """The days that news and prices are limited to, both ends included."""

    start: dt.date | None = None
    end: dt.date | None = None

    @classmethod
    def checked(cls, start: dt.date | None, end: dt.date | None) -> "Window":
        if start and end and start > end:
            raise UsageError(f"--start {start} is after --end {end}. Swap them.")
        if min(start or dt.date.max, end or dt.date.max).year < 1900:
            raise UsageError("--start and --end take days from 1900 on.")
        return cls(start=start, end=end)

    def holds(self, day: dt.date) -> bool:
        return (self.start or dt.date.min) <= day <= (self.end or dt.date.max)

    def ends_before(self, day: dt.date) -> bool:
        return (self.end or day) < day

    @property
    def is_set(self) -> bool:
        return bool(self.start or self.end)


class Standing(Frozen):
    """A city on the comparison's basis. With `--within`, its rank is still its own."""

    city: City
    is_area: bool = False  # it stands for its metro area, which has other cities
    rank: int | None  # None: it has no such company
    tied: bool
    ranked_companies: int
    in_any_industry: int
    totals: Totals

    @property
    def label(self) -> str:
        return f"{self.city.label} (metro area)" if self.is_area else self.city.label


class Nearest(Frozen):
    """A city that has the companies which a report's own lacks."""

    city: City
    km: float | None
    companies: int


ShortlistName = Literal["employers", "young", "older"]


class Shortlist(Frozen):
    ids: list[str]  # of the first
    count: int


class Comparison(Frozen):
    basis: Literal["headquarters", "offices"]
    industry_in_graph: int
    all_in_graph: int
    cities_ranked: int
    is_by_area: bool = False  # a metro area is ranked in the place of its cities
    own: Standing | None = None
    others: list[Standing] = []
    peers_named: bool = False

    @property
    def standings(self) -> list[Standing]:
        return [self.own, *self.others] if self.own else self.others


class Link(Frozen):
    """Each of `companies` has `through` as its investor, supplier and so on."""

    kind: str  # a role in the table of relations
    through: str
    companies: list[str]
    of_this_kind: int


class Terms(Frozen):
    """When a link held, what a deal cost, and who says so.

    A time is "2002", "2002-07" or "2002-07-08".
    """

    since: str | None = None  # or a deal's date
    until: str | None = None
    as_of: str | None = None  # when the source knew it to hold
    price: float | None = None  # in USD
    currency: str | None = None  # as reported
    amount: float | None = None  # as reported
    role: str | None = None  # a person's
    share: float | None = None  # an owner's or an investor's, as a fraction
    cited: str | None = None  # the filing or the register
    quote: str | None = None  # its words
    url: str | None = None


class Dealing(Terms):
    """A dated or cited link of a report's company. `other` is its supplier, acquirer and so on."""

    relation: str
    other: str
    is_over: bool = False
    is_outgoing: bool = True  # else it is the other that has named this one as its competitor
    is_coming: bool = False  # it had not begun when it was imported
    sources: list[str] = []

    @property
    def is_deal(self) -> bool:
        return self.relation in ("acquirer", "acquisition")


class Rival(Frozen):
    name: str
    reputation: Reputation


class Dossier(Frozen):
    """What a company's own report adds. Its investors and the like are the report's links."""

    in_graph: bool
    is_index: bool = False
    prices: PriceStatistics | None = None
    prices_outcome: Outcome | None = None  # None: not asked
    fundamentals: Fundamentals | None = None
    fundamentals_outcome: Outcome | None = None
    reputation: Reputation | None = None
    rivals: list[Rival] = []
    articles: int = 0  # behind its stories
    is_news_cut: bool = False  # the graph has older articles too
    withheld: list[str] = []  # what is known only for a day after the window
    dealings: list[Dealing] = []  # the latest first
    peers: list[Company] = []  # the most alike first
    likenesses: list[Likeness] = []  # of those
    filings_outcome: Outcome | None = None  # None: the SEC was not asked

    @property
    def deals(self) -> list[Dealing]:
        return [dealing for dealing in self.dealings if dealing.is_deal]


class ToolResult(Frozen):
    """What a tool really returned to an exploring agent."""

    tool: str
    arguments: str
    result: str


class Usage(Frozen):
    requests: int = 0
    prompt_tokens: int = 0
    completion_tokens: int = 0


class Sentence(Frozen):
    text: str
    facts: list[str] = []  # the keys of the facts that support it
    by_code: bool = False  # else the words are a model's
    rests_on: list[str] = []  # of an opinion: the statements that it is drawn from


class Writing(Frozen):
    """What the crew chose, in code's words; and what of its own passed the hard checks."""

    model: str | None = None
    language: str | None = None  # None: English
    status: Status = "off"
    sections: dict[str, list[Sentence]] = {}
    claims: int = 0  # that it made
    unfilled: int = 0  # of those
    checked: int = 0  # sentences in its own words
    dropped: int = 0  # of those
    notes: list[str] = []
    usage: Usage = Usage()


class TableQuery(Frozen):
    """Cypher, with its values written in, that gives a table's figures."""

    table: str
    query: str
    statement: str


class _Gathered(Frozen):
    """What every kind of report has."""

    made: dt.date
    graph: GraphInfo
    typed: dict[str, str] = {}  # what the user typed, and the different name it resolved to
    chosen: CompanySet | None = Field(default=None, exclude=True)  # while it is being gathered
    industries: list[str]  # for a city, none means its whole economy
    window: Window = Window()
    year: int | None = None  # whose figures are shown. None: each company's newest
    sort: str | None = None  # the measure that the companies are in order of. None: their size
    top: int
    companies: list[Company]
    featured: list[str] = []  # the ids of those that lead the page, where main businesses are known
    links: list[Link] = []
    web: bool = False  # were quotes and web news asked for?
    failed: list[str] = []  # the parts that the graph did not deliver
    queries: list[str] = []
    table_queries: list[TableQuery] = []
    explored: list[ToolResult] = []
    consulted: list[Company] = []  # other companies that those results told of
    consulted_places: list[LocalPicture] = []
    writing: Writing = Writing()

    @property
    def leaders(self) -> list[Company]:
        """The companies that a page shows, with their quotes and news."""
        if not self.featured:
            return self.companies[: self.top]
        found = {company.id: company for company in self.companies if company.id in self.featured}
        return [found[key] for key in self.featured if key in found]

    def with_companies(self, changed: Iterable[Company]) -> Self:
        """Each takes the place of the one with its id."""
        by_id = {company.id: company for company in changed}
        return self.model_copy(update={"companies": [by_id.get(c.id, c) for c in self.companies]})

    def business(self, company: Company) -> Part:
        """Is the report's industry its main business? Where that is known of none, all count."""
        return part_in(company.main_industries, self.industries) if self.featured else "main"

    def is_main(self, company: Company) -> bool:
        """Is it one of those that the findings are about?"""
        return self.business(company) != "other"

    @property
    def measures(self) -> dict[str, Measure]:
        asked = {name: measure for name, measure in MEASURES.items() if name == self.sort}
        return self.graph.measures | asked

    @property
    def is_whole(self) -> bool:
        """Are all the companies that it is about listed in it?"""
        return True

    @property
    def columns(self) -> list[Measure]:
        """Its measures, in the order of a company's columns."""
        return list(dict.fromkeys((*RANKING, *self.measures.values())))

    @property
    def is_past(self) -> bool:
        return self.window.ends_before(self.made)

    @property
    def sources(self) -> dict[str, Status]:
        if not self.web:
            return {"quotes": "off", "web_news": "off", "model": self.writing.status}
        news = (
            (c.web_news_outcome, c.web_news_outcome == "ok" or c.web_articles > 0)
            for c in self.leaders
        )
        quotes = _status(self._market_lookups())
        return {"quotes": quotes, "web_news": _status(news), "model": self.writing.status}

    def _market_lookups(self) -> list[tuple[Outcome | None, bool]]:
        return [(c.quote_outcome, bool(c.quote)) for c in self.leaders]


class _Group(_Gathered):
    totals: Totals
    comparison: Comparison | None = None
    linked: int = 200  # the largest companies, among which links were looked for
    main: Totals | None = None  # of those whose main business it is, if there are others too
    # Companies whose main business is unknown. None: an earlier release counted them in `main`.
    of_unknown_business: int | None = None
    sub_industries: list[Group] = []  # of those whose main business it is, the largest first
    shortlists: dict[ShortlistName, Shortlist] = {}  # of private companies
    local_outcome: LocalOutcome = "off"
    network: Network | None = None  # of the `linked` largest
    deals: Deals | None = None  # whose targets are its companies

    @property
    def leaders(self) -> list[Company]:
        """Companies of unknown size have lists of their own, if there are any."""
        first = super().leaders
        return list(takewhile(lambda c: c.has_a_size, first)) if self.shortlists else first

    def shortlisted(self, name: ShortlistName) -> list[Company]:
        ids = self.shortlists[name].ids if name in self.shortlists else []
        found = {company.id: company for company in self.companies if company.id in ids}
        return [found[key] for key in ids]

    def business(self, company: Company) -> Part:
        own = super().business(company)
        if own == "unknown" and self.of_unknown_business is None:
            return "other" if company.main_industries else "main"
        return own

    def is_main(self, company: Company) -> bool:
        own = self.business(company)
        return own == "main" or (own == "unknown" and not self.is_of_main_business)

    @property
    def sources(self) -> dict[str, Status]:
        if self.local_outcome == "off" and isinstance(self, IndustryEvidence):
            return super().sources
        return super().sources | {"local": _LOCAL_STATUS.get(self.local_outcome, "empty")}

    @property
    def is_whole(self) -> bool:
        return len(self.companies) == self.totals.organizations

    @property
    def is_of_main_business(self) -> bool:
        """Its findings are only about the companies whose main business this industry is."""
        return bool(self.main and self.main.organizations > 1)

    @property
    def focus(self) -> Totals:
        """The totals of the companies that the findings are about."""
        return self.main if self.main and self.is_of_main_business else self.totals

    @property
    def in_focus(self) -> list[Company]:
        """The companies that `focus` adds up."""
        return [c for c in self.companies if self.is_main(c) or not self.is_of_main_business]


class CityEvidence(_Group):
    kind: Literal["city"] = "city"
    city: City
    within_km: float = 0
    metro: str | None = None  # the name of the area that it stands for
    nearby: list[City] = []  # the others in that area, or within `within_km`
    nearest: list[Nearest] = []  # only if it has no company
    city_industries: dict[str, int] = {}
    local: LocalPicture | None = None

    @property
    def is_area(self) -> bool:
        """Its city stands for a metro area in which the graph has other cities."""
        return bool(self.metro and self.nearby)

    @property
    def is_of_jobs_alone(self) -> bool:
        """A NAICS code was asked for and no industry, so its companies are those of any."""
        return bool(self.local and self.local.naics and not self.industries)


class IndustryEvidence(_Group):
    kind: Literal["industry"] = "industry"
    country: str | None = None  # what it is narrowed to
    hubs: Hubs | None = None


class CompanyEvidence(_Gathered):
    kind: Literal["company"] = "company"
    dossier: Dossier

    @property
    def company(self) -> Company:
        return self.companies[0]

    @property
    def measures(self) -> dict[str, Measure]:
        """The SEC may have given some that the graph lacks."""
        own = {*self.company.figures, *self.company.history, *super().measures}
        return {name: m for name, m in (MEASURES | super().measures).items() if name in own}

    @property
    def sources(self) -> dict[str, Status]:
        outcome = self.dossier.filings_outcome
        has_filed = any(figure.filing for figure in self.company.figures.values())
        return super().sources | ({"sec": _status([(outcome, has_filed)])} if outcome else {})

    def _market_lookups(self) -> list[tuple[Outcome | None, bool]]:
        own = self.dossier
        more = (own.prices_outcome, own.prices), (own.fundamentals_outcome, own.fundamentals)
        return [*super()._market_lookups(), *((outcome, bool(found)) for outcome, found in more)]


class ScreenEvidence(_Gathered):
    """No company in it has quotes or news, so its `top` is 0."""

    kind: Literal["screen"] = "screen"
    places: list[list[str]] = []  # a company is in one of each list
    in_metro: dict[str, int] = {}  # by city: how many more would match in its metro area
    listed_by: list[str] = []  # the sources and publishers that it is narrowed to
    is_by_main_business: bool = False  # each company is then in one of its groups
    conditions: list[Condition] = []
    ascending: bool = False
    limit: int | None = None  # `--top`
    total: int
    unknown: int  # companies that a condition could not judge
    unranked: int = 0  # of the total, those whose figure to sort by is unknown
    by: Grouping | None = None
    groups: list[Group] = []
    group_count: int = 0
    ungrouped: int = 0  # of the total, those with no known city, region and so on
    like: Company | None = None  # with one, its companies are that one's look-alikes
    likenesses: list[Likeness] = []  # of those
    compared: int = 0  # companies, to find them
    among: int = 0  # in the set, which may be more

    @property
    def is_like_described(self) -> bool:
        return bool((self.like and self.like.summary) or any(own.words for own in self.likenesses))

    @property
    def is_whole(self) -> bool:
        return len(self.companies) == self.total

    @property
    def measures(self) -> dict[str, Measure]:
        return MEASURES | self.graph.measures


class SideBySide(_Gathered):
    """Two or more cities, or companies. In the second case, `companies` has the items' own."""

    kind: Literal["comparison"] = "comparison"
    of: Literal["cities", "companies"]
    weights: dict[str, float] = {}  # by criterion, for a choice among cities. 1 where none is given
    items: list[Annotated[CityEvidence | CompanyEvidence, Field(discriminator="kind")]]

    @property
    def cities(self) -> list[CityEvidence]:
        return [item for item in self.items if item.kind == "city"]

    @property
    def sources(self) -> dict[str, Status]:
        each = [item.sources for item in self.items]
        names = dict.fromkeys(name for own in each for name in own)
        return {name: _joint({own[name] for own in each if name in own}) for name in names}


class _OfLinks(_Gathered):
    """What following links has found. It lists no company's figures."""

    industries: list[str] = []
    top: int = 0
    companies: list[Company] = []

    @property
    def is_whole(self) -> bool:
        return False

    @property
    def measures(self) -> dict[str, Measure]:
        return MEASURES | self.graph.measures


class ConnectionEvidence(_OfLinks):
    kind: Literal["connection"] = "connection"
    question: PathsBetween
    found: Connection


class ExposureEvidence(_OfLinks):
    kind: Literal["exposure"] = "exposure"
    question: ExposureOf
    found: Exposure


class NetworkEvidence(_OfLinks):
    kind: Literal["network"] = "network"
    question: NetworkOf
    found: Network


class DealsEvidence(_OfLinks):
    kind: Literal["deals"] = "deals"
    question: DealsOf
    found: Deals


class Statement(Frozen):
    """One sentence of an answer, in code's words."""

    text: str
    sources: list[str] = []  # none: it is a remark on what is missing
    url: str | None = None
    is_correction: bool = False  # of what the question took for granted
    is_beside: bool = False  # it is offered in place of an answer


class Table(Frozen):
    heads: list[str]
    rows: list[list[str]]
    numbers_from: int | None = None  # the first of the columns that are set to the right


class AnswerPart(Frozen):
    """The answer to one thing that was asked. Its table stands after its first statement."""

    statements: list[Statement]
    table: Table | None = None
    finding: Finding | None = None  # of a question to the analysis core
    ids: list[str] = []  # of those that it lists


class Step(Frozen):
    """What ran, for one part of an answer."""

    step: str
    branch: Literal["graph", "market", "news"]
    tools: list[str] = []
    queries: list[str] = []
    parameters: dict[str, Any] = {}


class AnswerEvidence(_Gathered):
    """Its `companies` are those that its parts name."""

    kind: Literal["answer"] = "answer"
    question: str
    warnings: list[str] = []  # of words that were not used, or of a refusal
    unused: list[str] = []
    parts: list[AnswerPart] = []
    read_by: Literal["rules", "model"] = "rules"
    read_as: list[str] = []
    reading_notes: list[str] = []
    commands: list[str] = []  # that give the same
    steps: list[Step] = []
    unavailable: list[str] = []  # the tools whose source was down
    translation: list[str] = []  # a model's
    is_answered: bool = False

    @property
    def measures(self) -> dict[str, Measure]:
        own = {name: RATIOS[name] for c in self.companies for name in c.figures if name in RATIOS}
        return MEASURES | self.graph.measures | own

    @property
    def sources(self) -> dict[str, Status]:
        return dict.fromkeys(self.unavailable, "unavailable")

    @property
    def is_whole(self) -> bool:
        return False

    @property
    def groups(self) -> list[Group]:
        return next((p.finding.groups for p in self.parts if p.finding and p.finding.groups), [])

    @property
    def facts(self) -> list[Statement]:
        """A correction comes first, and each row of a table counts as one."""
        every = [s for part in self.parts for s in (*part.statements, *_rows(part)) if s.sources]
        return sorted({s.text: s for s in every}.values(), key=lambda s: not s.is_correction)


def _rows(part: AnswerPart) -> Iterator[Statement]:
    for name, *cells in part.table.rows if part.table else ():
        heads = part.table.heads[1:] if part.table else []
        told = "; ".join(f"{head}: {cell}" for head, cell in zip(heads, cells, strict=True))
        yield Statement(text=f"{name}. {told}.", sources=part.statements[0].sources)


GroupEvidence = CityEvidence | IndustryEvidence
LinksEvidence = ConnectionEvidence | ExposureEvidence | NetworkEvidence | DealsEvidence
Evidence = Annotated[
    GroupEvidence | CompanyEvidence | ScreenEvidence | SideBySide | AnswerEvidence | LinksEvidence,
    Field(discriminator="kind"),
]


def _joint(statuses: set[Status]) -> Status:
    if len(statuses) == 1:
        return statuses.pop()
    if statuses & {"partial", "unavailable"}:
        return "partial"
    return "ok" if "ok" in statuses else "empty"


def _status(lookups: Iterable[tuple[Outcome | None, bool]]) -> Status:
    """Sum up look-ups, each given as its outcome and whether there is something to show."""
    asked = [(outcome, shown) for outcome, shown in lookups if outcome]
    failed = sum(outcome in FAILURES for outcome, _ in asked)
    anything = any(shown for _, shown in asked)
    if not failed:
        return "ok" if anything else "empty"
    return "partial" if anything or failed < len(asked) else "unavailable"
