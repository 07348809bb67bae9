"""The network of a set: who is central, which clusters there are, and what its companies share."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping

from kgreport.analysis.links.records import HUB, LinkRecords, Tie, Ties, TooLargeError
from kgreport.core.links import Central, Cluster, Edge, Hub, Network, Shared
from kgreport.core.questions import NetworkOf
from kgreport.core.relations import ROLES

MOST_COMPANIES = 10_000
MOST_WORK = 10**9  # parties times links, with which the time of betweenness grows
MOST_FOR_LOUVAIN = 3000  # parties. Beyond, it takes seconds, and a rougher method serves
LISTED, DRAWN_FROM = 200, 60  # of the most central parties
SHARED, NAMED = 10, 25  # of each role; and the companies of each
_SHARED_ROLES = ("board member", "investor", "supplier", "customer", "parent", "partner")

Around = dict[
    str, dict[str, str]
]  # by party, those linked to it, each with what it is to the first


def network(question: NetworkOf, records: LinkRecords) -> Network:
    found = records.ties(question.of, MOST_COMPANIES)
    if found.companies > MOST_COMPANIES:
        raise TooLargeError(
            f"A network takes up to {MOST_COMPANIES:,} companies, and this set has more. Narrow "
            "it, as with --region, --industry or --where."
        )
    hubs = {t.other for t in found.ties if t.role == "investor" and found.holdings[t.other] >= HUB}
    kept = [tie for tie in found.ties if not _is_of_a_fund(tie, hubs)]
    around = _around(kept, found)
    links = sum(map(len, around.values())) // 2
    if len(around) * links > MOST_WORK:
        raise TooLargeError(
            f"That network has {len(around):,} parties and {links:,} links, which is too many to "
            "measure. Narrow it, as with --region, --industry or --where."
        )
    between, joined = _measured(around)
    ranked = sorted(around, key=lambda node: (-round(between[node], 12), -len(around[node])))
    groups = _clusters(around, ranked, found.members) if question.with_clusters else []
    cluster_of = {node: n for n, group in enumerate(groups) for node in group}
    years = {tie.year for tie in kept if tie.year}
    return Network(
        companies=found.companies,
        linked=len(found.members.intersection(around)),
        parties=len(around),
        links=links,
        joined=joined,
        central=[
            Central(
                party=found.parties[node],
                is_member=node in found.members,
                links=len(around[node]),
                betweenness=between[node],
                cluster=cluster_of.get(node),
            )
            for node in ranked[: question.limit or LISTED]
        ],
        edges=_edges(around, ranked[: min(DRAWN_FROM, question.limit or LISTED)]),
        clusters=[
            Cluster(
                members=[found.parties[node].name for node in group if node in found.members],
                around=found.parties[max(group, key=lambda node: len(around[node]))].name,
            )
            for group in groups
        ],
        shared=_shared(found),
        hubs=[
            Hub(name=found.parties[node].name, role="holding", links=found.holdings[node])
            for node in sorted(hubs, key=lambda node: -found.holdings[node])
        ],
        sources=[name for name, _ in Counter(t.source for t in found.ties).most_common() if name],
        first_year=min(years, default=None),
        last_year=max(years, default=None),
    )


def _is_of_a_fund(tie: Tie, hubs: Collection[str]) -> bool:
    return (tie.role == "investor" and tie.other in hubs) or (
        tie.role == "holding" and tie.node in hubs
    )


def _around(ties: list[Tie], found: Ties) -> Around:
    """In order of name, so that the same graph always gives the same clusters."""

    def name(node: str) -> tuple[str, str]:
        return found.parties[node].name, found.parties[node].id

    order = list(ROLES)
    around: Around = defaultdict(dict)
    for tie in sorted(ties, key=lambda tie: order.index(tie.role)):
        around[tie.node].setdefault(tie.other, tie.role)
        around[tie.other].setdefault(tie.node, ROLES[tie.role].opposite.name)
    place = {node: n for n, node in enumerate(sorted(around, key=name))}
    return {
        node: {other: around[node][other] for other in sorted(around[node], key=place.__getitem__)}
        for node in place
    }


def _pairs(around: Around) -> list[tuple[int, int]]:
    """Each link once, between the places of its parties."""
    place = {node: n for n, node in enumerate(around)}
    every = ((place[node], place[other]) for node in around for other in around[node])
    return [(one, other) for one, other in every if one < other]


def _measured(around: Around) -> tuple[dict[str, float], int]:
    """Each party's betweenness, and the size of the network's largest piece."""
    if len(around) < 3:
        return dict.fromkeys(around, 0.0), len(around)
    import rustworkx

    graph: rustworkx.PyGraph[str, None] = rustworkx.PyGraph()
    graph.add_nodes_from(list(around))
    graph.add_edges_from_no_data(_pairs(around))
    found = rustworkx.betweenness_centrality(graph, normalized=True)
    joined = max(map(len, rustworkx.connected_components(graph)))
    return {node: found[n] for n, node in enumerate(around)}, joined


def _clusters(around: Around, ranked: list[str], members: Collection[str]) -> list[list[str]]:
    """Those with two or more of the set's companies. rustworkx has no way to find them."""
    if not around:
        return []
    import networkx

    nodes, place = list(around), {node: n for n, node in enumerate(ranked)}
    graph, methods = networkx.Graph(_pairs(around)), networkx.community
    if len(around) <= MOST_FOR_LOUVAIN:
        found = methods.louvain_communities(graph, seed=0, threshold=0.001)
    else:
        found = methods.fast_label_propagation_communities(graph, seed=0)
    groups = [sorted((nodes[n] for n in own), key=place.__getitem__) for own in found]

    def size(group: list[str]) -> int:
        return len([node for node in group if node in members])

    several = (group for group in groups if size(group) > 1)
    return sorted(several, key=lambda group: (-size(group), place[group[0]]))


def _edges(around: Mapping[str, Mapping[str, str]], first: list[str]) -> list[Edge]:
    return [
        Edge(one=one, other=other, role=around[node][first[other]])
        for one, node in enumerate(first)
        for other in range(one + 1, len(first))
        if first[other] in around[node]
    ]


def _shared(found: Ties) -> list[Shared]:
    """Of each role, the parties that the most companies have."""
    having: dict[tuple[str, str], set[str]] = defaultdict(set)
    for tie in found.ties:
        if tie.role in _SHARED_ROLES:
            having[tie.role, tie.other].add(tie.node)
    several = (key for key, own in having.items() if len(own) > 1)
    shared, taken = [], Counter[str]()
    for role, node in sorted(several, key=lambda k: (-len(having[k]), found.parties[k[1]].name)):
        taken[role] += 1
        if taken[role] <= SHARED:
            names = sorted(found.parties[own].name for own in having[role, node])
            party, count = found.parties[node], len(names)
            shared.append(Shared(party=party, role=role, companies=names[:NAMED], count=count))
    return shared
