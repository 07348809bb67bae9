"""Is an article news to someone who was told of these earlier ones, or only told again?"""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from kgreport.core.text import amounts
from kgreport.core.text.names import fold
from kgreport.news.events import Event, stages
from kgreport.news.grouping import CERTAIN, Traits, days_apart, log_odds

# A story's articles join at log-odds of 0. A repeat costs more than a miss, so doubt is enough.
DOUBT = -1.0
RESULTS_DAYS = 45  # commentary on a quarter runs until the next one is near


class Telling(NamedTuple):
    earlier: Event | None  # the first that told of this event
    is_repeat: bool  # else it is a new event, or a development of the earlier one


def earlier_telling(new: Event, told: Sequence[Event]) -> Telling:
    return telling_among(Traits.of(new), list(map(Traits.of, told)))


def telling_among(own: Traits, others: Sequence[Traits], *, is_open: bool = False) -> Telling:
    """`others` run from the oldest. Unless `is_open`, all are about one company or topic."""
    new, others = own.event, [other for other in others if not _are_unrelated(own, other)]
    odds = [log_odds(own, other) for other in others]
    same = [
        other
        for other, value in zip(others, odds, strict=True)
        if (value > (0 if _have_other_sums(own, other) else DOUBT) or _is_same_quarter(own, other))
        and (not is_open or _share_a_subject(own, other))
        and not _have_other_parties(own, other)
    ]
    if not same:
        return Telling(None, False)
    is_copy = any(other.key == own.key for other in same) and max(odds) >= CERTAIN
    alike = [other.event for other in same if (own.words & other.words) or own.names & other.names]
    if not is_copy and _develops(new, alike or [other.event for other in same]):
        return Telling(next(iter(alike), None), False)
    return Telling(same[0].event, True)


def _are_unrelated(one: Traits, other: Traits) -> bool:
    """Plain news of two kinds, with no word in common, is never one event."""
    a, b = one.event, other.event
    if a.topic == b.topic or "other" in (a.topic, b.topic) or a.comments or b.comments:
        return False
    return not (one.words & other.words or one.names & other.names or one.figures & other.figures)


def _share_a_subject(one: Traits, other: Traits) -> bool:
    """Each headline has the word that the other begins with."""
    a, b = (fold(traits.event.headline).split() for traits in (one, other))
    return bool(a and b) and (a[0] in b or b[0] in a) and a[0] not in ("the", "a")


def _have_other_parties(one: Traits, other: Traits) -> bool:
    """Two deals, each with a name in its headline that the other article lacks."""
    a, b = one.event, other.event
    if a.type != "deal" or b.type != "deal" or a.comments or b.comments:
        return False
    named = all(any(name in t.event.headline for name in t.names) for t in (one, other))
    return named and not one.names & other.names and not one.figures & other.figures


def _have_other_sums(one: Traits, other: Traits) -> bool:
    small, large = sorted(_size(traits.event.headline) for traits in (one, other))
    return small >= 1e6 and large > 1.2 * small


def _is_same_quarter(one: Traits, other: Traits) -> bool:
    is_results = one.event.type == other.event.type == "results"
    quarters = {one.quarter, other.quarter} - {None}
    return is_results and len(quarters) < 2 and days_apart(one, other) <= RESULTS_DAYS


def _develops(new: Event, same: Sequence[Event]) -> bool:
    """It has reached a further stage, or its size has grown."""
    if new.type == "results" or new.comments:
        return False
    known = [f"{event.headline} . {event.opening}" for event in same]
    reached, before = stages(new.headline), {stage for text in known for stage in stages(text)}
    was_rumour = all("rumoured" in stages(event.headline) for event in same)
    if was_rumour and "rumoured" not in reached and new.type == same[0].type:
        return True
    if "rumoured" not in reached and set(reached) - before - {"widened"}:
        return True
    size, sizes = _size(new.headline), [_size(text) for text in known]
    return "widened" in reached and size > 1.05 * max(sizes)


@lru_cache(maxsize=32_768)
def _size(text: str) -> float:
    """Its largest amount or count, years and percentages aside."""
    found = (
        (amount, text[start:end], text[end : end + 1])
        for amount, start, end in amounts.in_prose(text)
    )
    return max(
        (
            a.value
            for a, said, after in found
            if after != "%" and not re.fullmatch(r" ?20\d\d\W*", said)
        ),
        default=0,
    )
