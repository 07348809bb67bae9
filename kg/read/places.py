"""The cities that a set's places stand for, and the groups that they fall into."""

import difflib
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

from kgreport.core.errors import UsageError
from kgreport.core.places import country_code, country_name, states_in, us_state
from kgreport.core.questions import GroupBy
from kgreport.core.sets import PLACES, Name
from kgreport.core.text.names import fold
from kgreport.kg.connection import Graph

SHOWN = 25  # regions, in an error


class Place(NamedTuple):
    """A city; or with no name, the country or region of companies that have no city."""

    id: str
    name: str | None
    region: str | None
    country: str | None
    stored_region: str | None  # the demo graph has none, but its summaries name the state

    @property
    def country_key(self) -> str:
        return country_key(self.country or "")

    def label(self, region: str | None) -> str:
        return ", ".join(filter(None, [self.name, region or self.country]))


class Area(NamedTuple):
    """Where some places lie. With `regions` or `countries`, those say the same as `cities`."""

    cities: list[str]
    keys: list[str] = []  # of the countries and regions of companies that have no city
    unclear: list[str] = []  # cities and keys of which it cannot be told whether they are in it
    regions: list[str] = []
    countries: list[str] = []

    @property
    def places(self) -> list[str]:
        return [*self.cities, *self.keys]


def country_key(name: str) -> str:
    return country_code(name) or fold(name)


class Places:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph

    @cached_property
    def all(self) -> list[Place]:
        found = []
        for row in self._graph.read("members/places"):
            region, country = row["region"], row["country"]
            if row["name"] is None:
                code, _, region = row["id"].partition("/")
                country = country_name(code) if code else None
            elif len(states := states_in(row["summary"])) == 1 and (
                country_key(country or "US") == "US"
            ):
                region = states.pop()
            found.append(Place(row["id"], row["name"], region or None, country, row["region"]))
        return found

    def area(self, names: Sequence[Name], *, is_any: bool = False) -> Area:
        """Places of one kind are alternatives. Those of different kinds narrow each other."""
        if all(name.kind == "city" for name in names):
            return Area([key for name in names for key in name.keys])
        by_kind = [[name for name in names if name.kind == kind] for kind in PLACES]
        each = [self._inside(own) for own in by_kind if own]
        ids = set.union(*each) if is_any else set.intersection(*each)
        inside = [place for place in self.all if place.id in ids]
        return Area([p.id for p in inside if p.name], [p.id for p in inside if not p.name])

    def with_unclear(self, name: Name) -> Area:
        """A city with no known state may be in Texas, unless it is known to be abroad."""
        inside = self._inside([name])
        countries = {place.country_key for place in self.all if place.id in inside}
        if name.kind == "region" and us_state(name.name):
            countries.add("US")

        def is_unclear(place: Place) -> bool:
            own = {"city": place.name, "region": place.region, "country": place.country}[name.kind]
            return not own and (not place.country or place.country_key in countries)

        unclear = [place.id for place in self.all if is_unclear(place)]
        return self.area([name])._replace(unclear=unclear)

    def in_words(self, area: Area) -> Area:
        """For a reader: by the names of regions or countries, if those give the same cities."""
        wanted, cities = set(area.cities), [place for place in self.all if place.name]
        regions = {place.stored_region for place in cities if place.id in wanted}
        countries = {place.country for place in cities if place.id in wanted}
        if None not in countries and wanted == {p.id for p in cities if p.country in countries}:
            return area._replace(countries=sorted(filter(None, countries)))
        if None not in regions and wanted == {p.id for p in cities if p.stored_region in regions}:
            return area._replace(regions=sorted(filter(None, regions)))
        return area

    def _inside(self, names: Sequence[Name]) -> set[str]:
        """Of names of one kind."""
        keys = {key for name in names for key in name.keys}
        if names[0].kind == "city":
            return keys
        if names[0].kind == "region":
            regions = set(map(fold, keys))
            return {place.id for place in self.all if fold(place.region or "") in regions}
        countries = set(map(country_key, keys))
        return {place.id for place in self.all if place.country_key in countries}

    def groups(self, by: GroupBy) -> tuple[dict[str, str], dict[str, tuple[str, str]]]:
        """The key of each place's group; and by key, each group's name and label."""
        keys, named = {}, {}
        for place in self.all:
            if by == "city" and place.name:
                key, names = place.id, (place.name, place.label(place.region))
            elif by == "region" and place.region:
                label = ", ".join(filter(None, [place.region, place.country]))
                key, names = f"{fold(place.region)} {place.country_key}", (place.region, label)
            elif by == "country" and place.country:
                key, names = place.country_key, (place.country, place.country)
            else:
                continue
            keys[place.id], named[key] = key, names
        return keys, named

    def region(self, typed: str) -> Name:
        """A state with no company in the graph is no mistake."""
        counts = Counter(place.region for place in self.all if place.region)
        known = {fold(name): name for name, _ in counts.most_common()}
        if found := us_state(typed) or known.get(fold(typed)):
            return Name.of("region", found)
        problem = f"The graph has no state or region called {typed!r}."
        if close := difflib.get_close_matches(fold(typed), known, 5, 0.7):
            raise UsageError(f"{problem} Did you mean:", (known[key] for key in close))
        cure = "It has, among others:" if known else "It has none."
        raise UsageError(f"{problem} {cure}", list(known.values())[:SHOWN])
