"""Which of a company's articles tell of one event."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from kgreport.core.text.names import fold
from kgreport.core.text.words import singular
from kgreport.news.events import Event, matters

Pair = tuple[int, int]
LONGEST = 21  # days between two articles about one event
CERTAIN = 4.0
# What each sign adds to the log-odds of one event.
WEIGHTS = {
    "always": -2.4,
    "headline": 4.3,
    "name": 2.9,
    "other names": -0.8,
    "figure": 2.9,
    "days": -0.7,
    "results": 4.6,
    "quarter": 1.5,
    "one results": 1.4,
    "topic": 4.6,
    "other topics": 0.4,
    "preview": -2.2,
    "opinions": -0.4,
    "unnamed": -4.5,
    "products": -1.2,
    "two moves": 3.5,
    "move on news": 2.9,
    "two ratings": 2.8,
    "holdings": -3.0,
    "listing": -1.5,
    "solicitation": 1.6,
}
_QUARTER = re.compile(
    r"\bf?q([1-4])\b|\b([1-4])q|\b(first|second|third|fourth)[- ](?:fiscal )?quarter"
)
_NTH = {"first": "1", "second": "2", "third": "3", "fourth": "4"}
_CASE = re.compile(
    r"(?:(?:sued|fined|probed) (?:\S+ ){0,2}?by (?P<by>.+?)"
    r"|^(?P<who>[^@]+) (?:sues|fines|probes) @.*?)"
    r" (?:over|for) (?P<over>.+)",
    re.IGNORECASE,
)
_FIGURE = re.compile(r"(?<![\w.,])(?!20[1-3]\d\b)\d[\d,]*(?:\.\d+)?")
_EMPTY = frozenset(
    """a about after ahead all amid an and are as at be but buy by can com company corp could does
    for from get has have here how in inc into invest invests investo is it its know market may mean
    more nasdaq need new now nyse of on or over s say share should stock than that the this to today
    up us vs what when which why will with you""".split()
)


@dataclass(frozen=True)
class Traits:
    event: Event
    key: str  # equal for copies of a headline
    words: frozenset[str]  # of the headline
    names: frozenset[str]
    figures: frozenset[str]
    quarter: str | None
    matters: frozenset[str]
    party: frozenset[str]  # who sues or fines the company
    grounds: frozenset[str]  # and over what

    @classmethod
    def of(cls, event: Event) -> "Traits":
        headline = re.sub(r" (?:[-|–] [\w. ]{3,25}|By \S+\.com)$", "", event.headline)
        whole = f"{headline} . {event.opening}"
        quarter = _QUARTER.search(whole.lower())
        nth = quarter and next(filter(None, quarter.groups()))
        case = _CASE.search(headline)
        return cls(
            event=event,
            key=fold(headline) or headline,
            words=_words(headline),
            names=frozenset(
                filter(_is_name, re.findall(r"(?<!@ )\b[A-Z][a-z]{3,}(?:[A-Z][a-z]+)*", whole))
            ),
            # 935,920 and 935K are one figure.
            figures=frozenset(
                re.sub(r"\D", "", figure)[:3]
                for figure in _FIGURE.findall(whole)
                if len(figure) > 1
            ),
            quarter=_NTH.get(nth or "", nth),
            matters=frozenset(matters(event)),
            party=frozenset(fold(case["by"] or case["who"]).split() if case else ()),
            grounds=_words(case["over"] if case else ""),
        )


def groups(events: Sequence[Event]) -> list[list[int]]:
    """The places in `events` of each story's articles."""
    traits = list(map(Traits.of, events))
    pairs = combinations(range(len(traits)), 2)
    return _joined(len(traits), {(a, b): log_odds(traits[a], traits[b]) for a, b in pairs})


def log_odds(one: Traits, other: Traits) -> float:
    """That two articles tell of one event."""
    if (certain := settled(one, other)) is not None:
        return certain
    return sum(WEIGHTS[name] * size for name, size in signs(one, other).items() if size)


