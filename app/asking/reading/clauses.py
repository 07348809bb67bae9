"""A question cut into clauses. A word that no part of the plan takes from its clause is left."""

from dataclasses import dataclass, field
from typing import Any

from kgreport.asking.plan import Period
from kgreport.core.text.patterns import Phrase
from kgreport.core.text.tokens import Token

Fields = dict[str, Any]  # of an `Ask`
_BREAKS = ("stop", "comma", "and")
_OPENERS = ("which", "count", "how_much", "why")
_HEADS = """count how_much why share rank superlative measure verb noun link aspect news story price
    statistic lookup history local grouping""".split()
_SUBJECTS = ("company", "person", "place", "industry")
_LEADING = {
    "of",
    "among",
    "amongst",
    "if",
    "across",
    "within",
    "for",
    "from",
    "using",
    "as",
    "by",
    "on",
}
IDLE = (*_BREAKS, "which", "firms", "vs", "than", "compare", "how_much", "between", "since")


@dataclass
class Clause:
    all: Phrase
    left: Phrase
    fields: Fields = field(default_factory=dict)
    measures: list[str] = field(default_factory=list)
    aspects: list[str] = field(default_factory=list)

    def take(self, *kinds: str) -> Phrase:
        taken = Phrase(self.left.each(*kinds))
        self.left = Phrase(token for token in self.left if token not in taken)
        return taken

    def leave(self, *kinds: str) -> None:
        """These were taken, but the plan has no use for them after all."""
        self.left += [token for token in self.all.each(*kinds) if token not in self.left]

    def is_before(self, one: Token | None, other: Token | None) -> bool:
        return bool(one and other and self.all.index(one) < self.all.index(other))

    @property
    def period(self) -> Period:
        days: Period = self.fields["period"]
        return days

    @property
    def is_of_named(self) -> bool:
        return bool(self.fields["names"]) and not (self.fields["links"] or self.fields.get("alike"))


def split(tokens: Phrase) -> list[Phrase]:
    """A new clause begins where both sides ask for something of their own."""
    pieces = [Phrase()]
    for token in tokens:
        pieces += [Phrase()] * (token.kind in _BREAKS)
        pieces[-1].append(token)
    clauses = [pieces[0]]
    for piece in pieces[1:]:
        last, words = clauses[-1], Phrase(t for t in piece if t.kind not in _BREAKS)
        opens = bool(words) and words[0].kind in _OPENERS
        has_own = words.token(*_SUBJECTS if piece[0].kind == "stop" else ("company", "person"))
        is_of_same = tokens.token("company", "person") and not words.token(*_SUBJECTS)
        is_whole = opens and last.token("which") and last.token(*_SUBJECTS, "test")
        is_apart = opens or has_own or is_of_same or words.token("news")
        if (
            is_apart
            and not _is_one(last, piece[0], words)
            and (is_whole or last.token(*_HEADS))
            and words.token(*_HEADS)
        ):
            clauses.append(piece)
        else:
            last += piece
    return clauses


def _is_one(before: Phrase, joint: Token, after: Phrase) -> bool:
    """A comma may end a lead-in, as in "Of its rivals, which…", or begin a note on a name."""
    first = next((token for token in before if token.kind not in _BREAKS), Token("stop"))
    ends = before[-1].kind if before else ""
    if joint.kind != "comma" or not after:
        return joint.kind == "and" and ends == "story" and after[:1] == after.each("story")[:1]
    if first.kind not in _OPENERS and (first.lead & _LEADING or first.kind in ("excluded", "pool")):
        return True
    is_note = after[0].kind in ("firms", "noun") or after[0].text in ("where", "whose")
    has_role = after.token("person", "company") and after.token("noun", "link")
    return bool(ends in ("company", "person") and is_note and has_role)
