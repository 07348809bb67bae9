"""`screen`: from places, industries and conditions to the evidence of a list."""

import logging
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, get_args

from kgreport.core import measures
from kgreport.core.days import local_day
from kgreport.core.errors import UsageError
from kgreport.core.evidence import Group, Grouping, ScreenEvidence
from kgreport.core.measures import MAIN, Measure
from kgreport.core.text.names import one_line
from kgreport.kg.connection import Graph
from kgreport.kg.read import lookup, reads, screens
from kgreport.kg.screening import conditions
from kgreport.kg.screening.places import Places

WHOLE = 5000  # companies that are listed, unasked
MOST_LISTED = 1_000_000  # about the rows of a sheet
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

    def __post_init__(self) -> None:
        for what in get_args(Grouping):
            if len(names := getattr(self, what)) > MOST_NAMES:
                raise UsageError(f"Give --{what} at most {MOST_NAMES} times.")
            for name in names:
                lookup.checked(name, what)
        conditions.parse(self.where)
        measures.checked_year(self.year)
        if self.top is not None and not 1 <= self.top <= MOST_LISTED:
            raise UsageError(f"--top is {self.top}. Choose from 1 to {MOST_LISTED:,}.")
        if self.by not in (None, *get_args(Grouping)):
            raise UsageError(f"--by is one of {', '.join(get_args(Grouping))}.")


def gather(graph: Graph, screen: Screen, listed: int = WHOLE) -> ScreenEvidence:
    """`listed` is how many companies to list where the screen has no `top`."""
    seconds = graph.query_seconds * (GROUPING_TIME if screen.by else 1)
    graph, known = replace(graph, year=screen.year, query_seconds=seconds), graph.info.measures
    sort = measures.named(screen.sort or MAIN.name, known)
    tests = [conditions.resolved(typed, known) for typed in conditions.parse(screen.where)]
    used = {m.name: m for m in (sort, *(measures.named(t.measure, known) for t in tests))}
    for test in tests:
        if used[test.measure].unit == "fraction" and abs(test.value) > 1:
            log.warning("%s is a fraction: %g is %g%%.", test.measure, test.value, 100 * test.value)
    meant = {typed: lookup.industry(graph, typed) for typed in screen.industry}
    industries, places = list(dict.fromkeys(meant.values())), Places(graph)
    places.narrow(screen.city, screen.region, screen.country)
    keys, named = places.groups(screen.by) if screen.by and screen.by != "industry" else ({}, {})

    row = screens.run(
        graph,
        known | used,
        sort,
        tests,
        cities=None if places.cities is None else sorted(places.cities),
        areas=places.areas,
        industries=industries,
        sign=-1 if screen.ascending else 1,
        limit=screen.top or listed,
        by=screen.by and ("industry" if screen.by == "industry" else "place"),
        places=keys,
    )
    companies = reads.companies(graph, row["ids"])
    added: dict[Any, Any] = {
        key: rest for key, *rest in screens.groups(row["groups"], known | used)
    }
    ungrouped = added.pop(None, [0])[0]
    groups = in_order(named_groups(added, named), sort if screen.sort else None, screen.ascending)
    return ScreenEvidence(
        made=local_day(),
        graph=graph.info,
        typed={one_line(typed): name for typed, name in meant.items() if typed != name},
        industries=industries,
        places=places.names,
        conditions=tests,
        year=screen.year,
        sort=sort.name if screen.sort else None,
        ascending=screen.ascending,
        limit=screen.top,
        top=0,
        companies=companies,
        **{key: row[key] for key in ("total", "unknown", "unranked")},
        by=screen.by,
        groups=groups[: screen.top],
        group_count=len(groups),
        ungrouped=ungrouped,
        queries=graph.queries_run,
    )


def named_groups(added: Mapping[Any, Any], named: Mapping[str, tuple[str, str]]) -> Iterator[Group]:
    """A group goes by its plain name, unless another has that too."""
    names = {key: named.get(key, (key, key)) for key in added}
    holders = Counter(name for name, _ in names.values())
    for key, (size, figures) in added.items():
        name, label = names[key]
        yield Group(
            name=label if holders[name] > 1 else name,
            label=label,
            organizations=size,
            figures=figures,
        )


def in_order(groups: Iterable[Group], sort: Measure | None, ascending: bool) -> list[Group]:
    """With no measure, by their number of companies."""

    def key(group: Group) -> Any:
        figure = sort and group.figures.get(sort.name)
        value = (figure.value if figure else None) if sort else group.organizations
        return value is None, (value or 0) * (1 if ascending else -1), group.label

    return sorted(groups, key=key)
