"""Scores for choosing among cities, and whether other weights would choose another."""

import math
from collections.abc import Mapping, Sequence
from itertools import product
from typing import NamedTuple

from kgreport.core.errors import UsageError

FAIR = 2  # a weight that is up to so many times as high, or as low, is still a fair one
MOST_WEIGHT = 1000


class Criterion(NamedTuple):
    """The best city gets 100. The score falls evenly with each factor by which one is behind."""

    word: str
    worst: float  # the factor at which it is 0
    is_a_cost: bool = False
    aliases: tuple[str, ...] = ()


CRITERIA = {
    "talent": Criterion("depth of talent", 10, aliases=("depth", "depth of talent", "jobs")),
    "specialisation": Criterion("specialisation", 3, aliases=("specialization",)),
    "growth": Criterion("growth", 1.08),  # of 1 plus the yearly rate
    "cost": Criterion("cost", 1.6, is_a_cost=True, aliases=("pay",)),
    "companies": Criterion("companies there", 10, aliases=("firms",)),
}


class Score(NamedTuple):
    name: str
    total: float | None  # None: too little is known of it
    criteria: dict[str, float | None]


class Upset(NamedTuple):
    """Who would win if some weights were doubled, and others halved."""

    winner: str
    doubled: list[str]
    halved: list[str]


class Choice(NamedTuple):
    scores: list[Score]  # the best first
    weights: dict[str, float]  # of the criteria that count, which every scored city has
    upset: Upset | None

    @property
    def scored(self) -> list[Score]:
        return [score for score in self.scores if score.total is not None]


def checked_weights(given: Mapping[str, float]) -> dict[str, float]:
    """Every criterion's. One that is not given has 1."""
    known = {own: name for name, c in CRITERIA.items() for own in (name, c.word, *c.aliases)}
    weights = dict.fromkeys(CRITERIA, 1.0)
    for typed, weight in given.items():
        if not (name := known.get(" ".join(typed.lower().replace("_", " ").split()))):
            raise UsageError(f"There is no criterion {typed[:40]!r}. --weight takes:", CRITERIA)
        if not 0 <= weight <= MOST_WEIGHT:
            raise UsageError(f"The weight of {name} is {weight:g}. Choose from 0 to {MOST_WEIGHT}.")
        weights[name] = float(weight)
    if not any(weights.values()):
        raise UsageError("Every weight is 0. Give one criterion a weight above that.")
    return weights


def choice(
    names: Sequence[str],
    values: Mapping[str, Sequence[float | None]],
    weights: Mapping[str, float],
) -> Choice:
    """`values` has each city's figure by criterion. All are above 0, or unknown."""
    marks = {key: _marks(own, CRITERIA[key]) for key, own in values.items()}
    marks = {key: own for key, own in marks.items() if len(own) - own.count(None) > 1}
    wanted = [key for key in marks if weights[key]]
    rows = [{key: own[n] for key, own in marks.items()} for n in range(len(names))]

    def is_scored(row: dict[str, float | None]) -> bool:
        return 2 * len([key for key in wanted if row[key] is not None]) > len(wanted)

    scored = {name: row for name, row in zip(names, rows, strict=True) if is_scored(row)}
    common = {k: weights[k] for k in wanted if all(r[k] is not None for r in scored.values())}
    if len(scored) < 2 or not common:
        scored, common = {}, {}
    scores = [
        Score(name, _total(row, common) if name in scored else None, row)
        for name, row in zip(names, rows, strict=True)
    ]
    scores.sort(key=lambda score: math.inf if score.total is None else -score.total)
    return Choice(scores, common, _upset(scores[: len(scored)], common))


def _marks(values: Sequence[float | None], criterion: Criterion) -> list[float | None]:
    known = [value for value in values if value]
    best = (min if criterion.is_a_cost else max)(known, default=1)
    behind = (abs(math.log(value / best, criterion.worst)) if value else None for value in values)
    return [None if own is None else 100 * max(0, 1 - own) for own in behind]


def _total(row: Mapping[str, float | None], weights: Mapping[str, float]) -> float:
    return sum((row[key] or 0) * weight for key, weight in weights.items()) / sum(weights.values())


def _upset(scores: Sequence[Score], weights: Mapping[str, float]) -> Upset | None:
    """The fewest changes that give another winner. Totals are linear, so the extremes tell all."""
    every = product((1, FAIR, 1 / FAIR), repeat=len(weights)) if scores else ()
    for factors in sorted(every, key=lambda own: (-own.count(1), own.count(1 / FAIR))):
        changed = dict(zip(weights, factors, strict=True))
        other = {key: weights[key] * factor for key, factor in changed.items()}
        best = max(scores, key=lambda score: round(_total(score.criteria, other), 6))
        if best is not scores[0]:
            doubled, halved = ([k for k in changed if changed[k] == f] for f in (FAIR, 1 / FAIR))
            return Upset(best.name, doubled, halved)
    return None
