"""The word lists and cues of `words.toml`."""

import re
from functools import cache

from kgreport.core.shipped import beside
from kgreport.core.text import words as english
from kgreport.core.text.names import fold

_WORDS = beside(__file__)


@cache
def stem(word: str) -> str:
    return english.stem(fold(word))


def words_of(text: str) -> list[str]:
    """Without the marks that stand for mentions in a masked sentence."""
    return re.findall(r"[^\W_]+", re.sub(r"<\w\d+>", " ", text))


def stems(text: str) -> set[str]:
    return set(map(stem, words_of(text)))


def with_synonyms(known: set[str]) -> set[str]:
    return known.union(*(group for group in _SYNONYMS if group & known))


def has(pattern: str, text: str) -> bool:
    return re.search(pattern, text) is not None


def marked(found: re.Match[str]) -> str:
    """The whole text with "#" in place of the match, for a pattern that looks both ways."""
    return f"{found.string[: found.start()]}#{found.string[found.end() :]}"


def sizes_named(text: str) -> list[str]:
    """The measures of size that the words name, or both."""
    cues = {"employees": EMPLOYEES, "revenue": REVENUE}
    return [measure for measure, cue in cues.items() if has(cue, text)] or list(cues)


def _cue(name: str) -> str:
    return rf"(?:\b(?:{_WORDS['cues'][name]})(?!\w))"


GRAMMAR = stems(_WORDS["grammar"])
PLAIN = GRAMMAR | stems(_WORDS["reporting"])
# Kept as words too, since "valued" makes a claim and "value" does not.
WEIGHTY_WORDS = set(_WORDS["weighty"].split())
WEIGHTY = stems(_WORDS["weighty"]) - PLAIN
NAMES = stems(_WORDS["names"])
_SYNONYMS = [stems(group) for group in _WORDS["synonyms"]]

REVENUE, EMPLOYEES, FIRMS, PRICE = map(_cue, ("revenue", "employees", "firms", "price"))
HEADQUARTERS, OFFICE, ELSEWHERE = map(_cue, ("headquarters", "office", "elsewhere"))
PUBLIC, PRIVATE, RISE, FALL = map(_cue, ("public", "private", "rise", "fall"))
MEDIAN, WITHOUT, TOGETHER, KNOWN = map(_cue, ("median", "without", "together", "known"))
WORLDWIDE, NEGATION, MAYBE = map(_cue, ("worldwide", "negation", "maybe"))
UP, DOWN, MORE, LESS, HERE, LOCAL = map(_cue, ("up", "down", "more", "less", "here", "local"))
SIZE, MOVE, PLURAL = rf"(?:{EMPLOYEES}|{REVENUE})", rf"(?:{RISE}|{FALL})", rf"(?:{FIRMS}(?<=s))"
