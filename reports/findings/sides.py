"""Findings of a comparison: who leads on what, and by how much."""

from kgreport.core.evidence import SideBySide
from kgreport.core.measures import GROWTH, MAIN, MARGIN, PROFIT, RANKING
from kgreport.reports import sides
from kgreport.reports.findings.finding import (
    ANSWER,
    Findings,
    Point,
    finding,
    points,
    strongest,
    unusual,
)

USUAL = (MAIN, GROWTH, PROFIT, MARGIN, *RANKING)
OFFICIAL = (sides.JOBS, sides.ANNUAL_PAY, sides.WEEKLY_PAY, sides.QUOTIENT, sides.JOB_GROWTH)


def sections(e: SideBySide) -> dict[str, list[Point]]:
    rows = [row for row in sides.rows(e) if row.ranked[1:] and not row.measure.is_timeless]
    if any(
        row.measure in OFFICIAL for row in rows
    ):  # the rest says more of our data than of a city
        rows = [row for row in rows if row.measure in (*OFFICIAL, sides.SITES)]
    other = next(
        (
            r
            for r in rows[1:]
            if r.measure in (*OFFICIAL, *USUAL) and _leader(r) not in (None, _leader(rows[0]))
        ),
        None,
    )
    found = points(*(leads(row, is_first=row is rows[0], other=other) for row in rows))
    return {"findings": strongest(found) or [[finding("sides.nothing")]], "overview": []}


def _leader(row: sides.Row) -> str | None:
    first, second, *_ = row.ranked
    return None if first.value == second.value else first.name


def leads(row: sides.Row, *, is_first: bool = False, other: sides.Row | None = None) -> Findings:
    """`other` is a measure on which someone else leads, for the headline."""
    first, second, *rest = row.ranked
    high, low = first.value or 0, second.value or 0
    is_rate = row.measure.unit == "fraction"
    ratio = high / low if low > 0 and not is_rate else None
    surprise = unusual(high - low, 0.05) if is_rate else unusual((ratio or 2) - 1, 0.3)
    is_main = row.measure in (*OFFICIAL, *USUAL)
    yield finding(
        "sides.leads",
        row,
        first,
        second,
        *rest[-1:],
        facts=[entry.fact for entry in (first, second, *rest[-1:])],
        weight=ANSWER if is_first else (is_main + surprise) / 2,
        ratio=None if first.is_withheld or second.is_withheld else ratio,
        points=100 * (high - low) if is_rate else None,
        is_level=high == low,
        is_open=any(entry.is_withheld for entry in row.entries if entry is not first),
        other=other,
    )
