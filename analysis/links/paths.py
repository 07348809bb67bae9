"""The best few paths between two companies or people.

The search grows from both ends until they meet. Only then are the dates of links read, and only of
those that lie on a path.
"""

import datetime as dt
import heapq
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import count

from kgreport.analysis.links.records import (
    HUB,
    MOST_LINKS,
    SMALLEST_HUB,
    LinkRecords,
    Neighbour,
    TooLargeError,
)
from kgreport.core.errors import UsageError
from kgreport.core.links import Connection, Hub, Path, PathStep
from kgreport.core.questions import PathsBetween
from kgreport.core.relations import ROLES

BEST = 3
DETOUR = 2  # steps by which a path may be longer than the shortest
# A group may have many subsidiaries, and a company many officers, and still tie them closely.
FAMILY_HUB = 2000
_OF_A_FAMILY = ("subsidiary", "acquisition", "board member", "chief executive", "key person")
# What a step adds to a path's weight, beyond 1. The lightest path is the best.
FOR_EACH_YEAR, OLDEST, UNDATED, RIVALS, FORMER = 0.2, 1.1, 0.5, 0.5, 100.0

Steps = dict[str, dict[str, tuple[float, PathStep]]]  # from a node, to a node: the best link


@dataclass
class _Side:
    """What the search has reached from one end."""

    frontier: list[str]
    distance: dict[str, int]
    depth: int = 0
    hubs: dict[str, Hub] = field(default_factory=dict)  # next to that end

    def grow(self, nodes: Iterable[str]) -> None:
        self.depth += 1
        self.frontier = [node for node in dict.fromkeys(nodes) if node not in self.distance]
        self.distance |= dict.fromkeys(self.frontier, self.depth)


