"""Official statistics of local jobs and pay: a module for each country's statistics office.

To add a country, write a module that is an `Office`, and name it in `office`.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from kgreport.core.evidence import City
from kgreport.core.local import AreaKind, Hubs, JobFigures, LocalOutcome, LocalPicture
from kgreport.core.settings import Settings

Stored = Callable[
    [Sequence[str] | None, Sequence[str]], JobFigures
]  # of these areas (None: all), codes
LocalResult = tuple[LocalPicture | None, LocalOutcome]


@dataclass(frozen=True)
class Inquiry:
    industries: Sequence[str]  # by name. With no `codes` either, it is of the whole economy
    codes: Sequence[str]  # the office's own, in the place of the names
    kind: AreaKind | None
    until: tuple[int, int]  # the last period that may be shown, as `Period.order` gives it
    stored: Stored | None  # what was imported
    settings: Settings
    deadline: float


class Office(Protocol):
    def pictures(self, cities: Sequence[City], inquiry: Inquiry) -> list[LocalResult]:
        """Of one period, if all of the cities have one."""

    def hubs(self, inquiry: Inquiry) -> tuple[Hubs | None, LocalOutcome]: ...


def office(country: str | None) -> Office | None:
    """By its ISO code."""
    if country != "US":
        return None
    from kgreport.sources.jobs import bls

    return bls
