"""The tree of industries in `industries.toml`: sectors, industries and their sub-industries."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache

from kgreport.core.shipped import beside
from kgreport.core.text.industries import sense
from kgreport.core.text.names import fold


@dataclass(frozen=True)
class Category:
    """The head of `industries.toml` says what each field means."""

    name: str
    match: str
    naics: str
    within: str | None = None
    is_broad: bool = False
    is_part: bool = False
    sectors: str = ""
    sic: str = ""
    codes: str | None = None
    unless: str | None = None
    alone: str | None = None


@cache
def tree() -> dict[str, Category]:
    return {name: Category(name, **fields) for name, fields in beside(__file__)["tree"].items()}


@cache
def sector_names() -> dict[str, str]:
    return {key: name for key, (name, _) in beside(__file__)["sectors"].items()}


def whole_sector(key: str) -> str:
    """The category that stands for all of a sector."""
    return str(beside(__file__)["sectors"][key][1])


def is_standard(name: str) -> bool:
    return name in tree()


def is_part(name: str) -> bool:
    return name in tree() and tree()[name].is_part


def is_fine(name: str) -> bool:
    """Is it one of our categories, and narrower than a sector?"""
    return name in tree() and not tree()[name].is_broad


@cache
def with_wider(name: str) -> tuple[str, ...]:
    """A category and those that take it in, the narrowest first."""
    wider = tree()[name].within
    return (name, *with_wider(wider)) if wider else (name,)


def industry_of(name: str) -> str:
    """The widest category short of a sector that takes in a fine one."""
    return [wider for wider in with_wider(name) if is_fine(wider)][-1]


def sectors_of(name: str) -> list[str]:
    """The keys of those that a category's companies can be in, the usual one first."""
    return next(tree()[own].sectors for own in with_wider(name) if tree()[own].sectors).split()


def below(wider: str, main: Sequence[str]) -> str | None:
    """The next finer category in a company's main industries, which run from the narrowest."""
    finer = [name for name in main[: main.index(wider)] if is_fine(name)]
    return finer[-1] if finer and is_standard(wider) else None


@lru_cache(maxsize=10_000)
def named(label: str) -> tuple[str, ...]:
    """The categories, but for sub-industries, that a label names, in the order in which it does."""
    text, places = fold(label), {}
    for category in (category for category in tree().values() if not category.is_part):
        rest = text
        if category.unless:
            rest = re.sub(category.unless, lambda found: "#" * len(found[0]), text)
        if found := re.search(rf"\b(?:{category.match})", rest):
            places[category.name] = found.start()
    return tuple(sorted(places, key=places.__getitem__))


def is_spanning(label: str) -> bool:
    """Do lists put it on several industries, though its words do not say so?"""
    return fold(label) in beside(__file__)["spans"]


def leaning(label: str) -> list[str]:
    """The other industries that lists put this label on, for want of a finer one."""
    return list(beside(__file__)["leans"].get(fold(label), ())[1:])


@lru_cache(maxsize=10_000)
def allowed(label: str) -> tuple[str, ...]:
    """The branches that a company with this label can be in, each as fine as the label is."""
    text, names = fold(label), named(label)
    if is_spanning(label):
        return tuple(beside(__file__)["spans"][text])
    only = [name for name in names if (alone := tree()[name].alone) and re.search(alone, text)]
    found: list[str] = []
    for name in only[:1] or names:
        parts = (part for part in tree().values() if part.is_part and part.within == name)
        found += [part.name for part in parts if re.search(rf"\b(?:{part.match})", text)] or [name]
    return tuple(_finest(found))


@cache
def of_sic(code: int) -> tuple[str, ...]:
    widths = {
        category.name: int(last) - int(first)
        for category in tree().values()
        for first, last in (span.split("-") for span in category.sic.split())
        if int(first) <= code <= int(last)
    }
    return tuple(_finest([name for name in widths if widths[name] == min(widths.values())]))


@cache
def of_naics(code: str) -> tuple[str, ...]:
    """By the longest code of ours that it begins with. A fine category comes before a broad one."""
    fits = {
        category.name: (not category.is_broad, len(start))
        for category in tree().values()
        for start in (category.naics if category.codes is None else category.codes).split()
        if code.startswith(start)
    }
    return tuple(_finest([name for name in fits if fits[name] == max(fits.values())]))


def _finest(names: Sequence[str]) -> list[str]:
    wider = {own for name in names for own in with_wider(name)[1:]}
    return [name for name in names if name not in wider]


def categories(labels: Iterable[str]) -> list[str]:
    """Those that the labels name, and those that take them in.

    A label names a sub-industry only by that one's very words, as "Advertising" does.
    """
    names = (name for label in labels for name in (*named(label), *_in_its_words(label)))
    return sorted({own for name in names for own in with_wider(name)})


@lru_cache(maxsize=10_000)
def _in_its_words(label: str) -> tuple[str, ...]:
    return tuple(name for name in tree() if is_part(name) and sense(name) == sense(label))


def finest(label: str) -> str | None:
    """The one category that a label names, leaving aside those that it lies within."""
    fitting = _finest(named(label))
    return fitting[0] if len(fitting) == 1 else None
