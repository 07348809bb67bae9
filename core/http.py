"""The one way to fetch from a web service: on kept connections, at its pace, with few retries."""

import datetime as dt
import io
import json
import logging
import math
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, Self

import httpx
from tenacity import RetryCallState, Retrying, retry_if_exception

from kgreport.core.background import in_background
from kgreport.core.errors import KgreportError

TRIES = 3
LONGEST_WAIT = 120  # seconds. A service that asks for more is not waited for
LONGEST_SILENCE = 60  # seconds
REFUSALS = (403, 429)
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Rules:
    """What one service asks of its callers, and what to tell the user when it fails."""

    name: str
    pause: float = 0  # seconds from one request to the next
    waits: tuple[float, float] = (1, 2)  # before each retry, unless the service names a time
    may_retry_refusals: bool = True
    most_bytes: int = 500_000_000
    if_refused: str = ""
    if_down: str = ""


class Reply(NamedTuple):
    content: bytes
    seconds: float  # from its first byte to its last, which shows how slow the line is


class ServiceError(KgreportError):
    """A request has failed. It never quotes the address, which may hold a key."""

    def __init__(
        self,
        rules: Rules,
        reason: str,
        *,
        may_pass: bool = False,
        status: int | None = None,
        retry_after: float | None = None,
    ) -> None:
        advice = rules.if_refused if status in REFUSALS else rules.if_down
        super().__init__(f"Cannot read {rules.name}: {reason}. {advice}".rstrip())
        self.reason, self.may_pass = reason, may_pass
        self.status, self.retry_after = status, retry_after


