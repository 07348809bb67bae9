"""What stands for "unknown" in a cell. That depends on the field: NA is a ticker, and a country."""

from collections.abc import Set
from functools import cache

_ANYWHERE = frozenset(
    "n/a, n.a., n.a, #n/a, <na>, -, --, ---, –, —, ?, ., \\n, k.a., unknown, undisclosed, tbd, "
    "(blank), (null), not available, not applicable, not disclosed, none supplied".split(", ")
)
_WORDS = frozenset(("na", "nan", "null", "none", "nil"))
# Spelled just so, these may be meant. A place's is kept only if the gazetteer knows it there.
_MEANT = {
    "ticker": {"NA", "NAN"},
    "name": {"NA", "Na", "NAN", "Nan", "None", "Null", "NIL", "Nil"},
    "city": {"Nan", "NAN", "None"},
    "country": {"NA"},
}
# What lists put at the end of a link where there is nobody to name.
_NOBODY = frozenset(
    "various, others, other, multiple, confidential, anonymous, undisclosed investor, "
    "undisclosed investors, undisclosed buyer, vacant".split(", ")
)
ERRORS = frozenset(("#REF!", "#VALUE!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"))


def is_blank(field: str, text: str) -> bool:
    blanks, meant = _of(field)
    return text.lower() in blanks and text not in meant


def is_doubtful(text: str) -> bool:
    """A value that its field allows, and that elsewhere means "unknown"."""
    return text.lower() in _WORDS


@cache
def _of(field: str) -> tuple[Set[str], Set[str]]:
    nobody = _NOBODY if field in ("source", "target", "ceo") else frozenset()
    own = field.removeprefix("source_").removeprefix("target_")
    return _ANYWHERE | _WORDS | nobody | {""}, _MEANT.get(own, set())
