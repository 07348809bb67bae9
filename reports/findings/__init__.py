"""What code has to say of the evidence, section by section."""

from kgreport.core.evidence import Evidence
from kgreport.reports.findings import company, group, screen
from kgreport.reports.findings.finding import Point

SHOWN = 5


def sections(evidence: Evidence) -> dict[str, list[Point]]:
    """The `findings` are in order of weight. Every kind of report also has an `overview`."""
    if evidence.kind == "screen":
        return screen.sections(evidence)
    own = company.sections(evidence) if evidence.kind == "company" else group.sections(evidence)
    accounts, first, rest = own.pop("accounts"), own["findings"][:1], own["findings"][1:]
    return own | {"findings": [*first, *accounts, *rest[: max(3, SHOWN - 1 - len(accounts))]]}
