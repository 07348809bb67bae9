"""Recent news from DuckDuckGo: dated, linked, and about the company."""

import datetime as dt
from pathlib import Path
from typing import Any

from ddgs.engines.duckduckgo_news import DuckduckgoNews
from ddgs.http_client import Response

from kgreport.core.evidence import FAILURES, Company, Window
from kgreport.core.news import Article
from kgreport.core.text.links import web_link
from kgreport.core.text.mentions import is_about, is_everyday_word
from kgreport.core.text.names import short_name
from kgreport.sources.web import Answer, Source, ThrottledError

AT_ONCE = 3
FRESH_SECONDS = 3600
SECONDS = 8
ARTICLES = 20


class WebNews:
    def __init__(
        self, folder: Path, deadline: float, proxy: str | None, *, afresh: bool = False
    ) -> None:
        self._source = Source(folder / "news", AT_ONCE, deadline)
        self._proxy = proxy
        self._fresh_seconds = 0 if afresh else FRESH_SECONDS

    def search(self, query: str, reach: str | None) -> Answer:
        """Its value is the articles. `reach` is "d", "w" or "m"."""
        answer = self._source.ask(
            f"{query} {reach}", self._fresh_seconds, lambda: self._search(query, reach)
        )
        return Answer(answer.outcome, [a for item in answer.value or [] if (a := _article(item))])

    def of(self, company: Company, window: Window) -> dict[str, Any]:
        """The fields that web news adds to the company."""
        name = short_name(company.name).replace('"', "")
        query = f'"{name}" company' if is_everyday_word(name) else f'"{name}"'
        answer = self.search(query, None if window.is_set else "m")
        relevant = [a for a in answer.value if is_about(company, a.title, a.text or "")]
        dated = {a.url: a for a in relevant if a.date and window.holds(a.date)}
        newest = sorted(dated.values(), key=lambda a: a.date or dt.date.min, reverse=True)
        return {
            "articles": newest[:ARTICLES],
            "undated_news": sum(a.date is None for a in relevant),
            "web_news_outcome": answer.outcome if newest or answer.outcome in FAILURES else "empty",
        }

    def _search(self, query: str, reach: str | None) -> list[dict[str, Any]]:
        # The engine itself, because `DDGS.news` reports a refusal as "No results found".
        engine = DuckduckgoNews(proxy=self._proxy, timeout=SECONDS)
        send = engine.http_client.request

        def checked(*args: Any, **kwargs: Any) -> Response:
            response = send(*args, **kwargs)
            if response.status_code in (202, 403, 418, 429):
                raise ThrottledError
            if response.status_code != 200 or not response.content:
                raise ConnectionError(f"DuckDuckGo answered {response.status_code}")
            return response

        engine.http_client.request = checked  # type: ignore[method-assign]
        return [vars(result) for result in engine.search(query, timelimit=reach) or []]


def _article(item: dict[str, Any]) -> Article | None:
    url = web_link(item.get("url"))
    if not url or not item.get("title"):
        return None
    try:
        date = dt.datetime.fromisoformat(item.get("date") or "").date()
    except (TypeError, ValueError):
        date = None
    return Article(
        title=item["title"][:300],
        date=date,
        url=url,
        outlet=item.get("source") or None,
        text=(item.get("body") or "")[:1000] or None,
        origin="web",
    )
