"""Remarks on connections, exposure, networks, deals and look-alikes. `linked.j2` words them."""

from kgreport.analysis.adding import share
from kgreport.core.evidence import (
    ConnectionEvidence,
    DealsEvidence,
    ExposureEvidence,
    LinksEvidence,
    ScreenEvidence,
)
from kgreport.core.links import Deals, Network, Path, Reach
from kgreport.core.relations import ROLES
from kgreport.reports.links import steps
from kgreport.reports.remarks.remark import Point, Remark, Remarks, points, remark, unusual

NAMED = 8  # companies, whose sources a finding cites


def sections(e: LinksEvidence) -> dict[str, list[Point]]:
    match e.kind:
        case "connection":
            found = _connection(e)
        case "exposure":
            found = _exposure(e)
        case "network":
            found = _network(e.found)
        case "deals":
            found = _deals(e)
    return {"findings": found, "overview": []}


def _connection(e: ConnectionEvidence) -> list[Point]:
    found = e.found

    def told(path: Path, first: Remark) -> Point:
        each = (
            remark("linked.step", steps.plainly(s), steps.is_past(s, e.made), facts=[steps.key(s)])
            for s in path
        )
        return [first, *each]

    via = [ROLES[name].words.plural for name in e.question.via]
    first = [remark("linked.unconnected", found.ends, found.steps, via)]
    if found.paths:
        first = told(found.paths[0], remark("linked.connected", found.ends, found.paths[0]))
    return points(
        first,
        *([remark("linked.other_path", p, facts=steps.keys([p]))] for p in found.paths[1:]),
        [remark("linked.hub", hub) for hub in found.hubs[:2]],
        [remark("linked.search_cut", found.steps)] if found.is_cut else [],
    )


def _names(side: Reach, role: str | None = None) -> list[str]:
    """With a role, only of those that have it directly."""
    direct = (own for own in side.first if [step.role for step in own.path] == [role])
    return [own.party.name for own in (direct if role else side.first)]


def _exposure(e: ExposureEvidence) -> list[Point]:
    found, is_narrowed = e.found, e.question.of.is_chosen
    down, up, owners = found.dependants, found.dependencies, found.owners

    def facts(side: Reach) -> list[str]:
        return steps.keys(steps.shown(side, e.question.limit)[:NAMED])

    members = found.members if is_narrowed else None
    sides = [
        remark("linked.dependants", found.company, down, _names(down), members, facts=facts(down)),
        remark(
            "linked.dependencies",
            found.company,
            up,
            _names(up, "supplier"),
            _names(up, "parent"),
            is_narrowed,
            facts=facts(up),
        ),
    ]
    if up.total and not down.total and not is_narrowed:
        sides.reverse()
    exposed = [remark("linked.owners", _names(owners), owners.total, facts=facts(owners))]
    whose = None if is_narrowed else found.company
    return points(
        sides[:1],
        exposed if owners.total else [],
        sides[1:],
        [remark("linked.single_point", s, found.members, whose) for s in found.single_points[:1]],
        [remark("linked.coverage", found, is_narrowed)],
    )


def most_central(found: Network, among: str = "") -> Remarks:
    """It weighs more the more of the network's paths run through it."""
    if found.has_a_centre:
        first = found.central[0]
        is_tied = any(
            (round(c.betweenness, 9), c.links) == (round(first.betweenness, 9), first.links)
            for c in found.central[1:2]
        )
        weight = unusual(first.links - 1, 4)
        yield remark("linked.central", first, is_tied, among, facts=["network"], weight=weight)


def _network(found: Network) -> list[Point]:
    facts = ["network"] if found.linked or found.shared else []
    central = list(most_central(found))
    if central:
        wants_a_person = not found.central[0].party.is_person
        others = (c for c in found.central if c.party.is_person == wants_a_person and c.links > 1)
        if other := next((c for c in others if c.party.is_person or c.is_member), None):
            central.append(remark("linked.central_other", other, facts=facts))
    roles = ("board member", "investor", "supplier")
    widest = (next((s for s in found.shared if s.role == role), None) for role in roles)
    clusters = [remark("linked.clusters", c, len(found.clusters)) for c in found.clusters[:1]]
    return points(
        central or ([remark("linked.no_centre", found, facts=facts)] if found.linked > 2 else []),
        [remark("linked.linked", found, facts=facts), *clusters],
        *([remark("linked.shared", own, facts=facts)] for own in widest if own),
    )


