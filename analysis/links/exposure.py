"""Who depends on a company, and what it depends on.

A company depends on its suppliers and on its parents, and so on whatever they depend on.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from kgreport.analysis.links.records import MOST_LINKS, LinkRecords, Neighbour, TooLargeError
from kgreport.core.links import Exposure, Party, Reach, Reached, Shared
from kgreport.core.questions import ExposureOf

UPSTREAM, DOWNSTREAM = ("supplier", "parent"), ("customer", "subsidiary")
LISTED = 5000  # on each side, where a question sets no limit
SINGLE_POINTS, NAMED = 25, 25

Tree = dict[str, list[Neighbour]]  # by node, the nearest first: the links that lead to it


class _Walker:
    """It keeps count, so that all the walks of one question stay within the limit."""

    def __init__(self, records: LinkRecords) -> None:
        self._records, self._room = records, MOST_LINKS
        self.suppliers: dict[str, list[Neighbour]] = {}  # of each node whose were read

    def links(self, nodes: Collection[str], roles: Sequence[str], step: int) -> list[Neighbour]:
        try:
            found = self._records.neighbours(nodes, roles, self._room)
        except TooLargeError:
            cure = f"Add --steps {step - 1}." if step > 1 else "`kgreport query` can list them."
            raise TooLargeError(
                f"Step {step} would take more than {MOST_LINKS:,} links to follow. {cure}"
            ) from None
        self._room -= len(found)
        active = [link for link in found if not link.is_dissolved]
        if "supplier" in roles:
            self.suppliers |= {node: [] for node in nodes}
            for link in (link for link in active if link.role == "supplier"):
                self.suppliers[link.node].append(link)
        return active

    def tree(self, start: str, roles: Sequence[str], steps: int) -> Tree:
        tree: Tree = {start: []}
        frontier = [start]
        for step in range(1, steps + 1):
            frontier = _grow(tree, self.links(frontier, roles, step))
        del tree[start]
        return tree


def _grow(tree: Tree, links: list[Neighbour]) -> list[str]:
    """Gives the new nodes. Of two ways to one, that through the earlier node is taken."""
    place = {node: n for n, node in enumerate(tree)}
    new = []
    for link in sorted(links, key=lambda link: (link.name, place[link.node], link.role)):
        if link.other not in tree:
            tree[link.other] = [*tree[link.node], link]
            new.append(link.other)
    return new


def exposure(question: ExposureOf, records: LinkRecords) -> Exposure:
    (start, company), *_ = records.parties(question.company).items()
    walker, steps = _Walker(records), question.steps
    down, up = (walker.tree(start, roles, steps) for roles in (DOWNSTREAM, UPSTREAM))
    trees = down, up, _owners(walker, start, down, steps)
    if question.of.is_chosen:
        inside = records.among(question.of, {node for tree in trees for node in tree})
        count, members = records.supplied(question.of)
    else:
        inside = {node for tree in trees for node in tree}
        own = [path[0] for path in up.values() if len(path) == 1 and path[0].role == "supplier"]
        count, members, steps = len(own), {link.other: link.name for link in own}, steps - 1
    points, with_suppliers = _single_points(walker, records, members, steps)
    dependants, dependencies, owners = _reaches(trees, inside, question.limit or LISTED, records)
    size = records.size()
    return Exposure(
        company=company,
        steps=question.steps,
        dependants=dependants,
        dependencies=dependencies,
        owners=owners,
        single_points=[p for p in points if question.of.is_chosen or p.party.id != company.id],
        members=count,
        with_suppliers=with_suppliers,
        supplier_links=size.supplier_links,
        companies=size.companies,
    )


def _owners(walker: _Walker, start: str, down: Tree, steps: int) -> Tree:
    """A parent is exposed through a subsidiary that is a customer, but does not depend on it."""
    tree = {start: [], **down}
    frontier: list[str] = []
    for step in range(2, steps + 1):
        buyers = [n for n, path in down.items() if len(path) == step - 1 and _is_bought(path)]
        frontier = _grow(tree, walker.links([*frontier, *buyers], ["parent"], step))
    return {node: path for node, path in tree.items() if path and node not in down}


def _is_bought(path: list[Neighbour]) -> bool:
    return path[-1].role == "customer"


def _reaches(
    trees: Sequence[Tree], inside: Collection[str], limit: int, records: LinkRecords
) -> list[Reach]:
    kept = [[path for node, path in tree.items() if node in inside] for tree in trees]
    steps = records.steps({link for paths in kept for path in paths[:limit] for link in path})
    return [
        Reach(
            first=[Reached(path=[steps[link] for link in path]) for path in paths[:limit]],
            total=len(paths),
            direct=len([path for path in paths if len(path) == 1]),
            outside=len(tree) - len(paths),
        )
        for tree, paths in zip(trees, kept, strict=True)
    ]


def _single_points(
    walker: _Walker, records: LinkRecords, members: Mapping[str, str], steps: int
) -> tuple[list[Shared], int]:
    """The suppliers that several members depend on; and how many members have any supplier.

    Each supplier has a number with one bit for each member that depends on it.
    """
    ordered = sorted(members, key=lambda node: members[node])
    own_bit = {node: 1 << n for n, node in enumerate(ordered)}
    suppliers = walker.suppliers
    bits: dict[str, int] = defaultdict(int)
    direct: dict[str, int] = {}
    last: dict[str, Neighbour] = {}
    passing = own_bit
    for step in range(1, steps + 1):
        walker.links([node for node in passing if node not in suppliers], ["supplier"], step)
        arriving: dict[str, int] = defaultdict(int)
        for node, dependants in passing.items():
            for link in suppliers[node]:
                if new := dependants & ~bits[link.other] & ~own_bit.get(link.other, 0):
                    arriving[link.other] |= new
                    last[link.other] = link
        for node, new in arriving.items():
            bits[node] |= new
        direct = dict(bits) if step == 1 else direct
        passing = arriving

    def rank(node: str) -> tuple[int, int, str]:
        return -bits[node].bit_count(), -direct.get(node, 0).bit_count(), last[node].name

    first = sorted((node for node in bits if bits[node].bit_count() > 1), key=rank)[:SINGLE_POINTS]
    details = records.steps([last[node] for node in first])

    def point(node: str, party: Party) -> Shared:
        names = [members[own] for n, own in enumerate(ordered) if bits[node] >> n & 1]
        count = direct.get(node, 0).bit_count()
        return Shared(
            party=party, role="supplier", companies=names[:NAMED], count=len(names), direct=count
        )

    with_suppliers = len([node for node in members if suppliers.get(node)])
    return [point(node, details[last[node]].end) for node in first], with_suppliers
