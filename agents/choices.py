"""Asking a model to choose, in JSON. It needs no tool calling, and its answer is never trusted."""

import logging
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, TypeVar

from kgreport.agents.answers import objects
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
        self,
        messages: list[dict[str, str]],
        read: Callable[[dict[str, Any]], T],
        tries: int = 1,
        schema: dict[str, Any] | None = None,
    ) -> T | None:
        """`read` raises ValueError on an answer that does not fit. None: the rules must decide."""
        for _ in range(tries):
            if (answer := self.ask(messages, schema)) is None:
                return None
            try:
                return read(next(objects(answer)))
            except (ValueError, KeyError, TypeError, StopIteration) as error:
                log.debug("The model's answer does not fit: %s", error)
                again = {"role": "user", "content": prompt("malformed")}
                messages = [*messages, {"role": "assistant", "content": answer[:500]}, again]
        return None

    def usage(self) -> Usage:
        return self._llm.usage() if self._llm else Usage()

    def ask(
        self, messages: list[dict[str, str]], schema: dict[str, Any] | None = None
    ) -> str | None:
        if self.failure:
            return None
        with quiet_crewai():
            from kgreport.agents import model

            try:
                self._llm = self._llm or model.connect(self._name, self._settings)
                self._llm.expect(schema)
                return str(self._llm.call(messages) or "")
            except (Exception, SystemExit) as error:
                failed = failure(error)
                self.failure = failed.reason
                log.warning("The model failed, so code does its work: %s", failed.in_full)
                return None
