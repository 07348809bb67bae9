"""What a watch follows, reads, remembers and tells."""

import datetime as dt
from typing import Literal

from kgreport.core.companies import Company
from kgreport.core.frozen import Frozen
from kgreport.core.news import Article, StoryType

# "known": worth an alert, but there before the watch began. "repeat": of one alerted or known.
Decision = Literal["alert", "known", "repeat", "remember", "ignore"]
TOLD: tuple[Decision, ...] = ("alert", "known", "repeat")


class Watched(Frozen):
    """A company, or else a topic."""

    name: str
    company: Company | None = None
    keys: list[str]  # any of these shows that a remembered item is about it
    among: str | None = None  # the city and industry that it is followed for


class Move(Frozen):
    change: float
    price: float
    currency: str
    since: dt.date
    threshold: float


class Judged(Frozen):
    """An item or a price move, with what was made of it."""

    key: str
    subject: Watched
    article: Article
    type: StoryType | Literal["price"]
    importance: float
    decision: Decision
    by: Literal["rules", "model"] = "rules"
    follows: str | None = None  # the headline of the event that it repeats or develops
    move: Move | None = None
    is_undated: bool = False  # its article's date is only the day on which it was read

    @property
    def published(self) -> dt.date | None:
        return None if self.is_undated else self.article.date
