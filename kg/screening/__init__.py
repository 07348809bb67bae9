"""`screen`: from places, industries and conditions to the evidence of a list."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

from kgreport.analysis import ranking
from kgreport.analysis.evaluation import evaluate, groups_of
from kgreport.core import measures
from kgreport.core.days import local_day
from kgreport.core.errors import UsageError
from kgreport.core.evidence import ScreenEvidence
from kgreport.core.measures import MAIN, Measure
from kgreport.core.places import country_code, country_name
from kgreport.core.questions import Finding, Grouping, GroupsOf, ListOf, LookAlikes, Order
from kgreport.core.sets import MOST_LISTED, ORIGINS, PLACES, CompanySet, Name
from kgreport.core.text.names import one_line
from kgreport.kg.connection import Graph
from kgreport.kg.read import details, lookup, origins, surroundings
from kgreport.kg.read.records import GraphRecords
from kgreport.kg.screening import conditions

WHOLE = 5000  # companies that are listed, unasked
GROUPING_TIME = 5  # times a query's usual limit: groups read every figure of every company
MOST_NAMES = 100  # of each kind
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Screen:
    """Each means what the command's option does."""

    industry: Sequence[str] = ()
    city: Sequence[str] = ()
    region: Sequence[str] = ()
    country: Sequence[str] = ()
    where: Sequence[str] = ()
    sort: str | None = None
    ascending: bool = False
    top: int | None = None
    year: int | None = None
    by: Grouping | None = None
    source: Sequence[str] = ()
    publisher: Sequence[str] = ()
    metro: Sequence[str] = ()
    like: str | None = None

    def __post_init__(self) -> None:
        for what in (*get_args(Grouping), *ORIGINS, "metro"):
            if len(names := getattr(self, what)) > MOST_NAMES:
                raise UsageError(f"Give --{what} at most {MOST_NAMES} times.")
            for name in names:
                lookup.checked(name, what)
        conditions.parse(self.where)
        measures.checked_year(self.year)
        if self.top is not None and not 1 <= self.top <= MOST_LISTED:
            raise UsageError(f"--top is {self.top}. Choose from 1 to {MOST_LISTED:,}.")
        if self.like is not None:
            lookup.checked(self.like, "company")
            if self.by or self.sort or self.ascending:
                raise UsageError(
                    "--like lists the most alike first. Leave out --sort, --ascending and --by."
                )
        if self.by not in (None, *get_args(Grouping)):
            raise UsageError(f"--by is one of {', '.join(get_args(Grouping))}.")


def gather(graph: Graph, screen: Screen, listed: int = WHOLE) -> ScreenEvidence:
    """`listed` is how many companies to list where the screen has no `top`."""
    if screen.by:
        graph = replace(graph, query_seconds=graph.query_seconds * GROUPING_TIME)
    records = GraphRecords(graph)
    sort = measures.named(screen.sort or MAIN.name, records.measures)
    of, meant = chosen(screen, records)
    order = Order(measure=sort.name, ascending=screen.ascending)
    question = ListOf(of=of, order=order, limit=screen.top or listed)
    grouped = None
    alike: dict[str, Any] = {}
    if screen.like:
        found, alike = _look_alikes(screen.like, of, screen.top, records)
    elif screen.by:
        found, grouped = _with_groups(question, screen.by, screen, sort, records)
    else:
        found = evaluate(question, records)
    places = ([place.shown for place in of.places if place.kind == kind] for kind in PLACES)
    return ScreenEvidence(
        made=local_day(),
        graph=graph.info,
        typed=meant,
        chosen=of,
        industries=of.industries,
        places=[names for names in places if names],
        in_metro={} if screen.like else surroundings.more_in_metro(records, of),
        listed_by=[name.name for name in of.origins],
        is_by_main_business=screen.by == "industry" and records.is_by_tree(of),
        conditions=list(of.where),
        year=screen.year,
        sort=sort.name if screen.sort else None,
        ascending=screen.ascending,
        limit=screen.top,
        top=0,
        companies=found.companies,
        total=found.count,
        unknown=found.left_out.get("unjudged", 0),
        unranked=found.count - found.covered,
        by=screen.by,
        groups=grouped.groups if grouped else [],
        group_count=int(grouped.value or 0) if grouped else 0,
        ungrouped=grouped.left_out["ungrouped"] if grouped else 0,
        queries=graph.queries_run,
        **alike,
    )


