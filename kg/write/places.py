"""The cities, countries and categories that a graph has, so that an import adds each only once."""

from collections.abc import Iterable

from kgreport.core.places import country_code
from kgreport.core.records import CityRecord, CompanyRecord
from kgreport.core.text.names import fold
from kgreport.kg.connection import Graph, Row
from kgreport.kg.write import loading
from kgreport.kg.write.registered import Registered


class Places:
    def __init__(self, graph: Graph) -> None:
        rows = list(graph.stream("import/places"))
        self._cities = {r["key"]: r["id"] for r in rows if r["kind"] == "city" and r["key"]}
        self._stored = {r["id"] for r in rows if r["kind"] == "city"}
        self._countries = {_land(r["key"]): r["key"] for r in rows if r["kind"] == "country"}
        self._categories = {
            loading.category_id(r["key"]): r["id"] for r in rows if r["kind"] == "category"
        }
        self._taken: dict[str, str] = {}
        self._named: set[tuple[str, bool]] = set()

    def same(self, city: CityRecord, place: str) -> CityRecord:
        """A city of another graph, which is GeoNames' `place`, under its id in this graph.

        Two cities of the other graph never become one.
        """
        if city.id in self._stored or self._taken.setdefault(place, city.id) != city.id:
            return city
        known = self._cities.setdefault(place, city.id)
        return city.model_copy(update={"id": known}) if place in (known, city.id) else city

    def known(self, record: CompanyRecord) -> CompanyRecord:
        """With its headquarters under the id that this graph has for that place."""
        city = record.headquarters
        if not city or (known := self._cities.get(city.id, city.id)) == city.id:
            return record
        return record.model_copy(update={"headquarters": city.model_copy(update={"id": known})})

    def new(self, entries: Iterable[Registered]) -> list[tuple[str, Row]]:
        """The statements that add what these companies need and the graph lacks."""
        cities: dict[str, CityRecord] = {}
        names: set[tuple[str, bool]] = set()
        for entry in entries:
            for claim in entry.claims:
                cities |= {city.id: city for city in claim.cities if city.id not in self._stored}
            names.update(loading.category_names(entry.claims))
        names -= self._named
        self._stored.update(cities)
        self._named |= names
        places = {city: place for place, city in self._cities.items() if place != city}
        rows: list[Row] = [
            loading.city_row(city) | {"place": places.get(city.id, _unplaced(city))}
            for city in cities.values()
        ]
        for row in (row for row in rows if row["country"]):
            row["country"] = self._countries.setdefault(_land(row["country"]), row["country"])
        categories = loading.category_rows(names)
        for row in categories:
            row["id"] = self._categories.get(row["id"], row["id"])
        return [("load/cities", {"rows": rows}), ("load/categories", {"rows": categories})]

    def row(self, entry: Registered) -> Row:
        row = loading.register_row(entry)
        row["categories"] = list({self._categories.get(key, key) for key in row["categories"]})
        return row


def _unplaced(city: CityRecord) -> str | None:
    """Empty for another graph's city, which then is not looked up again."""
    return None if city.id.startswith(("geonames:", "place:")) else ""


def _land(name: str) -> str:
    return country_code(name) or fold(name)
