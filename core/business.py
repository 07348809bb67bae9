"""A company's main business, from all the clues that its sources give.

A clue is text such as "sic:2911" or "label:Pipelines". Each allows some branches of the tree of
industries and shares its weight among them. The branch with the most weight wins. If two are
level, nothing wins, so a label that spans several industries never decides by itself.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from kgreport.core import industries as tree

WEIGHTS = {
    "corrected": 1000.0,  # the user's own choice of a category
    "sic": 2.2,
    "label": 1.6,  # a list's one industry for it
    "naics": 1.5,  # firms choose these themselves, often that of a head office
    "category": 1.0,  # one of ours, with nothing to say how it was found
    "tag": 1.0,  # one of several labels
    "sector": 0.8,  # a list's wider class for it
    "hint": 0.7,  # its name or its products
    "index": 1.0,  # the sector that a stock index puts it in, which rules out the others
}
SUPPORT = 0.15  # of a broad clue's weight goes to each industry of its sector
LATER = 0.3  # the share of an industry that a tag names after another
REPEATED = 0.25  # the share of a tag that says what another does, as "Drugs" beside "Pharma"
LEANING = 0.95  # the share of the other industries that a label is also put on
TIE = 0.001
LEAST_FOR_A_PART = 0.75  # more than a hint gives
_OF_A_LIST = ("label", "sector")
Part = Literal["main", "unknown", "other"]  # of a report's companies, in the order of its page


class Business(NamedTuple):
    primary: str | None  # an industry; else a list's own label; else a whole sector
    path: tuple[str, ...]  # its sector, industry and sub-industry, as far as they are known
    main: tuple[str, ...]  # all that it is mainly in, the narrowest first, then the lists' labels
    categories: tuple[str, ...]  # all of ours that it is active in


class _Clue(NamedTuple):
    kind: str
    text: str
    allowed: tuple[str, ...]

    @property
    def industries(self) -> list[str]:
        return list(dict.fromkeys(map(tree.industry_of, filter(tree.is_fine, self.allowed))))

    @property
    def broad(self) -> list[str]:
        return [name for name in self.allowed if not tree.is_fine(name)]


def part_in(main: Sequence[str] | None, industries: Iterable[str]) -> Part:
    """Is one of these a company's main business? A whole sector does not show it to be another."""
    if main and any(name in main for name in industries):
        return "main"
    return "other" if main and tree.is_fine(main[0]) else "unknown"


def clues_of_a_row(
    fine: Sequence[str], wider: Sequence[str], *, is_tagged: bool = False
) -> tuple[str, ...]:
    """Several labels in one cell are tags, and none of them is the list's own choice."""
    own, rest = (fine, wider) if fine else (wider[:1], wider[1:])
    kind = "label" if len(own) == 1 and not is_tagged else "tag"
    return (*(f"{kind}:{label}" for label in own), *(f"sector:{label}" for label in rest))


def clues_of_a_code(kind: str, code: str, description: str | None = None) -> tuple[str, ...]:
    """`kind` is "sic" or "naics". A code's description counts only if the code tells nothing."""
    clue = f"{kind}:{code}"
    if code.isdigit() and _read(clue).allowed:
        return (clue,)
    return (f"tag:{description}",) if description else ()


@lru_cache(maxsize=20_000)
def business(clues: frozenset[str]) -> Business:
    read = [_read(clue) for clue in sorted(clues)]
    votes = _votes(read)
    finest = _finest(industry, read) if (industry := _winner(votes)) else None
    broad = None if finest else _broad(read)
    own = tree.with_wider(name) if (name := finest or broad) else ()
    sector = _sector(finest or broad, read, votes)
    ours = tuple(dict.fromkeys([*own, *([tree.whole_sector(sector)] if sector else [])]))
    listed = sorted((c for c in read if c.kind in _OF_A_LIST), key=lambda c: len(c.industries))
    labels = [clue.text for clue in listed if not tree.is_standard(clue.text)]
    if finest:
        primary: str | None = next(name for name in own if not tree.is_part(name))
    else:
        telling = (c.text for c in listed if c.kind == "label" and (c.industries or not broad))
        own_words = list(telling)
        primary = (
            own_words[0]
            if len(own_words) == 1 or (own_words and not ours)
            else next(iter(ours), None)
        )
    fine = [name for name in reversed(own) if tree.is_fine(name)]
    return Business(
        primary=primary,
        path=(tree.sector_names()[sector], *fine) if sector else (),
        main=(*ours, *labels),
        categories=tuple(sorted({*ours, *_active_in(read, is_decided=bool(finest))})),
    )