def _look_alikes(
    typed: str, of: CompanySet, top: int | None, records: GraphRecords
) -> tuple[Finding, dict[str, Any]]:
    """As a list of just those, and the evidence's fields for why they are alike."""
    [own] = details.companies(
        records.graph, [lookup.company(records.graph, typed).id], year=of.year
    )
    company = Name.of("company", own.name, own.id)
    found = evaluate(LookAlikes(of=of, company=company, limit=top), records)
    fields = {"like": own, "likenesses": found.likenesses}
    fields |= {"compared": found.covered, "among": found.count}
    listed = dict.fromkeys(("count", "covered"), len(found.companies))
    return found.model_copy(update=listed), fields


def chosen(screen: Screen, records: GraphRecords) -> tuple[CompanySet, dict[str, str]]:
    """The set that its options choose; and the industries that were typed by another name."""
    meant = {typed: lookup.industry(records.graph, typed) for typed in screen.industry}
    of = _set(screen, list(dict.fromkeys(meant.values())), records)
    return of, {one_line(typed): name for typed, name in meant.items() if typed != name}


def _set(screen: Screen, industries: list[str], records: GraphRecords) -> CompanySet:
    graph, known = records.graph, records.measures
    tests = [conditions.resolved(typed, known) for typed in conditions.parse(screen.where)]
    for test in tests:
        if measures.named(test.measure, known).unit == "fraction" and abs(test.value) > 1:
            log.warning("%s is a fraction: %g is %g%%.", test.measure, test.value, 100 * test.value)
    region = screen.region[0] if len(screen.region) == 1 else None
    country = screen.country[0] if len(screen.country) == 1 else None
    typed_cities = [*screen.city, *(f"{typed} metro area" for typed in screen.metro)]
    among = [
        *(Name.of("industry", name) for name in industries),
        *(surroundings.named(graph, typed, region, country) for typed in typed_cities),
        *map(records.places.region, screen.region),
        *(_country(graph, typed) for typed in screen.country),
        *(origins.source(graph.info, typed) for typed in screen.source),
        *(origins.publisher(graph.info, typed) for typed in screen.publisher),
    ]
    return CompanySet(among=tuple(dict.fromkeys(among)), where=tuple(tests), year=screen.year)


def _country(graph: Graph, typed: str) -> Name:
    """One with no company in the graph is no mistake."""
    code = country_code(typed)
    return Name.of("country", country_name(code) if code else lookup.country(graph, typed))


def _with_groups(
    listing: ListOf, by: Grouping, screen: Screen, sort: Measure, records: GraphRecords
) -> tuple[Finding, Finding]:
    """The list and the groups, from one reading of the set."""
    of, every = listing.of, list(dict.fromkeys([sort, *records.measures.values()]))
    members = records.members(of, every, by)
    question = GroupsOf(
        of=of,
        by=by,
        order=listing.order if screen.sort else None,
        fewest_first=screen.ascending,
        limit=screen.top,
    )
    rows = ranking.contenders(
        members, members.rows, sort, listing.limit or WHOLE, ascending=screen.ascending
    )
    first = CompanySet.of_ids([members.ids[row] for row in rows], of.year)
    values = members.columns[sort.name].values
    counts = {
        "count": len(values),
        "covered": len(values) - values.count(None),
        "left_out": {"unjudged": members.unjudged},
    }
    found = evaluate(listing.but(of=first), records).model_copy(update=counts)
    return found, groups_of(question, members, every)
