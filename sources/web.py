"""What the web sources share: polite limits, a deadline and a disk cache."""

import math
import sqlite3
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from diskcache import Cache, JSONDisk

from kgreport.core.companies import Outcome

KEEP_SECONDS = 7 * 24 * 3600  # how long an answer may stand in for a source that is down
BACK_OFF_SECONDS = 1.0


class ThrottledError(Exception):
    """The source asks us to slow down."""


@dataclass(frozen=True)
class Answer:
    """After a failure, `value` is the last good answer if there is one."""

    outcome: Outcome
    value: Any = None


class Source:
    """One web service, for the length of one report."""

    def __init__(self, folder: Path, at_once: int, deadline: float) -> None:
        self.deadline = deadline
        self._cache = Cache(str(folder), disk=JSONDisk, size_limit=100_000_000, timeout=2)
        self._slots = threading.Semaphore(at_once)
        self._throttled = False

    def ask(
        self, key: str, fresh_seconds: float, fetch: Callable[[], Any], keep: float = KEEP_SECONDS
    ) -> Answer:
        """`fetch` returns a JSON value, empty for "nothing found", or raises."""
        if known := self.fresh(key, fresh_seconds):
            return known
        with self._slots:
            answer = self._try(fetch)
        if answer.outcome not in ("ok", "empty"):
            return Answer(answer.outcome, self.last(key))
        with suppress(OSError, sqlite3.Error), self._cache:  # a full disk costs only the cache
            self._cache.set(key, {"at": time.time(), "value": answer.value}, keep)
        return answer

    def fresh(self, key: str, seconds: float) -> Answer | None:
        """The answer that was kept, if it is no older than that."""
        with self._cache:
            kept = self._cache.get(key)
        if kept and time.time() - kept["at"] < seconds:
            return Answer("ok" if kept["value"] else "empty", kept["value"])
        return None

    def last(self, key: str) -> Any:
        """The value that was kept, however old."""
        known = self.fresh(key, math.inf)
        return known and known.value

    def _try(self, fetch: Callable[[], Any]) -> Answer:
        for pause in (0, BACK_OFF_SECONDS):
            time.sleep(pause)
            if self._throttled:
                break
            if time.monotonic() >= self.deadline:
                return Answer("late")
            try:
                value = fetch()
            except ThrottledError:
                continue
            except Exception:  # these libraries let through whatever a broken reply causes
                return Answer("down")
            return Answer("ok" if value else "empty", value)
        self._throttled = True  # spare the source the requests that still wait
        return Answer("throttled")
