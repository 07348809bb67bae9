"""Findings that list companies or groups, in words and as a table."""

from collections.abc import Sequence
from typing import get_args

from kgreport.analysis.evaluation import evaluate
from kgreport.asking.answers import profiles
from kgreport.asking.answers.part import Part
from kgreport.asking.plan import Aspect
from kgreport.core.companies import Company
from kgreport.core.evidence import Table
from kgreport.core.figures import Figure, Group
from kgreport.core.measures import MAIN, RANKING, Measure
from kgreport.core.questions import (
    Finding,
    GroupsOf,
    LinksOf,
    ListOf,
    MostLinked,
    Order,
    PlaceOf,
    Reason,
)
from kgreport.core.relations import ROLES
from kgreport.core.sets import CompanySet
from kgreport.kg.read import details
from kgreport.kg.read.records import GraphRecords
from kgreport.reporting.appendix import Appendix, pasted
from kgreport.reports.phrases import amount, change, heading, number
from kgreport.reports.tables import group_name
from kgreport.reports.wording import say

GROUPS = 10  # rows, where no number is asked for
LINKED = 200  # companies that an answer's JSON has in full
_COLUMNS = {"ceo": "Chief executive", "ticker": "Ticker", "industry": "Main business"}
_HEADS = {"region": "State or region"}


def left_out(p: Part, found: Finding, measure: Measure, *reasons: Reason) -> None:
    for reason in reasons:
        if count := found.left_out.get(reason):
            p.remark("left_out", reason, count, measure)


def _aspects(question: ListOf | PlaceOf) -> list[str]:
    return [name for name in question.also if name in get_args(Aspect)]


def _measures(p: Part, question: ListOf | PlaceOf) -> list[Measure]:
    """Those of its order and its conditions, and any others that were asked for."""
    ordered = [question.order.measure] if question.order else []
    tested = [test.measure for test in question.of.where]
    asked = [name for name in question.also if name not in _aspects(question)]
    names = dict.fromkeys([*ordered, *tested, *asked])
    return list(map(p.measure, names)) or list(reversed(RANKING))


def companies(p: Part, question: ListOf, found: Finding) -> None:
    order, of = question.order, question.of
    if order and order.change:
        _changes(p, question, order, found)
        return
    measure, columns = p.measure(order.measure if order else MAIN.name), _measures(p, question)
    if order and question.limit:
        p.companies = [company for company in found.companies if company.figure(measure)]
    firms = p.companies
    if not firms:
        _nobody(p, question, found, measure)
    elif found.count == 1 and question.also:
        asked = len(question.also) > len(_aspects(question))
        profiles.describe(p, firms[0], _aspects(question), columns if asked else [])
    else:
        sources = p.sources_of(*(company.figure(m) for company in firms for m in columns))
        words = p.words(of, found.count)
        p.state(
            sources, "listed", words, found.count, len(firms), measure if order else None, order
        )
        p.table = _table(firms, _aspects(question), columns)
        _add_query(p, question, columns, measure, len(firms))
    if order and firms:
        left_out(p, found, measure, "unknown")


def _nobody(p: Part, question: ListOf | PlaceOf, found: Finding, measure: Measure) -> None:
    """An exact figure that nobody has was more likely meant as a floor, so that is no answer."""
    of = question.of
    is_exact = any(test.comparator == "=" and test.measure != "founded" for test in of.where)
    is_sure = not (found.count or found.left_out.get("unjudged") or is_exact)
    if is_sure and of.links:
        unnarrowed = CompanySet(within=of.within, names=of.names, links=of.links)
        if not evaluate(LinksOf(of=unnarrowed), GraphRecords(p.graph)).linked:
            p.remark("linked", p.words(unnarrowed), [])
            return
    p.state(
        p.of_the_graph if is_sure else [],
        "none_known",
        p.words(of),
        measure if found.count else None,
        of.year,
    )
    left_out(p, found, measure, "old")


def _table(firms: Sequence[Company], aspects: list[str], columns: list[Measure]) -> Table:
    told = {"base": "Based in"} if any(company.base for company in firms) else {}
    told |= {name: title for name, title in _COLUMNS.items() if name in aspects}
    fields = [name.replace("industry", "primary_industry") for name in told]
    rows = [
        [
            company.name,
            *(getattr(company, name) or "unknown" for name in fields),
            *(say("asking/answers.cell", company, measure)[0] for measure in columns),
        ]
        for company in firms
    ]
    return Table(heads=["Company", *told.values(), *map(heading, columns)], rows=rows)


