"""A company's articles as stories, the weightiest first."""

import datetime as dt
import math
from collections import Counter
from collections.abc import Sequence

from kgreport.core.companies import Company
from kgreport.core.news import Article, Story
from kgreport.core.text import mentions
from kgreport.core.text.injections import without_orders
from kgreport.core.text.names import fold
from kgreport.news.events import Event, event
from kgreport.news.grouping import groups

HALF_LIFE = 21  # days after which a story ranks as one of half its importance


def with_stories(company: Company, most: int | None = None) -> Company:
    """Makes its articles into stories, and keeps the `most` weightiest."""
    company = without_orders(company)
    news = stories(company, company.articles)
    is_cut = most is not None and len(news) > most
    return company.model_copy(update={"news": news[:most], "is_news_cut": is_cut})


def stories(company: Company, articles: Sequence[Article]) -> list[Story]:
    events = [
        event(company, article)
        for article in articles
        if not mentions.is_mistaken(company, article.title, article.text or "")
    ]
    told = [_story([events[n] for n in group]) for group in groups(events)]
    newest = max((story.date for story in told if story.date), default=dt.date.min)

    def rank(story: Story) -> tuple[bool, bool, float, str]:
        age = (newest - (story.date or newest)).days
        return (
            story.is_routine,
            not story.date,
            age / HALF_LIFE - math.log2(story.importance),
            story.title,
        )

    return sorted(told, key=rank)


def _story(events: list[Event]) -> Story:
    """It is as important as its best article, however many copies there are."""
    events = sorted(
        events,
        key=lambda e: (-e.importance, e.article.date or dt.date.max, len(e.headline), e.headline),
    )
    lead, *others = map(_scored, events)
    types = Counter(
        e.type for e in {fold(e.headline): e for e in events}.values() if e.type != "other"
    )
    return Story(
        **dict(lead),
        type=types.most_common(1)[0][0] if types else "other",
        importance=events[0].importance,
        others=[other.model_copy(update={"text": None}) for other in others],
    )


def _scored(told: Event) -> Article:
    """A score that the graph has is kept, unless it is the tone of someone else's news."""
    if told.is_aside:
        return told.article.model_copy(update={"sentiment": None})
    if told.article.sentiment is not None or told.notice:
        return told.article
    from kgreport.news.tone import tone

    score = tone(told.headline if "@" in told.headline else told.opening)
    return told.article.model_copy(
        update={"sentiment": score, "sentiment_is_ours": score is not None}
    )
