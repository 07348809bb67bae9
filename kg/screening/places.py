"""The cities that a screen's places stand for, and the groups that they fall into."""

import difflib
from collections import Counter
from collections.abc import Sequence
from functools import cached_property

from kgreport.core.errors import UsageError
from kgreport.core.evidence import City, Grouping
from kgreport.core.places import country_code, country_name, states_in, us_state
from kgreport.core.text.names import fold
from kgreport.kg.connection import Graph, Row
from kgreport.kg.read import lookup


class Places:
    def __init__(self, graph: Graph) -> None:
        self._graph = graph
        self.names: list[list[str]] = []  # for each kind that was asked for
        self.cities: set[str] | None = None  # None: anywhere
        self.areas: list[str] = []  # those of `cities` that are only a country or a region

    @cached_property
    def _all(self) -> list[Row]:
        rows = self._graph.read("screen/places")
        for row in rows:
            if row["name"] is None:
                code, _, region = row["id"].partition("/")
                row |= {"region": region or None, "country": code and country_name(code)}
            elif len(states := states_in(row["summary"])) == 1 and _land(row) in ("US", ""):
                row["region"] = states.pop()
        return rows

    def narrow(
        self, cities: Sequence[str], regions: Sequence[str], countries: Sequence[str]
    ) -> None:
        if cities:
            within = (
                next(iter(given)) if len(given) == 1 else None for given in (regions, countries)
            )
            region, country = within
            found = [lookup.city(self._graph, typed, region, country) for typed in cities]
            self._keep([city.label for city in found], {city.id for city in found})
        if regions:
            names = list(map(self._region, regions))
            wanted = set(map(fold, names))
            self._keep(names, {r["id"] for r in self._all if fold(r["region"] or "") in wanted})
        if countries:
            codes = [country_code(typed) for typed in countries]
            pairs = zip(countries, codes, strict=True)
            names = [country_name(c) if c else lookup.country(self._graph, t) for t, c in pairs]
            wanted = {_land({"country": name}) for name in names}
            self._keep(names, {row["id"] for row in self._all if _land(row) in wanted})
        if self.cities and not cities:
            self.areas = [r["id"] for r in self._all if r["id"] in self.cities and not r["name"]]

    def groups(self, by: Grouping) -> tuple[dict[str, str], dict[str, tuple[str, str]]]:
        """The key of each place's group; and by key, each group's name and label."""
        keys, named = {}, {}
        for row in self._all:
            if by == "city" and row["name"]:
                key, names = row["id"], (row["name"], City.model_validate(row).label)
            elif by == "region" and row["region"]:
                label = ", ".join(filter(None, [row["region"], row["country"]]))
                key, names = f"{fold(row['region'])} {_land(row)}", (row["region"], label)
            elif by == "country" and row["country"]:
                key, names = _land(row), (row["country"],) * 2
            else:
                continue
            keys[row["id"]], named[key] = key, names
        return keys, named

    def _keep(self, names: list[str], ids: set[str]) -> None:
        self.names.append(list(dict.fromkeys(names)))
        self.cities = ids if self.cities is None else self.cities & ids

    def _region(self, typed: str) -> str:
        """A state with no company in the graph is no mistake."""
        counts = Counter(row["region"] for row in self._all if row["region"])
        known = {fold(name): name for name, _ in counts.most_common()}
        if found := us_state(typed) or known.get(fold(typed)):
            return str(found)
        close = difflib.get_close_matches(fold(typed), known, 5, 0.7)
        raise UsageError(
            f"The graph has no state or region called {typed!r}. "
            + ("Did you mean:" if close else "It has, among others:" if known else "It has none."),
            (known[key] for key in close or list(known)[: lookup.SHOWN]),
        )


def _land(row: Row) -> str:
    return country_code(row["country"] or "") or fold(row["country"] or "")
