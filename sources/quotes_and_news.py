"""What is current: quotes and web news for some companies, side by side, under one deadline."""

import datetime as dt
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from functools import partial
from typing import TYPE_CHECKING, Any

from kgreport.core.background import in_background
from kgreport.core.companies import Company
from kgreport.core.evidence import Window
from kgreport.core.settings import Settings
from kgreport.core.text.names import fold

if TYPE_CHECKING:
    from kgreport.sources.web import Answer
    from kgreport.sources.yahoo.quotes import Quotes

ROUND = 10
Fields = dict[str, Any]
LookUp = Callable[[Company], Fields]


def with_current(
    companies: Sequence[Company],
    window: Window,
    today: dt.date,
    settings: Settings,
    quotes: "Quotes | None" = None,
    *,
    quoted: int | None = None,
    news: bool = True,
    afresh: bool = False,
) -> list[Company]:
    """The companies with web news, and the first `quoted` with quotes.

    A look-up that fails says so, and no more.
    """
    deadline = time.monotonic() + settings.web_seconds
    folder = settings.home / "web"

    # Made in the background too: the imports are slow, and a broken cache costs only its source.
    def quoter() -> LookUp:
        from kgreport.sources.yahoo.quotes import Quotes

        source = quotes or Quotes(folder, deadline, afresh=afresh)
        return partial(source.of, window=window, today=today)

    def searcher() -> LookUp:
        from kgreport.sources.webnews import WebNews

        source = WebNews(folder, deadline, settings.get("DDGS_PROXY"), afresh=afresh)
        return partial(source.of, window=window)

    listed = [c for c in companies[:quoted] if c.ticker or c.public is not False]
    lookups = {
        "quote_outcome": _each(quoter, listed),
        "web_news_outcome": _each(searcher, companies if news else []),
    }
    wait(
        [future for futures in lookups.values() for future in futures.values()],
        deadline - time.monotonic(),
    )

    def completed(company: Company) -> Company:
        fields: Fields = {}
        for outcome, futures in lookups.items():
            if future := futures.get(company.id):
                failure = "late" if not future.done() else "down" if future.exception() else None
                fields |= {outcome: failure} if failure else future.result()
        known = {article.url or fold(article.title) for article in company.articles}
        found = fields.get("articles", [])
        fresh = [article for article in found if not {article.url, fold(article.title)} & known]
        fields |= {"articles": [*company.articles, *fresh], "web_articles": len(found)}
        fields["undated_news"] = company.undated_news + fields.get("undated_news", 0)
        return company.model_copy(update=fields)

    return list(map(completed, companies))


def in_rounds(
    companies: Sequence[Company], today: dt.date, settings: Settings, *, afresh: bool = False
) -> list[Company]:
    """As `with_current`, for any number: each round has a deadline of its own."""
    rounds = (companies[start : start + ROUND] for start in range(0, len(companies), ROUND))
    return [
        company
        for some in rounds
        for company in with_current(some, Window(), today, settings, afresh=afresh)
    ]


def _each(make: Callable[[], LookUp], companies: Sequence[Company]) -> dict[str, Future[Fields]]:
    if not companies:
        return {}
    source = in_background(make)

    def look_up(company: Company) -> Fields:
        return source.result()(company)

    return {company.id: in_background(partial(look_up, company)) for company in companies}


def on_topic(topic: str, settings: Settings) -> "Answer":
    """Its value is the last week's articles on the web."""
    from kgreport.sources.web import Answer
    from kgreport.sources.webnews import WebNews

    deadline = time.monotonic() + settings.web_seconds
    web = WebNews(settings.home / "web", deadline, settings.get("DDGS_PROXY"), afresh=True)
    try:
        return in_background(lambda: web.search(topic, "w")).result(settings.web_seconds)
    except TimeoutError:
        return Answer("late")