def hub_sizes(companies: int) -> dict[str, int]:
    """By role: how many of them make a party a hub."""
    usual = min(HUB, max(SMALLEST_HUB, companies // 5))
    return {name: FAMILY_HUB if name in _OF_A_FAMILY else usual for name in ROLES}


def connection(question: PathsBetween, records: LinkRecords, today: dt.date) -> Connection:
    if len(question.of.names) != 2:
        raise UsageError("A connection is between two companies or people.")
    starts, ends = map(records.parties, question.of.names)
    if not starts.keys().isdisjoint(ends):
        raise UsageError(f"Both names mean {question.of.names[0].name}. Give two that differ.")
    relations = {ROLES[name].relation for name in question.via or ROLES}
    roles = [name for name, role in ROLES.items() if role.relation in relations]
    search = _Search(records, roles, starts.keys(), ends.keys())
    search.run(question.steps)
    paths: list[Path] = []
    if search.shortest:
        details = records.steps(search.on_paths())
        paths = _best(_weighed(details, today), starts.keys(), ends.keys(), search.depth)
    near, far = (side.hubs for side in search.sides)
    return Connection(
        ends=(next(iter(starts.values())), next(iter(ends.values()))),
        paths=paths,
        steps=search.depth if search.is_cut or paths else question.steps,
        is_cut=search.is_cut,
        hubs=sorted((near[key] for key in near if key in far), key=lambda hub: hub.name),
    )


class _Search:
    def __init__(
        self, records: LinkRecords, roles: list[str], starts: Collection[str], ends: Collection[str]
    ) -> None:
        self._records, self._roles, self._ends = records, roles, (starts, ends)
        self._hub_sizes = hub_sizes(records.size().companies)
        self._links: list[Neighbour] = []
        self._room = MOST_LINKS
        self.sides = [_Side(list(own), dict.fromkeys(own, 0)) for own in (starts, ends)]
        self.shortest = 0  # steps. 0: no path has been found
        self.is_cut = False

    @property
    def depth(self) -> int:
        """Every path of up to so many steps has been seen."""
        return sum(side.depth for side in self.sides)

    def run(self, steps: int) -> None:
        while self.depth < (min(steps, self.shortest + DETOUR) if self.shortest else steps):
            side, other = sorted(self.sides, key=lambda own: (own.depth > 0, len(own.frontier)))
            try:
                side.grow(self._follow(side))
            except TooLargeError:
                if not self.shortest:
                    raise TooLargeError(self._refusal()) from None
                self.is_cut = True
                return
            if not self.shortest and not other.distance.keys().isdisjoint(side.frontier):
                self.shortest = self.depth
            if not (self.shortest or side.frontier) and other.depth:
                return

    def _refusal(self) -> str:
        none = (
            f"There is no path of up to {self.depth} steps, and a longer one" if self.depth else ""
        )
        return (
            f"{none or 'The search'} would take more than {MOST_LINKS:,} links to find. "
            "Follow fewer kinds of link, with --via."
        )

    def _follow(self, side: _Side) -> list[str]:
        """A path may begin or end at a hub, but not pass through one."""
        found = self._records.neighbours(
            side.frontier,
            self._roles,
            self._room,
            most=self._hub_sizes if side.depth else None,
            for_paths=True,
        )
        self._room -= len(found)
        ends, kept = {*self._ends[0], *self._ends[1]}, []
        opposite = {name: role.opposite.name for name, role in ROLES.items()}
        for link in found:
            role = opposite[link.role]
            if link.siblings < self._hub_sizes[role] or link.other in ends:
                kept.append(link)
            elif not side.depth:
                side.hubs[link.other] = Hub(name=link.name or "", role=role, links=link.siblings)
        self._links += kept
        return [link.other for link in kept]

    def on_paths(self) -> list[Neighbour]:
        """The links that some path which is short enough could take."""
        around = defaultdict(list)
        for link in self._links:
            around[link.node].append(link.other)
            around[link.other].append(link.node)
        near, far = (_distances(around, own) for own in self._ends)

        def length(one: str, other: str) -> float:
            return near.get(one, self.depth) + 1 + far.get(other, self.depth)

        return [
            link
            for link in self._links
            if min(length(link.node, link.other), length(link.other, link.node)) <= self.depth
        ]


def _distances(around: Mapping[str, Iterable[str]], starts: Iterable[str]) -> dict[str, int]:
    distance = dict.fromkeys(starts, 0)
    waiting = deque(distance)
    while waiting:
        node = waiting.popleft()
        for other in around.get(node, ()):
            if other not in distance:
                distance[other] = distance[node] + 1
                waiting.append(other)
    return distance


def weight(step: PathStep, today: dt.date) -> float:
    """A link that its source only dates the start of may hold still, so it is never the oldest."""
    age = UNDATED
    if step.date:
        year, month = int(step.date[:4]), int(step.date[5:7] or 7)
        years = max(0, today.year - year + (today.month - month) / 12)
        age = min(FOR_EACH_YEAR * years, OLDEST if step.as_of or step.is_former else UNDATED)
    rivals = RIVALS if step.role == "competitor" else 0
    return 1 + age + rivals + (FORMER if step.is_former else 0)


def _weighed(details: Mapping[Neighbour, PathStep], today: dt.date) -> Steps:
    """Of several links between two parties, the lightest stands for all."""
    order = list(ROLES)
    ranked = sorted(
        (round(weight(step, today), 6), order.index(step.role), n, link, step)
        for n, (link, step) in enumerate(details.items())
    )
    steps: Steps = defaultdict(dict)
    for own, _, _, link, step in ranked:
        if link.other not in steps[link.node]:
            steps[link.node][link.other] = own, step
            steps[link.other][link.node] = own, step.turned()
    return steps


def _best(steps: Steps, starts: Collection[str], ends: Collection[str], longest: int) -> list[Path]:
    """The shortest path is always among them, however old its links are."""
    left = _weights_left(steps, ends, longest)
    best = _lightest(steps, starts, ends, left, BEST)
    fewest = next((n for n, own in enumerate(left) if not own.keys().isdisjoint(starts)), 0)
    if best and min(map(len, best)) > fewest:
        best[BEST - 1 :] = _lightest(steps, starts, ends, left[: fewest + 1], 1)
    return best


def _weights_left(steps: Steps, ends: Collection[str], longest: int) -> list[dict[str, float]]:
    """For each number of steps, the least weight from each node to an end within so many."""
    left = [dict.fromkeys(ends, 0.0)]
    for _ in range(longest):
        further = dict(left[-1])
        for node, rest in left[-1].items():
            for other, (own, _) in steps[node].items():
                further[other] = min(own + rest, further.get(other, own + rest))
        left.append(further)
    return left


def _lightest(
    steps: Steps,
    starts: Collection[str],
    ends: Collection[str],
    left: list[dict[str, float]],
    most: int,
) -> list[Path]:
    """An A* search over paths that visit no party twice. Equal ones go by their names."""
    turn = count()
    waiting: list[tuple[float, list[str], int, float, list[str], Path]] = [
        (0, [], next(turn), 0, [start], []) for start in starts
    ]
    found: list[Path] = []
    while waiting and len(found) < most:
        _, names, _, so_far, nodes, path = heapq.heappop(waiting)
        if nodes[-1] in ends:
            found.append(path)
            continue
        within = left[len(left) - len(nodes) - 1]
        for other, (own, step) in steps[nodes[-1]].items():
            if other in within and other not in nodes and other not in starts:
                least = round(so_far + own + within[other], 6)
                longer = so_far + own, [*nodes, other], [*path, step]
                heapq.heappush(waiting, (least, [*names, step.end.name], next(turn), *longer))
    return found
