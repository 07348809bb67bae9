"""Articles, the stories that they make, and the reputation that follows from those."""

import datetime as dt
from statistics import fmean
from typing import Any, Literal

from kgreport.core.frozen import Frozen
from kgreport.core.text.names import fold

StoryType = Literal[
    "results", "deal", "leadership", "layoffs", "legal", "product", "funding", "other"
]
ROUTINE = 0.15  # a story of less importance is a routine notice, or a passing mention


class Article(Frozen):
    title: str
    date: dt.date | None = None
    url: str | None = None
    outlet: str | None = None
    sentiment: float | None = None
    sentiment_is_ours: bool = False  # else it is the graph's
    text: str | None = None
    origin: Literal["graph", "web"]
    is_summary: bool = False  # the title is our one-line summary, not the headline


class Story(Article):
    """One event, as the article that tells it best and the others that tell it."""

    type: StoryType = "other"
    importance: float = 0.3  # to 1
    others: list[Article] = []

    @property
    def articles(self) -> list[Article]:
        return [self, *self.others]

    @property
    def outlets(self) -> list[str]:
        return list(dict.fromkeys(a.outlet for a in self.articles if a.outlet))

    @property
    def is_routine(self) -> bool:
        return self.importance < ROUTINE

    @property
    def tone(self) -> float | None:
        """The mean sentiment. Copies of one headline count once."""
        scores = {fold(a.title): a.sentiment for a in reversed(self.articles) if _is_scored(a)}
        return round(fmean(score or 0 for score in scores.values()), 3) if scores else None

    @property
    def tone_by(self) -> Literal["graph", "kgreport", "both"] | None:
        ours = {a.sentiment_is_ours for a in self.articles if _is_scored(a)}
        return "both" if len(ours) > 1 else "kgreport" if any(ours) else "graph" if ours else None

    def outline(self) -> dict[str, Any]:
        """As reports' JSON and the tools give it."""
        shown = self.model_dump(mode="json", include={"title", "date", "url", "type", "importance"})
        rest = {"outlets": self.outlets, "articles": len(self.articles)}
        return shown | rest | {"tone": self.tone, "tone_by": self.tone_by}


class Reputation(Frozen):
    day: dt.date
    score: int | None  # None: too few stories
    stories: int  # that count
    earlier: dict[int, int] = {}  # the score so many days before
    movers: dict[int, float] = {}  # points added, by a story's place in the company's news


def _is_scored(article: Article) -> bool:
    return article.sentiment is not None


class Item(Frozen):
    """An article from a feed or a search, or a piece of a transcript, whose title may be empty."""

    article: Article
    tickers: list[str] = []
    source: str  # the feed or search that brought it
    id: str | None = None  # its own, which an edit does not change
    is_live: bool = False  # with no date, it is of the day on which it is read
