"""`connect`, `exposure`, `network` and `deals`: from names as typed to their evidence."""

import datetime as dt
import logging
import shlex
from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter

from kgreport.analysis.evaluation import evaluate
from kgreport.analysis.links.records import TooLargeError
from kgreport.core.days import local_day
from kgreport.core.errors import UsageError
from kgreport.core.evidence import LinksEvidence, Window
from kgreport.core.links import Deals
from kgreport.core.questions import (
    LONGEST_EXPOSURE,
    LONGEST_PATH,
    DealsOf,
    ExposureOf,
    Finding,
    NetworkOf,
    OfLinks,
    PathsBetween,
)
from kgreport.core.relations import RELATIONS, ROLES
from kgreport.core.sets import CompanySet, Name
from kgreport.core.text.link_types import role_of
from kgreport.kg.connection import Graph
from kgreport.kg.read import parties
from kgreport.kg.read.records import GraphRecords
from kgreport.kg.screening import MOST_NAMES, Screen, chosen

_KINDS = {"path": "connection"}  # of evidence, where that is not the question's
_OF_PEOPLE = ("board member", "chief executive", "key person")
NAMED = 3  # of the deals that a page leaves out
log = logging.getLogger(__name__)


def connection(
    graph: Graph, one: str, other: str, steps: int | None, via: Sequence[str]
) -> LinksEvidence:
    roles = tuple(dict.fromkeys(role for typed in via for role in _roles(typed)))
    longest = _steps(steps, LONGEST_PATH)
    ends = tuple(parties.company_or_person(graph, typed) for typed in (one, other))
    question = PathsBetween(of=CompanySet(names=ends), steps=longest, via=roles)
    meant = {typed: end.name for typed, end in zip((one, other), ends, strict=True)}
    return _answered(question, GraphRecords(graph), meant)


def exposure(
    graph: Graph, company: str, steps: int | None, among: Screen, limit: int | None = None
) -> LinksEvidence:
    records, longest = GraphRecords(graph), _steps(steps, LONGEST_EXPOSURE)
    named, (of, meant) = parties.company(graph, company), chosen(among, records)
    question = ExposureOf(of=of, company=named, steps=longest, limit=limit)
    return _answered(question, records, meant | {company: named.name})


def network(graph: Graph, among: Screen, limit: int | None = None) -> LinksEvidence:
    records = GraphRecords(graph)
    of, meant = chosen(among, records)
    return _answered(NetworkOf(of=of, limit=limit), records, meant)


def deals(
    graph: Graph,
    targets: Screen,
    acquirer: str | None,
    start: dt.date | None,
    end: dt.date | None,
    limit: int | None = None,
    without: Sequence[str] = (),
) -> LinksEvidence:
    """A year beside no condition can only mean the year of the deals."""
    if targets.year and not targets.where:
        if start or end:
            raise UsageError("Give either --year, or --start and --end.")
        start, end = dt.date(targets.year, 1, 1), dt.date(targets.year, 12, 31)
    records, days = GraphRecords(graph), Window.checked(start, end)
    of, meant = chosen(targets, records)
    buyer = None if acquirer is None else parties.company(graph, acquirer)
    if acquirer and buyer:
        meant[acquirer] = buyer.name
    if len(without) > MOST_NAMES:
        raise UsageError(f"Give --without at most {MOST_NAMES} times.")
    dropped = tuple(dict.fromkeys(parties.company(graph, typed) for typed in without))
    of = of.model_copy(update={"outside": dropped})
    question = DealsOf(of=of, acquirer=buyer, start=days.start, end=days.end, limit=limit)
    found = _answered(question, records, meant)
    if found.kind == "deals" and found.found.twins:
        log.warning(
            "These may be one buyer: %s. A row `same` in `kgreport import corrections` joins them.",
            "; ".join(" and ".join(names) for names in found.found.twins),
        )
    return _with_wider_labels(found, records)


def _with_wider_labels(e: LinksEvidence, records: GraphRecords) -> LinksEvidence:
    """Lists often give a target only "Games" or "Security", which hides the main deals."""
    if e.kind != "deals" or not (labels := e.found.wider_labels):
        return e
    of = e.question.of
    own = tuple(name for name in of.among if name.kind == "industry")
    wider = (Name.of("industry", label) for label in labels)
    among = (*(name for name in of.among if name not in own), *wider)
    rest = of.model_copy(update={"among": among, "outside": (*of.outside, *own)})
    try:
        more = evaluate(e.question.but(of=rest, limit=NAMED), records).of_links
    except TooLargeError:
        return e
    if not (isinstance(more, Deals) and more.total):
        return e
    log.info(
        "To count those with a wider label too, add %s. --without COMPANY drops a target that "
        "does not belong.",
        shlex.join(word for label in labels for word in ("--industry", label)),
    )
    largest = [deal for deal in more.deals if deal.price]
    found = e.found.model_copy(update={"under_wider": more.total, "largest_under_wider": largest})
    return e.model_copy(update={"found": found})


def _answered(question: OfLinks, records: GraphRecords, meant: dict[str, str]) -> LinksEvidence:
    renamed = {typed: name for typed, name in meant.items() if typed != name}
    return evidence_of(evaluate(question, records), records.graph, typed=renamed)


def evidence_of(finding: Finding, graph: Graph, **more: Any) -> LinksEvidence:
    what = finding.question.what
    fields: dict[str, Any] = {"kind": _KINDS.get(what, what), "question": finding.question}
    fields |= {"found": finding.of_links, "made": local_day(), "graph": graph.info}
    return _EVIDENCE.validate_python(fields | {"queries": graph.queries_run} | more)


_EVIDENCE: TypeAdapter[LinksEvidence] = TypeAdapter(LinksEvidence, config={"defer_build": True})


def _steps(given: int | None, most: int) -> int:
    if given is not None and not 1 <= given <= most:
        raise UsageError(f"--steps is {given}. Choose from 1 to {most}.")
    return given or most


def _roles(typed: str) -> Sequence[str]:
    """By any of the words that a file of links may use."""
    plain = " ".join(typed.lower().replace("-", " ").replace("_", " ").split())
    if plain in ("people", "person"):
        return _OF_PEOPLE
    own = {
        "deal": "acquirer",
        "deals": "acquirer",
        "ceo": "chief executive",
        "officer": "key person",
    }
    if role := ROLES.get(own.get(plain, plain)) or role_of(typed):
        return [role.relation.role.name]
    names = [relation.role.name.replace(" ", "-") for relation in RELATIONS]
    raise UsageError(f"There is no relation {typed[:40]!r}. --via takes:", [*names, "people"])
