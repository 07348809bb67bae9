"""Cities side by side, all on one basis: headquarters where the graph knows them, else offices.

`km` is a report's `--within`. With None, a city stands for its metro area.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import islice

from kgreport.analysis.ranking import rank
from kgreport.core.evidence import City, Comparison, Nearest, Standing
from kgreport.core.figures import Totals
from kgreport.core.metros import Metro, by_area
from kgreport.kg.connection import Graph, Row
from kgreport.kg.read import metros, overviews, stored

PEERS = 4
LEADING = 10
NEAREST = 5
CIRCLES = 400  # the cities that are sized with their surroundings, in choosing peers


@dataclass(frozen=True)
class _Ranking:
    graph: Graph
    share: Row
    counts: dict[str, int]  # by city, highest first
    is_by_area: bool = False

    def cities(self, ids: Sequence[str]) -> list[City]:
        rows = self.graph.read("stored/cities", ids=list(ids))
        found = {row["id"]: City.model_validate(row | {"summary": None}) for row in rows}
        if absent := [key for key in ids if key not in found]:
            found |= {key: own.centre for key, own in metros.of(self.graph, absent).items()}
        return [found[key] for key in ids]

    def metros(self, cities: Sequence[City]) -> dict[str, Metro]:
        return metros.of(self.graph, [city.id for city in cities]) if self.is_by_area else {}

    def comparison(self, **parts: object) -> Comparison:
        sizes = {"cities_ranked": len(self.counts), "is_by_area": self.is_by_area}
        return Comparison.model_validate(self.share | sizes | parts)


def with_peers(
    graph: Graph,
    city: City,
    metro: Metro | None,
    industries: Sequence[str],
    km: float | None,
    named: Sequence[City],
    year: int | None,
) -> Comparison:
    ranking = _like_with_like(graph, city, metro, industries, km)
    peers = list({peer.id: peer for peer in named if peer.id != city.id}.values())
    cities = [city, *(peers or _peers(city, ranking, km or 0))]
    areas = ranking.metros(cities) | ({city.id: metro} if metro else {})
    ranking, (own, *others) = _standings(ranking, cities, areas, industries, km or 0, year)
    return ranking.comparison(own=own, others=others, peers_named=bool(peers))


def alone(
    graph: Graph, city: City, metro: Metro | None, industries: Sequence[str], km: float | None
) -> Comparison:
    """The city's rank, with no peers and no totals."""
    ranking = _like_with_like(graph, city, metro, industries, km)
    return ranking.comparison(own=_standing(ranking, city, metro, overviews.Size(Totals(), 0)))


def leading_cities(
    graph: Graph, industries: Sequence[str], country: str | None, km: float | None, year: int | None
) -> Comparison:
    ranking = _ranking(graph, industries, country, wants_areas=km is None)
    cities = ranking.cities(list(ranking.counts)[:LEADING])
    ranking, others = _standings(ranking, cities, ranking.metros(cities), industries, 0, year)
    return ranking.comparison(others=others)


def nearest(graph: Graph, city: City, industries: Sequence[str]) -> list[Nearest]:
    """The cities that have such companies. With no coordinates, those that have the most."""
    ranking = _ranking(graph, industries, None, wants_areas=False)
    others = ranking.cities([key for key in ranking.counts if key != city.id])
    return [
        Nearest(city=other, km=city.km_to(other), companies=ranking.counts[other.id])
        for other in sorted(others, key=lambda other: _apart(city, other))[:NEAREST]
    ]


def _like_with_like(
    graph: Graph, city: City, metro: Metro | None, industries: Sequence[str], km: float | None
) -> _Ranking:
    """A suburb stands for itself, and so is ranked among cities."""
    ranking = _ranking(graph, industries, None, wants_areas=km is None)
    if ranking.is_by_area and not metro and city.id not in ranking.counts:
        return _ranking(graph, industries, None, wants_areas=False)
    return ranking


def _ranking(
    graph: Graph, industries: Sequence[str], country: str | None, *, wants_areas: bool
) -> _Ranking:
    is_stored = graph.freshness and len(industries) < 2 and not country
    if is_stored and wants_areas and (kept := stored.ranking(graph, industries, is_by_area=True)):
        return _Ranking(graph, *kept, is_by_area=True)
    if is_stored and (kept := stored.ranking(graph, industries)):
        cities = _Ranking(graph, *kept)
    else:
        names = list(industries)
        [share] = graph.read("industry/share", industries=names)
        rows = graph.read(
            "industry/cities", industries=names, basis=share["basis"], country=country
        )
        cities = _Ranking(graph, share, {row["id"]: row["organizations"] for row in rows})
    areas = [own for own in metros.every(graph).values() if own.others] if wants_areas else []
    if not areas:
        return cities
    counts = by_area(cities.counts, areas)
    if cities.share["basis"] == "offices":  # a company may be in several of an area's cities
        ids = [own.ids for own in areas if own.is_ranked and own.centre.id in counts]
        rows = graph.read("members/sizes", areas=ids, basis="offices", industries=list(industries))
        counts = by_area(counts | {row["id"]: row["companies"] for row in rows}, ())
    return replace(cities, counts=counts, is_by_area=True)


def _peers(city: City, ranking: _Ranking, km: float) -> list[City]:
    """The first other city of the ranking, then those nearest in number of companies.

    Circles of `km` must not overlap, or two rows would count the same companies.
    """
    sizes, known = ranking.counts, {}
    if km:
        known = {near.id: near for near in ranking.cities(list(islice(sizes, CIRCLES)))}
        sizes = {
            centre.id: sum(
                sizes[k] for k in known if k == centre.id or _apart(known[k], centre) <= km
            )
            for centre in (*known.values(), city)
        }
        known[city.id] = city
    own = sizes.get(city.id, 0)
    chosen = [city.id]
    for candidates, wanted in (
        (sizes, 1),
        (sorted(sizes, key=lambda k: abs(sizes[k] - own)), PEERS),
    ):
        for other in candidates:
            if len(chosen) > wanted:
                break
            if other not in chosen and not (
                km and any(_apart(known[other], known[c]) < 2 * km for c in chosen)
            ):
                chosen.append(other)
    return ranking.cities(chosen[1:])


def _apart(one: City, other: City) -> float:
    km = one.km_to(other)
    return math.inf if km is None else km


def _standings(
    ranking: _Ranking,
    cities: list[City],
    areas: dict[str, Metro],
    industries: Sequence[str],
    km: float,
    year: int | None,
) -> tuple[_Ranking, list[Standing]]:
    """With a ranking that has each of them, also one that lies in another's area."""
    near = overviews.nearby(ranking.graph, [city.id for city in cities], km)
    ids = {key: [key, *(city.id for city in others)] for key, others in near.items()}
    ids |= {key: metro.ids for key, metro in areas.items()}
    sizes = overviews.sizes(ranking.graph, ids, industries, ranking.share["basis"], year)
    if ranking.is_by_area:
        counts = {key: n for key, size in sizes.items() if (n := size.totals.organizations)}
        ranking = replace(ranking, counts=ranking.counts | counts)
    return ranking, [_standing(ranking, c, areas.get(c.id), sizes[c.id]) for c in cities]


def _standing(ranking: _Ranking, city: City, metro: Metro | None, size: overviews.Size) -> Standing:
    count, counts = ranking.counts.get(city.id, 0), list(ranking.counts.values())
    return Standing(
        city=city,
        is_area=bool(metro and metro.others),
        rank=rank(count, counts) if count else None,
        tied=counts.count(count) > 1,
        ranked_companies=count,
        in_any_industry=size.in_any_industry,
        totals=size.totals,
    )
