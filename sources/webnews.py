"""Recent news from DuckDuckGo, or else Yahoo or Bing: dated, linked, and about the company."""

import datetime as dt
import re
from functools import partial
from pathlib import Path
from typing import Any

from ddgs.engines.bing_news import BingNews
from ddgs.engines.duckduckgo_news import DuckduckgoNews
from ddgs.engines.yahoo_news import YahooNews
from ddgs.http_client import Response
from ddgs.results import NewsResult

from kgreport.core.companies import FAILURES, Company
from kgreport.core.evidence import Window
from kgreport.core.news import Article
from kgreport.core.text import dates
from kgreport.core.text.links import web_link
from kgreport.core.text.mentions import is_about, is_everyday_word
from kgreport.core.text.names import short_name
from kgreport.sources.web import Answer, Source, ThrottledError

AT_ONCE = 3
FRESH_SECONDS = 3600
SECONDS = 8
ARTICLES = 20
_AGE = re.compile(r"(?i)\b(\d{1,3}|an?) ?(?:(min|minutes?|mins|m)|(hours?|hrs?|h)|(days?|d))\b")


def _dated(stated: str) -> str:
    """Of "3 hours ago" or "12/28/2026". An age in weeks or months names no day."""
    if found := _AGE.search(stated):
        unit = "minutes" if found[2] else "hours" if found[3] else "days"
        age = dt.timedelta(**{unit: int(found[1]) if found[1].isdigit() else 1})
        return (dt.datetime.now(dt.UTC) - age).isoformat()
    try:
        return dates.moment(stated, day_first=False).isoformat()
    except ValueError:
        return ""


class _Yahoo(YahooNews):
    def post_extract_results(self, results: list[NewsResult]) -> list[NewsResult]:
        """One by one, since ddgs stops at the first link that is not a redirection."""
        for result in results:
            stated = result.date
            super().post_extract_results([result])
            result.date = _dated(stated)
        return results


class _Bing(BingNews):
    def post_extract_results(self, results: list[NewsResult]) -> list[NewsResult]:
        """ddgs would read "3 hours ago" as three days."""
        for result in results:
            result.date = _dated(result.date)
        return results


ENGINES = (DuckduckgoNews, _Yahoo, _Bing)


class WebNews:
    def __init__(
        self, folder: Path, deadline: float, proxy: str | None, *, afresh: bool = False
    ) -> None:
        self._sources = {engine: Source(folder / "news", AT_ONCE, deadline) for engine in ENGINES}
        self._proxy = proxy
        self._fresh_seconds = 0 if afresh else FRESH_SECONDS

    def search(self, query: str, reach: str | None) -> Answer:
        """Its value is the articles. `reach` is "d", "w" or "m"."""
        first, *others = ENGINES
        answer = self._ask(first, query, reach)
        if answer.outcome in FAILURES:
            # These two answer with a page, in which a refusal looks like no news.
            answers = (self._ask(engine, query, reach) for engine in others)
            answer = next((found for found in answers if found.outcome == "ok"), answer)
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

    def _ask(self, kind: Any, query: str, reach: str | None) -> Answer:
        search = partial(self._search, kind, query, reach)
        return self._sources[kind].ask(f"{kind.name} {query} {reach}", self._fresh_seconds, search)

    def _search(self, kind: Any, query: str, reach: str | None) -> list[dict[str, Any]]:
        # The engine itself, because `DDGS.news` reports a refusal as "No results found".
        engine = kind(proxy=self._proxy, timeout=SECONDS)
        send = engine.http_client.request

        def checked(*args: Any, **kwargs: Any) -> Response:
            response: Response = send(*args, **kwargs)
            if response.status_code in (202, 403, 418, 429):
                raise ThrottledError
            if response.status_code != 200 or not response.content:
                raise ConnectionError(f"{kind.name} answered {response.status_code}")
            return response

        engine.http_client.request = checked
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
