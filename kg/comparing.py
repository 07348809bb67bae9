"""Cities side by side, all on one basis: headquarters where the graph knows them, else offices."""

import math
from collections import Counter
from collections.abc import Sequence

from kgreport.core.evidence import City, Comparison, Standing, Totals
from kgreport.kg.connection import Graph, Row

PEERS = 4
LEADING = 10
CIRCLES = 400  # the cities that are sized with their surroundings, in choosing peers


def with_peers(
    graph: Graph, city: City, industries: Sequence[str], km: float, named: Sequence[City]
) -> Comparison:
    share, ranking = _ranking(graph, industries, None)
    peers = list({peer.id: peer for peer in named if peer.id != city.id}.values())
    cities = [city, *(peers or _choose_peers(city, ranking, km))]
    own, *others = _standings(graph, cities, industries, km, share["basis"], ranking)
    return Comparison(
        **share, cities_ranked=len(ranking), own=own, others=others, peers_named=bool(peers)
    )


def leading_cities(graph: Graph, industries: Sequence[str], country: str | None) -> Comparison:
    share, ranking = _ranking(graph, industries, country)
    cities = list(map(City.model_validate, ranking[:LEADING]))
    others = _standings(graph, cities, industries, 0, share["basis"], ranking)
    return Comparison(**share, cities_ranked=len(ranking), others=others)


def _ranking(graph: Graph, industries: Sequence[str], country: str | None) -> tuple[Row, list[Row]]:
    names = list(industries)
    [share] = graph.read("industry/share", industries=names)
    basis = share["basis"]
    return share, graph.read("industry/cities", industries=names, basis=basis, country=country)


def _choose_peers(city: City, ranking: list[Row], km: float) -> list[City]:
    """The first other city of the ranking, then those nearest in number of companies.

    Circles of `km` must not overlap, or two rows would count the same companies.
    """
    rows = ranking[:CIRCLES] if km else ranking
    counts = [(City.model_validate(row), row["organizations"]) for row in rows]

    def size(centre: City) -> int:
        return sum(n for near, n in counts if near.id == centre.id or _apart(near, centre) <= km)

    own = size(city)
    sized = [(other, size(other) if km else count) for other, count in counts]
    nearest = sorted(sized, key=lambda pair: abs(pair[1] - own))
    chosen = [city]
    for candidates, wanted in ((sized, 1), (nearest, PEERS)):
        for other, _ in candidates:
            if len(chosen) > wanted:
                break
            if all(other.id != c.id and _apart(other, c) >= 2 * km for c in chosen):
                chosen.append(other)
    return chosen[1:]


def _apart(one: City, other: City) -> float:
    km = one.km_to(other)
    return math.inf if km is None else km


def _standings(
    graph: Graph,
    cities: list[City],
    industries: Sequence[str],
    km: float,
    basis: str,
    ranking: list[Row],
) -> list[Standing]:
    ids = [city.id for city in cities]
    rows = graph.read(
        "city/info", city=ids, industries=list(industries), km=km, basis=basis, limit=0
    )
    info = {row["city_id"]: row for row in rows}
    counts = {row["id"]: row["organizations"] for row in ranking}
    cities_with = Counter(counts.values())

    def standing(city: City) -> Standing:
        count = counts.get(city.id, 0)
        return Standing(
            city=city,
            rank=1 + sum(n for more, n in cities_with.items() if more > count) if count else None,
            tied=cities_with[count] > 1,
            ranked_companies=count,
            in_any_industry=info[city.id]["in_any_industry"],
            totals=Totals.model_validate(info[city.id]),
        )

    return list(map(standing, cities))