def _add_query(
    p: Part, question: ListOf, columns: list[Measure], measure: Measure, count: int
) -> None:
    """No one query gives a set with a condition on a change, or on another company's figure."""
    of, ascending = question.of, bool(question.order and question.order.ascending)
    if not (of.within or _aspects(question) or any(t.of_change or t.than for t in of.where)):
        query = Appendix(p.graph).companies(of, columns, [measure], count, ascending=ascending)
        p.table_queries.append(pasted("Companies", query))


def one_place(p: Part, question: PlaceOf, found: Finding) -> None:
    order, measure = question.order, p.measure(question.order.measure)
    if order.change:
        _changes(p, question, order, found)
    elif not found.companies:
        _nobody(p, question, found, measure)
    else:
        words = p.words(question.of, found.covered if found.covered > 1 else None)
        p.state(p.sources(found.sources), "place", words, found.companies, measure, question)
        others = [own for own in _measures(p, question) if own != measure]
        profiles.describe(p, found.companies[0], _aspects(question), others)
        p.join_statements()
        left_out(p, found, measure, "unknown", "old")


def _changes(p: Part, question: ListOf | PlaceOf, order: Order, found: Finding) -> None:
    measure, of = p.measure(order.measure), question.of
    if found.changes:
        place = question.place if isinstance(question, PlaceOf) else 1
        words, first = p.words(of, found.covered), found.changes[0]
        p.state(p.sources(found.sources), "changed", words, measure, first, order, place, False)
        p.table = _table_of_changes("Company", found, measure)
    elif found.count or found.left_out.get("unjudged"):
        p.remark("no_change", p.words(of), measure)
    else:
        p.state(p.of_the_graph, "none_known", p.words(of), None, None)
    left_out(p, found, measure, "unknown", "old", "no_rate")


def _table_of_changes(head: str, found: Finding, measure: Measure) -> Table:
    def cell(figure: Figure) -> str:
        return f"{amount(figure.value, measure)} ({figure.period})"

    rows = [
        [
            own.name,
            cell(own.then),
            cell(own.now),
            amount(own.amount, measure),
            "none, from a loss" if own.rate is None else change(own.rate),
        ]
        for own in found.changes
    ]
    return Table(heads=[head, "From", "To", "Difference", "Change"], rows=rows)


def groups(p: Part, question: GroupsOf, found: Finding) -> None:
    order, by, words = question.order, question.by, p.words(question.of)
    measure, head = p.measure(order.measure) if order else None, _HEADS.get(by, by.capitalize())
    if order and measure and order.change and found.changes:
        p.state(p.of_the_graph, "changed", words, measure, found.changes[0], order, 1, True)
        p.table = _table_of_changes(head, found, measure)
        left_out(p, found, measure, "unknown", "old", "in_parent")
        return

    def size(group: Group) -> float | None:
        return group.value(measure) if measure else group.organizations

    def row(group: Group) -> list[str]:
        counted = [group_name(group, by), number(group.organizations)]
        if not measure:
            return counted
        return [*counted, say("asking/answers.group_cell", group, measure)[0]]

    if not (sized := [group for group in found.groups if size(group) is not None]):
        p.remark("no_groups", words, by)
        return
    leaders = [group_name(group, by) for group in sized if size(group) == size(sized[0])]
    p.state(p.of_the_graph, "groups", words, leaders, row(sized[0])[-1], measure, question)
    method = {"mean": ", average", "median": ", median"}.get(question.method, "")
    heads = [head, "Companies", heading(measure) + method] if measure else [head, "Companies"]
    p.table = Table(heads=heads, rows=list(map(row, sized[: question.limit or GROUPS])))
    if ungrouped := found.left_out.get("ungrouped"):
        p.remark("ungrouped", ungrouped, by)
    if measure:
        left_out(p, found, measure, "old", "in_parent")


def linked(p: Part, question: LinksOf, found: Finding) -> None:
    ids = [one.id for one in found.linked if not one.is_person]
    p.companies = details.companies(p.graph, ids[:LINKED])
    names = [one.name for one in found.linked]
    p.state(p.of_the_graph if names else [], "linked", p.words(question.of), names)


def most_linked(p: Part, question: MostLinked, found: Finding) -> None:
    plural = ROLES[question.role].words.plural
    if not found.linked:
        p.remark("linked", f"{plural} of {p.words(question.of)}", [])
        return
    leaders = [one for one in found.linked if one.links == found.value]
    listed = found.linked if question.limit else leaders
    p.companies = details.companies(p.graph, [one.id for one in listed])
    p.state(p.of_the_graph, "most_linked", [one.name for one in leaders], plural, found.value)
    rows = [[one.name, number(one.links)] for one in found.linked]
    p.table = Table(heads=["Company", "Links"], rows=rows)
