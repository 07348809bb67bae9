"""Yahoo Finance, through yfinance: closes, and the symbol of a name."""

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
from yfinance.data import YfData
from yfinance.exceptions import YFRateLimitError, YFTickerMissingError

from kgreport.sources.web import ThrottledError

SECONDS = 8
_SYMBOL = re.compile(r"[A-Z0-9^][A-Z0-9.=&-]{0,19}")
_HUNDREDTHS = {"GBp": "GBP", "GBX": "GBP", "ZAc": "ZAR", "ILA": "ILS"}
_seen = threading.local()


class _Session(requests.Session):  # type: ignore[type-arg]
    """Notes server errors, which yfinance reports just as it does an unknown symbol."""

    def request(self, method: Any, url: str, *args: Any, **kwargs: Any) -> Any:
        response: Any = super().request(method, url, *args, **kwargs)
        if "/finance/chart/" in url or "/finance/search" in url:
            _seen.status = response.status_code
        return response


def prepare(folder: Path) -> None:
    """yfinance's settings are the process's. It also remembers errors for ever."""
    yfinance.config.debug.hide_exceptions = False
    logging.getLogger("yfinance").setLevel(logging.CRITICAL)
    _keep_files_in(folder)
    YfData.cache_get.cache_clear()


def closes(symbol: str, end: dt.date | None) -> dict[str, Any] | None:
    """Over a year of daily closes up to `end`, in whole units of their currency."""
    if not _SYMBOL.fullmatch(symbol):
        return None
    span: dict[str, Any] = {"period": "2y"}
    if end:
        span = {"start": end - dt.timedelta(days=400), "end": end + dt.timedelta(days=1)}
    with _judged():
        ticker = yfinance.Ticker(symbol, session=_session())
        try:
            bars = ticker.history(**span, auto_adjust=False, timeout=SECONDS)
        except YFTickerMissingError:
            return None
        currency = ticker.history_metadata["currency"]
    scale = 100 if currency in _HUNDREDTHS else 1
    prices = {
        day.date().isoformat(): round(close / scale, 6)
        for day, close in bars["Close"].items()
        if math.isfinite(close) and close > 0
    }
    if not prices or not currency:
        return None
    return {"currency": _HUNDREDTHS.get(currency, currency), "closes": prices}


def search(name: str) -> list[dict[str, Any]]:
    """The shares that Yahoo offers for a name, its best guess first."""
    with _judged():
        found = yfinance.Search(name, news_count=0, session=_session(), timeout=SECONDS)
    return [
        {key: hit.get(key) for key in ("symbol", "longname", "shortname", "exchange")}
        for hit in found.quotes
        if hit.get("quoteType") == "EQUITY"
    ]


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
