"""One fact, with the numbers, dates and words that it supports."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kgreport.core.measures import Measure


class Value(NamedTuple):
    measure: str  # such as "revenue", "revenue.median", "share.based" or "change.week"
    number: float
    unit: str = ""  # a currency, "%", or none


@dataclass(frozen=True)
class Fact:
    key: str
    kind: str  # its macro in `templates/facts.j2`, or `file.macro`
    about: tuple[Any, ...] = ()  # that macro's arguments
    owner: str | None = None  # a company's id, a city's, an index's name; None: the whole group
    values: list[Value] = field(default_factory=list)
    years: frozenset[int] = frozenset()
    dates: frozenset[dt.date] = frozenset()
    text: str = ""  # of a fact that is told in words
    url: str | None = None
    macro: str = ""  # where that is not named as its kind is


def figure_key(owner: str, measure: Measure) -> str:
    """A user's measure may be called "index" or "quote", as other facts are."""
    return f"{owner}:{measure.prefix if measure.is_own else measure.name}"


def known(numbers: Mapping[str, float | None], unit: str = "") -> list[Value]:
    scale = 100 if unit == "%" else 1
    return [Value(name, n * scale, unit) for name, n in numbers.items() if n is not None]
