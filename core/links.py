"""What is found by following links: paths, exposure, a network, deals and look-alikes."""

from kgreport.core.frozen import Frozen
from kgreport.core.relations import ROLES


class Party(Frozen):
    """A company or a person."""

    id: str
    name: str
    is_person: bool = False


class PathStep(Frozen):
    """One link of a path. `end` is the supplier, board member and so on of `start`."""

    start: Party
    end: Party
    role: str
    since: str | None = None  # or a deal's date. A time is "2002", "2002-07" or "2002-07-08"
    until: str | None = None
    as_of: str | None = None  # when its source last knew it to hold
    is_former: bool = False
    title: str | None = None  # a person's
    share: float | None = None  # an owner's
    source: str | None = None
    quote: str | None = None
    url: str | None = None

    @property
    def is_deal(self) -> bool:
        return "price" in ROLES[self.role].relation.attributes

    @property
    def date(self) -> str | None:
        """The last time at which it is known to have held."""
        return self.until if self.is_former else self.as_of or self.since

    def turned(self) -> "PathStep":
        """The same link, as seen from its other end."""
        other_way = {"start": self.end, "end": self.start, "role": ROLES[self.role].opposite.name}
        return self.model_copy(update=other_way)


Path = list[PathStep]


class Hub(Frozen):
    """It has so many holdings, customers and so on that being one of them says nothing."""

    name: str
    role: str
    links: int


class Connection(Frozen):
    ends: tuple[Party, Party]
    paths: list[Path]  # the best first
    steps: int  # the longest that was looked for
    is_cut: bool = False  # longer ones were asked for, but there are too many links to follow
    hubs: list[Hub] = []  # that both ends are linked to


class Reached(Frozen):
    path: Path  # from the company that was asked about

    @property
    def party(self) -> Party:
        return self.path[-1].end


class Reach(Frozen):
    """Those that a company's links lead to in one direction, the nearest first."""

    first: list[Reached] = []
    total: int = 0  # in the set
    direct: int = 0  # of those
    outside: int = 0  # more, which are not in the set


class Shared(Frozen):
    """A party that several companies have as their supplier, director and so on."""

    party: Party
    role: str
    companies: list[str]  # the names of the first
    count: int
    direct: int | None = None  # of those, where the others depend on it through a third


class Exposure(Frozen):
    company: Party
    steps: int
    dependants: Reach
    dependencies: Reach
    owners: Reach  # of dependants, which are none themselves
    single_points: list[Shared]
    # Whom those are looked for among: the set, or with none the company's own suppliers.
    members: int
    with_suppliers: int  # of those
    supplier_links: int  # in the whole graph
    companies: int  # likewise


class Central(Frozen):
    party: Party
    is_member: bool
    links: int  # the parties that it is linked to
    betweenness: float  # the share of the shortest paths between others that run through it
    cluster: int | None = None


class Cluster(Frozen):
    members: list[str]  # the names of the set's companies, the most central first
    around: str  # its best linked party, which may be a person or an outsider


class Edge(Frozen):
    """Between two of a network's `central` parties, by their places in that list."""

    one: int
    other: int
    role: str  # what the other is to the one


class Network(Frozen):
    companies: int  # in the set
    linked: int = 0  # of those
    parties: int = 0  # with people and outsiders
    links: int = 0
    joined: int = 0  # parties in the largest piece, all of which a path joins
    central: list[Central] = []  # the most central first
    edges: list[Edge] = []  # among the first of those
    clusters: list[Cluster] = []  # the largest first
    shared: list[Shared] = []
    hubs: list[Hub] = []  # investors that are left out of the measures
    sources: list[str] = []
    first_year: int | None = None  # of the links' dates
    last_year: int | None = None

    @property
    def has_a_centre(self) -> bool:
        """Many small pieces have none."""
        return self.joined > 2 and (self.joined >= 25 or 5 * self.joined >= self.parties)


class Deal(Frozen):
    acquirer: str
    target: str
    date: str | None = None
    price: float | None = None  # in USD
    currency: str | None = None  # as reported
    amount: float | None = None  # as reported
    source: str | None = None
    labels: list[str] = []  # that lists give the target, where an industry was asked for


class DealCount(Frozen):
    """Of a year, a buyer, or a place that buyers come from."""

    name: str
    deals: int
    priced: int
    value: float | None  # None: none has a price


class Deals(Frozen):
    total: int = 0
    priced: int = 0
    value: float | None = None
    median: float | None = None  # of the prices
    undated: int = 0  # of the total
    unjudged: int = 0  # more, which may or may not be of the set or the days
    targets: int = 0
    repeated: int = 0  # targets that have several deals with a price
    doubled: list[Deal] = []  # each may be another row's deal again, under a second buyer's name
    labels: dict[str, int] = {}  # of the industries asked for, with their deals; commonest first
    otherwise_placed: int = 0  # deals that count, though their target has none of those labels
    twins: list[list[str]] = []  # buyers that may be one
    wider_labels: list[str] = []  # which do not count, but may hold more of those industries
    under_wider: int = 0  # deals whose targets have only those
    largest_under_wider: list[Deal] = []
    first_date: str | None = None
    last_date: str | None = None
    by_year: list[DealCount] = []
    buyers: int = 0
    acquirers: list[DealCount] = []  # the most active first
    spenders: list[DealCount] = []  # the first by value
    origins: list[DealCount] = []  # by US state, or else by country
    deals: list[Deal] = []  # the largest first
    sources: list[str] = []


class Likeness(Frozen):
    """Why a company is a look-alike."""

    id: str
    score: float
    words: list[str] = []  # that both descriptions have, the most telling first
    industry: str | None = None  # the finest that both are in
    size_ratio: float | None = None  # its size over the other's
    size_measure: str | None = None
    is_competitor: bool = False
    shared: list[str] = []  # parties that both are linked to
