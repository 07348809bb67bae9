"""The language model behind the crew, with a true count of what it was sent."""

import time
from concurrent.futures import wait
from contextvars import copy_context
from functools import partial
from typing import Any

from crewai.llms.base_llm import BaseLLM
from crewai.llms.providers.anthropic.completion import AnthropicCompletion
from crewai.llms.providers.openai.completion import OpenAICompletion
from pydantic import PrivateAttr
from tenacity import (
    RetryCallState,
    Retrying,
    retry_if_exception,
    stop_after_attempt,
    stop_before_delay,
)

from kgreport.agents.answers import without_thoughts
from kgreport.agents.budget import MOST_REQUESTS, MOST_TOKENS, WINDOW, Budget, tokens
from kgreport.agents.failures import Failure, ModelError, failure, secrets_of
from kgreport.core.background import in_background
from kgreport.core.errors import KgreportError
from kgreport.core.evidence import Usage
from kgreport.core.settings import Settings

NO_KEY = "no-key-needed"
TRIES = 3  # of a request to a busy server
THINKING_TOKENS = 16_000  # for thoughts and answer together
# Text needs at least this few characters a token, so a lower count means that some was dropped.
_MOST_CHARACTERS_PER_TOKEN = 7

Options = dict[str, Any]
_ROOMY: Options = {"max_completion_tokens": THINKING_TOKENS}


class Metered(BaseLLM):
    """A name does not tell what a model takes, so its server's answers choose among the options."""

    _options: list[Options] = PrivateAttr(default_factory=list)  # the first are in use
    _requests: int = PrivateAttr(0)
    _shortfall: bool = PrivateAttr(False)
    _was_cut: bool = PrivateAttr(False)
    _is_capped: bool = PrivateAttr(False)
    _takes_schemas: bool = PrivateAttr(False)

    def capped(self) -> "Metered":
        self._is_capped = True
        return self

    def expect(self, schema: dict[str, Any] | None) -> None:
        """Have a self-hosted server hold the next answers to this JSON schema, if it can."""
        if self._takes_schemas:
            named = {"type": "json_schema", "json_schema": {"name": "answer", "schema": schema}}
            setattr(self, "response_format", named if schema else None)  # noqa: B010

    def trying(self, *options: Options) -> "Metered":
        unset = dict.fromkeys(name for earlier in self._options for name in earlier)
        for name, value in (unset | options[0]).items():
            setattr(self, name, value)
        self._options = list(options)
        return self

    def call(self, messages: Any, *args: Any, **kwargs: Any) -> Any:
        deadline = time.monotonic() + self.timeout  # type: ignore[attr-defined]
        while True:
            options, *others = self._options
            retrying = Retrying(
                retry=retry_if_exception(lambda error: failure(error).is_passing),
                stop=stop_after_attempt(TRIES) | stop_before_delay(deadline - time.monotonic()),
                wait=_pause,
                reraise=True,
            )
            try:
                answer, is_stifled = retrying(self._request, deadline, messages, *args, **kwargs)
                if not (others and is_stifled):
                    return answer
            except ModelError as error:
                is_refused = bool(others) and error.failure.objects_to(options)
                if (
                    not is_refused
                    and error.failure.complaint
                    and getattr(self, "response_format", None)
                ):
                    self.expect(None)
                    self._takes_schemas = False
                    continue
                if not is_refused:
                    raise
            self.trying(*others)

    def _request(
        self, deadline: float, messages: Any, *args: Any, **kwargs: Any
    ) -> tuple[Any, bool]:
        """The answer, and whether thoughts used up the tokens that it needed."""
        before = self.get_token_usage_summary()
        spent = before.prompt_tokens + before.completion_tokens
        if self._is_capped and (self._requests >= MOST_REQUESTS or spent >= MOST_TOKENS):
            cap = f"{MOST_REQUESTS} requests or {MOST_TOKENS:,} tokens"
            raise ModelError(Failure(f"it reached a report's cap of {cap}"))
        self._requests += 1
        ask = partial(copy_context().run, super().call, messages, *args, **kwargs)  # type: ignore[safe-super]
        # The client's own limit is on each read, which a server that drips bytes never reaches.
        asked = in_background(ask)
        wait([asked], deadline - time.monotonic())
        if error := asked.exception() if asked.done() else TimeoutError():
            raise ModelError(failure(error, secrets_of(self.api_key, self.base_url)))
        answer, after = asked.result(), self.get_token_usage_summary()
        read = after.prompt_tokens - before.prompt_tokens
        sent = sum(len(str(m.get("content") or "")) for m in self._format_messages(messages))
        self._shortfall |= 0 < read < sent / _MOST_CHARACTERS_PER_TOKEN
        # Not every server counts thoughts apart, but they leave a short text.
        has_thought = after.reasoning_tokens > before.reasoning_tokens
        is_short = tokens(without_thoughts(str(answer))) < Budget().answer / 2
        return answer, self._was_cut and (has_thought or is_short)

    def _emit_call_completed_event(self, *args: Any, **kwargs: Any) -> None:
        """The only place where crewai tells why an answer ended."""
        self._was_cut = kwargs.get("finish_reason") == "length"
        super()._emit_call_completed_event(*args, **kwargs)

    def _emit_call_failed_event(self, *args: Any, **kwargs: Any) -> None:
        """crewai would print the server's words to stdout, even after we have stopped waiting."""

    def usage(self) -> Usage:
        counted = self.get_token_usage_summary()
        return Usage(
            requests=self._requests,
            prompt_tokens=counted.prompt_tokens,
            completion_tokens=counted.completion_tokens,
        )

    @property
    def dropped_input(self) -> bool:
        """Did the server read much less than it was sent? Ollama cuts prompts silently."""
        return self._shortfall


