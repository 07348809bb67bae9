"""What a failed request to a model means: whether to ask again, and what to tell the user."""

import base64
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from textwrap import shorten
from typing import Any
from urllib.parse import parse_qsl, unquote, urlsplit

from kgreport.agents.budget import WINDOW
from kgreport.core.errors import KgreportError
from kgreport.core.text.names import one_line

_BUSY = (429, 502, 503, 504, 529)
# OpenAI and Anthropic both answer 429 when the money has run out, which no wait mends.
_NO_CREDIT = re.compile("insufficient_quota|enforced_spend_limit_reached")
# Servers also quote a key's two ends, or the start of the header that it came in.
_KEY = re.compile(r"\bsk-[\w*.-]+|[\w-]*\*{3,}[\w-]*|(?:(?<=\bBasic )|(?<=\bBearer ))\S*[A-Z\d]\S*")
_STATUSES = {
    401: "refused the key",
    404: "has no such model",
    429: "is over its rate limit",
    503: "is overloaded",
    529: "is overloaded",
}


@dataclass(frozen=True)
class Failure:
    reason: str  # in our own words, since it goes into the report
    said: str = ""  # the server's, for stderr
    is_passing: bool = False
    retry_after: float | None = None
    complaint: str = ""  # the whole body of an answer that finds fault with the request

    def objects_to(self, options: Iterable[str]) -> bool:
        return any(option in self.complaint for option in options)

    @property
    def in_full(self) -> str:
        return f"{self.reason}. It said: {self.said}" if self.said else f"{self.reason}."


class ModelError(Exception):
    """It has no text and no cause, since crewai reads both to decide on retries of its own."""

    def __init__(self, failure: Failure) -> None:
        super().__init__()
        self.failure = failure


def secrets_of(key: str | None, address: str | None) -> list[str]:
    """The key and what the server's address holds, in each form that the server could echo."""
    parts = urlsplit(address or "")
    found = [key, parts.query, *(value for _, value in parse_qsl(parts.query))]
    if parts.username or parts.password:
        secret = parts.password or parts.username or ""
        signed_in = unquote(f"{parts.username or ''}:{parts.password or ''}")
        found += [secret, unquote(secret), base64.b64encode(signed_in.encode()).decode()]
    return sorted(filter(None, found), key=len, reverse=True)


def failure(error: BaseException, secrets: Sequence[str] = ()) -> Failure:
    chain: list[BaseException] = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    if known := next((link for link in chain if isinstance(link, ModelError)), None):
        return known.failure
    if isinstance(error, KgreportError):
        return Failure(str(error))
    kinds = " ".join(type(link).__name__ for link in chain)
    if "Timeout" in kinds:
        return Failure("it did not answer in time (see KGREPORT_MODEL_SECONDS)")
    is_too_long = isinstance(error, SystemExit) or "ContextLength" in kinds
    reason = (
        f"its context is too small; raise it to at least {WINDOW} tokens" if is_too_long else ""
    )
    if refusal := next((link for link in chain if getattr(link, "status_code", None)), None):
        return _refused(refusal, reason, secrets)
    if "Connect" in kinds:
        return Failure("its server could not be reached")
    return Failure(reason or "its answer was unusable")


def _refused(error: Any, reason: str, secrets: Sequence[str]) -> Failure:
    """`error` is the APIStatusError of either provider's SDK."""
    status, body = error.status_code, str(error.body or "")
    is_spent = bool(_NO_CREDIT.search(body))
    what = "has no credit left for this key" if is_spent else _STATUSES.get(status)
    said = _message(error.body)
    for secret in secrets:
        said = said.replace(secret, "[key]")
    said = _KEY.sub("[key]", said)
    wait = error.response.headers.get("retry-after", "")
    return Failure(
        reason=reason or f"its server {what or 'answered with an error'} (HTTP {status})",
        said=shorten(one_line(said), 500),
        is_passing=status in _BUSY and not is_spent,
        retry_after=float(wait) if re.fullmatch(r"\d+(\.\d+)?", wait) else None,
        complaint=body if status in (400, 422) else "",
    )


def _message(body: object) -> str:
    while isinstance(body, dict) and (inner := body.get("message") or body.get("error")):
        body = inner
    return str(body or "")
