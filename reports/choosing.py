"""The choice among compared cities: their figures as criteria, and the table of their scores."""

from kgreport.analysis import scoring
from kgreport.analysis.scoring import CRITERIA, Choice, Score
from kgreport.core.evidence import CityEvidence, SideBySide, Table
from kgreport.reports import sides

NO_SCORE = "not scored"
BY_MEASURE = {
    sides.JOBS: "talent",
    sides.QUOTIENT: "specialisation",
    sides.JOB_GROWTH: "growth",
    sides.ANNUAL_PAY: "cost",
    sides.WEEKLY_PAY: "cost",
    sides.FIRMS: "companies",
}


def rows(e: SideBySide) -> dict[str, sides.Row]:
    """By criterion."""
    found = {BY_MEASURE[row.measure]: row for row in sides.rows(e) if row.measure in BY_MEASURE}
    return {name: found[name] for name in CRITERIA if name in found}


def choice(e: SideBySide) -> Choice:
    """A figure of another period, or one that is only a lower bound, is not scored."""

    def value(row: sides.Row, cell: sides.Cell, item: CityEvidence) -> float | None:
        if cell.value is None or cell.is_withheld or cell not in row.ranked:
            return None
        return (1 + cell.value) ** (1 / _years(cell, item)) if row.measure.lag else cell.value

    values = {
        name: [value(row, cell, item) for cell, item in zip(row.cells, e.cities, strict=True)]
        for name, row in (rows(e) if e.of == "cities" else {}).items()
    }
    return scoring.choice(sides.names(e), values, scoring.checked_weights(e.weights))


def without_one_years_growth(e: SideBySide) -> Choice | None:
    """None: growth does not count, or it is of several years."""
    if not (row := rows(e).get("growth")) or "growth" not in choice(e).weights:
        return None
    cells = zip(row.cells, e.cities, strict=True)
    if any(_years(cell, item) > 1 for cell, item in cells if cell in row.ranked):
        return None
    others = scoring.checked_weights(e.weights) | {"growth": 0}
    return choice(e.model_copy(update={"weights": others})) if any(others.values()) else None


def _years(cell: sides.Cell, item: CityEvidence) -> int:
    """Over which its jobs changed."""
    own = item.local
    is_a_trend = own and own.trend and cell.when.startswith(str(own.trend.since))
    return own.year - own.trend.since if own and own.trend and is_a_trend else 1


def strengths(one: Score, other: Score, found: Choice) -> list[str]:
    """The criteria on which it is ahead of the other, the one that counts most first."""
    lead = {
        name: ((one.criteria[name] or 0) - (other.criteria[name] or 0)) * weight
        for name, weight in found.weights.items()
    }
    ahead = (name for name in lead if lead[name] >= found.weights[name])
    return [CRITERIA[name].word for name in sorted(ahead, key=lambda name: -lead[name])]


def best_at(first: Score, found: Choice) -> str | None:
    """The criterion on which it leads every other city by the most."""

    def lead(name: str) -> float:
        others = (own.criteria[name] or 0 for own in found.scored if own.name != first.name)
        return ((first.criteria[name] or 0) - max(others, default=0)) * found.weights[name]

    name = max(found.weights, key=lead)
    return CRITERIA[name].word if lead(name) >= found.weights[name] else None


def table(e: SideBySide) -> Table | None:
    if not (found := choice(e)).scored:
        return None

    def shown(score: float | None) -> str:
        return NO_SCORE if score is None else f"{score:.0f}"

    is_even = len(set(found.weights.values())) == 1
    heads = [
        CRITERIA[name].word.capitalize() + ("" if is_even else f" (weight {weight:g})")
        for name, weight in found.weights.items()
    ]
    cells = [
        [own.name, shown(own.total), *(shown(own.criteria[name]) for name in found.weights)]
        for own in found.scores
    ]
    return Table(heads=["City", "Score", *heads], rows=cells, numbers_from=1)


def left_out(e: SideBySide) -> list[str]:
    """The criteria that were wanted, but that not every scored city has a like figure for."""
    weights, counted = scoring.checked_weights(e.weights), choice(e).weights
    has_an_industry = any(item.local and item.local.naics for item in e.cities) or e.industries
    wanted = (name for name in CRITERIA if has_an_industry or name != "specialisation")
    return [CRITERIA[name].word for name in wanted if weights[name] and name not in counted]
