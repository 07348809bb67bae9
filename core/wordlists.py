"""The word lists and rules that ship as TOML beside the code that reads them."""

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
