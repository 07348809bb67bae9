"""A city's or an industry's companies and totals: stored if they can be, and else worked out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from kgreport.analysis import adding
from kgreport.analysis.overview import Overview, overview
from kgreport.core.companies import Company
from kgreport.core.evidence import City
from kgreport.core.figures import Totals
from kgreport.core.industries import is_part
from kgreport.core.measures import RANKING, Measure
from kgreport.core.metros import Metro
from kgreport.core.sets import Basis, CompanySet, Name
from kgreport.kg.connection import Graph
from kgreport.kg.read import details, metros, stored
from kgreport.kg.read.members import Extra, Layout
from kgreport.kg.read.records import GraphRecords

Areas = Mapping[str, Sequence[str]]  # by a city's id: that id, and those of the cities near it


class Size(NamedTuple):
    totals: Totals  # of revenue and employees
    in_any_industry: int


def set_of(
    industries: Sequence[str], place: Name | None, basis: Basis = "based", year: int | None = None
) -> CompanySet:
    names = [*(Name.of("industry", name) for name in industries), *([place] if place else [])]
    return CompanySet(among=tuple(names), basis=basis, year=year)


def set_of_cities(
    ids: Sequence[str], industries: Sequence[str], basis: Basis = "offices", year: int | None = None
) -> CompanySet:
    return set_of(industries, Name(kind="city", name="", keys=tuple(ids)), basis, year)


def nearby(graph: Graph, ids: Sequence[str], km: float) -> dict[str, list[City]]:
    rows = graph.read("members/nearby", cities=list(ids), km=km) if km else []
    found = {row["id"]: list(map(City.model_validate, row["nearby"])) for row in rows}
    return {key: found.get(key, []) for key in ids}


def around(graph: Graph, city: City, km: float | None) -> tuple[Metro | None, list[City]]:
    """The other cities that it takes in: those within `km`, or with None those of its area."""
    metro = metros.of_city(graph, city) if km is None else None
    return metro, metro.others if metro else nearby(graph, [city.id], km or 0)[city.id]


def read(graph: Graph, of: CompanySet, limit: int, sort: Measure | None = None) -> Overview:
    if not sort and (found := stored.overview(graph, of, limit)):
        return found
    extras: list[Extra] = ["names", "public", "main_industries"]
    return _live(graph, of, list(graph.info.measures.values()), extras, limit, sort)


def read_employers(graph: Graph, of: CompanySet) -> Overview:
    """It is sure to have only the `employers`, and the `totals` of revenue and employees."""
    return stored.overview(graph, of, 0) or _live(graph, of, RANKING, ["names", "public"], 0, None)


def _live(
    graph: Graph,
    of: CompanySet,
    measures: Sequence[Measure],
    extras: Sequence[Extra],
    limit: int,
    sort: Measure | None,
) -> Overview:
    if any(place.kind == "city" for place in of.places):
        extras = [*extras, "based"]
    layout = Layout([*measures, *([sort] if sort else [])], extras, of.year)
    members, _ = GraphRecords(graph).read(of, layout, with_dissolved=True)
    return overview(members, members.rows, measures, of.industries, limit, sort)


def listed(graph: Graph, of: CompanySet, found: Overview, ids: Sequence[str]) -> list[Company]:
    """Each with its parent in the set, if it has one."""
    area = [key for place in of.places if place.kind == "city" for key in place.keys]

    def marked(company: Company) -> Company:
        if not (own := found.subsidiaries.get(company.id)):
            return company
        figures = {n: replace(f, in_parent=n in own.held) for n, f in company.figures.items()}
        return company.model_copy(update={"parent": own.parent, "figures": figures})

    return list(map(marked, details.companies(graph, ids, year=of.year, area=area)))


def sizes(
    graph: Graph, areas: Areas, industries: Sequence[str], basis: Basis, year: int | None = None
) -> dict[str, Size]:
    """Of several cities at once."""
    kept = {} if year else stored.sizes(graph, areas, industries, basis)
    found = {key: Size(*own) for key, own in kept.items()}
    if not (rest := {key: list(ids) for key, ids in areas.items() if key not in found}):
        return found
    of = set_of_cities([city for ids in rest.values() for city in ids], industries, basis, year)
    layout = Layout(RANKING, ["names", "public", "places"], year, basis)
    members, extras = GraphRecords(graph).read(of, layout, with_dissolved=False)
    counts = {}
    if industries:
        rows = graph.read("members/sizes", areas=list(rest.values()), basis=basis)
        counts = {row["id"]: row["companies"] for row in rows}
    for key, ids in rest.items():
        area = set(ids)
        own = [row for row, places in enumerate(extras["places"]) if not area.isdisjoint(places)]
        found[key] = Size(adding.totals(members, RANKING, own), counts.get(key, len(own)))
    return found


def industries_of(graph: Graph, city: City, near: Sequence[City] = ()) -> dict[str, int]:
    rows = graph.read("city/industries", city=city.id, nearby=[other.id for other in near])
    return {row["industry"]: row["organizations"] for row in rows if not is_part(row["industry"])}
