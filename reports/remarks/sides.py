"""Remarks on a comparison: who leads on what, and by how much."""

from kgreport.analysis.scoring import CRITERIA, Choice
from kgreport.core.evidence import SideBySide
from kgreport.core.measures import GROWTH, MAIN, MARGIN, PROFIT, RANKING
from kgreport.reports import choosing, sides
from kgreport.reports.remarks.remark import (
    ANSWER,
    Point,
    Remarks,
    points,
    remark,
    strongest,
    unusual,
)

USUAL = (MAIN, GROWTH, PROFIT, MARGIN, *RANKING)
OFFICIAL = (sides.JOBS, sides.ANNUAL_PAY, sides.WEEKLY_PAY, sides.QUOTIENT, sides.JOB_GROWTH)


def sections(e: SideBySide) -> dict[str, list[Point]]:
    rows = sides.contests(e)
    if any(row.measure in OFFICIAL for row in rows):
        # The rest says more of our data than of a city.
        rows = [row for row in rows if row.measure in (*OFFICIAL, sides.SITES)]
    if e.of == "cities" and (found := choosing.choice(e)).scored:
        each = (leads(row) for row in choosing.rows(e).values() if row in rows)
        return {
            "findings": points(_recommended(e, found), _if_weighed_otherwise(e, found), *each),
            "overview": [],
        }
    usual = [row for row in rows[1:] if row.measure in (*OFFICIAL, *USUAL)]
    other = next((row for row in usual if _leader(row) not in (None, _leader(rows[0]))), None)
    led = points(*(leads(row, is_first=row is rows[0], other=other) for row in rows))
    if e.of == "cities" and (withheld := _withheld(e)):
        led.append([remark("sides.no_choice", withheld, weight=ANSWER + 1, surprise=1)])
    return {"findings": strongest(led) or [[remark("sides.nothing")]], "overview": []}


def _recommended(e: SideBySide, found: Choice) -> Remarks:
    first, second, *_ = found.scored
    rows = choosing.rows(e)
    yield remark(
        "sides.recommended",
        first,
        second,
        facts=[key for name in found.weights for cell in rows[name].ranked for key in cell.facts],
        ahead=choosing.strengths(first, second, found),
        behind=choosing.strengths(second, first, found),
        best_at=choosing.best_at(first, found),
        only=CRITERIA[min(found.weights)].word if len(found.weights) == 1 else None,
        is_close=bool(found.upset),
        is_of_some=len(found.scored) < len(found.scores),
    )
    if unscored := [score.name for score in found.scores if score.total is None]:
        yield remark("sides.unscored", unscored, set(unscored) <= set(_withheld(e)))


def _withheld(e: SideBySide) -> list[str]:
    cities = zip(sides.names(e), e.cities, strict=True)
    return [name for name, own in cities if own.local and own.local.withheld]


def _if_weighed_otherwise(e: SideBySide, found: Choice) -> Remarks:
    if upset := found.upset:
        doubled, halved = ([CRITERIA[name].word for name in own] for own in upset[1:])
        yield remark("sides.upset", upset.winner, doubled, halved)
    elif len(found.weights) > 1:
        yield remark("sides.robust", found.scored[0].name)
    if (steadier := choosing.without_one_years_growth(e)) and steadier.scored:
        winner = steadier.scored[0].name
        yield remark("sides.one_year", winner, winner == found.scored[0].name)


def _leader(row: sides.Row) -> str | None:
    first, second, *_ = row.ranked
    return None if first.value == second.value else first.name


def leads(row: sides.Row, *, is_first: bool = False, other: sides.Row | None = None) -> Remarks:
    """`other` is a measure on which someone else leads, for the headline."""
    first, second, *rest = row.ranked
    high, low = first.value or 0, second.value or 0
    is_rate = row.measure.unit == "fraction"
    ratio = high / low if low > 0 and not is_rate else None
    surprise = unusual(high - low, 0.05) if is_rate else unusual((ratio or 2) - 1, 0.3)
    is_main = row.measure in (*OFFICIAL, *USUAL)
    yield remark(
        "sides.leads",
        row,
        first,
        second,
        rest[-1] if rest else None,
        facts=[key for cell in (first, second, *rest[-1:]) for key in cell.facts],
        weight=ANSWER if is_first else surprise / 2 + (0.5 if is_main else 0),
        above=ratio - 1 if ratio and not (first.is_withheld or second.is_withheld) else None,
        points=100 * (high - low) if is_rate else None,
        is_level=high == low,
        is_open=any(cell.is_withheld for cell in row.cells if cell is not first),
        other=other,
    )