def settled(one: Traits, other: Traits) -> float | None:
    """The log-odds where rules leave no doubt."""
    if days_apart(one, other) > LONGEST:
        return -math.inf
    if one.key == other.key:  # but a robot's daily note has one headline for many days
        return -CERTAIN if one.event.notice == "listing" and days_apart(one, other) else CERTAIN
    quarters, types = {one.quarter, other.quarter} - {None}, {one.event.type, other.event.type}
    if len(quarters) > 1 and types == {"results"} and days_apart(one, other) > 3:
        return -CERTAIN
    is_other_case = _differ(one.party, other.party) and _differ(one.grounds, other.grounds)
    if (is_other_case or _differ(one.matters, other.matters)) and not one.figures & other.figures:
        return -CERTAIN
    # Two deals, say, with other parties and other sums.
    if (
        "results" not in types
        and _differ(one.names, other.names) + _differ(one.figures, other.figures) > 1
    ):
        return -CERTAIN
    return None


def signs(one: Traits, other: Traits) -> dict[str, float]:
    a, b = one.event, other.event
    topics, notices, gap = {a.topic, b.topic}, {a.notice, b.notice}, days_apart(one, other)
    is_results, is_holding = topics == {"results"}, "holdings" in notices
    moves, previews, opinions = (
        sum(kind in e.comments for e in (a, b)) for kind in ("move", "preview", "opinion")
    )
    return {
        "always": 1,
        "headline": _overlap(one.words, other.words),
        "name": bool(one.names & other.names),
        "other names": _differ(one.names, other.names) and not is_results,
        "figure": bool(one.figures & other.figures),
        "days": 0 if is_results else math.log1p(gap),
        "results": is_results,
        "quarter": bool(one.quarter) and one.quarter == other.quarter,
        "one results": topics == {"results", "other"},
        "topic": len(topics) == 1 and not topics & {"other", "results"} and not is_holding,
        "other topics": len(topics) == 2 and "other" not in topics,
        "preview": previews > 0,
        "opinions": opinions,
        "unnamed": sum("@" not in e.headline + e.opening for e in (a, b)),
        "products": topics == {"product"},
        "two moves": moves == 2 and gap <= 1,
        "move on news": moves == 1 and gap <= 1 and any(_is_hard(e) for e in (a, b)),
        "two ratings": notices == {"rating"} and gap <= 1,
        "holdings": is_holding,
        "listing": "listing" in notices,
        "solicitation": notices == {"solicitation"},
    }


def _is_hard(event: Event) -> bool:
    """News that would move a price."""
    return not event.comments and event.type in ("results", "deal")


def _joined(count: int, odds: dict[Pair, float]) -> list[list[int]]:
    """The likeliest pairs first. Two groups join if their pairs are likely on average."""
    group_of = {n: [n] for n in range(count)}
    for one, other in sorted((pair for pair in odds if odds[pair] > 0), key=lambda p: -odds[p]):
        left, right = group_of[one], group_of[other]
        if left is not right and sum(odds[min(a, b), max(a, b)] for a in left for b in right) > 0:
            left += right
            group_of |= dict.fromkeys(right, left)
    return [sorted(group) for n, group in group_of.items() if n == min(group)]


def days_apart(one: Traits, other: Traits) -> int:
    a, b = one.event.article.date, other.event.article.date
    return abs((a - b).days) if a and b else 3


def _words(text: str) -> frozenset[str]:
    """Their first letters stand in for stems."""
    stems = (singular(word)[:7] for word in fold(text).split() if word not in _EMPTY)
    return frozenset(stem for stem in stems if len(stem) > 1 and stem not in _EMPTY)


def _is_name(word: str) -> bool:
    """Capitals tell nothing in a headline, but a word that English lacks is a name."""
    from kgreport.news.tone import model

    return not model().has_word(word.lower())


def _differ(one: frozenset[str], other: frozenset[str]) -> bool:
    return bool(one and other) and not one & other


def _overlap(one: frozenset[str], other: frozenset[str]) -> float:
    return len(one & other) / math.sqrt(len(one) * len(other)) if one and other else 0
