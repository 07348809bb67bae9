"""NAICS industries: which codes some words mean, how they nest, and what they were before 2022."""

import difflib
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from kgreport.core import industries
from kgreport.core.errors import UsageError
from kgreport.core.text.industries import words
from kgreport.core.text.words import stem

ALL = "10"  # the BLS's code for all industries
MOST = 20
EDITION = 2022
_RANGES = {"31-33": ("31", "32", "33"), "44-45": ("44", "45"), "48-49": ("48", "49")}
_SECTORS = {part: whole for whole, parts in _RANGES.items() for part in parts}


class Industry(NamedTuple):
    last: int | None  # its last edition. None: it is current
    title: str


def checked(typed: Iterable[str | int]) -> list[str]:
    codes = [str(code).strip().replace("_", "-").replace("–", "-")[:20] for code in typed]
    if len(codes) > MOST:
        raise UsageError(f"Give at most {MOST} NAICS codes.")
    for code in (code for code in codes if _SECTORS.get(code, code) not in (*_table(), ALL)):
        close = difflib.get_close_matches(code, _current(), 3)
        raise UsageError(
            f"{code!r} is no NAICS code. Give two to six digits, or the industry in words.",
            (f"{near} ({title(near)})" for near in close),
        )
    return outermost(_SECTORS.get(code, code) for code in codes)


def outermost(codes: Iterable[str]) -> list[str]:
    """Levels nest, so a code within another of them would be counted twice."""
    every = list(dict.fromkeys(codes))
    return [code for code in every if set(wider(code)).isdisjoint(every)]


def wider(code: str) -> list[str]:
    """The industries that take it in, the narrowest first."""
    starts = [] if code in _RANGES else [code[:size] for size in range(len(code) - 1, 1, -1)]
    return [] if code == ALL else [*(_SECTORS.get(start, start) for start in starts), ALL]


def in_year(codes: Sequence[str], year: int) -> list[str]:
    """Each under the number that it had that year, where it only changed its number."""
    return outermost(_renumbered(year >= EDITION).get(code, code) for code in codes)


def is_current(code: str) -> bool:
    return code == ALL or (code in _table() and not _table()[code].last)


def is_known(code: str) -> bool:
    return code == ALL or code in _table()


def title(code: str) -> str:
    return "All industries" if code == ALL else _table()[code].title


def groups() -> list[str]:
    """The level at which an economy is described. 9999 is for employers not yet classified."""
    return [code for code in _table() if len(code) == 4 and code != "9999"]


def of(industry: str) -> list[str]:
    """By a whole title, a category's name, a part of a title, or a category's other words."""
    if industries.is_standard(industry):
        return industries.tree()[industry].naics.split()
    exact, partial = _titled(industry)
    ours = industries.finest(industry)
    is_named = ours and set(words(industry)) <= set(words(ours))
    return exact or (of(ours) if ours and (is_named or not partial) else partial)


def called(typed: str) -> str | None:
    """The name for a page, of an industry that only the statistics know."""
    if not (codes := of(typed)):
        return None
    ours = industries.finest(typed)
    if ours and codes == of(ours):
        return ours
    return title(codes[0]) if len(codes) == 1 else typed


def _titled(typed: str) -> tuple[list[str], list[str]]:
    """The widest whose title is these words; and the one whose title adds the least to them."""
    wanted = set(map(stem, words(typed)))
    more = {
        code: len(own - wanted) for code in _current() if wanted and wanted <= (own := _stems(code))
    }
    best = sorted(more, key=lambda code: (more[code], code in _RANGES and more[code], len(code)))[
        :1
    ]
    return [code for code in best if not more[code]], best


@cache
def _stems(code: str) -> set[str]:
    """What a title leaves out, as in "Mining (except oil and gas)", is not what it is about."""
    return set(map(stem, words(title(code).partition("except")[0])))


def _current() -> list[str]:
    return [code for code, entry in _table().items() if not entry.last]


@cache
def _renumbered(is_current_edition: bool) -> dict[str, str]:
    now = {(len(code), title(code).lower()): code for code in _current()}
    later = {
        code: now[key]
        for code, entry in _table().items()
        if entry.last == 2017 and (key := (len(code), entry.title.lower())) in now
    }
    return later if is_current_edition else {new: old for old, new in later.items()}


@cache
def _table() -> dict[str, Industry]:
    lines = Path(__file__).with_name("naics.txt").read_text(encoding="utf-8").splitlines()[1:]
    rows = (line.split("|") for line in lines)
    return {code: Industry(int(last) if last else None, name) for code, last, name in rows}
