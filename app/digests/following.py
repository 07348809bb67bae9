"""What is new of a followed company: its price, its stories and its reputation."""

import datetime as dt
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from kgreport.core.companies import FAILURES, Company
from kgreport.core.news import Article, Reputation, Story
from kgreport.core.text.names import fold
from kgreport.digests.links import Current
from kgreport.digests.memory import Close, Event, Followed
from kgreport.news.events import OPENING, PLAIN, event
from kgreport.news.grouping import LONGEST
from kgreport.news.repeats import earlier_telling
from kgreport.news.reputation import reputation
from kgreport.news.stories import stories

FIRST_DAYS = dt.timedelta(7)  # of news, in the first digest
LATEST = dt.timedelta(30)  # how long after its date an article may turn up and still be news
STORIES, PLAIN_STORIES = 5, 2  # for one company: in all, and of no known type


@dataclass(frozen=True)
class Week:
    day: dt.date
    since: dt.date | None
    price_move: float  # a fraction
    reputation_move: int
    has_graph_news: bool  # False where that query failed
    links: Mapping[str, list[Current]]  # by company id. It lacks those that could not be read


@dataclass(frozen=True)
class Update:
    changes: list[Event]
    stories: list[Story]
    reputation: Reputation | None  # None where a source of news failed
    memory: Followed


def update(company: Company, before: Followed | None, week: Week) -> Update:
    """What a source could not tell stays as remembered, so the next digest makes up for it."""
    before = before or Followed(news_from=week.since or week.day - FIRST_DAYS)
    is_whole = week.has_graph_news and company.web_news_outcome not in FAILURES
    unseen = _unseen(company, before, week.day)
    told = _new_stories(company, unseen, before.articles)
    changes = [*_price(company, before.close, week.price_move)]

    rated, score = None, before.reputation
    if is_whole:
        rated = reputation(stories(company, company.articles), week.day)
        score = rated.score
    # With no new story, a score moves only because the old ones age.
    both = [known for known in (before.reputation, score) if known is not None]
    if told and len(both) == 2 and abs(both[1] - both[0]) >= week.reputation_move:
        changes.append(Event("reputation", company.name, both[0], both[1]))
    shown = _weightiest(told)
    changes += [Event("story", company.name, after=story) for story in shown]
    if len(told) > len(shown):
        changes.append(Event("more_stories", company.name))

    news_from = max(before.news_from, week.day - LATEST) if is_whole else before.news_from
    brief = [a.model_copy(update={"text": (a.text or "")[:OPENING] or None}) for a in unseen]
    oldest = news_from - dt.timedelta(LONGEST)
    memory = Followed(
        close=_close(company) or before.close,
        reputation=score,
        news_from=news_from,
        articles=[a for a in (*before.articles, *brief) if a.date and a.date >= oldest],
    )
    return Update(changes, shown, rated, memory)


def _unseen(company: Company, before: Followed, today: dt.date) -> list[Article]:
    seen = {key for article in before.articles for key in _keys(article)}
    days = before.news_from, today + dt.timedelta(1)  # it is tomorrow somewhere
    return [
        article
        for article in company.articles
        if article.date and days[0] <= article.date <= days[1] and seen.isdisjoint(_keys(article))
    ]


def _keys(article: Article) -> set[str]:
    return {fold(article.title), *filter(None, [article.url])}


def _new_stories(company: Company, unseen: list[Article], seen: list[Article]) -> list[Story]:
    if not unseen:
        return []
    earlier = [told for article in seen if not (told := event(company, article)).notice]
    return [
        story
        for story in stories(company, unseen)
        if story.importance >= PLAIN
        and not earlier_telling(event(company, story), earlier).is_repeat
    ]


def _weightiest(told: list[Story]) -> list[Story]:
    plain = [story for story in told if story.importance <= PLAIN][PLAIN_STORIES:]
    return [story for story in told if story not in plain][:STORIES]


def _close(company: Company) -> Close | None:
    if not (quote := company.quote) or quote.stale or not company.ticker:
        return None
    return Close(ticker=company.ticker, price=quote.price, currency=quote.currency, date=quote.date)


def _price(company: Company, before: Close | None, least: float) -> Iterator[Event]:
    now, quote = _close(company), company.quote
    if not (before and now and quote) or now.date < before.date:
        return
    if (before.ticker, before.currency) != (now.ticker, now.currency):
        return
    if any(day > before.date for day in quote.splits):
        if before.date not in quote.daily:
            return
        before = before.model_copy(update={"price": quote.daily[before.date]})
    if before.price and round(abs(now.change_from(before)), 6) >= least:
        yield Event("price", company.name, before, now)
