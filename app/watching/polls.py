"""One look at what the sources brought."""

import datetime as dt
import logging
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from kgreport.agents.choices import Chooser
from kgreport.core.days import local_day
from kgreport.core.news import Item
from kgreport.core.settings import Settings
from kgreport.news.repeats import RESULTS_DAYS
from kgreport.sending import send_owed
from kgreport.sources.delivery import Target
from kgreport.state import open_state, turn
from kgreport.watching import alerts, judging
from kgreport.watching.advice import advise
from kgreport.watching.items import Judged, Watched
from kgreport.watching.memory import MOST, Memory
from kgreport.watching.past import Past
from kgreport.watching.watchlist import Haul

FIRST_ALERTS = 5  # from sources that are read for the first time
STALE = dt.timedelta(7)
CALLER = "caller"  # the target that is whoever reads the alerts from `poll`
log = logging.getLogger(__name__)


class _Candidate(NamedTuple):
    weighed: Judged
    day: dt.date
    is_first: bool  # its source is read for the first time
    is_stale: bool

    def turn(self) -> tuple[float, ...]:
        """The stale first, then by day; but a first look's few alerts go to the weightiest."""
        day, weight = self.day.toordinal(), self.weighed.importance
        return (
            not self.is_stale,
            self.is_first,
            *((-weight, -day) if self.is_first else (day, -weight)),
        )


def _clocks(offered: list[Item], today: dt.date) -> dict[str, dt.date]:
    """Each source's own day: a feed's is its newest item's, so that an archive can be replayed."""
    days: dict[str, dt.date] = {}
    for item in offered:
        day = min(item.article.date or today, today) if item.source.startswith("feed") else today
        days[item.source] = max(day, days.get(item.source, day))
    return days


@dataclass(frozen=True)
class Watch:
    name: str
    watched: Sequence[Watched]
    importance: float
    price_move: float
    targets: Sequence[Target]
    model: str | None
    settings: Settings

    def poll(self, haul: Haul) -> Generator[dict[str, Any], None, list[str]]:
        """Yields the alerts, and returns why any target was not reached."""
        for failure in haul.failures:
            log.warning("%s", failure)
        with turn(f"watch {self.name}", self.settings), open_state(self.settings) as state:
            memory = Memory(state, self.name)
            with state:
                keyed = [(judging.key_of(item), item) for item in haul.items]
                latest = {item.id or key: (key, item) for key, item in keyed}  # of its wordings
                unseen = [
                    item
                    for key, item in dict(latest.values()).items()
                    if not (memory.recalls(key) or memory.has_told(item.id))
                ]
                moves = list(self._moves(haul, memory))
            judged = [*self._judged(unseen, haul.items, memory), *moves]
            with state:
                memory.outbox.trim(MOST)  # first, so that every alert of this look is told
                for one in (one for one in judged if one.decision == "alert"):
                    alert = alerts.data(one)
                    memory.outbox.owe(one.key, [CALLER], alert)
                    letter = {"markdown": alerts.markdown(alert)}
                    memory.outbox.owe(one.key, (target.key for target in self.targets), letter)
                memory.keep(judged, haul.answered, ((i.id, key) for key, i in keyed if i.id))
            if known := sum(one.decision == "known" and not one.move for one in judged):
                log.info(
                    "Important, but over a week old or beyond a first look's %d alerts: %d. "
                    "--list shows them.",
                    FIRST_ALERTS,
                    known,
                )

            for key, alert in memory.outbox.owed(CALLER):
                yield alert
                memory.outbox.sent(key, CALLER)
            return send_owed(memory.outbox, self.targets)[1]

    def _judged(self, unseen: list[Item], offered: list[Item], memory: Memory) -> Iterator[Judged]:
        if not unseen:
            return
        today = local_day()
        clocks = _clocks(offered, today)
        judge = self._judge(memory, min(clocks.values()))
        first = {source for source in clocks if not memory.has_polled(source)}
        candidates = [
            _Candidate(one, day, item.source in first, clocks[item.source] - day > STALE)
            for item in unseen
            if (one := judge.weigh(item, today))
            for day in [one.article.date or today]
        ]
        left = FIRST_ALERTS
        for candidate in sorted(candidates, key=_Candidate.turn):
            may_alert = not candidate.is_stale and (left > 0 or not candidate.is_first)
            decided = judge.decide(candidate.weighed, may_alert=may_alert)
            if decided.decision == "alert" and candidate.is_first:
                left -= 1
            yield decided

    def _judge(self, memory: Memory, day: dt.date) -> judging.Judge:
        """With all that an item of that day could repeat."""
        oldest = dt.date.fromordinal(max(1, day.toordinal() - STALE.days - RESULTS_DAYS))
        adviser = partial(advise, Chooser(self.model, self.settings)) if self.model else None
        return judging.Judge(self.watched, Past(memory.since(oldest)), self.importance, adviser)

    def _moves(self, haul: Haul, memory: Memory) -> Iterator[Judged]:
        """Of the multiples that a move has newly passed, only the largest alerts."""
        for subject, company in haul.quoted:
            moves = judging.moves(company, subject, self.price_move)
            for n, move in enumerate(move for move in moves if not memory.recalls(move.key)):
                yield move.model_copy(update={"decision": "known"}) if n else move
