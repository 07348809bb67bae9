"""What code has to say of the evidence, section by section."""

from kgreport.core.evidence import Evidence
from kgreport.reports.findings import company, group
from kgreport.reports.findings.finding import Point

SHOWN = 5


def sections(evidence: Evidence) -> dict[str, list[Point]]:
    """The `findings` are in order of weight. Every kind of report also has an `overview`."""
    own = company.sections(evidence) if evidence.kind == "company" else group.sections(evidence)
    return own | {"findings": own["findings"][:SHOWN]}
