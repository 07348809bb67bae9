"""A remark: one thing worth saying on a page, as a value. `templates/remarks.j2` only words it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from kgreport.core.companies import Company
from kgreport.core.measures import RANKING

SHOWN = 5  # points on a page: those with the weightiest remarks
# Weights. A remark that has none only follows another in the same point.
ANSWER = 2.0  # what the reader came for. All else weighs at most 1
MAJOR, USUAL, MINOR = 0.95, 0.6, 0.4
PLAIN = 0.35  # the surprise of a finding that heads a page only for want of better


@dataclass(frozen=True)
class Remark:
    kind: str  # its macro in `remarks.j2`, or `file.macro`. A headline's is in `headlines.j2`
    subjects: tuple[Any, ...]  # the companies, cities, measures or stories that it is about
    figures: Mapping[str, Any]  # all that it states of them, worked out already
    facts: Sequence[str]  # the keys of the facts that support it
    weight: float = 0  # how much a reader needs it
    surprise: float = 0  # how little they would expect it. The highest makes the headline


Point = list[Remark]  # read as one bullet or paragraph
Remarks = Iterator[Remark]


def remark(
    kind: str,
    *subjects: Any,
    facts: Iterable[str] = (),
    weight: float = 0,
    surprise: float = 0,
    **figures: Any,
) -> Remark:
    return Remark(kind, subjects, figures, tuple(facts), weight, surprise)


def unusual(size: float | None, ordinary: float) -> float:
    """From 0 towards 1. A difference or change of the `ordinary` size gets a half."""
    return abs(size) / (abs(size) + ordinary) if size else 0


def points(*each: Iterable[Remark]) -> list[Point]:
    return [point for point in map(list, each) if point]


def strongest(among: Iterable[Point]) -> list[Point]:
    return sorted(among, key=lambda point: -max(part.weight for part in point))[:SHOWN]


def size_facts(company: Company) -> list[str]:
    return [f"{company.id}:{measure.name}" for measure in RANKING if company.figure(measure)]
