"""Companies filtered, sorted and grouped by any measure, on the server."""

import math
from collections.abc import Mapping, Sequence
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
    **more: Any,
) -> Row:
    """`more` has the query's other parameters."""
    used = list(dict.fromkeys([sort, *(measures[c.measure] for c in conditions)]))
    tests = [{"at": used.index(measures[c.measure])} | _range(c) for c in conditions]
    figures = [_whole(m, graph.year) for m in measures.values()] if more.get("by") else []
    places = [_place(measure, graph.year) for measure in used]
    [row] = graph.read(QUERY, measures=places, tests=tests, figures=figures, **more)
    return row


def group_figure(measure: Measure, row: Row) -> GroupFigure:
    value = row["sum"] if measure.adds_up else row["median"]
    if measure.of:
        value = row["sum"] / row["bases"] if row["bases"] else None
    return GroupFigure(value=value, known=row["known"], year=row["year"])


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
