"""A clause while it is being read, and the kinds of phrase that it is made of."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kgreport.core.companies import Company
from kgreport.core.text.patterns import Phrase, pattern
from kgreport.core.text.tokens import Time, Token
from kgreport.reports.checker import judging
from kgreport.reports.checker.known import Known
from kgreport.reports.checker.stated import Ruling
from kgreport.reports.checker.subjects import Subject

Found = list[Ruling] | None  # None passes the words on to the next kind of phrase


@dataclass
class Said:
    """What the sentence last spoke of, which a bare amount takes up."""

    measure: str = ""
    way: str = ""  # "up", "down" and so on
    span: str = ""  # "week", "month" or "year"


@dataclass
class Clause:
    known: Known
    who: Subject
    scope: Subject  # within which a rank or a share is meant
    tokens: Phrase
    named: Token | None  # the word that is its subject
    last: Said
    rulings: list[Ruling] = field(default_factory=list)
    used: list[Token] = field(default_factory=list)  # of its marks
    is_soft: bool = False  # the phrase in hand may be misread, so it cannot be contradicted

    def mark(self, p: Phrase, *kinds: str) -> Any:
        """The value of the phrase's own, or else of the clause's."""
        own, every = p.marks.each(*kinds), self.tokens.marks.each(*kinds)
        if not every:
            return None
        self.is_soft |= not own and len(every) > 1
        self.used.append(own[-1] if own else every[0])
        return self.used[-1].value

    def time(self, p: Phrase) -> Time | None:
        self.is_soft |= any(m.lead & {"from", "between"} for m in self.tokens.marks.each("time"))
        when: Time | None = self.mark(p, "time")
        return when

    def each(self, judge: Callable[[Company], Ruling], *, is_denied: bool = False) -> list[Ruling]:
        return [judging.of_each(self.who, lambda one: judge(one.members[0]).negated(is_denied))]


class Kind(NamedTuple):
    """Of phrase. It may give words back, by taking them off the end of its phrase."""

    shape: re.Pattern[str]
    read: Callable[[Clause, Phrase], Found]


def phrase(shape: str) -> Callable[[Callable[[Clause, Phrase], Found]], Kind]:
    """`shape` is a regular expression over the kinds of word in `words.toml`."""
    return lambda read: Kind(pattern(shape), read)
