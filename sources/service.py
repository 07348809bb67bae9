"""A public register that is asked at a steady pace. Nothing is retried: that extends a block."""

import json
import time
from typing import Any

import httpx

from kgreport.core.background import in_background
from kgreport.core.errors import KgreportError


class Service:
    def __init__(
        self, name: str, headers: dict[str, str], pause: float, seconds: float, refusal: str
    ) -> None:
        """`seconds` is for a whole answer, however it drips. `refusal` says what to do then."""
        self._name, self._pause, self._seconds, self._refusal = name, pause, seconds, refusal
        self._client = httpx.Client(headers=headers, timeout=seconds)
        self._next = 0.0

    def close(self) -> None:
        self._client.close()

    def json(self, url: str) -> dict[str, Any]:
        try:
            return dict(json.loads(content)) if (content := self.content(url)) is not None else {}
        except (ValueError, TypeError) as error:
            raise self.unusable(error) from error

    def content(self, url: str) -> bytes | None:
        """None for a page that does not exist."""
        time.sleep(max(0, self._next - time.monotonic()))
        self._next = time.monotonic() + self._pause
        try:
            response = in_background(lambda: self._client.get(url)).result(self._seconds)
            if (status := response.status_code) in (403, 429):
                raise KgreportError(
                    f"{self._name} refused the request (HTTP {status}). {self._refusal}"
                )
            return None if status == 404 else response.raise_for_status().content
        except (httpx.HTTPError, TimeoutError) as error:
            raise self.unusable(error) from error

    def unusable(self, error: Exception) -> KgreportError:
        return KgreportError(
            f"{self._name} gave no usable answer ({type(error).__name__}). Check your network, "
            "and run this again to go on."
        )
