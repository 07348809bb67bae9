"""Which figures are old. That depends on the commonest year of the whole graph."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from kgreport.analysis.adding import newest_old_year
from kgreport.core.days import local_day
from kgreport.core.measures import OLD_AFTER, Measure
from kgreport.kg.connection import Graph
from kgreport.kg.statements import compose

YearCounts = dict[str, Counter[int]]  # by measure


def dated(measures: Iterable[Measure]) -> list[Measure]:
    return [measure for measure in measures if not (measure.of or measure.is_timeless)]


def count_years(graph: Graph) -> YearCounts:
    counts: YearCounts = defaultdict(Counter)
    for row in graph.stream(compose("sets/years", measures=dated(graph.info.measures.values()))):
        counts[row["measure"]][row["year"]] = row["companies"]
    return counts


def old_years(counts: Mapping[str, Counter[int]]) -> dict[str, int]:
    """For each measure that has dated figures, the newest year that is old."""
    return {name: newest_old_year(+years) for name, years in counts.items() if +years}


def old_up_to(graph: Graph, measure: Measure, earliest: int | None) -> int:
    """The newest year that is old. The graph is searched only if `earliest` could be one."""
    could_be_old = earliest and earliest <= local_day().year + 1 - OLD_AFTER
    if measure.is_timeless or not could_be_old:
        return 0
    if graph.old_years is None:
        graph.old_years = old_years(count_years(graph))
    return max(graph.old_years.get(part.name, 0) for part in measure.parts or [measure])
