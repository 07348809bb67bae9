"""Companies filtered, sorted and grouped by any measure, on the server."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from statistics import median
from typing import Any

from kgreport.core.evidence import Condition, GroupFigure
from kgreport.core.measures import STORED, Measure
from kgreport.kg import properties
from kgreport.kg.connection import Graph, Row

QUERY = "screen/companies"


def in_order(graph: Graph, ids: list[str], sort: Measure, limit: int) -> list[str]:
    return list(run(graph, {sort.name: sort}, sort, [], ids=ids, limit=limit)["ids"])


def run(
    graph: Graph,
    measures: Mapping[str, Measure],
    sort: Measure,
    conditions: Sequence[Condition],
    *,
    each: bool = False,
    **more: Any,
) -> Row:
    """`more` has the query's other parameters. With `each`, groups keep every company's value."""
    tests = [_place(measures[c.measure], graph.year) | _range(c) for c in conditions]
    figures = [_whole(m, graph.year) for m in measures.values()] if more.get("by") else []
    figures = [figure | {"median": True} for figure in figures] if each else figures
    [row] = graph.read(QUERY, sort=_place(sort, graph.year), tests=tests, figures=figures, **more)
    return row


def groups(
    rows: list[Any], measures: Mapping[str, Measure]
) -> Iterator[tuple[str | None, int, dict[str, GroupFigure]]]:
    """Each group's key, size and figures. None has the companies that are in no group."""
    sizes: Counter[str | None] = Counter()
    parts: dict[str | None, dict[str, list[Any]]] = defaultdict(lambda: defaultdict(list))
    for keys, size, own in rows:
        for key in set(keys) or [None]:
            sizes[key] += size
            for name, *part in own:
                parts[key][name].append(part)
    for key, size in sizes.items():
        found = ((name, parts[key].get(name)) for name in measures)
        yield key, size, {name: _figure(measures[name], own) for name, own in found if own}


def _figure(measure: Measure, parts: list[Any]) -> GroupFigure:
    known: Counter[int | None] = Counter()
    for year, count, *_ in parts:
        known[year] += count
    year = max(known, key=lambda year: (known[year], year or 0))
    _, _, sums, bases, values = zip(*(part for part in parts if part[0] == year), strict=True)
    if measure.of:
        value = math.fsum(sums) / math.fsum(bases) if any(bases) else None
    else:
        value = math.fsum(sums) if measure.adds_up else median(chain(*values))
    return GroupFigure(value=value, known=known[year], year=year)


def _range(condition: Condition) -> Row:
    at, comparator = condition.value, condition.comparator
    low = {">": math.nextafter(at, math.inf), "<": -math.inf, "<=": -math.inf}.get(comparator, at)
    high = {"<": math.nextafter(at, -math.inf), ">": math.inf, ">=": math.inf}.get(comparator, at)
    return {"low": low, "high": high, "inside": comparator != "!="}


def _place(measure: Measure, year: int | None) -> Row:
    place = properties.slot(measure, year) | {"least": -1e300 if measure.is_signed else 0.0}
    if not measure.of or measure.lag:
        return place
    top, bottom = (properties.names(STORED[name]) for name in (measure.of, measure.over))
    alike = (field for field in ("year", "dated_in", "source", "currency") if field in bottom)
    same = [[top[field], bottom[field]] for field in alike]
    return place | {"of": top["value"], "over": bottom["value"], "same": same}


def _whole(measure: Measure, year: int | None) -> Row:
    """With how its values become a group's."""
    place = _place(measure, year) | {"name": measure.name}
    if measure.of:
        return place | {"base": properties.base_slot(measure, year)}
    return place | {"median": not measure.adds_up}
