"""The facts of links, networks and deals. `templates/linked.j2` words them."""

from collections.abc import Iterator

from kgreport.core.evidence import LinksEvidence
from kgreport.core.links import Deals, Network
from kgreport.reports.facts.fact import Fact
from kgreport.reports.links import steps


def facts(e: LinksEvidence) -> Iterator[Fact]:
    for step in (step for path in steps.paths(e) for step in path):
        about = steps.plainly(step), steps.is_past(step, e.made)
        yield Fact(steps.key(step), "linked.step_fact", about, text=step.quote or "", url=step.url)
    yield from of_a_set(e.found)


def of_a_set(*found: object) -> Iterator[Fact]:
    for own in found:
        if isinstance(own, Network):
            yield Fact("network", "linked.network_fact", (own,))
        elif isinstance(own, Deals):
            yield Fact("deals", "linked.deals_fact", (own,))