class Service:
    """Several threads may share one."""

    def __init__(
        self,
        rules: Rules,
        seconds: float,
        headers: dict[str, str] | None = None,
        deadline: float = math.inf,
    ) -> None:
        """`seconds` is for one whole answer, however it drips. No retry waits past `deadline`."""
        self._rules, self._seconds, self._deadline = rules, seconds, deadline
        self._client = httpx.Client(
            headers={"User-Agent": "kgreport"} | (headers or {}),
            timeout=min(seconds, LONGEST_SILENCE),
            follow_redirects=True,
        )
        self._lock = threading.Lock()
        self._next_turn = self._held_until = 0.0
        self._is_failing = False  # so that a service that stays down is waited for only once
        self._downloads, self._is_closed = 0, False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Downloads that are still under way stop, and the last of them closes the connections.

        A socket that is closed under its thread leaves it reading whichever file is opened next.
        """
        with self._lock:
            self._is_closed = True
            if not self._downloads:
                self._client.close()

    @contextmanager
    def _in_use(self) -> Iterator[None]:
        with self._lock:
            if self._is_closed:
                raise TimeoutError
            self._downloads += 1
        try:
            yield
        finally:
            with self._lock:
                self._downloads -= 1
            if self._is_closed:
                self.close()

    def get(self, url: str) -> Reply:
        body = io.BytesIO()
        seconds = self._fetch(url, body, lambda _: None)
        return Reply(body.getvalue(), seconds)

    def save(self, url: str, path: Path, advance: Callable[[int], None]) -> bool:
        """Writes the answer to a file as it comes. False for a page that does not exist."""
        draft = path.with_name(f"{path.name}.part")
        try:
            with draft.open("wb") as file:
                self._fetch(url, file, advance)
            draft.replace(path)
        except ServiceError as error:
            if error.status != 404:
                raise
        finally:
            draft.unlink(missing_ok=True)
        return path.exists()

    def _fetch(self, url: str, into: BinaryIO, advance: Callable[[int], None]) -> float:
        retrying = Retrying(
            retry=retry_if_exception(lambda e: isinstance(e, ServiceError) and e.may_pass),
            wait=self._wait,
            stop=self._gives_up,
            before_sleep=self._hold_back,
            reraise=True,
        )
        seconds = retrying(self._try, lambda: self._download(url, into, advance))
        self._is_failing = False
        return seconds

    def find(self, url: str) -> Reply | None:
        """As `get`, but None for a page that does not exist."""
        try:
            return self.get(url)
        except ServiceError as error:
            if error.status == 404:
                return None
            raise

    def json(self, url: str) -> dict[str, Any]:
        """Empty for a page that does not exist."""
        reply = self.find(url)
        try:
            return dict(json.loads(reply.content)) if reply else {}
        except (ValueError, TypeError, RecursionError) as error:
            raise ServiceError(self._rules, "its answer is not the JSON expected") from error

    def _try(self, download: Callable[[], float]) -> float:
        with self._lock:
            turn = max(time.monotonic(), self._next_turn, self._held_until)
            self._next_turn = turn + self._rules.pause
        time.sleep(max(0, turn - time.monotonic()))
        try:
            return in_background(download).result(self._seconds)
        except (TimeoutError, httpx.TimeoutException):
            raise ServiceError(self._rules, f"no answer in {self._seconds:g} s") from None
        except (httpx.ReadError, httpx.WriteError, httpx.RemoteProtocolError):
            raise ServiceError(self._rules, "the connection broke", may_pass=True) from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            is_untrusted = "CERTIFICATE_VERIFY_FAILED" in str(error)
            reason = "its certificate is not trusted" if is_untrusted else "it is out of reach"
            raise ServiceError(self._rules, reason) from None

    def _download(self, url: str, into: BinaryIO, advance: Callable[[int], None]) -> float:
        into.truncate(into.seek(0))
        with self._in_use(), self._client.stream("GET", url) as response:
            began = time.monotonic()
            # An error's page is read too, or its connection could not be used again.
            for piece in response.iter_bytes():
                advance(into.write(piece))
                if into.tell() > self._rules.most_bytes:
                    most = self._rules.most_bytes // 10**6
                    raise ServiceError(self._rules, f"it is over {most} MB")
                if self._is_closed or time.monotonic() - began > self._seconds:
                    raise TimeoutError
        if (status := response.status_code) != 200:
            may_pass = status >= 500 or (status in REFUSALS and self._rules.may_retry_refusals)
            raise ServiceError(
                self._rules,
                f"it answered HTTP {status}",
                may_pass=may_pass,
                status=status,
                retry_after=_seconds_asked(response.headers.get("Retry-After", "")),
            )
        return time.monotonic() - began

    def _wait(self, state: RetryCallState) -> float:
        asked = _error(state).retry_after
        usual = self._rules.waits[0] if state.attempt_number == 1 else self._rules.waits[1]
        return usual if asked is None else asked

    def _gives_up(self, state: RetryCallState) -> bool:
        time_left = min(LONGEST_WAIT, self._deadline - time.monotonic())
        if state.attempt_number >= TRIES or state.upcoming_sleep > time_left:
            self._is_failing = True
        return self._is_failing

    def _hold_back(self, state: RetryCallState) -> None:
        """The other threads wait too, and the user is told once for all of them."""
        now, seconds = time.monotonic(), state.upcoming_sleep
        with self._lock:
            is_told = self._held_until > now
            self._held_until = max(self._held_until, now + seconds)
        if not is_told:
            name, reason = self._rules.name, _error(state).reason
            log.warning("Waiting %.0f s to try %s again: %s.", seconds, name, reason)


def _error(state: RetryCallState) -> ServiceError:
    error = state.outcome and state.outcome.exception()
    assert isinstance(error, ServiceError)
    return error


def _seconds_asked(retry_after: str) -> float | None:
    """The header gives either seconds or a time."""
    with suppress(ValueError, TypeError, OverflowError):
        if retry_after.isdecimal():
            return float(retry_after)
        return max(
            0, (parsedate_to_datetime(retry_after) - dt.datetime.now(dt.UTC)).total_seconds()
        )
    return None
