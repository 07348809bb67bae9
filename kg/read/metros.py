"""A graph's metro areas: stored if they can be, and else worked out from its cities."""

from collections.abc import Iterable, Sequence

from kgreport.core.evidence import City
from kgreport.core.metros import Metro, metros
from kgreport.core.sets import Name
from kgreport.kg.connection import Graph

KEY = "metro|"  # the start of the keys under which they are stored


def of(graph: Graph, ids: Sequence[str]) -> dict[str, Metro]:
    """Of those among these cities that stand for an area."""
    if not graph.freshness:
        return {key: every(graph)[key] for key in ids if key in every(graph)}
    rows = graph.read("stored/totals", keys=[KEY + key for key in ids])
    return _by_centre(Metro.model_validate_json(row["value"]) for row in rows)


def of_city(graph: Graph, city: City) -> Metro | None:
    """It may be a city that the graph lacks."""
    if found := of(graph, [city.id]).get(city.id):
        return found
    if city.latitude is None or graph.read("stored/cities", ids=[city.id]):
        return None
    return worked_out(graph, city).get(city.id)


def every(graph: Graph) -> dict[str, Metro]:
    if graph.metros is None and graph.freshness:
        rows = graph.stream("stored/kept", start=KEY)
        graph.metros = _by_centre(Metro.model_validate_json(row["value"]) for row in rows)
    if graph.metros is None:
        graph.metros = worked_out(graph)
    return graph.metros


def worked_out(graph: Graph, *more: City) -> dict[str, Metro]:
    """A graph with no coordinates at all does not know where its places are."""
    cities = [City.model_validate(row) for row in graph.stream("members/located")]
    if not any(city.latitude is not None for city in cities):
        return {}
    cities += more
    return metros(cities, graph.situate(cities))


def as_a_name(metro: Metro) -> Name:
    """For a set."""
    called = f"{metro.centre.name} metro area"
    return Name(kind="city", name=f"the {called}", keys=tuple(metro.ids), is_metro=True)


def _by_centre(found: Iterable[Metro]) -> dict[str, Metro]:
    return {metro.centre.id: metro for metro in found}
