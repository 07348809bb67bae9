"""Who is in the crew: the files in `prompts/`, with the user's own laid over them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgreport.agents.budget import Budget
from kgreport.core import shipped
from kgreport.core.errors import UsageError
from kgreport.core.files import read_toml
from kgreport.core.settings import Settings
from kgreport.tools.definitions import Tool

if TYPE_CHECKING:
    from crewai.tools import BaseTool

NAMES = ("researcher", "news_analyst", "writer")
LONGEST = 3000  # characters of one role, so that a request still fits its window

# fmt: off
_LANGUAGES = {
    "de": "German", "en": "English", "es": "Spanish", "fr": "French", "it": "Italian",
    "ja": "Japanese", "ko": "Korean", "nl": "Dutch", "pl": "Polish", "pt": "Portuguese",
    "sv": "Swedish", "zh": "Chinese",
}
# fmt: on


@dataclass(frozen=True)
class Role:
    role: str
    goal: str
    backstory: str
    task: str
    company_task: str  # in a report on one company
    expected_output: str
    is_prose: bool = False  # the user has set its task, so it answers in words of its own


@dataclass(frozen=True)
class Assignment:
    model: str
    roles: dict[str, Role]
    budget: Budget
    language: str | None  # None: English
    tools: Sequence["BaseTool"] | None  # the user's own; None: the agents call none at all
    explores: bool  # both agents get every tool, and not each its own
    has_analysis: bool
    app_tools: Sequence[Tool] = ()  # ours too, but made in a layer above


def assign(
    model: str,
    settings: Settings,
    crew: dict[str, Role] | None = None,
    *,
    language: str | None = None,
    use_tools: bool | None = None,
    tools: Sequence["BaseTool"] = (),
    analysis: bool = False,
    app_tools: Sequence[Tool] = (),
) -> Assignment:
    """Tools are on for the providers' own services, unless they are decided."""
    is_hosted = settings.is_hosted(model)
    return Assignment(
        model,
        crew or load(),
        Budget(settings.model_context(model)),
        language,
        tools if (is_hosted if use_tools is None else use_tools) else None,
        explores=bool(use_tools),
        has_analysis=analysis,
        app_tools=app_tools,
    )


def prompt(name: str) -> str:
    return (shipped.text(f"{name}.txt", "prompts", "agents") or "").strip()


def model_for(
    settings: Settings, *, named: bool, no_model: bool, needed_by: str | None
) -> str | None:
    """The model to use, if the options agree. `needed_by` is one that cannot do without."""
    if named and no_model:
        raise UsageError("Give --model or --no-model, not both.")
    model = None if no_model else settings.model
    if needed_by and not model:
        raise UsageError(f"--{needed_by} needs a model. Add one, such as --model ollama/llama3.2.")
    return model


def language(typed: str | None) -> str | None:
    """The language's name, for the prompt and the page."""
    name = _LANGUAGES.get(re.split("[-_]", typed.lower())[0], typed.strip()) if typed else "English"
    if not re.fullmatch(r"[^\W\d_]{2,20}([ -][^\W\d_]{2,20}){0,2}", name):
        raise UsageError("--language takes a language's name or code, such as German or de.")
    return None if name.lower() == "english" else name[0].upper() + name[1:]


def load(folder: Path | None = None) -> dict[str, Role]:
    ours = Path(__file__).with_name("prompts")
    own = {path.stem: path for path in folder.glob("*.toml")} if folder else {}
    if folder and (not own or own.keys() - set(NAMES)):
        wanted = ", ".join(f"{name}.toml" for name in NAMES)
        raise UsageError(f"{folder} must be a folder with one or more of {wanted}, and no other.")
    crew = {}
    for name in NAMES:
        theirs = _read(own[name]) if name in own else {}
        is_prose = bool(theirs.keys() & {"task", "company_task", "expected_output"})
        entries: dict[str, Any] = _read(ours / f"{name}.toml")
        if is_prose:
            entries |= _read(ours / "prose.toml")
        crew[name] = Role(**entries | theirs, is_prose=is_prose)
    return crew


def _read(path: Path) -> dict[str, str]:
    entries = read_toml(path)
    keys = [field.name for field in fields(Role) if field.type is str]
    for key, value in entries.items():
        if key not in keys or not isinstance(value, str) or not value.strip():
            raise UsageError(f"{path}: {key!r} must be text, under one of {', '.join(keys)}.")
    if sum(map(len, entries.values())) > LONGEST:
        raise UsageError(f"{path} holds more than {LONGEST:,} characters. Shorten it.")
    return entries
