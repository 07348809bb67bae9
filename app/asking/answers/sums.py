"""What many companies come to: counts, totals, shares, ranks and groups."""

import math
import statistics
from collections.abc import Callable

from kgreport.asking import readings
from kgreport.asking.answers import changes, lists
from kgreport.asking.answers.part import OfGraph
from kgreport.asking.plan import Pool, Table
from kgreport.asking.selecting import Selection
from kgreport.core.evidence import Group
from kgreport.core.measures import MAIN
from kgreport.reports.phrases import amount, heading, number

NAMED, GROUPS = 100, 10  # companies that a count lists too; rows of groups, unasked
_ADD: dict[str, Callable[[list[float]], float]] = {
    "total": math.fsum,
    "mean": statistics.fmean,
    "median": statistics.median,
}
_TYPES = {
    "competitor": ("HAS_COMPETITOR", None),
    "supplier": ("HAS_SUPPLIER", True),
    "customer": ("HAS_SUPPLIER", False),
    "subsidiary": ("HAS_SUBSIDIARY", True),
    "parent": ("HAS_SUBSIDIARY", False),
    "investor": ("HAS_INVESTOR", True),
    "holding": ("HAS_INVESTOR", False),
    "acquisition": ("ACQUIRED", True),
    "acquirer": ("ACQUIRED", False),
    "board member": ("HAS_BOARD_MEMBER", True),
}


def count(p: OfGraph) -> None:
    ask = p.ask
    if ask.by:
        p.state(p.source, "group_count", p.which, len(p.chosen.groups(ask.by)), ask.by)
    elif ask.links and not ask.is_narrowed:
        lists.companies(p)
    else:
        row = p.chosen.first(NAMED)
        p.companies = p.chosen.companies(row["ids"]) if row["total"] <= NAMED else []
        source = p.source if row["total"] or not (p.chosen.unknown or p.chosen.unlisted) else None
        p.state(source, "count", p.which, row["total"], [company.name for company in p.companies])


def total(p: OfGraph) -> None:
    ask = p.ask
    if ask.is_change and ask.what == "total":
        changes.together(p)
        return
    for measure in map(p.chosen.measure, ask.measures or [MAIN.name]):
        values, size = p.chosen.values(measure)
        if values and (ask.what != "total" or measure.adds_up):
            p.state(
                p.source, "total", p.which, measure, ask, _ADD[ask.what](values), len(values), size
            )
        else:
            p.state(None, "no_total", p.which, measure, bool(values), ask.year)


def share(p: OfGraph) -> None:
    ask, measure = p.ask, p.chosen.measure(p.ask.measures[0]) if p.ask.measures else None
    whole = ask.model_copy(update={"names": ask.names * (not ask.is_of_named), "top": None})
    narrower: dict[str, object] = {
        "among": [*ask.among, *ask.part],
        "where": [*ask.where, *ask.stated],
    }
    narrower |= {} if ask.part_is_public is None else {"is_public": ask.part_is_public}
    part = ask if ask.is_of_named else ask.model_copy(update=narrower)
    if ask.top:
        sort = ask.sort or MAIN.name
        pool = Pool(top=ask.top, sort=sort, ascending=ask.ascending, among=part.among)
        part = part.model_copy(update={"top": None, "pool": pool, "among": []})
    (own, few), (every, many) = (
        Selection(p.graph, a).values(measure or MAIN) for a in (part, whole)
    )
    sizes = (math.fsum(own), math.fsum(every)) if measure else (few, many)
    if ask.is_of_named and p.named() and not own:
        p.state(None, "not_among", p.companies[0], readings.which(whole), measure)
    elif sizes[1] <= 0 or (measure and not measure.adds_up):
        p.state(None, "no_share", readings.which(whole), measure)
    else:
        p.state(p.source, "share", readings.which(part), readings.which(whole), measure, *sizes)


def rank(p: OfGraph) -> None:
    ask, measure = p.ask, p.chosen.measure(p.ask.sort)
    others = Selection(p.graph, ask.model_copy(update={"names": [], "top": None}))
    which, sign = readings.which(others.ask), -1 if ask.ascending else 1
    for company in p.named():
        if (own := company.value(measure)) is None:
            p.state(None, "unknown", company, measure, ask.year, None)
        elif not Selection(p.graph, others.ask, [company.id]).first(1)["total"]:
            p.state(None, "not_among", company, which, None)
        else:
            values, [first] = others.values(measure)[0], others.companies(others.first(1)["ids"])
            place = 1 + sum(sign * (value - own) > abs(own) * 1e-12 for value in values)
            source = p.sources([company.figure(measure)])
            p.state(
                source, "rank", company, measure, place, len(values), which, first, ask.ascending
            )


def groups(p: OfGraph) -> None:
    ask, measure = p.ask, p.chosen.measure(p.ask.sort) if p.ask.sort else None
    if ask.by in _TYPES or ask.is_change:
        (_most_linked if ask.by in _TYPES else changes.of_groups)(p)
        return
    is_mean = bool(measure and measure.adds_up and ask.measures)

    def size(group: Group) -> float | None:
        if not measure:
            return group.organizations
        own = group.figures.get(measure.name)
        return own.value / (own.known if is_mean else 1) if own and own.value is not None else None

    found = [
        (group, value) for group in p.chosen.groups(ask.by) if (value := size(group)) is not None
    ]
    found.sort(key=lambda pair: pair[1], reverse=not ask.ascending)
    if not found or (is_mean and "median" in ask.measures):
        p.state(None, "no_groups", p.which, ask.by)
        return
    rows = [
        [
            g.label if ask.by == "city" else g.name,
            number(g.organizations),
            *([amount(value, measure)] if measure else []),
        ]
        for g, value in found
    ]
    leaders = [row[0] for row, (_, value) in zip(rows, found, strict=True) if value == found[0][1]]
    p.state(p.source, "groups", p.which, leaders, rows[0][-1], measure, is_mean, ask.ascending)
    heads = [readings.grouping(ask), "Companies"]
    heads += [heading(measure) + ", average" * is_mean] if measure else []
    p.table = Table(heads, rows[: ask.top or GROUPS], p.source)


def _most_linked(p: OfGraph) -> None:
    ask, (kind, outgoing) = p.ask, _TYPES[str(p.ask.by)]
    whole = Selection(p.graph, ask.model_copy(update={"top": None}))
    ids = whole.ids() if ask.is_narrowed else None
    rows = p.graph.read(
        "members/linked", ids=ids, type=kind, outgoing=outgoing, limit=ask.top or GROUPS
    )
    if not rows or ask.ascending:
        p.state(None, "no_groups", p.which, ask.by)
        return
    leaders = [row for row in rows if row["links"] == rows[0]["links"]]
    p.companies = p.chosen.companies([row["id"] for row in (rows if ask.top else leaders)])
    p.state(p.source, "most_linked", [row["name"] for row in leaders], ask.by, rows[0]["links"])
    cells = [[row["name"], number(row["links"])] for row in rows]
    p.table = Table(["Company", "Links"], cells, p.source)
