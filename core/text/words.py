"""English words: their stems, their singulars, and how common they are."""

import re
from functools import cache, lru_cache
from typing import Any

from kgreport.core.text.names import fold


@lru_cache(maxsize=50_000)
def stem(word: str) -> str:
    """Of a word in lower case. The tone model's weights are keyed by these."""
    import snowballstemmer

    return str(snowballstemmer.stemmer("english").stemWord(word))


def singular(word: str) -> str:
    """For names and keys, where a stem would make one of "Banks" and "Banking"."""
    return re.sub(r"(?<=\w[^s])s$", "", re.sub(r"ies$", "y", word))


def stems(text: str) -> set[str]:
    return {stem(fold(word)) for word in re.findall(r"[^\W_]+", text)}


def is_english(word: str) -> bool:
    return word in _dictionary()


def is_common(word: str) -> bool:
    """The dictionary has "Toyota" too, but as a rare word."""
    return bool(_dictionary().word_usage_frequency(word) > 1e-5)


@cache
def _dictionary() -> Any:
    from spellchecker import SpellChecker

    return SpellChecker()
