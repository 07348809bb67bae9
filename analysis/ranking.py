"""Who comes first. Equal figures share a rank."""

import math
from collections.abc import Callable, Iterable, Sequence
from heapq import nlargest

from kgreport.analysis.members import Members, Rows
from kgreport.core.measures import Measure


def rank(value: float, values: Iterable[float], *, ascending: bool = False) -> int:
    """The one rank: one more than the number of `values` that are ahead."""
    ahead = [other for other in values if (other < value if ascending else other > value)]
    return 1 + len([other for other in ahead if not is_level(other, value)])


def is_level(one: float, other: float) -> bool:
    """A ratio that was worked out twice can differ in its last digit."""
    return math.isclose(one, other, rel_tol=1e-12)


def ranked_rows(members: Members, measure: Measure) -> list[int]:
    """Those that have a rank: their figure is known, and is not old."""
    column = members.columns[measure.name]
    return [row for row in members.rows if column.values[row] is not None and row not in column.old]


def in_order(
    members: Members,
    rows: Rows,
    measures: Sequence[Measure],
    limit: int,
    *,
    ascending: bool = False,
) -> list[int]:
    """The first by one measure, then by the next, then by name. Unknown figures come last."""
    if limit < 1:
        return []
    sizes = [_size(members, measure, ascending) for measure in measures]
    rows = contenders(members, rows, measures[0], limit, ascending=ascending)
    return sorted(rows, key=lambda row: ([-size(row) for size in sizes], members.by_name(row)))[
        :limit
    ]


def contenders(
    members: Members, rows: Rows, measure: Measure, limit: int, *, ascending: bool = False
) -> list[int]:
    """Those that can be among the first, whichever way ties are broken."""
    sizes = list(map(_size(members, measure, ascending), rows))
    least = min(nlargest(limit, sizes), default=0)
    return [row for row, size in zip(rows, sizes, strict=True) if size >= least]


def _size(members: Members, measure: Measure, ascending: bool) -> Callable[[int], float]:
    values, sign = members.columns[measure.name].values, -1 if ascending else 1
    return lambda row: -math.inf if (value := values[row]) is None else sign * value
