"""A question as words, and the runs of them that could be a name."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from kgreport.asking.plan import Spotted
from kgreport.asking.reading.vocabulary import is_asking
from kgreport.core.shipped import beside
from kgreport.core.text.names import fold
from kgreport.core.text.words import is_common, is_english

LONGEST = 6  # words of a name
# Latin letters apart from others, since Korean writes its particles onto a name.
_WORD = re.compile(
    r"(?i:P/E)|[$^]?[0-9A-Za-zÀ-ž]+(?:(?:[&.]|-(?=[A-Z]$|[A-Z]\W|USD)|['’](?!s\b))[0-9A-Za-zÀ-ž]+)*"
    r"|&|[^\W0-9A-Za-zÀ-ž_]+"
)

_DESCRIBES = re.compile(
    r"(?i)-based\b| based (?!(?:in|at|out|now|these)\b)"
    r"|[ -](?:companies|firms|businesses|sector|industry|employers|stocks)\b"
)


@dataclass(frozen=True)
class Run:
    text: str
    start: int
    end: int
    before: str
    after: str

    @property
    def words(self) -> list[str]:
        return fold(self.text).split()

    @property
    def is_plain(self) -> bool:
        """It has only the words of any question."""
        return all(is_asking(w) or w.isdigit() for w in self.words) or self.text.lower() == "über"

    @property
    def may_be_a_name(self) -> bool:
        """Plain words can make one, as "Best Buy" does."""
        return (
            not self.is_plain
            or (len(self.words) > 1 and self.text.istitle())
            or (self.is_capitalised and self.text.istitle())
        )

    @property
    def describes(self) -> bool:
        """Is it where a place or an industry would stand, as in "in Ohio" and "Ohio firms"?"""
        return bool(
            _DESCRIBES.match(self.after)
            or re.search(r"(?i)\b(in|outside|based in) (the )?$", self.before)
        )

    @property
    def is_common_word(self) -> bool:
        return len(self.words) == 1 and is_common(self.words[0])

    @property
    def has_plain_end(self) -> bool:
        return is_asking(self.words[0]) or is_asking(self.words[-1])

    @property
    def is_capitalised(self) -> bool:
        """Where no sentence begins."""
        return self.text[0].isupper() and not re.search(r"(^|[.?!:])\W*$", self.before)

    @property
    def looks_like_a_name(self) -> bool:
        is_foreign = not all(map(is_english, self.words))
        return self.is_capitalised or is_foreign or self.text[1:] != self.text[1:].lower()


class Find(NamedTuple):
    run: Run
    named: Spotted
    strength: float  # settles between two finds of equal length


def runs(question: str) -> Iterator[Run]:
    words = list(_WORD.finditer(question))
    for n, first in enumerate(words):
        for last in words[n : n + LONGEST]:
            text = question[first.start() : last.end()]
            if re.search(r"[?!;:]|, (?!Inc)", text):
                break
            if fold(first[0]) and fold(last[0]):
                yield Run(
                    text,
                    first.start(),
                    last.end(),
                    question[: first.start()],
                    question[last.end() :],
                )


def table(name: str) -> Any:
    return beside(__file__, "words.toml")[name]
