"""Anyone's industry labels, mapped onto our categories by the rules in `categories.toml`."""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from kgreport.core.shipped import beside
from kgreport.core.text.names import fold


def categories(labels: Iterable[str]) -> list[str]:
    return sorted({name for label in labels for name in _of(fold(label))})


def finest(label: str) -> str | None:
    """The one category that a label names, leaving aside those that it lies within."""
    names = _of(fold(label))
    fitting = names - {beside(__file__)[name].get("within") for name in names}
    return min(fitting) if len(fitting) == 1 else None


def is_standard(name: str) -> bool:
    return name in beside(__file__)


@lru_cache(maxsize=10_000)
def of_finest(labels: tuple[str, ...], broader: tuple[str, ...]) -> tuple[str, ...]:
    """A sector that lists several industries, as "Food & Tobacco" does, says little of one firm."""
    single = (label for label in broader if not labels or not re.search(r"[,&]| and ", label))
    return tuple(categories([*labels, *single]))


@lru_cache(maxsize=10_000)
def _of(label: str) -> frozenset[str]:
    return frozenset(whole for name in named(label) for whole in with_wider(name))


def with_wider(name: str) -> tuple[str, ...]:
    """A category, and the one that it lies within."""
    wider = rules().get(name, {}).get("within")
    return (name, wider) if wider else (name,)


def rules() -> dict[str, Any]:
    return beside(__file__)


@lru_cache(maxsize=10_000)
def named(label: str) -> tuple[str, ...]:
    """The categories that a folded label names, in the order in which it does."""
    places = {}
    for name, rule in rules().items():
        rest = label
        if "unless" in rule:
            rest = re.sub(rule["unless"], lambda found: "#" * len(found[0]), label)
        if found := re.search(rf"\b(?:{rule['match']})", rest):
            places[name] = found.start()
    return tuple(sorted(places, key=places.__getitem__))
