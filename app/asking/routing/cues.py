"""The cues of `cues.toml`."""

import re
from typing import Any

from kgreport.core.shipped import beside, cue_pattern

_CUES = beside(__file__)
STEPS: dict[str, dict[str, Any]] = _CUES["steps"]


def pattern(cues: str) -> re.Pattern[str]:
    return cue_pattern(cues, opening="(?<![a-z])")


def sign(name: str) -> re.Pattern[str]:
    return pattern(_CUES["signs"][name])


def has(name: str, text: str) -> bool:
    return bool(sign(name).search(text))


def is_cue(word: str) -> bool:
    return any(pattern(step["cues"]).match(word) for step in STEPS.values() if "cues" in step)


def found(table: str, text: str) -> list[str]:
    return [name for name, cues in _CUES[table].items() if pattern(cues).search(text)]
