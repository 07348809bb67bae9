"""The charts of connections, exposure, networks and deals."""

from collections.abc import Callable

from kgreport.core.evidence import LinksEvidence
from kgreport.core.links import Connection, DealCount, Deals, Exposure, Network, PathStep
from kgreport.core.relations import ROLES
from kgreport.core.text.names import short_name
from kgreport.reports.charts import diagrams, shapes
from kgreport.reports.charts.diagrams import Point, Stop
from kgreport.reports.charts.shapes import Bar, Chart
from kgreport.reports.phrases import number, scale_of

POINTS, AROUND, YEARS = 16, 10, 12  # the most of each that stays readable
# What the next party of a path is, where the table of relations has no short word for it.
_LINKS = {
    "board seat": "on the board of",
    "company led": "chief executive of",
    "company served": "officer of",
    "key person": "officer",
    "acquirer": "acquirer (announced)",
    "acquisition": "acquisition (announced)",
}
_KINDS = {
    "parent": "Ownership",
    "board member": "Board seat",
    "investor": "Investment",
    "supplier": "Supply",
    "competitor": "Competition",
    "partner": "Partnership",
    "acquirer": "Deal",
}


def charts(e: LinksEvidence) -> dict[str, Chart | None]:
    match e.kind:
        case "connection":
            return {"paths": _paths(e.found)}
        case "exposure":
            return {"exposure": _exposure(e.found)}
        case "network":
            return {"ties": ties(e.found)}
    return {"deals": _deals(e.found), "value": _value(e.found)}


def _stop(step: PathStep) -> Stop:
    link = _LINKS.get(step.role, step.role)
    former = f"until {step.date[:4]}" if step.date else "former"
    words = f"{link} ({former})" if step.is_former else link
    return Stop(step.end.name, step.end.is_person, words, step.is_former)


def _paths(found: Connection) -> Chart | None:
    if not found.paths:
        return None
    start = Stop(found.ends[0].name, found.ends[0].is_person, "", False)
    each = [list(map(_stop, path)) for path in found.paths]
    told = "; ".join(", ".join(f"{stop.link} {stop.name}" for stop in path) for path in each)
    title = "The best paths, from the left" if len(each) > 1 else "The path"
    return diagrams.paths(title, f"From {start.name}: {told}.", start, each, "Read it downwards.")


def _exposure(found: Exposure) -> Chart | None:
    """Its own links, on both sides."""
    sides = [
        [own.path[0] for own in side.first if len(own.path) == 1]
        for side in (found.dependencies, found.dependants)
    ]
    room = [max(AROUND // 2, AROUND - len(other)) for other in reversed(sides)]
    shown = [step for side, most in zip(sides, room, strict=True) for step in side[:most]]
    hubs = [(short_name(s.end.name), s.role, [short_name(found.company.name)]) for s in shown]
    which = "The" if len(shown) == sum(map(len, sides)) else "Some"
    return shapes.network(f"{which} direct links on record", hubs) if len(hubs) > 1 else None


def ties(found: Network) -> Chart | None:
    """The most central party, and then always the most central of those linked to the drawn."""
    around: dict[int, set[int]] = {}
    for edge in found.edges:
        around.setdefault(edge.one, set()).add(edge.other)
        around.setdefault(edge.other, set()).add(edge.one)
    chosen: set[int] = set()
    while left := around.keys() - chosen:
        near = {other for own in chosen for other in around[own]} - chosen
        if len(chosen) + (1 if near else 2) > POINTS:
            break
        chosen.add(min(near or left))
    if len(chosen) < 3:
        return None
    order = _depth_first(chosen, around)
    central = [found.central[n] for n in order]
    points = [
        Point(
            c.party.name if c.party.is_person else short_name(c.party.name),
            c.party.is_person,
            c.is_member,
        )
        for c in central
    ]
    links = [
        (
            order.index(e.one),
            order.index(e.other),
            _KINDS.get(ROLES[e.role].relation.role.name, "Post"),
        )
        for e in found.edges
        if {e.one, e.other} <= chosen
    ]
    told = "; ".join(f"{points[a].name} and {points[b].name}: {kind}" for a, b, kind in links)
    marks = {
        "Rings are people.": any(point.is_person for point in points),
        "Grey dots are outside companies.": any(not (p.is_person or p.is_member) for p in points),
    }
    title = "The network" if len(chosen) == found.parties else "The core of the network"
    key = " ".join(words for words, is_used in marks.items() if is_used)
    return diagrams.arcs(title, f"{told}.", points, links, key)


def _depth_first(chosen: set[int], around: dict[int, set[int]]) -> list[int]:
    """Neighbours then stand near each other, which keeps the arcs short."""
    order: list[int] = []

    def visit(node: int) -> None:
        if node not in order:
            order.append(node)
            for other in sorted(around[node] & chosen, key=lambda n: len(around[n] & chosen)):
                visit(other)

    for node in sorted(chosen):
        visit(node)
    return order


def _by_year(found: Deals, size: Callable[[DealCount], float]) -> dict[int, float]:
    """A year with no deal has its place."""
    known = {int(year.name): size(year) for year in found.by_year}
    if len(known) < 2:
        return {}
    return {
        y: known.get(y, 0) for y in range(max(min(known), max(known) - YEARS + 1), max(known) + 1)
    }


def _span(years: dict[int, float]) -> str:
    return f"{min(years)} to {max(years)}"


def _deals(found: Deals) -> Chart | None:
    years = _by_year(found, lambda year: year.deals)
    rows = [Bar(str(year), count, number(count)) for year, count in years.items()]
    return shapes.columns(f"Announced deals on record, {_span(years)}", rows) if rows else None


def _value(found: Deals) -> Chart | None:
    years = _by_year(found, lambda year: year.value or 0)
    if len([value for value in years.values() if value]) < 2:
        return None
    scale, word = scale_of(most := max(years.values()))
    digits = 0 if most / scale >= 100 else 1

    def shown(value: float) -> str:
        if value < scale / 100:
            return "<0.01"
        return f"{value / scale:,.{digits}f}" if value >= scale else f"{value / scale:.1g}"

    rows = [Bar(str(year), value, shown(value) if value else "") for year, value in years.items()]
    unit = f"{word} of US dollars" if word else "US dollars"
    return shapes.columns(f"Announced value of the deals with a price, in {unit}", rows)
