"""A company's prices: its last close, how that has moved, and the bars of any days."""

import datetime as dt
import re
import threading
import time
from concurrent.futures import Future
from functools import partial
from pathlib import Path
from typing import Any

from dateutil.relativedelta import relativedelta

from kgreport.core.background import in_background
from kgreport.core.companies import FAILURES, Company, Outcome
from kgreport.core.days import local_day
from kgreport.core.evidence import Window
from kgreport.core.market import Bar, History, Index, Quote
from kgreport.core.places import country_code, country_of_place
from kgreport.core.text.names import short_name, stem
from kgreport.sources.web import Answer, Source
from kgreport.sources.yahoo import actions, client
from kgreport.sources.yahoo.symbols import clear_match, market

AT_ONCE = 4
FRESH_SECONDS = 15 * 60
SYMBOL_FRESH_SECONDS = 7 * 24 * 3600
# Markets close for up to a week. A longer gap means that the price is not of that time.
GAP = dt.timedelta(days=7)
_SHARE = re.compile(r"(?!.*-(?:USD|EUR|GBP)$)[^=^]+")  # not an index, a currency or a coin
# By the suffix of Yahoo's symbol.
# fmt: off
HOME_INDEX = {
    "": ("^GSPC", "S&P 500"), "AS": ("^AEX", "AEX"), "AX": ("^AXJO", "S&P/ASX 200"),
    "BR": ("^BFX", "BEL 20"), "DE": ("^GDAXI", "DAX"), "F": ("^GDAXI", "DAX"),
    "HE": ("^OMXH25", "OMX Helsinki 25"), "HK": ("^HSI", "Hang Seng"), "KS": ("^KS11", "KOSPI"),
    "L": ("^FTSE", "FTSE 100"), "MC": ("^IBEX", "IBEX 35"), "MI": ("FTSEMIB.MI", "FTSE MIB"),
    "NS": ("^NSEI", "Nifty 50"), "PA": ("^FCHI", "CAC 40"), "SA": ("^BVSP", "Ibovespa"),
    "ST": ("^OMX", "OMX Stockholm 30"), "SW": ("^SSMI", "SMI"), "T": ("^N225", "Nikkei 225"),
    "TO": ("^GSPTSE", "S&P/TSX Composite"),
}
# fmt: on