def _buyers(found: Deals) -> Remarks:
    if found.total < 2:
        return
    most = found.acquirers[0].deals
    leaders = [buyer for buyer in found.acquirers if buyer.deals == most]
    others = [buyer for buyer in found.acquirers[len(leaders) : 3] if buyer.deals > 1]
    for first_unnamed in found.acquirers[len(leaders) + len(others) :][:1]:
        others = [
            buyer for buyer in others if buyer.deals > first_unnamed.deals
        ]  # no part of a tie
    if most > 1:
        yield remark("linked.buyers", leaders, others, found.total, facts=["deals"])
    else:
        yield remark("linked.one_each", found.buyers, facts=["deals"])
    if found.twins:
        yield remark("linked.twins", found.twins)


def _largest(found: Deals, *, has_buyer: bool) -> Remarks:
    if found.priced:
        is_only = found.priced == 1
        yield remark("linked.largest", found.deals[0], is_only, has_buyer, facts=["deals"])
    if found.value and found.priced > 2 and (price := found.deals[0].price or 0) > found.value / 5:
        yield remark("linked.outsized", price / found.value, found.value - price)


def _value(found: Deals) -> Remarks:
    yield remark("linked.deal_value", found)
    if found.doubled:
        yield remark("linked.doubled", found.doubled)


def _busiest(found: Deals) -> Remarks:
    most = max((year.deals for year in found.by_year), default=0)
    years = [year for year in found.by_year if year.deals == most]
    if len(years) < min(3, len(found.by_year)):
        yield remark("linked.busiest", years, facts=["deals"])
    if found.value and len(found.by_year) > 2:
        richest = max(found.by_year, key=lambda year: year.value or 0)
        if (part := (richest.value or 0) / found.value) > 0.5:
            yield remark("linked.richest", richest, part, facts=["deals"])


def _origin(found: Deals) -> Remarks:
    known = sum(place.deals for place in found.origins)
    if len(found.origins) > 1 and found.origins[0].deals > found.origins[1].deals:
        part = share(found.origins[0].deals, known)
        yield remark("linked.origin", found.origins[0], known, part, facts=["deals"])


def _deals(e: DealsEvidence) -> list[Point]:
    found, buyer = e.found, e.question.acquirer
    unjudged = [remark("linked.unjudged_deals", found.unjudged)] if found.unjudged else []
    if not found.total:
        return [[remark("linked.no_deals", found), *unjudged]]
    each = {
        "count": [
            remark("linked.deal_count", found, buyer, False, facts=["deals"]),
            *_value(found),
            *unjudged,
        ],
        "buyers": [] if buyer else list(_buyers(found)),
        "largest": list(_largest(found, has_buyer=bool(buyer))),
        "spenders": [remark("linked.spender", b, facts=["deals"]) for b in found.spenders[:1]],
    }
    # Mostly it is the buyer in the largest deal, and then says that again.
    is_told = found.priced < 2 or found.spenders[0].name == found.deals[0].acquirer
    if buyer or (is_told and e.question.focus != "spenders"):
        each["spenders"] = []
    first = each.pop(e.question.focus)
    return points(first, *each.values(), _busiest(found), [] if buyer else _origin(found))


def deals_of_a_group(found: Deals | None) -> list[Point]:
    if not (found and found.total):
        return []
    count = remark("linked.deal_count", found, None, True, facts=["deals"])
    active = _buyers(found) if found.acquirers[0].deals > 1 else ()
    return [[count, *_value(found), *active]]


def look_alikes(e: ScreenEvidence) -> list[Point]:
    assert e.like
    first = [remark("linked.unlike", e.like)]
    if e.companies:
        facts = [f"{e.companies[0].id}:profile"]
        about = e.like, e.companies[0], e.likenesses[0], e.companies[1:3]
        first = [remark("linked.alike", *about, facts=facts)]
    return [first, [remark("linked.compared", e.like, e.compared, e.among, e.is_like_described)]]
