"""Yahoo Finance, through yfinance: prices, a listing's profile, and the symbol of a name."""

import datetime as dt
import logging
import math
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import yfinance
from curl_cffi import requests
from curl_cffi.requests.exceptions import HTTPError
from yfinance.data import YfData
from yfinance.exceptions import YFRateLimitError, YFTickerMissingError

from kgreport.core.text.securities import yahoo_ticker
from kgreport.sources.web import ThrottledError
from kgreport.sources.yahoo import actions

SECONDS = 8
_SYMBOL = re.compile(r"[A-Z0-9^][A-Z0-9.=&-]{0,19}")
_HUNDREDTHS = {"GBp": "GBP", "GBX": "GBP", "ZAc": "ZAR", "ILA": "ILS"}
_seen = threading.local()


class _Session(requests.Session):  # type: ignore[type-arg]
    """Notes server errors, which yfinance reports just as it does an unknown symbol."""

    def request(self, method: Any, url: str, *args: Any, **kwargs: Any) -> Any:
        response: Any = super().request(method, url, *args, **kwargs)
        if re.search("/finance/(chart/|search|quoteSummary/)", url):
            _seen.status = response.status_code
        return response


def prepare(folder: Path) -> None:
    """yfinance's settings are the process's. It also remembers errors for ever."""
    yfinance.config.debug.hide_exceptions = False
    logging.getLogger("yfinance").setLevel(logging.CRITICAL)
    _keep_files_in(folder)
    YfData.cache_get.cache_clear()


def history(symbol: str, start: dt.date | None, end: dt.date | None) -> dict[str, Any] | None:
    """Daily bars in whole units of their currency, as `Bar`s by day. With no start, two years."""
    if not _SYMBOL.fullmatch(symbol):
        return None
    span = (
        {"start": start, "end": end and end + dt.timedelta(days=1)} if start else {"period": "2y"}
    )
    with _judged():
        ticker = _ticker(symbol)
        try:
            frame = ticker.history(**span, auto_adjust=False, timeout=SECONDS)
        except YFTickerMissingError:
            return None
        meta = ticker.history_metadata
    if not (currency := meta["currency"]):
        return None
    scale = 100 if currency in _HUNDREDTHS else 1
    prices = frame[["Open", "High", "Low", "Close", "Adj Close"]] / scale
    bars = {
        day.date().isoformat(): [round(p, 8) if 0 < p < math.inf else None for p in row]
        for day, *row in prices[prices["Close"] > 0].itertuples()
    }
    splits, dividends = (
        {day.date().isoformat(): size / unit for day, size in frame[event].items() if size > 0}
        for event, unit in (("Stock Splits", 1), ("Dividends", scale))
    )
    found = {
        "name": meta.get("longName") or meta.get("shortName"),
        "kind": meta.get("instrumentType"),
        "currency": whole_currency(currency),
    }
    return found | actions.applied(bars, splits, dividends) if bars else None


def profile(symbol: str) -> dict[str, Any] | None:
    """Yahoo's `info`, of today."""
    if not _SYMBOL.fullmatch(symbol):
        return None
    with _judged():
        try:
            info = _ticker(symbol).info
        except HTTPError:  # `_judged` tells an unknown symbol from an outage
            return None
    return dict(info) if info and info.get("quoteType") else None


def whole_currency(code: str) -> str:
    return _HUNDREDTHS.get(code, code)


def search(name: str) -> list[dict[str, Any]]:
    """The shares that Yahoo offers for a name, its best guess first."""
    with _judged():
        found = yfinance.Search(name, news_count=0, session=_session(), timeout=SECONDS)
    return [
        {key: hit.get(key) for key in ("symbol", "longname", "shortname", "prevName", "exchange")}
        for hit in found.quotes
        if hit.get("quoteType") == "EQUITY"
    ]


def _ticker(symbol: str) -> Any:
    """A graph may spell a symbol as its exchange does."""
    return yfinance.Ticker(yahoo_ticker(symbol) or symbol, session=_session())


@contextmanager
def _judged() -> Iterator[None]:
    _seen.status = 200
    try:
        yield
    except YFRateLimitError as error:
        raise ThrottledError from error
    if _seen.status not in (200, 400, 404):
        raise ConnectionError(f"Yahoo answered {_seen.status}")


@cache
def _session() -> _Session:
    return _Session(impersonate="chrome")


@cache
def _keep_files_in(folder: Path) -> None:
    yfinance.set_tz_cache_location(str(folder))
