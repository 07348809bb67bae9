"""Paths, exposure and centrality on random graphs with cycles, against plain calculations."""

import random
from itertools import combinations, pairwise
from pathlib import Path

import pytest

from kgreport import connect, exposure, import_companies, import_links, network

WORDS = "Alder Birch Cedar Dogwood Elmet Fescue Gorse Hazel Ilex Juniper Kapok Larch".split()
FIRMS = [f"{word}{end} Inc" for word in WORDS for end in ("ton", "vex")]
TYPES = {"supplier": "HAS_SUPPLIER", "subsidiary": "HAS_SUBSIDIARY", "investor": "HAS_INVESTOR"}
GRAPHS = [
    pytest.param(
        (seed, is_ours), marks=[pytest.mark.indexed] if is_ours else [], id=f"{seed}-{name}"
    )
    for seed in (1, 2, 3)
    for is_ours, name in ((True, "ours"), (False, "demo"))
]


@pytest.fixture(params=GRAPHS)
def links(request, graph):
    """Each is a company, what the other is to it, and the other. Half of the companies are in Ohio."""
    seed, is_ours = request.param
    draw = random.Random(seed)
    pairs = draw.sample(list(combinations(FIRMS, 2)), 34)
    found = [
        (a, draw.choice([*TYPES, "supplier"]), b) for a, b in (draw.sample(p, 2) for p in pairs)
    ]
    found += [(a, "supplier", b) for a, b in pairwise([*FIRMS[:3], FIRMS[0]])]
    states = {
        name: ("Dayton", "Ohio") if n % 2 else ("Provo", "Utah") for n, name in enumerate(FIRMS)
    }
    if is_ours:
        Path("firms.csv").write_text(
            "name,city,state\n" + "\n".join(f"{n},{c},{s}" for n, (c, s) in states.items())
        )
        Path("links.csv").write_text("source,type,target\n" + "\n".join(map(",".join, found)))
        import_companies("firms.csv", graph=graph.uri, country="US")
        import_links("links.csv", graph=graph.uri)
        return found
    cities = {place: graph.city(place[0], region=place[1]) for place in set(states.values())}
    for name in FIRMS:
        graph.company(name, cities[states[name]], id=name)
    for start, kind, end in found:
        graph.link(start, TYPES[kind], end)
    return found


def simple_paths(edges, path, end, most):
    if path[-1] == end:
        yield path
    elif len(path) <= most:
        for other in {b for a, b in edges if a == path[-1]} - set(path):
            yield from simple_paths(edges, [*path, other], end, most)


def both_ways(links):
    return {pair for a, _, b in links for pair in ((a, b), (b, a))}


def distances(edges, start, most):
    found = {start: 0}
    for step in range(1, most + 1):
        found = {b: step for a, b in edges if a in found} | found
    return {name: steps for name, steps in found.items() if steps}


def names_on(steps):
    assert all(one["to"] == other["from"] for one, other in pairwise(steps))
    return [steps[0]["from"], *(step["to"] for step in steps)]


def test_the_paths_are_the_three_shortest(links):
    for one, other in zip(FIRMS[:8], FIRMS[::-1], strict=False):
        for most in (2, 6):
            every = sorted(
                simple_paths(both_ways(links), [one], other, most), key=lambda p: (len(p), p)
            )
            expected = [path for path in every if len(path) <= len(every[0]) + 2][:3]
            found = connect(one, other, steps=most).data["paths"]
            assert [names_on(path["steps"]) for path in found] == expected


def test_exposure_reaches_all_that_depend_and_by_the_fewest_steps(links):
    needs = {(a, b) if kind == "supplier" else (b, a) for a, kind, b in links if kind != "investor"}
    sides = {"dependencies": needs, "dependants": {(b, a) for a, b in needs}}
    for company, most in zip(FIRMS[:8], [4, 4, 3, 2, 1, 4, 4, 2], strict=True):
        whole, narrowed = (exposure(company, steps=most, region=own).data for own in (None, "Ohio"))
        for side, edges in sides.items():
            expected = distances(edges, company, most)
            assert {own["name"]: len(own["path"]) for own in whole[side]} == expected
            assert all(set(pairwise(names_on(own["path"]))) <= edges for own in whole[side])
            assert {own["name"] for own in narrowed[side]} == expected.keys() & set(FIRMS[1::2])
        buys = {(a, b) for a, kind, b in links if kind == "supplier"}
        reached = [distances(buys, member, most) for member in FIRMS[1::2]]
        counts = {name: sum(name in own for own in reached) for name in FIRMS}
        points = {point["name"]: point["count"] for point in narrowed["single_points"]}
        assert points == {name: count for name, count in counts.items() if count > 1}


@pytest.mark.parametrize("region", [None, "Ohio"])
def test_centrality_is_the_share_of_shortest_paths(links, region):
    members, every = set(FIRMS[1::2] if region else FIRMS), both_ways(links)
    shared = {name for name in FIRMS if len({b for a, b in every if a == name} & members) > 1}
    edges = {(a, b) for a, b in every if {a, b} <= members | shared and {a, b} & members}
    nodes = {a for a, _ in edges}
    through = dict.fromkeys(nodes, 0.0)
    for one, other in combinations(nodes, 2):
        if steps := distances(edges, one, len(nodes)).get(other):
            shortest = list(simple_paths(edges, [one], other, steps))
            for name in (name for path in shortest for name in path[1:-1]):
                through[name] += 1 / len(shortest) / ((len(nodes) - 1) * (len(nodes) - 2) / 2)

    found = network(region=region).data
    assert {own["name"]: own["betweenness"] for own in found["central"]} == pytest.approx(through)
    assert all(own["links"] == sum(a == own["name"] for a, _ in edges) for own in found["central"])
    clustered = [name for cluster in found["clusters"] for name in cluster["members"]]
    assert len(set(clustered)) == len(clustered) and set(clustered) <= members
