"""Who is in the crew: the files in `prompts/`, with the user's own laid over them."""

import tomllib
from dataclasses import dataclass, fields
from pathlib import Path

from kgreport.core.errors import UsageError
from kgreport.core.files import read_text

NAMES = ("researcher", "news_analyst", "writer")
LONGEST = 3000  # characters of one role, so that a request still fits its window


@dataclass(frozen=True)
class Role:
    role: str
    goal: str
    backstory: str
    task: str
    expected_output: str


def load(folder: Path | None = None) -> dict[str, Role]:
    ours = Path(__file__).with_name("prompts")
    own = {path.stem: path for path in folder.glob("*.toml")} if folder else {}
    if folder and (not own or own.keys() - set(NAMES)):
        wanted = ", ".join(f"{name}.toml" for name in NAMES)
        raise UsageError(f"{folder} must be a folder with one or more of {wanted}, and no other.")
    return {
        name: Role(**_read(ours / f"{name}.toml") | (_read(own[name]) if name in own else {}))
        for name in NAMES
    }


def _read(path: Path) -> dict[str, str]:
    try:
        entries = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{path} is not valid TOML: {error}") from error
    keys = [field.name for field in fields(Role)]
    for key, value in entries.items():
        if key not in keys or not isinstance(value, str) or not value.strip():
            raise UsageError(f"{path}: {key!r} must be text, under one of {', '.join(keys)}.")
    if sum(map(len, entries.values())) > LONGEST:
        raise UsageError(f"{path} holds more than {LONGEST:,} characters. Shorten it.")
    return entries
