"""A finding: one thing worth saying, as a value. `templates/findings.j2` only words it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from kgreport.core.evidence import Company
from kgreport.core.measures import RANKING

# fmt: off
Kind = Literal[
    "only_company", "listed", "based", "largest", "elsewhere", "rank", "leading", "level",
    "concentration", "quotient", "mix", "best_price", "weakest_price", "shared",
    "public", "staff", "none_known", "not_local", "alone", "spread", "dissolved", "latest_story",
    "size", "base", "no_size", "little_known", "is_dissolved", "total_return", "index_return",
    "drawdown", "market_value", "growth", "main_story", "reputation", "described", "withheld",
    "no_news", "too_little_news", "score", "trend", "news_missed",
    "ranked", "group_growth", "fastest", "group_margin", "top_earner", "losses",
    "grew", "long_run", "peak", "earned", "acquired_by", "acquisitions", "dearest",
    "mainly", "led_by", "mostly", "among_peers", "matches", "unjudged", "first_groups",
]
# fmt: on


@dataclass(frozen=True)
class Finding:
    kind: Kind
    subjects: tuple[Any, ...]  # the companies, cities, measures or stories that it is about
    figures: Mapping[str, Any]  # all that it states of them, worked out already
    facts: Sequence[str]  # the keys of the facts that support it


Point = list[Finding]  # read as one bullet or paragraph
Findings = Iterator[Finding]


def finding(kind: Kind, *subjects: Any, facts: Iterable[str] = (), **figures: Any) -> Finding:
    return Finding(kind, subjects, figures, tuple(facts))


def points(*each: Iterable[Finding]) -> list[Point]:
    return [point for point in map(list, each) if point]


def size_facts(company: Company) -> list[str]:
    return [f"{company.id}:{measure.name}" for measure in RANKING if company.figure(measure)]
