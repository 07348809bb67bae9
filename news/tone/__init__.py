"""How a text speaks of one company, for which "@" stands, so that no name sways the score.

A linear model and some small networks vote. `benchmarks/train_tone.py` makes their weights.
"""

from functools import cache
from pathlib import Path

import numpy as np

from kgreport.core.text.words import stem
from kgreport.news.tone import linear, recurrent
from kgreport.news.tone.words import hashed, listed, tokens

CLASSES = ("negative", "neutral", "positive")
WEIGHTS = Path(__file__).with_name("weights.npz")
LINEAR_STEP, VECTOR_STEP = 1 / 64, 1 / 8  # of what is stored as whole numbers
LEAST_KNOWN = 0.55  # of a text's words


class Model:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            self._linear, self._vectors = stored["linear"], stored["vectors"]
            self._words, self._stems = (
                {key: row for row, key in enumerate(stored[name].tolist(), 1)}
                for name in ("words", "stems")
            )
            nets = (name for name in stored if name.startswith("net."))
            self._nets = {name[4:]: stored[name].astype(np.float32) for name in nets}

    def chances(self, text: str) -> list[float]:
        """Of each of the `CLASSES`."""
        found = linear.features(text)
        scores = self._linear[:, list(found)] @ np.array([*found.values()]) * LINEAR_STEP
        coded = recurrent.encode(text, self._words, self._stems)
        vectors = self._vectors[coded[:, 0]].astype(np.float32) * VECTOR_STEP
        scores = (scores + recurrent.scores(self._nets, vectors, coded)) / 2
        powers = np.exp(scores - scores.max())
        return list(map(float, powers / powers.sum()))

    def has_word(self, word: str) -> bool:
        keys = {hashed(word), hashed(stem(word))}
        return bool(keys & self._words.keys()) or hashed(stem(word)) in self._stems

    def knows(self, text: str) -> bool:
        """Is it English?"""
        words = [word for word in tokens(text) if word.isalpha()]
        stems = set(map(stem, words))
        foreign, english = (len(stems & listed(name)) for name in ("foreign", "english"))
        known = [self.has_word(w) for w in words if len(w) > 2 and stem(w) not in listed("foreign")]
        share = sum(known) / len(known) if known else 0
        return share >= LEAST_KNOWN and (foreign <= english or (foreign == 1 and share > 0.85))


@cache
def model() -> Model:
    return Model(WEIGHTS)


def tone(text: str) -> float | None:
    """From -1 to 1. None where the text lacks "@", or is not in English."""
    if "@" not in tokens(text) or not model().knows(text):
        return None
    negative, _, positive = model().chances(text)
    return round(positive - negative, 2) + 0
