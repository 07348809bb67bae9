"""Names of industries that mean the same: "Retailing" and "Retail Companies"."""

from collections.abc import Mapping
from functools import lru_cache

from kgreport.core.text.names import fold
from kgreport.core.text.words import singular

# Words that say nothing about which industry is meant.
_FILLER = {"company", "industry", "sector", "firm", "business", "organization", "the", "and"}
_SAME = {
    "retailing": "retail",
    "retailer": "retail",
    "banking": "bank",
    "financialservice": "financial",
    "finance": "financial",
    "informationtechnology": "technology",
    "telecom": "telecommunication",
    "pharma": "pharmaceutical",
    "biotech": "biotechnology",
    "aerospacedefence": "aerospacedefense",
    "computersoftware": "software",
    "wholesaler": "wholesaledistribution",
    "transportation": "transportationlogistic",
}


@lru_cache(maxsize=10_000)
def words(name: str) -> tuple[str, ...]:
    return tuple(word for word in map(singular, fold(name).split()) if word not in _FILLER)


def sense(name: str) -> str:
    joined = "".join(words(name)) or fold(name)
    return _SAME.get(joined, joined)


def distinct(sizes: Mapping[str, int]) -> list[str]:
    """Of names that mean the same, the one with the most companies; then the fullest."""
    best = {sense(name): name for name in sorted(sizes, key=lambda name: (sizes[name], len(name)))}
    return [name for name in sizes if best[sense(name)] == name]
