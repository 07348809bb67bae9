"""English words: their stems, their singulars, and how common they are."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

from kgreport.core.text.names import fold

COMMON = 16_465  # times in the dictionary's texts, which is one word in 100,000
# Words that name no topic.
GRAMMAR = """
a about above according across after again against all almost along alongside already also although
altogether am amid among amongst an and another any anywhere apart are around as aside at be
because been before behind being below beside besides between beyond both but by can could d
despite did do due does doing down during each either else elsewhere even ever every except few for
from further had has have having he hence her here him his how however if in inside instead into is
it its itself just least less like likewise many may meanwhile might more moreover most much must
near nearly neither nevertheless next no none nonetheless nor not now of off on once one ones only
onto or other others otherwise our out outside over own per quite rather s same several she should
similarly since so some somewhat still such t than that the their theirs them themselves then there
thereby therefore these they this those though through throughout thus till to together too toward
towards under unlike until up upon versus very via vs was we well were what whatever when where
whereas whether which while whilst who whom whose why will with within without would yet
furthermore additionally overall
"""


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
    return _count(word.lower()) > 0


def is_common(word: str) -> bool:
    """The dictionary has "Toyota" too, but as a rare word."""
    return _count(word.lower()) > COMMON


def _count(word: str) -> int:
    return _dictionary().get(word, 0)


@cache
def _dictionary() -> Mapping[str, int]:
    from spellchecker import SpellChecker

    return SpellChecker().word_frequency.dictionary
