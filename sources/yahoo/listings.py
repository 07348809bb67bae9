"""Yahoo Finance for one company: which listing is meant, its price statistics and its profile."""

import datetime as dt
import re
import time
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

from dateutil.relativedelta import relativedelta

from kgreport.core.background import in_background
from kgreport.core.companies import FAILURES, Company, Outcome
from kgreport.core.errors import KgreportError, UsageError
from kgreport.core.evidence import Window
from kgreport.core.market import Interval, PriceStatistics
from kgreport.core.settings import Settings
from kgreport.core.text.names import company_key, one_line
from kgreport.core.text.securities import yahoo_ticker
from kgreport.sources.web import Answer
from kgreport.sources.yahoo import prices, profiles
from kgreport.sources.yahoo.quotes import Quotes, within
from kgreport.sources.yahoo.symbols import clear_match, only_company, title

_SYMBOL = re.compile(r"\^?[A-Za-z0-9][A-Za-z0-9.=&-]{0,14}")


class Listings:
    """All its look-ups end within `settings.web_seconds` of the moment that it is made."""

    def __init__(self, settings: Settings, window: Window, today: dt.date) -> None:
        self.deadline = time.monotonic() + settings.web_seconds
        self.quotes = Quotes(settings.home / "web", self.deadline)
        self._end = window.end if window.ends_before(today) else None
        last = self._end or today
        self._days = Window(start=window.start or last - relativedelta(years=1), end=last)

    def resolve(self, typed: str) -> tuple[Company | None, list[str]]:
        """Finds the listing with this ticker or name, or else the listings that come close.

        It tries in turn: capitals as a ticker; a clear match of the name; any other text as a
        ticker; and the only company that the search offers.
        """
        has_a_tickers_shape = _SYMBOL.fullmatch(typed)
        is_index_or_rate = re.search(r"[=^]", typed)  # such as ^GSPC or EURUSD=X
        symbol = typed.upper() if is_index_or_rate else yahoo_ticker(typed)
        if symbol and typed.isupper() and (listed := self._listed(symbol)):
            return listed, []
        hits = self._needed(lambda: self.quotes.search(typed)) or []
        names = {hit["symbol"]: title(hit) for hit in hits}
        if found := clear_match(typed, hits):
            return _searched(found, names[found]), []
        is_ambiguous = company_key(typed) in map(company_key, names.values())
        # A word such as "Coke" is more likely a name than the ticker that it spells.
        is_a_word = typed.istitle() and typed.isalpha()
        may_be_symbol = has_a_tickers_shape and not is_ambiguous and not is_a_word
        if symbol and may_be_symbol and (listed := self._listed(symbol)):
            return listed, []
        if found := only_company(typed, hits):
            return _searched(found, names[found]), []
        return None, [one_line(f"{ticker} ({name})") for ticker, name in names.items()]

    def statistics(self, symbol: str, interval: Interval) -> Future[Answer]:
        """The answer holds the price statistics, or is "empty" if those days had no trading."""

        def work() -> Answer:
            index = in_background(lambda: self.quotes.index(symbol, self._days.start, self._end))
            answer = self._history(symbol)
            found = answer.value and prices.statistics(within(answer.value, self._days), interval)
            if not found:
                return Answer("empty" if answer.outcome == "ok" else answer.outcome)
            return Answer(answer.outcome, self._with_index(found, index.result()))

        return in_background(work)

    def profile(self, symbol: str) -> Future[Answer]:
        return in_background(lambda: self.quotes.profile(symbol))

    def awaited(self, asked: Future[Answer]) -> Answer:
        try:
            return asked.result(max(0, self.deadline - time.monotonic()))
        except TimeoutError:
            return Answer("late")
        except Exception:  # whatever a broken reply causes costs only this answer
            return Answer("down")

    def _history(self, symbol: str) -> Answer:
        return self.quotes.history(symbol, self._days.start, self._end)

    def _with_index(
        self, found: PriceStatistics, index: tuple[str, dict[str, Any]] | None
    ) -> PriceStatistics:
        """Adds how the main index of the listing's market did over the same days."""
        if not index:
            return found
        name, history = index
        change = prices.change(within(history, self._days), found.first_day, found.last_day)
        if change is None:
            return found
        return found.model_copy(update={"index": name, "index_change": change})

    def _listed(self, symbol: str) -> Company | None:
        history = self._needed(lambda: self._history(symbol))
        if not history and self._end:  # it may have been listed later
            history = self._needed(lambda: self.quotes.history(symbol, None, None))
        if not history:
            return None
        name = history["name"]
        if not name and (info := self.awaited(self.profile(symbol)).value):
            name = info.get("longName") or info.get("shortName")
        company = _company(symbol, name)
        if history["kind"] == "EQUITY":
            return company
        return company.model_copy(update={"public": None})  # an index or a fund is neither

    def _needed(self, ask: Callable[[], Answer]) -> Any:
        answer = self.awaited(in_background(ask))
        if answer.outcome in FAILURES and not answer.value:
            raise unavailable(answer.outcome)
        return answer.value


def unavailable(outcome: Outcome) -> KgreportError:
    why = {"throttled": "is throttling requests", "late": "did not answer in time"}
    return KgreportError(
        f"Yahoo Finance {why.get(outcome, 'is down or out of reach')}. Try again later."
    )


def unknown(typed: str, where: str, candidates: list[str]) -> UsageError:
    """`where` opens the message, as in "Yahoo Finance has"."""
    cure = "Choose one, by its ticker or id:" if candidates else "Check the name or the ticker."
    return UsageError(f"{where} no one company called {typed!r}. {cure}", candidates)


def _searched(symbol: str, name: str) -> Company:
    return _company(symbol, name).model_copy(update={"ticker_from_search": True})


def _company(symbol: str, name: str | None) -> Company:
    return Company(
        id=f"ticker:{symbol}",
        name=one_line(name or symbol),
        ticker=symbol,
        public=True,
        source=profiles.SOURCE,
    )
