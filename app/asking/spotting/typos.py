"""Mistyped words, taken for the nearest word of questions or of the graph's names."""

import difflib
import re
from collections.abc import Iterable

from kgreport.asking.reading.vocabulary import meaningful
from kgreport.core.places import US_STATES, country_names
from kgreport.core.text.names import fold
from kgreport.core.text.words import is_common, is_english
from kgreport.kg.connection import Graph

SHORTEST, MOST = 5, 3  # letters of a word, and words of a question
ALIKE = 0.83  # one letter in six may differ


def meant(graph: Graph, words: Iterable[str]) -> dict[str, str]:
    """Only for what is no English word, and is near just one known word."""
    odd = [
        w for w in words if len(w) >= SHORTEST and w.isascii() and w.isalpha() and not is_english(w)
    ]
    if not 0 < len(odd) <= MOST:
        return {}
    known, found = _known(graph, [word.lower() for word in odd]), {}
    for word in odd:
        kin = [own for own in known if own[0] == word[0].lower() and abs(len(own) - len(word)) < 2]
        near = difflib.get_close_matches(word.lower(), kin, 2, ALIKE)
        scores = [difflib.SequenceMatcher(None, word.lower(), own).ratio() for own in near]
        is_clear = near and (near[0][:-1].rstrip("e") in near[-1] or scores[0] > scores[-1] + 0.05)
        if is_clear and near[0] != word.lower():
            found[word] = known[near[0]]
    return found


def mended(question: str, typos: dict[str, str]) -> str:
    return re.sub(r"[A-Za-z]+", lambda word: typos.get(word[0], word[0]), question)


def _known(graph: Graph, words: list[str]) -> dict[str, str]:
    """Each word in lower case, and as it is written."""
    firms = graph.read("find/named", starts=[f" {word[:2]}" for word in words], tickers=[])
    cities = graph.read("find/named_cities", starts=[word[:4] for word in words], names=[])
    names = (word for row in (*firms, *cities) for word in row["name"].split()[:2])
    places = (word for name in (*US_STATES.values(), *country_names()) for word in name.split())
    industries = (
        word for row in graph.read("find/industries") for word in fold(row["name"]).split()
    )
    own = (word.title() for word in map(fold, names) if not is_common(word))
    return {word.lower(): word for word in (*own, *places, *industries, *meaningful()) if word}
