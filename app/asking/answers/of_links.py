"""Answers that follow links. Each has the findings of its own page, and one of its tables."""

from kgreport.asking.answers.part import Part
from kgreport.core.days import local_day
from kgreport.core.evidence import Evidence, LinksEvidence, ScreenEvidence, Statement, Table
from kgreport.core.questions import Finding, LookAlikes
from kgreport.kg.read import details
from kgreport.kg.screening.links import evidence_of
from kgreport.reports.links import steps, tables
from kgreport.reports.wording import Wording

DEAL_FINDINGS = 2


def tell(p: Part, found: Finding) -> None:
    e = evidence_of(found, p.graph)
    _state(p, e, DEAL_FINDINGS if e.kind == "deals" else None)
    p.table = _table(e)
    if e.kind == "exposure":
        reached = [path[-1].end.id for path in steps.paths(e)]
        p.companies = details.companies(p.graph, list(dict.fromkeys(reached)))


def look_alikes(p: Part, question: LookAlikes, found: Finding) -> None:
    e = ScreenEvidence(
        made=local_day(),
        graph=p.graph.info,
        industries=question.of.industries,
        top=0,
        companies=found.companies,
        total=len(found.companies),
        unknown=0,
        like=details.companies(p.graph, question.company.keys[:1])[0],
        likenesses=found.likenesses,
        compared=found.covered,
        among=found.count,
    )
    _state(p, e)
    p.table = tables.reasons(e).table if found.companies else None


def _state(p: Part, e: Evidence, most: int | None = None) -> None:
    wording = Wording(e)
    for sentence in wording.sections["findings"][:most]:
        facts = filter(None, map(wording.facts.get, sentence.facts))
        sources = [name for fact in facts for name in wording.tell(fact)[1]]
        p.statements.append(
            Statement(text=sentence.text, sources=p.sources(sources) if sources else [])
        )


def _table(e: LinksEvidence) -> Table | None:
    """A connection's steps are in its statement already."""
    if e.kind == "deals":
        question, most = e.question, e.question.limit or tables.ROWS
        table = tables.largest(e.found, most, has_buyer=bool(question.acquirer))
        if question.focus in ("buyers", "spenders"):
            table = tables.buyers(e.found, most, by_value=question.focus == "spenders")
        return table if table.rows else None
    first = next(iter(tables.sections(e)), None)
    return first.table if first and e.kind != "connection" else None
