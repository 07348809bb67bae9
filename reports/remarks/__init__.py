"""What code has to say of the evidence, section by section."""

from kgreport.core.evidence import Evidence
from kgreport.reports.remarks import company, group, links, screen, sides
from kgreport.reports.remarks.remark import Point


def sections(evidence: Evidence) -> dict[str, list[Point]]:
    """Every kind has an `overview` and `findings`, one of which makes the headline."""
    match evidence.kind:
        case "screen":
            return screen.sections(evidence)
        case "company":
            return company.sections(evidence)
        case "comparison":
            return sides.sections(evidence)
        case "connection" | "exposure" | "network" | "deals":
            return links.sections(evidence)
        case "answer":
            return {"findings": [], "overview": []}  # it has its statements instead
    return group.sections(evidence)
