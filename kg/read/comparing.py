"""Cities side by side, all on one basis: headquarters where the graph knows them, else offices."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from kgreport.analysis.ranking import rank
from kgreport.core.evidence import City, Comparison, Standing
from kgreport.core.figures import Totals
from kgreport.kg.connection import Graph, Row
from kgreport.kg.read import overviews, stored

PEERS = 4
LEADING = 10
CIRCLES = 400  # the cities that are sized with their surroundings, in choosing peers


@dataclass(frozen=True)
class _Ranking:
    graph: Graph
    share: Row
    counts: dict[str, int]  # by city, highest first
    rows: dict[str, Row] | None  # None: the ranking was stored, without the cities' details

    def cities(self, ids: Sequence[str]) -> list[City]:
        rows = self.rows
        if rows is None:
            rows = {row["id"]: row for row in self.graph.read("stored/cities", ids=list(ids))}
        return [City.model_validate(rows[key] | {"summary": None}) for key in ids]


def with_peers(
    graph: Graph,
    city: City,
    industries: Sequence[str],
    km: float,
    named: Sequence[City],
    year: int | None,
) -> Comparison:
    ranking = _ranking(graph, industries, None)
    peers = list({peer.id: peer for peer in named if peer.id != city.id}.values())
    own, *others = _standings(
        ranking, [city, *(peers or _peers(city, ranking, km))], industries, km, year
    )
    return Comparison(
        **ranking.share,
        cities_ranked=len(ranking.counts),
        own=own,
        others=others,
        peers_named=bool(peers),
    )


def alone(graph: Graph, city: City, industries: Sequence[str]) -> Comparison:
    """The city's rank, with no peers and no totals."""
    ranking = _ranking(graph, industries, None)
    own = _standing(ranking, city, overviews.Size(Totals(), 0))
    return Comparison(**ranking.share, cities_ranked=len(ranking.counts), own=own)


def leading_cities(
    graph: Graph, industries: Sequence[str], country: str | None, year: int | None
) -> Comparison:
    ranking = _ranking(graph, industries, country)
    others = _standings(
        ranking, ranking.cities(list(ranking.counts)[:LEADING]), industries, 0, year
    )
    return Comparison(**ranking.share, cities_ranked=len(ranking.counts), others=others)


def _ranking(graph: Graph, industries: Sequence[str], country: str | None) -> _Ranking:
    is_stored = graph.freshness and len(industries) < 2 and not country
    if is_stored and (kept := stored.ranking(graph, industries)):
        return _Ranking(graph, *kept, None)
    names = list(industries)
    [share] = graph.read("industry/share", industries=names)
    rows = graph.read("industry/cities", industries=names, basis=share["basis"], country=country)
    counts = {row["id"]: row["organizations"] for row in rows}
    return _Ranking(graph, share, counts, {row["id"]: row for row in rows})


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
    ranking: _Ranking, cities: list[City], industries: Sequence[str], km: float, year: int | None
) -> list[Standing]:
    near = overviews.nearby(ranking.graph, [city.id for city in cities], km)
    areas = {key: [key, *(city.id for city in others)] for key, others in near.items()}
    sizes = overviews.sizes(ranking.graph, areas, industries, ranking.share["basis"], year)
    return [_standing(ranking, city, sizes[city.id]) for city in cities]


def _standing(ranking: _Ranking, city: City, size: overviews.Size) -> Standing:
    count, counts = ranking.counts.get(city.id, 0), list(ranking.counts.values())
    return Standing(
        city=city,
        rank=rank(count, counts) if count else None,
        tied=counts.count(count) > 1,
        ranked_companies=count,
        in_any_industry=size.in_any_industry,
        totals=size.totals,
    )
