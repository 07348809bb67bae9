"""Asking a model to choose, in JSON. It needs no tool calling, and its answer is never trusted."""

import json
import logging
import re
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any, TypeVar

from kgreport.agents.failures import failure
from kgreport.agents.quiet import quiet_crewai
from kgreport.agents.roles import prompt
from kgreport.core.evidence import Usage
from kgreport.core.settings import Settings

if TYPE_CHECKING:
    from kgreport.agents.model import Metered

T = TypeVar("T")
log = logging.getLogger(__name__)


class Chooser:
    """A model that fails is not asked again."""

    def __init__(self, name: str, settings: Settings) -> None:
        self._name, self._settings = name, settings
        self._llm: Metered | None = None
        self.failure: str | None = None

    def choose(
        self, messages: list[dict[str, str]], read: Callable[[dict[str, Any]], T], tries: int = 1
    ) -> T | None:
        """`read` raises ValueError on an answer that does not fit. None: the rules must decide."""
        for _ in range(tries):
            if (answer := self.ask(messages)) is None:
                return None
            try:
                return read(_json_in(answer))
            except (ValueError, KeyError, TypeError) as error:
                log.debug("The model's answer does not fit: %s", error)
                again = {"role": "user", "content": prompt("malformed")}
                messages = [*messages, {"role": "assistant", "content": answer[:500]}, again]
        return None

    def usage(self) -> Usage:
        return self._llm.usage() if self._llm else Usage()

    def ask(self, messages: list[dict[str, str]]) -> str | None:
        if self.failure:
            return None
        with quiet_crewai():
            from kgreport.agents import model

            try:
                self._llm = self._llm or model.connect(self._name, self._settings)
                return str(self._llm.call(messages) or "")
            except (Exception, SystemExit) as error:
                failed = failure(error)
                self.failure = failed.reason
                log.warning("The model failed, so code does its work: %s", failed.in_full)
                return None


def _json_in(answer: str) -> dict[str, Any]:
    """The first object, whatever stands around it."""
    text = answer.rpartition("</think>")[2]
    for start in re.finditer(r"\{", text[:2000]):
        with suppress(ValueError, RecursionError):
            return dict(json.JSONDecoder().raw_decode(text, start.start())[0])
    raise ValueError("no JSON object")
