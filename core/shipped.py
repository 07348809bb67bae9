"""The word lists, rules, templates and prompts that ship beside the code that reads them."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def beside(module: str, name: str | None = None) -> dict[str, Any]:
    """`module` is the caller's `__file__`. Without a `name`, the table has the module's own."""
    path = Path(module).with_name(name or f"{Path(module).stem}.toml")
    return tomllib.loads(path.read_text(encoding="utf-8"))


@cache
def cue_pattern(cues: str, opening: str = "") -> re.Pattern[str]:
    """A table's regular expression: white space is ignored, and "~" is a space or a hyphen."""
    plain = re.sub(r"\s", "", cues).replace("~", "[ -]")
    return re.compile(f"{opening}(?:{plain})")


def text(name: str, folder: str, package: str) -> str | None:
    """A file in that folder of `package`, or of the one that it names: "asking/answers.j2"."""
    if not (found := re.fullmatch(r"(?:(\w+)/)?(\w[\w.]*)", name)):
        return None
    path = Path(__file__).parents[1] / (found[1] or package) / folder / found[2]
    return path.read_text(encoding="utf-8") if path.is_file() else None
