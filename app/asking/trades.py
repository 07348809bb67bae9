"""Which of a graph's industry labels to rank, since one company has several."""

from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import filterfalse
from typing import Any

from kgreport.core.text.industries import distinct
from kgreport.sources import categories

FEW = 0.05  # of the companies may be labelled in another way, in what is still one list


def own_label(labels: Iterable[str], sizes: Mapping[str, int], is_sector: bool) -> str | None:
    """A list gives a company one label of its own, or a sector and a narrower industry."""
    own = sorted(filterfalse(categories.is_standard, labels), key=lambda name: sizes.get(name, 0))
    return own[-is_sector] if len(own) in (1, 2) else None


def to_rank(rows: list[Any], sizes: Mapping[str, int], is_sector: bool) -> list[Any]:
    """The screen's `groups`, with fewer labels. `sizes` has each label's companies in the graph."""
    own = [own_label(labels, sizes, is_sector) for labels, *_ in rows]
    odd = sum(size for (labels, size, _), one in zip(rows, own, strict=True) if labels and not one)
    if odd <= FEW * sum(size for _, size, _ in rows):
        return [[[one], *rest] for (_, *rest), one in zip(rows, own, strict=True) if one]
    # Without those of our categories that only repeat or add up a list's own labels.
    present, covered = Counter[str](), Counter[str]()
    for labels, size, _ in rows:
        present.update(dict.fromkeys(labels, size))
    for label in filterfalse(categories.is_standard, present):
        covered.update(dict.fromkeys(categories.categories([label]), present[label]))
    kept = set(distinct({name: size for name, size in present.items() if size > covered[name]}))
    return [[kept.intersection(labels), *rest] for labels, *rest in rows]
