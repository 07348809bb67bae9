"""A rule of the grammar. Each has a name, and an example that the tests run."""

import datetime as dt
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Protocol

from kgreport.core.measures import Measure
from kgreport.core.questions import GroupBy
from kgreport.core.sets import Name
from kgreport.core.text.patterns import Built, Phrase, pattern, rewritten


class Facts(Protocol):
    """What only the graph can tell a reader."""

    @property
    def measures(self) -> Mapping[str, Measure]: ...

    def group_of(self, company: Name, by: GroupBy) -> Name:
        """Its own city, industry and so on."""

    def has_deals(self) -> bool: ...

    def latest_year(self) -> int:
        """That most of the largest companies state."""


@dataclass
class Context:
    facts: Facts
    today: dt.date
    words: Phrase = field(default_factory=Phrase)  # of the whole question, before any rule
    applied: list[str] = field(default_factory=list)  # the names of the rules that were


@dataclass(frozen=True)
class Rule:
    """It replaces the words that have its shape, unless `build` gives None."""

    name: str
    shape: re.Pattern[str]
    build: Callable[[Phrase, Context], Built]
    example: str


def rule(shape: str, example: str) -> Callable[[Callable[[Phrase, Context], Built]], Rule]:
    """`shape` is a regular expression over the kinds of word in `words.toml`."""
    return lambda build: Rule(build.__name__, pattern(shape), build, example)


def apply(rules: Sequence[Rule], tokens: Phrase, context: Context) -> Phrase:
    def build(own: Rule, phrase: Phrase) -> Built:
        built = own.build(phrase, context)
        if built is not None:
            context.applied.append(own.name)
        return built

    return Phrase(rewritten(tokens, [(own.shape, partial(build, own)) for own in rules]))
