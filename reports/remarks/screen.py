"""Remarks on a screen."""

from kgreport.core.evidence import ScreenEvidence
from kgreport.core.measures import MARGIN
from kgreport.reports import tables
from kgreport.reports.facts.fact import figure_key
from kgreport.reports.remarks import links, performance
from kgreport.reports.remarks.remark import Point, Remarks, points, remark


def sections(e: ScreenEvidence) -> dict[str, list[Point]]:
    if e.like:
        return {"findings": links.look_alikes(e), "overview": []}
    first = performance.ranked(e, tables.asked(e)[0])
    return {"findings": points(_groups(e), _count(e), first, _spread(e)), "overview": []}


def _count(e: ScreenEvidence) -> Remarks:
    measure = tables.asked(e)[0]
    has_leader = e.total > 1 and not (e.ascending or measure.is_timeless)
    first = next((company for company in e.companies if company.current(measure)), None)
    yield remark("matches", measure, first if has_leader else None, facts=["counts"], count=e.total)
    if e.unknown:
        yield remark("unjudged", facts=["counts"], count=e.unknown)


def _groups(e: ScreenEvidence) -> Remarks:
    sort = e.measures[e.sort] if e.sort else None
    if first := [
        group for group in tables.groups(e)[0][:3] if not sort or group.value(sort) is not None
    ]:
        yield remark("first_groups", sort, first, facts=[f"group:{g.name}" for g in first])


def _spread(e: ScreenEvidence) -> Remarks:
    """Of those on the page."""
    known = [(c, f.value) for c in tables.listed(e) if (f := c.current(MARGIN))]
    if len(known) > 2 and e.sort != MARGIN.name:
        low, *_, high = (company for company, _ in sorted(known, key=lambda pair: pair[1]))
        facts = [figure_key(company.id, MARGIN) for company in (low, high)]
        yield remark("range", MARGIN, low, high, facts=facts)
