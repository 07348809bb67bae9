"""What a watch remembers, indexed so that a new item costs the same however much that is."""

import datetime as dt
from bisect import bisect_left, bisect_right, insort
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from operator import attrgetter

from kgreport.core.text import mentions
from kgreport.core.text.names import fold
from kgreport.news.grouping import Traits
from kgreport.news.repeats import RESULTS_DAYS
from kgreport.watching.items import TOLD, Judged, Watched

COMPARED = 60  # the latest told items of a subject, that a new one is compared with
SHARED = 10  # and those of other subjects, for each way in which they may tell of its event
SHARED_DAYS = 7  # in which one event may be told under two subjects
SHOWN = 8  # of a subject's items, to a model
Key = tuple[str, ...]
_day = attrgetter("day")


@dataclass(eq=False)
class Remembered:
    judged: Judged
    traits: dict[str | None, Traits] = field(default_factory=dict)  # by the company it is read for
    day: int = field(init=False)
    turn: int = 0

    def __post_init__(self) -> None:
        self.day = (self.judged.article.date or dt.date.min).toordinal()


class Past:
    def __init__(self, remembered: Iterable[Judged]) -> None:
        self._told: dict[Key, list[Remembered]] = defaultdict(list)  # each by day
        self._latest: dict[str, deque[Remembered]] = defaultdict(lambda: deque(maxlen=SHOWN))
        self._count = 0
        for judged in remembered:
            self.add(Remembered(judged))

    def add(self, entry: Remembered) -> None:
        self._count += 1
        judged, entry.turn = entry.judged, self._count
        for name in judged.subject.keys:
            self._latest[name].append(entry)
        if judged.decision in TOLD and not judged.move:
            for key in (*_subjects(judged), *_crossings(judged, "names", "says")):
                insort(self._told[key], entry, key=_day)

    def latest(self, subject: Watched) -> list[Judged]:
        entries = (entry for name in subject.keys for entry in self._latest[name])
        return [entry.judged for entry in _in_order(entries)[-SHOWN:]]

    def near(self, entry: Remembered) -> list[Remembered]:
        """The told items that this may repeat, from the oldest."""
        new, day = entry.judged, entry.day
        own = self._around(_subjects(new), day, RESULTS_DAYS, COMPARED)[-COMPARED:]
        # A takeover is told under the buyer and under the target.
        others = self._around(_crossings(new, "says", "names"), day, SHARED_DAYS, SHARED)
        keys = set(new.subject.keys)
        others = [old for old in others if keys.isdisjoint(old.judged.subject.keys)]
        return _in_order([*own, *(old for old in others if _is_shared(new, old.judged))])

    def _around(self, keys: Iterable[Key], day: int, days: int, most: int) -> list[Remembered]:
        found = []
        for entries in filter(None, map(self._told.get, keys)):
            end = bisect_right(entries, day + days, key=_day)
            found += entries[max(end - most, bisect_left(entries, day - days, key=_day)) : end]
        return _in_order(found)


def _in_order(entries: Iterable[Remembered]) -> list[Remembered]:
    return sorted(set(entries), key=attrgetter("day", "turn"))


def _subjects(judged: Judged) -> list[Key]:
    return [("subject", name) for name in judged.subject.keys]


def _crossings(judged: Judged, of_company: str, of_text: str) -> Iterator[Key]:
    """With its two labels swapped, a new item meets those that name it, and those that it names."""
    article, company = judged.article, judged.subject.company
    yield "title", fold(article.title)
    if judged.type != "results":
        for words in mentions.openings(company) if company else ():
            yield of_company, judged.type, *words
        for words in mentions.phrases(article.title, article.text or ""):
            yield of_text, judged.type, *words


def _is_shared(new: Judged, old: Judged) -> bool:
    if fold(new.article.title) == fold(old.article.title):
        return True
    pairs = ((new.subject.company, old.article), (old.subject.company, new.article))
    return any(c and mentions.is_about(c, a.title, a.text or "") for c, a in pairs)
