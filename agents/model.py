"""The language model behind the crew, with a true count of what it was sent."""

from contextvars import copy_context
from functools import partial
from typing import Any

from crewai.llms.base_llm import BaseLLM
from crewai.llms.providers.anthropic.completion import AnthropicCompletion
from crewai.llms.providers.openai.completion import OpenAICompletion
from pydantic import PrivateAttr

from kgreport.agents.briefs import ANSWER_TOKENS, WINDOW
from kgreport.core.background import in_background
from kgreport.core.errors import KgreportError
from kgreport.core.evidence import Usage
from kgreport.core.settings import Settings

OPENAI_URL = "https://api.openai.com/v1"
# Text needs at least this few characters a token, so a lower count means that some was dropped.
_MOST_CHARACTERS_PER_TOKEN = 7


class Metered(BaseLLM):
    _requests: int = PrivateAttr(0)
    _shortfall: bool = PrivateAttr(False)

    def call(self, messages: Any, *args: Any, **kwargs: Any) -> Any:
        self._requests += 1
        before = self.usage().prompt_tokens
        ask = partial(copy_context().run, super().call, messages, *args, **kwargs)  # type: ignore[safe-super]
        # The client's own limit is on each read, which a server that drips bytes never reaches.
        answer = in_background(ask).result(getattr(self, "timeout", None))
        read = self.usage().prompt_tokens - before
        sent = sum(len(str(m.get("content") or "")) for m in self._format_messages(messages))
        self._shortfall |= 0 < read < sent / _MOST_CHARACTERS_PER_TOKEN
        return answer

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
    pass


class _SelfHosted(Metered, OpenAICompletion):
    def supports_function_calling(self) -> bool:
        """Such servers refuse or ignore `tools` in many ways. Tool calls in text work on all."""
        return False


def connect(name: str, settings: Settings) -> Metered:
    if variable := settings.missing_key(name):
        raise KgreportError(f"{variable} is not set")
    provider, _, model = name.partition("/")
    common: dict[str, Any] = {
        "model": model,
        "temperature": 0,
        "timeout": settings.model_seconds,
        "max_retries": 0,
        # We keep to WINDOW ourselves. Near its limit, crewai would have the model sum up the facts.
        "context_window_size": 8 * WINDOW,
    }
    if provider == "anthropic":
        key, url = settings.get("ANTHROPIC_API_KEY"), settings.get("ANTHROPIC_BASE_URL")
        return _Anthropic(
            **common, provider=provider, api_key=key, base_url=url, max_tokens=ANSWER_TOKENS
        )
    if provider == "ollama":
        # The key is explicit, or crewai would send OpenAI's to this server.
        common |= {"base_url": _ollama_url(settings), "api_key": "none", "reasoning_effort": "none"}
    elif (url := settings.get("OPENAI_BASE_URL") or OPENAI_URL).rstrip("/") != OPENAI_URL:
        common |= {"base_url": url, "api_key": settings.get("OPENAI_API_KEY") or "none"}
    else:
        key = settings.get("OPENAI_API_KEY")
        return _OpenAI(**common, api_key=key, max_completion_tokens=ANSWER_TOKENS)
    return _SelfHosted(**common, custom_openai=True, max_tokens=ANSWER_TOKENS)


def _ollama_url(settings: Settings) -> str:
    """OLLAMA_HOST may leave out the scheme and the port, as it may for Ollama itself."""
    host = (settings.get("OLLAMA_HOST") or "127.0.0.1").rstrip("/").removesuffix("/v1")
    if "://" not in host:
        host = f"http://{host}" + ("" if host.rpartition(":")[2].isdigit() else ":11434")
    return f"{host}/v1"


def reason(error: BaseException) -> str:
    """In our own words, since a server's may quote the key, and this goes into the report."""
    chain: list[BaseException] = [error]
    while (cause := chain[-1].__cause__ or chain[-1].__context__) and cause not in chain:
        chain.append(cause)
    kinds = " ".join(type(link).__name__ for link in chain)
    status = next(filter(None, (getattr(link, "status_code", None) for link in chain)), None)
    if isinstance(error, KgreportError):
        return str(error)
    if "Timeout" in kinds:
        return "it did not answer in time (see KGREPORT_MODEL_SECONDS)"
    if isinstance(error, SystemExit) or "ContextLength" in kinds:
        return f"its context is too small; raise it to at least {WINDOW} tokens"
    if status:
        known = {401: "refused the key", 404: "has no such model", 429: "is over its rate limit"}
        return f"its server {known.get(status, 'answered with an error')} (HTTP {status})"
    return "its server could not be reached" if "Connect" in kinds else "its answer was unusable"
