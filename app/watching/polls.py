"""One look at what the sources brought."""

import datetime as dt
import logging
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from kgreport.agents.choices import Chooser
from kgreport.agents.judge import advise
from kgreport.core.alerts import Item, Judged, Watched
from kgreport.core.days import local_day
from kgreport.core.settings import Settings
from kgreport.reports.alerts import judging, words
from kgreport.reports.news.repeats import RESULTS_DAYS
from kgreport.sending import send_owed
from kgreport.sources.delivery import Target
from kgreport.state import open_state, turn
from kgreport.tools.stories import Storyteller
from kgreport.tools.watchlist import Haul
from kgreport.watching.memory import Memory

FIRST_ALERTS = 5  # from sources that are read for the first time
STALE = dt.timedelta(7)
CALLER = "caller"  # the target that is whoever reads the alerts from `poll`
log = logging.getLogger(__name__)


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
                items = {judging.key_of(item): item for item in haul.items}
                unseen = [item for key, item in items.items() if not memory.recalls(key)]
                moves = list(self._moves(haul, memory))
            judged = [*self._judged(unseen, haul.items, memory), *moves]
            with state:
                for one in (one for one in judged if one.decision == "alert"):
                    alert = words.data(one)
                    memory.outbox.owe(one.key, [CALLER], alert)
                    letter = {"markdown": words.markdown(alert)}
                    memory.outbox.owe(one.key, (target.key for target in self.targets), letter)
                memory.keep(judged, haul.answered)
            if known := sum(one.decision == "known" and not one.move for one in judged):
                log.info("Earlier news, remembered with no alert: %d. --list shows it.", known)

            for key, alert in memory.outbox.owed(CALLER):
                yield alert
                memory.outbox.sent(key, CALLER)
            return send_owed(memory.outbox, self.targets)[1]

    def _judged(self, unseen: list[Item], offered: list[Item], memory: Memory) -> Iterator[Judged]:
        if not unseen:
            return
        today = local_day()
        # A feed is taken at its own time, so that an archive can be played back.
        newest: dict[str, dt.date] = {}
        for item in offered:
            day = (
                min(item.article.date or today, today) if item.source.startswith("feed") else today
            )
            newest[item.source] = max(day, newest.get(item.source, day))
        oldest = min(newest.values()).toordinal() - STALE.days - RESULTS_DAYS
        judge = judging.Judge(
            self.watched,
            memory.since(dt.date.fromordinal(max(1, oldest))),
            Storyteller(self.settings).embed,
            self.importance,
            partial(advise, Chooser(self.model, self.settings)) if self.model else None,
        )
        weighed = [(one, item.source) for item in unseen if (one := judge.weigh(item, today))]
        is_first = {source: not memory.has_polled(source) for source in newest}

        def order(pair: tuple[Judged, str]) -> tuple[bool, float, float]:
            """By day; but on a first look, the few alerts go to the weightiest."""
            day, weight = (pair[0].article.date or today).toordinal(), pair[0].importance
            return (True, -weight, -day) if is_first[pair[1]] else (False, day, -weight)

        def is_stale(pair: tuple[Judged, str]) -> bool:
            return newest[pair[1]] - (pair[0].article.date or today) > STALE

        left = FIRST_ALERTS
        for pair in sorted(weighed, key=lambda pair: (not is_stale(pair), order(pair))):
            one, source = pair
            decided = judge.decide(
                one, may_alert=not is_stale(pair) and (left > 0 or not is_first[source])
            )
            left -= decided.decision == "alert" and is_first[source]
            yield decided

    def _moves(self, haul: Haul, memory: Memory) -> Iterator[Judged]:
        """Of the multiples that a move has newly passed, only the largest alerts."""
        for subject, company in haul.quoted:
            moves = judging.moves(company, subject, self.price_move)
            for n, move in enumerate(move for move in moves if not memory.recalls(move.key)):
                yield move.model_copy(update={"decision": "known"}) if n else move
