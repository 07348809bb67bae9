"""The words of `words.toml`, and of the tables of measures and of relations."""

import re
from collections.abc import Mapping
from functools import cache

from kgreport.core.measures import MEASURES, Measure
from kgreport.core.relations import ROLES
from kgreport.core.shipped import beside
from kgreport.core.text import bounds
from kgreport.core.text.dates import MONTH
from kgreport.core.text.tokens import Lexicon
from kgreport.core.text.words import is_common


@cache
def _ours() -> Lexicon:
    table = {
        kind: words for kind, words in beside(__file__, "words.toml").items() if kind != "plain"
    }
    words = Lexicon().add_table(table).add_table(bounds.WORDS).add_table(_of_relations())
    return _with(words, MEASURES)


def _of_relations() -> dict[str, dict[str, str]]:
    """As in "Acme's suppliers", and in "Borel supplies Acme"."""
    return {
        "noun": {name: role.nouns for name, role in ROLES.items()},
        "link": {name: role.words.verbs for name, role in ROLES.items()},
    }


def lexicon(measures: Mapping[str, Measure]) -> Lexicon:
    """With a graph's own measures."""
    return _with(Lexicon(_ours()), {name: m for name, m in measures.items() if m.is_own})


def _with(words: Lexicon, measures: Mapping[str, Measure]) -> Lexicon:
    for name, measure in measures.items():
        for phrase in measure.spellings:
            words.add(phrase, "measure", name)
    return words


def is_asking(word: str) -> bool:
    """Is it a word of questions, which names nothing on its own?"""
    return _ours().has(word) or word in _plain() or (word != "uber" and _is_a_form(word))


def meaningful() -> list[str]:
    return sorted(_ours().words())


def is_foreign(word: str) -> bool:
    return _is_a_form(word) and not is_common(word)


def _is_a_form(word: str) -> bool:
    return bool(_foreign().fullmatch(word))


@cache
def _plain() -> frozenset[str]:
    return frozenset([*MONTH.lower().split("|"), *beside(__file__, "words.toml")["plain"].split()])


@cache
def _foreign() -> re.Pattern[str]:
    tables = beside(__file__, "foreign.toml").values()
    forms = (
        f
        for table in tables
        for word, own in table.items()
        for f in ([own] if word else own.split())
    )
    return re.compile("|".join(f"(?:{form})" for form in forms if "?P<" not in form))
