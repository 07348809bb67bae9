"""What a city stands for.

The first-named city of a US metro area stands for that area. Outside the US, a city takes in its
smaller neighbours. Any other city stands for itself.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from kgreport.core.evidence import City
from kgreport.core.frozen import Frozen

NEAR_KM = 30
_DEGREES = NEAR_KM / 111  # of latitude


class Situation(NamedTuple):
    """What the graph does not record of a city."""

    metro: str | None = None  # in the US, the official name of the area that it lies in
    first_city: str = ""  # of that area
    first_state: str = ""
    is_first: bool = False
    population: int = 0  # outside the US


Situate = Callable[[Sequence[City]], list[Situation]]


class Metro(Frozen):
    name: str
    centre: City  # the graph need not have it
    others: list[City] = []  # those that the graph has
    is_ranked: bool = True  # else it lies in a larger city's area

    @property
    def ids(self) -> list[str]:
        return [self.centre.id, *(city.id for city in self.others)]


def metros(cities: Sequence[City], situations: Sequence[Situation]) -> dict[str, Metro]:
    """By the id of the city that stands for each."""
    known = dict(zip(cities, situations, strict=True))
    return {metro.centre.id: metro for metro in (*_american(known), *_elsewhere(known))}


def by_area(counts: Mapping[str, int], areas: Iterable[Metro]) -> dict[str, int]:
    """Cities' counts, highest first, with each area in the place of its cities.

    Equal ones keep the order of their first cities.
    """
    centres = defaultdict(list)
    for metro in (metro for metro in areas if metro.is_ranked):
        for key in metro.ids:
            centres[key].append(metro.centre.id)
    sums: dict[str, int] = defaultdict(int)
    for key, count in counts.items():
        for centre in centres.get(key, [key]):
            sums[centre] += count
    return dict(sorted(sums.items(), key=lambda item: -item[1]))


def _american(known: Mapping[City, Situation]) -> Iterator[Metro]:
    areas = defaultdict(list)
    for city in sorted(known, key=lambda city: (city.latitude is None, city.id)):
        if name := known[city].metro:
            areas[name].append(city)
    for name, cities in areas.items():
        own = known[cities[0]]
        absent = City(id=f"metro:{name}", name=own.first_city, region=own.first_state)
        centre = next((city for city in cities if known[city].is_first), absent)
        others = sorted((c for c in cities if c is not centre), key=lambda city: city.name)
        yield Metro(name=name, centre=centre, others=others)


def _elsewhere(known: Mapping[City, Situation]) -> Iterator[Metro]:
    placed = [city for city, own in known.items() if own.population]
    northwards = sorted(placed, key=_latitude)
    taken: set[str] = set()
    for city in sorted(placed, key=lambda city: (-known[city].population, city.id)):
        first = bisect_left(northwards, _latitude(city) - _DEGREES, key=_latitude)
        last = bisect_right(northwards, _latitude(city) + _DEGREES, key=_latitude)
        others = [
            other
            for other in northwards[first:last]
            if other.country == city.country
            and known[other].population < known[city].population
            and (city.km_to(other) or 0) <= NEAR_KM
        ]
        if others:
            others.sort(key=lambda other: other.name)
            name, is_ranked = f"{city.name} metro area", city.id not in taken
            yield Metro(name=name, centre=city, others=others, is_ranked=is_ranked)
            taken.update(other.id for other in others if is_ranked)


def _latitude(city: City) -> float:
    return city.latitude or 0
