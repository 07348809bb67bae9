"""Which of a graph's industry labels make groups, since one company has several."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import filterfalse

from kgreport.core import industries
from kgreport.core.text.industries import distinct

FEW = 0.05  # of the companies may be labelled in another way, in what is still one list
Labels = Sequence[Sequence[str]]  # for each company


def own_label(labels: Iterable[str], sizes: Mapping[str, int], is_sector: bool) -> str | None:
    """A list gives a company one label of its own, or a sector and a narrower industry."""
    own = sorted(filterfalse(industries.is_standard, labels), key=lambda name: sizes.get(name, 0))
    if len(own) not in (1, 2):
        return None
    return own[-1] if is_sector else own[0]


def only(every: Labels, kept: Collection[str]) -> Labels:
    return [[label for label in labels if label in kept] for labels in every]


def to_rank(every: Labels, sizes: Mapping[str, int], is_sector: bool) -> Labels:
    """`sizes` has each label's number of companies in the graph."""
    counts = Counter(map(tuple, every))
    own = {labels: own_label(labels, sizes, is_sector) for labels in counts}
    odd = sum(count for labels, count in counts.items() if labels and not own[labels])
    if odd <= FEW * len(every):
        return [[label] if (label := own[tuple(labels)]) else [] for labels in every]
    # Without those of our categories that only repeat or add up a list's own labels.
    present, covered = Counter(label for labels in every for label in labels), Counter[str]()
    for label in filterfalse(industries.is_standard, present):
        covered.update(dict.fromkeys(industries.categories([label]), present[label]))
    return only(every, set(distinct({n: size for n, size in present.items() if size > covered[n]})))
