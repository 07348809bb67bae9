"""The cues of `cues.toml`."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Any

_CUES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
STEPS: dict[str, dict[str, Any]] = _CUES["steps"]


@cache
def pattern(cues: str) -> re.Pattern[str]:
    return re.compile("(?<![a-z])(?:" + re.sub(r"\s", "", cues).replace("~", "[ -]") + ")")


def sign(name: str) -> re.Pattern[str]:
    return pattern(_CUES["signs"][name])


def has(name: str, text: str) -> bool:
    return bool(sign(name).search(text))


def is_cue(word: str) -> bool:
    return any(pattern(step["cues"]).match(word) for step in STEPS.values() if "cues" in step)


def refusal(text: str) -> str | None:
    return next(
        (kind for kind, cues in _CUES["refusals"].items() if pattern(cues).search(text)), None
    )
