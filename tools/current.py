"""What is current: quotes and web news for some companies, side by side, under one deadline."""

import datetime as dt
import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from functools import partial
from typing import Any

from kgreport.core.background import in_background
from kgreport.core.evidence import Company, Window
from kgreport.core.names import fold
from kgreport.core.settings import Settings

Fields = dict[str, Any]


def with_current(
    companies: Sequence[Company], window: Window, today: dt.date, settings: Settings
) -> list[Company]:
    """The companies with their quotes and web news. A look-up that fails says so, and no more."""
    deadline = time.monotonic() + settings.web_seconds
    folder = settings.home / "web"

    # Made in the background too: the imports are slow, and a broken cache costs only its source.
    def quotes() -> Callable[[Company], Fields]:
        from kgreport.sources.quotes import Quotes

        return partial(Quotes(folder, deadline).of, window=window, today=today)

    def news() -> Callable[[Company], Fields]:
        from kgreport.sources.webnews import WebNews

        return partial(WebNews(folder, deadline, settings.get("DDGS_PROXY")).of, window=window)

    listed = [company for company in companies if company.ticker or company.public is not False]
    lookups = {"quote_outcome": _each(quotes, listed), "web_news_outcome": _each(news, companies)}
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
        known = {fold(article.title) for article in company.news}
        fresh = [article for article in fields.get("news", []) if fold(article.title) not in known]
        fields["news"] = sorted(
            [*company.news, *fresh], key=lambda a: a.date or dt.date.min, reverse=True
        )
        fields["undated_news"] = company.undated_news + fields.get("undated_news", 0)
        return company.model_copy(update=fields)

    return list(map(completed, companies))


def _each(
    make: Callable[[], Callable[[Company], Fields]], companies: Sequence[Company]
) -> dict[str, Future[Fields]]:
    source = in_background(make)

    def look_up(company: Company) -> Fields:
        return source.result()(company)

    return {company.id: in_background(partial(look_up, company)) for company in companies}
