"""A company's primary industry: by its SIC code, by a list's own label, or by a vote of labels."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from kgreport.core.records import Primary
from kgreport.core.text.names import fold
from kgreport.sources.categories import named, rules, with_wider

BY_VOTE, BY_LABEL, BY_CODE = 1, 2, 3
LATER, BROAD, ASIDE = 0.3, 0.1, 0.4  # weights: not named first; a whole sector; a name or a product
OTHER_SECTOR = 0.02
_WIDE = ("electric machinery", "precision instruments")  # whole sectors of the Tokyo exchange
# The names of the GICS sectors. An index gives its members one, and is surer of it than any label.
SECTORS = {
    "Information Technology": "technology",
    "Industrials": "industrials",
    "Consumer Discretionary": "discretionary",
    "Consumer Staples": "staples",
    "Health Care": "health",
    "Financials": "financials",
    "Materials": "materials",
    "Energy": "energy",
    "Utilities": "utilities",
    "Real Estate": "property",
    "Communication Services": "communication",
}


def by_code(sic: int, description: str) -> Primary | None:
    ranges = (
        (int(last) - int(first), name)
        for name, rule in rules().items()
        for first, last in (span.split("-") for span in rule.get("sic", "").split())
        if int(first) <= sic <= int(last)
    )
    if found := min(ranges, default=None):
        return _primary(found[1], BY_CODE, description)
    return by_vote([description])


@lru_cache(maxsize=10_000)
def by_label(fine: tuple[str, ...], broader: tuple[str, ...]) -> Primary | None:
    """Of a list's row. Several labels in one cell are tags, and none is the list's own choice."""
    own = fine or broader[:1]
    if len(own) != 1:
        return by_vote([*fine, *broader])
    name = _winner(own, (), broader) or _winner(broader[:1], (), ()) or own[0]
    return _primary(name, BY_LABEL, *own, *broader)


def by_vote(labels: Iterable[str], asides: Iterable[str] = ()) -> Primary | None:
    """`asides` are its name and its products."""
    labels = list(labels)
    return _primary(name, BY_VOTE) if (name := _winner(labels, asides, labels)) else None


def refined(main: Primary | None, categories: Iterable[str]) -> Primary | None:
    """Where the vote found only a whole sector, and another source names a part of it."""
    if not main or not rules()[main.name].get("is_broad"):
        return main
    return by_vote(name for name in categories if with_wider(name)[1:] == (main.name,)) or main


def _primary(name: str, rank: int, *labels: str) -> Primary:
    others = (label for label in (*with_wider(name)[1:], *labels) if label and label != name)
    return Primary(name=name, rank=rank, also=tuple(dict.fromkeys(others)))


def _winner(labels: Iterable[str], asides: Iterable[str], around: Iterable[str]) -> str | None:
    votes: dict[str, float] = defaultdict(float)
    for texts, weight in ((labels, 1), (asides, ASIDE)):
        for text in dict.fromkeys(map(fold, texts)):
            names = named(text)
            fine = [name for name in names if not rules()[name].get("is_broad")]
            for name in names:
                share = BROAD if name not in fine else 1 if name == fine[0] else LATER
                share *= 0.5 if text in _WIDE else 1
                # A label that lists several industries says less of each.
                votes[name] += weight * share * (0.8 if len(fine) > 1 else 1)
    for name in [name for name in votes if votes[name] >= 1]:  # "Airlines", beside "Transport"
        votes[name] += sum(
            votes.get(wider, 0)
            for wider in with_wider(name)[1:]
            if not rules()[wider].get("is_broad")
        )
    sectors = {SECTORS[label] for label in around if label in SECTORS}
    for name in votes if sectors else ():
        if sectors.isdisjoint(rules()[name]["sectors"].split()):
            votes[name] *= OTHER_SECTOR
    # Between equals, the one whose sector the other labels speak for.
    support = {
        name: sum(n for other, n in votes.items() if _sectors(other) & _sectors(name))
        for name in votes
    }
    return max(sorted(votes), key=lambda name: (round(votes[name], 6), support[name]), default=None)


def _sectors(name: str) -> set[str]:
    return set(rules()[name]["sectors"].split()[:1])