@lru_cache(maxsize=20_000)
def _read(clue: str) -> _Clue:
    kind, _, text = clue.partition(":")
    if kind == "sic":
        return _Clue(kind, text, tree.of_sic(int(text)))
    if kind == "naics":
        return _Clue(kind, text, tree.of_naics(text))
    return _Clue(kind, text, (text,) if tree.is_standard(text) else tree.allowed(text))


def _votes(clues: Sequence[_Clue]) -> dict[str, float]:
    """The weight of each industry that some clue allows."""
    if corrected := [clue for clue in clues if clue.kind == "corrected"]:
        return dict.fromkeys(corrected[0].industries, 1)
    votes: dict[str, float] = defaultdict(float)
    tags = {clue.allowed: clue for clue in clues if clue.kind == "tag"}
    for clue in clues:
        is_repeated = clue.kind == "tag" and tags[clue.allowed] is not clue
        weight = WEIGHTS[clue.kind] * (REPEATED if is_repeated else 1)
        names = clue.industries
        is_in_order = clue.kind in ("tag", "hint") and not tree.is_spanning(clue.text)
        shares = [LATER if is_in_order and n else 1 for n in range(len(names))]
        if others := tree.leaning(clue.text):
            names, shares = [*names, *others], [*shares, *(LEANING / len(others) for _ in others)]
        for name, share in zip(names, shares, strict=True):
            votes[name] += weight * share / sum(shares)
    indexed = _index_sectors(clues)
    for name in votes:
        if any(clue.industries == [name] and clue.kind == "label" for clue in clues):
            votes[name] += TIE  # between equals, a list's own choice
        sectors = tree.sectors_of(name)
        for clue in clues:
            if any(tree.sectors_of(broad)[0] == sectors[0] for broad in clue.broad):
                votes[name] += SUPPORT * WEIGHTS[clue.kind]
    return {n: votes[n] for n in votes if not (indexed and indexed.isdisjoint(tree.sectors_of(n)))}


def _index_sectors(clues: Iterable[_Clue]) -> set[str]:
    stated = {clue.text for clue in clues if clue.kind == "index"}
    return {key for key, name in tree.sector_names().items() if name in stated}


def _winner(votes: Mapping[str, float]) -> str | None:
    most = max(votes.values(), default=0)
    first = [name for name, weight in votes.items() if weight > most - 1e-9]
    return first[0] if len(first) == 1 else None


def _finest(industry: str, clues: Sequence[_Clue]) -> str:
    """The sub-industry that the clues agree on, or else the industry itself."""
    votes: dict[str, float] = defaultdict(float)
    for clue in clues:
        parts = [name for name in clue.allowed if industry in tree.with_wider(name)[1:]]
        for name in parts:
            votes[name] += WEIGHTS[clue.kind] / len(parts)
    part = _winner(votes)
    return part if part and votes[part] >= LEAST_FOR_A_PART else industry


def _broad(clues: Sequence[_Clue]) -> str | None:
    votes: dict[str, float] = defaultdict(float)
    for clue in clues:
        for name in clue.broad:
            votes[name] += WEIGHTS[clue.kind] / len(clue.allowed)
    return _winner(votes)


def _sector(name: str | None, clues: Sequence[_Clue], votes: Mapping[str, float]) -> str | None:
    """The one that its sources say, if its industry can be in that; else the usual one."""
    indexed = _index_sectors(clues)
    if name:
        possible = tree.sectors_of(name)
        listed = {tree.sectors_of(b)[0] for c in clues if c.kind in _OF_A_LIST for b in c.broad}
        said = (key for stated in (indexed, listed) for key in possible if key in stated)
        return next(said, possible[0])
    shared = indexed or {tree.sectors_of(industry)[0] for industry in votes}
    return min(shared) if len(shared) == 1 else None


def _active_in(clues: Sequence[_Clue], *, is_decided: bool) -> list[str]:
    """What its labels name. One that spans several industries counts only if nothing else tells."""

    def counts(clue: _Clue) -> bool:
        if clue.kind == "sector":
            return len(clue.industries) < 2
        if clue.kind == "label":
            return len(clue.industries) < 2 or not is_decided
        return clue.kind in ("tag", "index")

    return tree.categories(clue.text for clue in clues if counts(clue))
