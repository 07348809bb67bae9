"""Findings about a screen."""

from kgreport.core.evidence import ScreenEvidence
from kgreport.reports import tables
from kgreport.reports.findings import history
from kgreport.reports.findings.finding import Findings, Point, finding, points


def sections(e: ScreenEvidence) -> dict[str, list[Point]]:
    first = history.ranked(e, tables.asked(e)[0])
    return {"findings": points(_count(e), _groups(e), first), "overview": []}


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
