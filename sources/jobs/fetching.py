"""Slices from the BLS's open data service, side by side, and kept until its next release."""

import csv
import datetime as dt
import logging
import time
from collections.abc import Iterable
from concurrent.futures import Future, wait
from functools import partial
from importlib.metadata import version
from typing import NamedTuple

from kgreport.core.background import in_background
from kgreport.core.companies import FAILURES
from kgreport.core.days import local_day
from kgreport.core.http import Rules, Service
from kgreport.core.local import JobFigures, Period
from kgreport.core.settings import Settings
from kgreport.sources.jobs import slices
from kgreport.sources.web import Answer, Source

ADDRESS = "https://data.bls.gov/cew/data/api"
FIRST_YEAR = 2014
AT_ONCE = 12
DAY = 24 * 3600
# By the tenth of these months, the BLS has released the quarter that ended six months before.
RELEASES = (3, 6, 9, 12)
log = logging.getLogger(__name__)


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
    def __init__(self, job_figures: JobFigures, settings: Settings, deadline: float) -> None:
        self.has_failed = False
        self._book, self._deadline = job_figures, deadline
        self._asked: set[Slice] = set()
        self._source = Source(settings.home / "web", AT_ONCE, deadline)
        # The BLS is said to turn away callers who give no address.
        caller = settings.get("BLS_USER_AGENT") or settings.get("SEC_USER_AGENT") or ""
        agent = f"kgreport/{version('kgreport')} {caller}".strip().encode("ascii", "replace")
        headers = {"User-Agent": agent.decode()}
        self._service = Service(Rules("the BLS"), settings.web_seconds, headers, deadline)
        self._at_once = 1  # until a file has shown how fast the line is
        self._download_seconds: list[float] = []

    def get(self, wanted: Iterable[Slice]) -> None:
        """Add them to the job_figures. What is late is left out."""
        new = [piece for piece in dict.fromkeys(wanted) if piece not in self._asked]
        self._asked.update(new)
        answers = {piece: kept for piece in new if (kept := self._kept(piece))}
        answers |= self._download([piece for piece in new if piece not in answers])
        for piece in new:
            answer = answers.get(piece) or Answer("late", self._source.last(piece.url))
            self.has_failed |= answer.outcome in FAILURES
            self._book.add(slices.job_figures(answer.value or ()))
        if len(answers) < len(new) and self._download_seconds:
            log.warning(
                "%d of %d files came from the BLS in time. They are kept, so run this again for "
                "the rest, or raise KGREPORT_WEB_SECONDS.",
                len(answers),
                len(new),
            )

    def close(self) -> None:
        self._service.close()

    def _kept(self, piece: Slice) -> Answer | None:
        since = time.time() - dt.datetime.combine(last_release(), dt.time()).timestamp()
        kept = self._source.fresh(piece.url, since)
        if kept and kept.outcome == "empty":  # its release may only be late
            return self._source.fresh(piece.url, DAY)
        return kept

    def _download(self, waiting: list[Slice]) -> dict[Slice, Answer]:
        """In waves that the line can finish in time, since only a whole file can be kept."""
        started: dict[Slice, Future[Answer]] = {}
        while waiting and self._time_left():
            wave, waiting = waiting[: self._at_once], waiting[self._at_once :]
            measured = len(self._download_seconds)
            for piece in wave:
                fetch = partial(self._fetch, piece)
                ask = partial(self._source.ask, piece.url, 0, fetch, keep=400 * DAY)
                started[piece] = in_background(ask)
            # A request that hangs must not hold up all the others.
            if not wait([started[piece] for piece in wave], self._time_left() / 2).not_done:
                self._at_once = self._next_wave(len(wave), self._download_seconds[measured:])
        wait(started.values(), self._time_left())
        return {
            piece: future.result()
            for piece, future in started.items()
            if future.done() and not future.exception()
        }

    def _next_wave(self, size: int, download_seconds: list[float]) -> int:
        """As many files as would take a third of the time left, at the last wave's speed."""
        if not download_seconds:
            return min(AT_ONCE, 2 * size)
        each = max(*download_seconds, 0.001) / len(download_seconds)
        return max(1, min(AT_ONCE, int(self._time_left() / 3 / each)))

    def _time_left(self) -> float:
        return max(0, self._deadline - time.monotonic())

    def _fetch(self, piece: Slice) -> list[slices.Line]:
        if not (reply := self._service.find(piece.url)):
            return []
        self._download_seconds.append(reply.seconds)
        header, *rows = csv.reader(reply.content.decode("utf-8-sig").splitlines())
        if "area_fips" not in header:
            raise ValueError("not a slice")
        return list(slices.lines(piece.url, header, enumerate(rows, 2)))
