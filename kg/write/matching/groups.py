"""Records into companies. The result depends only on the records, and never on their order."""

from collections.abc import Iterable, Mapping
from itertools import combinations
from typing import NamedTuple

from kgreport.core.text.names import fold, legal_forms
from kgreport.kg.write.matching.score import CERTAIN, DOUBTFUL, SURE, Score, Traits, score

CLEAR_LEAD = 0.5  # points, by which the best match must beat a rival
Keys = frozenset[str]  # of the records that make one company
Pair = frozenset[Keys]


class Grouped(NamedTuple):
    companies: list[Keys]
    doubtful: list[Pair]


def grouped(
    records: Mapping[str, Traits],
    same: Iterable[tuple[str, str]] = (),
    different: Iterable[tuple[str, str]] = (),
) -> Grouped:
    """Joins the best pair again and again. `same` and `different` are the user's word on pairs."""
    groups = _Groups(records, set(map(frozenset, different)))
    for one, other in same:
        pair = frozenset(keys for keys in groups.traits if one in keys or other in keys)
        if len(pair) == 2 and not groups.are_parted(pair):
            groups.join(pair)
    while best := groups.best_pair():
        groups.join(best)
    doubtful = [pair for pair, found in groups.scores.items() if found.points >= DOUBTFUL]
    return Grouped(sorted(groups.traits, key=min), doubtful)


class _Groups:
    def __init__(self, records: Mapping[str, Traits], parted: set[Keys]) -> None:
        self.traits = {frozenset([key]): traits for key, traits in records.items()}
        self._parted = parted
        self.scores = {frozenset(two): self._score(*two) for two in combinations(self.traits, 2)}

    def are_parted(self, pair: Pair) -> bool:
        one, other = pair
        return any(two & one and two & other for two in self._parted)

    def join(self, pair: Pair) -> None:
        one, other = pair
        whole, traits = one | other, self.traits.pop(one) | self.traits.pop(other)
        self.scores = {two: found for two, found in self.scores.items() if two.isdisjoint(pair)}
        rest = list(self.traits)
        self.traits[whole] = traits
        self.scores |= {frozenset([whole, keys]): self._score(whole, keys) for keys in rest}

    def best_pair(self) -> Pair | None:
        sure = [pair for pair, found in self.scores.items() if found.points >= SURE]
        sure.sort(key=lambda pair: (-self.scores[pair].points, sorted(map(min, pair))))
        return next((pair for pair in sure if not self._has_a_rival(pair)), None)

    def _has_a_rival(self, pair: Pair) -> bool:
        """Does one of the two fit a third as well, which cannot be the same as the other?"""
        points = self.scores[pair].points
        if points >= CERTAIN - 1:
            return False
        one, other = pair
        thirds = self.traits.keys() - pair
        if self.traits[one].rows_of and self.traits[other].rows_of:
            # A link's end says too little to keep two rows apart, and both counted.
            thirds = {keys for keys in thirds if self.traits[keys].rows_of}
        for third in thirds:
            for torn, partner in ((one, other), (other, one)):
                rival = self.scores[frozenset([torn, third])].points
                between = self.scores[frozenset([partner, third])]
                is_close = max(SURE, points - CLEAR_LEAD) <= rival < CERTAIN - 1
                is_close &= self._are_verbatim(torn, third) or not self._are_verbatim(torn, partner)
                if is_close and between.is_contested and between.points < SURE:
                    return True
        return False

    def _are_verbatim(self, one: Keys, other: Keys) -> bool:
        """ "Acme Inc." means "ACME INC" before "ACME LTD", though both have its name."""
        ours, theirs = (self.traits[keys].names for keys in (one, other))
        return any(legal_forms(a) and fold(a) == fold(b) for a in ours for b in theirs)

    def _score(self, one: Keys, other: Keys) -> Score:
        if self._parted and self.are_parted(frozenset([one, other])):
            return Score((), -CERTAIN, True)
        return score(self.traits[one], self.traits[other])