class _OpenAI(Metered, OpenAICompletion):
    pass


class _Anthropic(Metered, AnthropicCompletion):
    def _convert_tools_for_interference(self, tools: list[Options]) -> list[Options]:
        """crewai marks every tool strict, and Anthropic refuses more than a few such at once.

        Nothing is lost, since each tool checks its own arguments.
        """
        relaxed = [
            tool | {"function": tool["function"] | {"strict": False}}
            if "function" in tool
            else tool
            for tool in tools
        ]
        return super()._convert_tools_for_interference(relaxed)


class _SelfHosted(Metered, OpenAICompletion):
    _takes_schemas: bool = PrivateAttr(True)

    def supports_function_calling(self) -> bool:
        """Such servers refuse or ignore `tools` in many ways. Tool calls in text work on all."""
        return False


def _pause(state: RetryCallState) -> float:
    """As long as the server asks for, or else a second and then two."""
    error = state.outcome and state.outcome.exception()
    asked_for = failure(error).retry_after if error else None
    return state.attempt_number if asked_for is None else asked_for


def connect(name: str, settings: Settings) -> Metered:
    if variable := settings.missing_key(name):
        raise KgreportError(f"{variable} is not set")
    provider, _, model = name.partition("/")
    options: list[Options]
    budget = Budget(settings.model_context(name))
    # A small model rambles without these. Models that think refuse them, or think until the limit.
    short: Options = {"temperature": 0, "max_tokens": budget.answer}
    common: dict[str, Any] = {
        "model": model,
        "timeout": settings.model_seconds,
        "max_retries": 0,  # the SDKs would also retry when the money has run out
        # We keep to the budget ourselves. Near its limit, crewai would have the model sum up.
        "context_window_size": 8 * budget.context,
    }
    # Each address is explicit, or the SDKs would take an empty variable for one.
    if provider == "anthropic":
        key = settings.get("ANTHROPIC_API_KEY")
        url = settings.model_url(provider)
        claude = _Anthropic(**common, provider=provider, api_key=key, base_url=url)
        return claude.trying({"max_tokens": THINKING_TOKENS}, {"max_tokens": WINDOW})
    if provider == "ollama":
        # The key is explicit, or crewai would send OpenAI's to this server.
        common |= {"base_url": _ollama_url(settings), "api_key": NO_KEY}
        # Some models cannot stop thinking. Ollama knows no max_completion_tokens.
        options = [short | {"reasoning_effort": "none"}, {"max_tokens": budget.context // 2}]
    elif not settings.is_hosted(name):
        url = settings.model_url(provider)
        common |= {"base_url": url, "api_key": settings.get("OPENAI_API_KEY") or NO_KEY}
        options = [short, _ROOMY, {}]
    else:
        common |= {
            "base_url": settings.model_url(provider),
            "api_key": settings.get("OPENAI_API_KEY"),
        }
        return _OpenAI(**common).trying(_ROOMY, {})
    return _SelfHosted(**common, custom_openai=True).trying(*options)


def _ollama_url(settings: Settings) -> str:
    """OLLAMA_HOST may leave out the scheme and the port, as it may for Ollama itself."""
    host = (settings.get("OLLAMA_HOST") or "127.0.0.1").rstrip("/").removesuffix("/v1")
    if "://" not in host:
        host = f"http://{host}" + ("" if host.rpartition(":")[2].isdigit() else ":11434")
    return f"{host}/v1"
