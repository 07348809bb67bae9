"""A screen or a question takes a city as typed. Its metro area must be asked for."""

import re

from kgreport.core.measures import MAIN
from kgreport.core.sets import CompanySet, Name
from kgreport.kg.connection import Graph
from kgreport.kg.read import lookup, metros
from kgreport.kg.read.records import GraphRecords

_AN_AREA = re.compile(r"(?i)(?:the )?(.+?) \(?(?:metro(?:politan)?(?: area)?)\)?")
MOST = 5  # cities of one set, of which the surroundings are counted


def named(graph: Graph, typed: str, region: str | None, country: str | None) -> Name:
    """Of "Houston" or "Houston metro area". A city that stands for no area stands for itself."""
    found = _AN_AREA.fullmatch(typed)
    city = lookup.city(graph, found[1] if found else typed, region, country)
    metro = metros.of_city(graph, city) if found else None
    return metros.as_a_name(metro) if metro else Name.of("city", city.name, city.id, city.label)


def more_in_metro(records: GraphRecords, of: CompanySet) -> dict[str, int]:
    """How many companies each of a set's cities would add with its metro area."""
    cities = [name for name in of.places if name.kind == "city" and len(name.keys) == 1]
    if of.top or not 0 < len(cities) <= MOST:
        return {}
    areas, more = metros.of(records.graph, [city.keys[0] for city in cities]), {}
    for city in cities:
        if (metro := areas.get(city.keys[0])) and metro.others and not city.is_metro:
            rest = Name(kind="city", name="", keys=tuple(set(metro.ids) - _ids(of)))
            among = (*(name for name in of.among if name.kind != "city"), rest)
            more[metro.centre.name] = records.first(of.but(among=among), MAIN, False, 1).total
    return {name: number for name, number in more.items() if number}


def _ids(of: CompanySet) -> set[str]:
    return {key for name in of.places if name.kind == "city" for key in name.keys}
