"""Anyone's industry labels, mapped onto our categories by the rules in `categories.toml`."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from kgreport.core.names import fold


def categories(labels: Iterable[str]) -> list[str]:
    return sorted({name for label in labels for name in _of(fold(label))})


@cache
def _of(label: str) -> frozenset[str]:
    names = set()
    for name, rule in _rules().items():
        rest = re.sub(rule["unless"], "#", label) if "unless" in rule else label
        if re.search(rf"\b(?:{rule['match']})", rest):
            names |= {name, rule.get("within", name)}
    return frozenset(names)


@cache
def _rules() -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