class Quotes:
    def __init__(self, folder: Path, deadline: float, *, afresh: bool = False) -> None:
        self._fresh_seconds = 0 if afresh else FRESH_SECONDS
        self._source = Source(folder / "quotes", AT_ONCE, deadline)
        self._asked: dict[str, Future[Answer]] = {}
        self._lock = threading.Lock()
        client.prepare(folder / "yfinance")

    def of(self, company: Company, window: Window, today: dt.date) -> dict[str, Any]:
        """The fields that a quote adds to the company."""
        found: dict[str, Any] = {}
        if not (symbol := company.ticker):
            search = self._symbol(company)
            if not (symbol := search.value):
                return {"quote_outcome": search.outcome}
            found = {"ticker": symbol, "ticker_from_search": True}
        end = window.end if window.ends_before(today) else None
        answer = self.history(symbol, None, end)
        failed = answer.outcome in FAILURES
        last = quote(answer.value, end or today, from_cache=failed) if answer.value else None
        if last:
            last = last.model_copy(update={"index": self._index(symbol, last.date, end)})
        outcome = answer.outcome if last or failed else "empty"
        return found | {"quote": last, "quote_outcome": outcome}

    def history(self, symbol: str, start: dt.date | None, end: dt.date | None) -> Answer:
        """From at least a year before the end. A quote and a usual window share one request."""
        usual = (end or dt.datetime.now(dt.UTC).date()) - dt.timedelta(days=400)
        start = start if start and start < usual else usual if end else None
        key = f"bars {symbol} {start} {end}"
        with self._lock:  # one request, however many companies share it
            if key not in self._asked:
                fetch = partial(client.history, symbol, start, end)
                self._asked[key] = in_background(
                    lambda: self._source.ask(key, self._fresh_seconds, fetch)
                )
        return self._asked[key].result()

    def profile(self, symbol: str) -> Answer:
        """Its value has the day on which it was fetched."""

        def fetch() -> dict[str, Any] | None:
            info = client.profile(symbol)
            return info and info | {"as_of": local_day().isoformat()}

        return self._source.ask(f"profile {symbol}", FRESH_SECONDS, fetch)

    def search(self, name: str) -> Answer:
        name = short_name(name)
        return self._source.ask(f"search {name}", SYMBOL_FRESH_SECONDS, lambda: client.search(name))

    def index(
        self, ticker: str, start: dt.date | None, end: dt.date | None
    ) -> tuple[str, dict[str, Any]] | None:
        """The name and history of the main index of a listing's market."""
        home = HOME_INDEX.get(ticker.partition(".")[2])
        if not home or not _SHARE.fullmatch(ticker):
            return None
        asked = in_background(lambda: self.history(home[0], start, end))
        try:  # given up just before the deadline, so that it never costs the company's own prices
            found = asked.result(self._source.deadline - 0.3 - time.monotonic()).value
        except TimeoutError:
            return None
        return found and (home[1], found)

    def _index(self, ticker: str, day: dt.date, end: dt.date | None) -> Index | None:
        name, history = self.index(ticker, None, end) or ("", None)
        level = quote(history, day) if history else None
        if not level or level.date != day:
            return None
        return Index(name=name, **level.model_dump(exclude={"index"}))

    def _symbol(self, company: Company) -> Answer:
        """A company that is known to be listed is also looked for under its other names."""
        country = country_of_place(company.base)
        others = [stem(company.name), *company.aliases[:2]] if company.public else []
        for asked in dict.fromkeys(map(short_name, [company.name, *others])):
            hits = self.search(asked)
            found = (
                clear_match(n, hits.value or [], country) for n in (company.name, *company.aliases)
            )
            if symbol := next(filter(None, found), None):
                return self._if_in(country, symbol, hits.outcome)
            if hits.outcome in FAILURES:
                return Answer(hits.outcome)
        return Answer("empty")

    def _if_in(self, country: str | None, symbol: str, outcome: Outcome) -> Answer:
        """A company may be listed abroad, so there its profile decides."""
        if country in (None, market(symbol)):
            return Answer(outcome, symbol)
        profile = self.profile(symbol)
        if country_code((profile.value or {}).get("country") or "") == country:
            return Answer(outcome, symbol)
        return Answer(profile.outcome if profile.outcome in FAILURES else "empty")


def within(history: dict[str, Any], window: Window) -> History:
    bars = []
    for date, (opening, high, low, close, adjusted) in history["bars"].items():
        if window.holds(day := dt.date.fromisoformat(date)):
            traded = [price for price in (opening, high, low, close) if price]
            bars.append(Bar(day, opening, max(traded), min(traded), close, adjusted or close))
    splits, dividends, repaired = (
        _days(history, e, window) for e in ("splits", "dividends", "repaired")
    )
    return History(history["currency"], bars, splits, len(dividends), repaired)


def _days(history: dict[str, Any], event: str, window: Window) -> list[dt.date]:
    return list(filter(window.holds, map(dt.date.fromisoformat, history.get(event, ()))))


def quote(history: dict[str, Any], day: dt.date, *, from_cache: bool = False) -> Quote | None:
    scaled = actions.without_payouts(history)
    closes = {dt.date.fromisoformat(date): close for date, close in scaled.items()}
    last = max((date for date in closes if date <= day), default=None)
    if last is None:
        return None

    a_year_ago = last - relativedelta(years=1)
    days = sorted(date for date in closes if a_year_ago - GAP <= date <= last)
    first = max((date for date in days if date <= a_year_ago), default=days[0])
    weekly = {date.isocalendar()[:2]: date for date in days if date >= first}

    def change_since(then: dt.date) -> float | None:
        base = max((date for date in closes if then - GAP <= date <= then), default=None)
        return round(closes[last] / closes[base] - 1, 6) if base else None

    return Quote(
        price=round(history["bars"][last.isoformat()][actions.CLOSE], 4),
        currency=history["currency"],
        date=last,
        stale=from_cache or day - last > GAP,
        week=change_since(last - dt.timedelta(days=7)),
        month=change_since(last - relativedelta(months=1)),
        year=change_since(a_year_ago),
        closes={date: closes[date] for date in sorted({first, *weekly.values()})},
        daily={date: closes[date] for date in days},
        splits=[*_days(history, "splits", Window()), *_days(history, "payouts", Window())],
        repaired=_days(history, "repaired", Window(start=first)),
        payouts=_days(history, "payouts", Window(start=first)),
    )
