"""Slices from the BLS's open data service, side by side, and kept until its next release."""

import csv
import datetime as dt
import time
from collections.abc import Iterable
from concurrent.futures import wait
from functools import partial
from importlib.metadata import version
from typing import NamedTuple

import httpx

from kgreport.core.background import in_background
from kgreport.core.days import local_day
from kgreport.core.evidence import FAILURES
from kgreport.core.local import Book, Period
from kgreport.core.settings import Settings
from kgreport.sources.jobs import slices
from kgreport.sources.web import Answer, Source, ThrottledError

ADDRESS = "https://data.bls.gov/cew/data/api"
FIRST_YEAR = 2014
AT_ONCE = 12
DAY = 24 * 3600
# By the tenth of these months, the BLS has released the quarter that ended six months before.
RELEASES = (3, 6, 9, 12)


class Slice(NamedTuple):
    period: Period
    by: str  # "area" or "industry"
    code: str

    @property
    def url(self) -> str:
        when = f"{self.period.year}/{self.period.quarter or 'a'}"
        return f"{ADDRESS}/{when}/{self.by}/{self.code.replace('-', '_')}.csv"


def last_release() -> dt.date:
    today = local_day()
    days = (dt.date(year, month, 10) for year in (today.year - 1, today.year) for month in RELEASES)
    return max(day for day in days if day <= today)


def released(until: tuple[int, int], years: int) -> list[Period]:
    """The years and quarters of the last so many years that should be out, the newest first."""
    day = last_release()
    year, before = divmod(day.year * 4 + day.month // 3 - 3, 4)
    last = min(until, (year, 5 if before == 3 else before + 1))
    every = (
        Period(year, quarter)
        for year in range(last[0], FIRST_YEAR - 1, -1)
        for quarter in (None, 4, 3, 2, 1)
    )
    return [period for period in every if period.order <= last][: 5 * years]


class Fetcher:
    def __init__(self, book: Book, settings: Settings, deadline: float) -> None:
        self.has_failed = False
        self._book, self._deadline = book, deadline
        self._asked: set[Slice] = set()
        self._source = Source(settings.home / "web", AT_ONCE, deadline)
        # The BLS is said to turn away callers who give no address.
        caller = settings.get("BLS_USER_AGENT") or settings.get("SEC_USER_AGENT") or ""
        agent = f"kgreport/{version('kgreport')} {caller}".strip().encode("ascii", "replace")
        self._client = httpx.Client(headers={b"User-Agent": agent}, timeout=settings.web_seconds)

    def get(self, wanted: Iterable[Slice]) -> None:
        """Add them to the book. What is late is left out."""
        new = [piece for piece in dict.fromkeys(wanted) if piece not in self._asked]
        self._asked.update(new)
        started = [in_background(partial(self._kept, piece)) for piece in new]
        wait(started, max(0, self._deadline - time.monotonic()))
        for future in started:
            answer = future.result() if future.done() and not future.exception() else Answer("late")
            self.has_failed |= answer.outcome in FAILURES
            self._book.add(slices.book(answer.value or ()))

    def close(self) -> None:
        self._client.close()

    def _kept(self, piece: Slice) -> Answer:
        ask = partial(
            self._source.ask, piece.url, fetch=partial(self._fetch, piece), keep=400 * DAY
        )
        since = time.time() - dt.datetime.combine(last_release(), dt.time()).timestamp()
        answer = ask(since)
        return ask(DAY) if answer.outcome == "empty" else answer  # its release may only be late

    def _fetch(self, piece: Slice) -> list[slices.Line]:
        response = self._client.get(piece.url)
        if response.status_code == 404:
            return []
        if response.status_code == 429:
            raise ThrottledError
        header, *rows = csv.reader(response.raise_for_status().text.splitlines())
        if "area_fips" not in header:
            raise ValueError("not a slice")
        return list(slices.lines(piece.url, header, enumerate(rows, 2)))
