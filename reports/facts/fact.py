"""One fact that a page can cite."""

from dataclasses import dataclass
from typing import Any

from kgreport.core.evidence import GroupEvidence
from kgreport.core.measures import RANKING, Measure


@dataclass(frozen=True)
class Fact:
    key: str
    macro: str  # in `templates/facts.j2`, or `file.macro`
    about: tuple[Any, ...] = ()  # that macro's arguments
    owner: str | None = None  # a company's id; None: no company's
    text: str = ""  # what it says beyond the macro's words
    url: str | None = None


def figure_key(owner: str, measure: Measure) -> str:
    """A user's measure may be called "index" or "quote", as other facts are."""
    return f"{owner}:{measure.prefix if measure.is_own else measure.name}"


def total_key(e: GroupEvidence, measure: Measure) -> str:
    """The key of the total that a page's findings are about.

    Saved reports cite these keys, and the first ones had revenue and employees with no prefix.
    """
    if e.is_of_main_business:
        return f"main:{measure.name}"
    return measure.name if measure in RANKING else f"total:{measure.name}"
