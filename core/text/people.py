"""Whether two spellings name the same person. Lists seldom spell one alike."""

import re
from fnmatch import fnmatchcase
from functools import cache
from typing import NamedTuple

import nameparser
from nicknames import NickNamer

from kgreport.core.text.names import fold

_BETWEEN = re.compile(r"[/;&]| and ")
_POST = re.compile(r"\b(?:(?:co|group|interim|acting)[- ])?(?:CEO|chair(?:man|woman)?)\b", re.I)
_LOST = re.compile("[?\N{REPLACEMENT CHARACTER}]")  # an accented letter, in the wrong encoding
_GENERATIONS = {"sr", "jr", "ii", "iii", "iv"}
_nicknames = cache(NickNamer)


class _Person(NamedTuple):
    given: list[str]
    family: list[str]
    generation: set[str]

    @property
    def words(self) -> list[str]:
        """Some lists give the family name twice."""
        return [*self.given[:1], *dict.fromkeys([*self.given[1:], *self.family])]


def names_someone_new(before: str, now: str) -> bool:
    """Either may name several who share the post, of whom some lists give only one."""
    if fold(before) == fold(now):
        return False
    known = _people(before)
    return not all(any(_is_same(one, other) for other in known) for one in _people(now))


def _people(text: str) -> list[_Person]:
    names = map(nameparser.parse, _BETWEEN.split(_POST.sub("", text)))
    people = (
        _Person(
            _words(f"{name.given} {name.middle}"),
            _words(name.family),
            _GENERATIONS.intersection(_words(name.suffix)),
        )
        for name in names
    )
    return [person for person in people if person.words]


def _words(text: str) -> list[str]:
    return fold(_LOST.sub("0", text)).replace("0", "?").split()


def _is_same(one: _Person, other: _Person) -> bool:
    """Each word of the shorter name is in the longer, in any order, since family may come first."""
    if one.generation and other.generation and one.generation != other.generation:
        return False
    if "".join(one.words) == "".join(other.words):
        return True
    if not (_has_family_of(one, other) and _has_family_of(other, one)):
        return False
    few, many = sorted((one.words, other.words), key=len)
    in_full = 0
    for word in sorted(few, key=len, reverse=True):
        fits = (
            fit
            for is_fit in (_is_alike, _is_familiar, _is_initial)
            for fit in many
            if is_fit(word, fit)
        )
        if not (fit := next(fits, None)):
            return False
        many.remove(fit)
        in_full += min(len(word), len(fit)) > 1
    # "Ron J. Smith" is not "James Smith", though "R. J. Smith" may be.
    return in_full >= min(2, *(sum(len(word) > 1 for word in p.words) for p in (one, other)))


def _has_family_of(one: _Person, other: _Person) -> bool:
    family = [word for word in other.family if len(word) > 1]
    return not family or any(_is_alike(word, own) for word in family for own in one.words)


def _is_alike(one: str, other: str) -> bool:
    """As "Müller" is to "Mueller", and "Philip" to "Phillip"."""
    one, other = (re.sub(r"(?<=[aou])e|(\w)(?=\1)", "", word) for word in (one, other))
    return fnmatchcase(one, other) or fnmatchcase(other, one)


def _is_familiar(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    is_clipped = 3 <= len(short) <= min(4, len(long) - 2) and long.startswith(short)
    return is_clipped or not _formal(one).isdisjoint(_formal(other))


def _is_initial(one: str, other: str) -> bool:
    short, long = sorted((one, other), key=len)
    return short in {name[0] for name in _formal(long)}


def _formal(name: str) -> set[str]:
    return {name, *_nicknames().canonicals_of(name)}
