"""Settings come from flags, then the environment, then `.env`, then what was remembered."""

import io
import json
import math
import os
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

import platformdirs
from dotenv import dotenv_values

from kgreport.core.errors import UsageError
from kgreport.core.files import read_text, write_atomically

DEFAULT_OPENAI_MODEL = "openai/gpt-5.4-mini"
FORMAT = 1  # of the file of remembered settings
PROVIDERS = ("openai", "anthropic", "ollama")
SERVICES = {"openai": "https://api.openai.com/v1", "anthropic": "https://api.anthropic.com"}


@dataclass(frozen=True)
class Settings:
    variables: Mapping[str, str] = field(repr=False)

    @classmethod
    def load(
        cls,
        *,
        graph: str | None = None,
        model: str | None = None,
        no_web: bool = False,
        queries: str | os.PathLike[str] | None = None,
    ) -> "Settings":
        dotenv = Path(".env")
        saved = dotenv_values(stream=io.StringIO(read_text(dotenv))) if dotenv.is_file() else {}
        flags = {
            "KGREPORT_GRAPH": graph,
            "KGREPORT_MODEL": model,
            "KGREPORT_NO_WEB": no_web and "1",
            "KGREPORT_QUERIES": queries and os.fspath(queries),
        }
        layers = (saved, os.environ, flags)
        given = cls({name: value for layer in layers for name, value in layer.items() if value})
        remembered = given.remembered()
        if given.named_graph:
            remembered.pop("KGREPORT_GRAPH", None)
        return cls({**remembered, **given.variables})

    def remembered(self) -> dict[str, str]:
        path = self.home / "settings.json"
        if not os.access(path, os.R_OK):
            return {}
        try:
            saved = json.loads(read_text(path))
            if saved["format"] > FORMAT:
                raise UsageError(f"{path} was made by a newer kgreport. Upgrade to use it.")
            return {name: str(value) for name, value in saved["settings"].items()}
        except (ValueError, KeyError, TypeError, AttributeError):
            raise UsageError(f"{path} is damaged. Delete it.") from None

    def remember(self, name: str, value: str | None) -> None:
        """For later commands. None forgets it."""
        kept = {key: own for key, own in (self.remembered() | {name: value}).items() if own}
        self.home.mkdir(parents=True, exist_ok=True)
        saved = json.dumps({"format": FORMAT, "settings": kept}, indent=2)
        write_atomically(self.home / "settings.json", saved)

    def on(self, graph: str) -> "Settings":
        return Settings({**self.variables, "KGREPORT_GRAPH": graph})

    def get(self, name: str) -> str | None:
        return self.variables.get(name)

    @property
    def home(self) -> Path:
        return _folder(self.get("KGREPORT_HOME") or platformdirs.user_data_dir("kgreport", False))

    @property
    def cache(self) -> Path:
        return _folder(self.get("KGREPORT_CACHE") or platformdirs.user_cache_dir("kgreport", False))

    @property
    def graph(self) -> str | None:
        return self.get("KGREPORT_GRAPH")

    @property
    def named_graph(self) -> str | None:
        """Ours comes before the driver's own variable."""
        return self.graph or self.get("NEO4J_URI")

    @property
    def no_web(self) -> bool:
        value = (self.get("KGREPORT_NO_WEB") or "0").strip().lower()
        if value not in ("1", "true", "yes", "on", "0", "false", "no", "off"):
            raise UsageError(f"KGREPORT_NO_WEB is {value!r}. Set it to 1 or 0.")
        return value in ("1", "true", "yes", "on")

    @property
    def model(self) -> str | None:
        name = self.get("KGREPORT_MODEL")
        if name is None:
            return DEFAULT_OPENAI_MODEL if self.get("OPENAI_API_KEY") else None
        provider, _, model = name.partition("/")
        if provider not in PROVIDERS or not model:
            raise UsageError(
                f"Unknown model {name!r}. Write openai/NAME, anthropic/NAME or ollama/NAME; "
                "for another OpenAI-compatible server, use openai/NAME with OPENAI_BASE_URL."
            )
        return name

    def missing_key(self, model: str) -> str | None:
        """The variable that this model's provider needs, if it is not set."""
        provider = model.partition("/")[0]
        if provider == "ollama" or (provider == "openai" and self.get("OPENAI_BASE_URL")):
            return None
        variable = f"{provider.upper()}_API_KEY"
        return None if self.get(variable) else variable

    def model_url(self, provider: str) -> str:
        return self.get(f"{provider.upper()}_BASE_URL") or SERVICES[provider]

    def is_hosted(self, model: str) -> bool:
        """By OpenAI or Anthropic themselves."""
        provider = model.partition("/")[0]
        return provider in SERVICES and self.model_url(provider).rstrip("/") == SERVICES[provider]

    def model_context(self, model: str) -> int:
        """In tokens. Ollama's default is the least that the crew works with."""
        usual = 128_000 if self.is_hosted(model) else 4096
        return max(4096, int(self._positive("KGREPORT_MODEL_CONTEXT", usual)))

    @property
    def idle_minutes(self) -> float:
        return self._positive("KGREPORT_IDLE_MINUTES", 30)

    @property
    def model_seconds(self) -> float:
        return self._positive("KGREPORT_MODEL_SECONDS", 180)

    @property
    def query_seconds(self) -> float:
        return self._positive("KGREPORT_QUERY_SECONDS", 30)

    @property
    def web_seconds(self) -> float:
        return self._positive("KGREPORT_WEB_SECONDS", 15)

    def _positive(self, name: str, default: float) -> float:
        try:
            value = float(self.get(name) or default)
        except ValueError:
            value = math.nan
        if not 0 < value < math.inf:
            raise UsageError(f"{name} is {self.get(name)!r}. Set it to a number above 0.")
        return value


def _folder(path: str) -> Path:
    return Path(path).expanduser().resolve()
