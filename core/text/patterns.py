"""Regular expressions over tokens, written with their kinds: "measure amount (and amount)*"."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count
from typing import Any

from kgreport.core.text.tokens import Token

_LETTERS = map(chr, count(0x100))
_CODES: defaultdict[str, str] = defaultdict(_LETTERS.__next__)


class Phrase(list[Token]):
    def each(self, *kinds: str) -> list[Token]:
        return [token for token in self if token.kind in kinds]

    def token(self, *kinds: str) -> Token | None:
        return next((token for token in self if token.kind in kinds), None)

    def value(self, *kinds: str) -> Any:
        return next((token.value for token in self if token.kind in kinds), None)

    def after(self, token: Token, steps: int = 1) -> Token | None:
        at = (self.index(token) if token in self else -1) + steps
        return self[at] if at < len(self) else None

    def before(self, token: Token | None) -> "Phrase":
        return Phrase(self[: self.index(token)] if token and token in self else [])

    def kind_after(self, token: Token, steps: int = 1) -> str:
        return later.kind if (later := self.after(token, steps)) else ""

    def joined(self, kind: str, value: Any) -> Token:
        words = " ".join(token.text for token in self)
        return Token(kind, value, words, self[0].lead, tuple(self.marks))

    @property
    def text(self) -> str:
        return " ".join(token.text for token in self).lower()

    @property
    def marks(self) -> "Phrase":
        return Phrase([mark for token in self for mark in token.marks])

    @property
    def leads(self) -> frozenset[str]:
        return frozenset[str]().union(*(token.lead for token in self))


def spelt(tokens: Iterable[Token]) -> str:
    return "".join([_CODES[token.kind] for token in tokens])


def pattern(source: str) -> re.Pattern[str]:
    """It matches what `spelt` gives."""
    return re.compile("".join(re.sub(r"[a-z_]+", lambda kind: _CODES[kind[0]], source).split()))


Built = list[Token] | None  # what a rule puts in the place of its match; None leaves it
Rule = tuple[re.Pattern[str], Callable[[Phrase], Built]]


def rewritten(tokens: list[Token], rules: Iterable[Rule]) -> list[Token]:
    """Each rule in turn replaces its matches, but for those that it answers with None."""
    code = spelt(tokens)
    for shape, build in rules:
        if shape.search(code):
            tokens = list(tokens)
            for found in reversed(list(shape.finditer(code))):
                if (new := build(Phrase(tokens[found.start() : found.end()]))) is not None:
                    tokens[found.start() : found.end()] = new
            code = spelt(tokens)
    return tokens
