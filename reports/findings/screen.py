"""Findings about a screen."""

from kgreport.core.evidence import ScreenEvidence
from kgreport.core.measures import MARGIN
from kgreport.reports import tables
from kgreport.reports.facts.fact import figure_key
from kgreport.reports.findings import history
from kgreport.reports.findings.finding import Findings, Point, finding, points


def sections(e: ScreenEvidence) -> dict[str, list[Point]]:
    first = history.ranked(e, tables.asked(e)[0])
    return {"findings": points(_groups(e), _count(e), first, _spread(e)), "overview": []}


def _count(e: ScreenEvidence) -> Findings:
    yield finding("matches", facts=["counts"], count=e.total)
    if e.unknown:
        yield finding("unjudged", facts=["counts"], count=e.unknown)


def _groups(e: ScreenEvidence) -> Findings:
    sort = e.measures[e.sort] if e.sort else None
    if first := [
        group for group in tables.groups(e)[0][:3] if not sort or sort.name in group.figures
    ]:
        yield finding("first_groups", sort, *first, facts=[f"group:{g.name}" for g in first])


def _spread(e: ScreenEvidence) -> Findings:
    """Of those on the page."""
    known = [(c, f.value) for c in tables.listed(e) if (f := c.figure(MARGIN))]
    if len(known) > 2 and e.sort != MARGIN.name:
        low, *_, high = (company for company, _ in sorted(known, key=lambda pair: pair[1]))
        facts = [figure_key(company.id, MARGIN) for company in (low, high)]
        yield finding("range", MARGIN, low, high, facts=facts)
