"""Questions to the analysis core, and their findings in words."""

from functools import partial
from typing import assert_never

from kgreport.analysis.evaluation import evaluate
from kgreport.asking import labels
from kgreport.asking.answers import lists, of_links
from kgreport.asking.answers.part import Part
from kgreport.asking.facts import label_sizes
from kgreport.asking.plan import measures_in, names_in
from kgreport.core.figures import Figure
from kgreport.core.measures import MEASURES, RATIOS
from kgreport.core.questions import (
    ChangeOf,
    CountOf,
    DealsOf,
    ExposureOf,
    FigureOf,
    Finding,
    GroupBy,
    GroupsOf,
    HistoryOf,
    LinksOf,
    ListOf,
    LookAlikes,
    MostLinked,
    NetworkOf,
    PathsBetween,
    PlaceOf,
    Question,
    RankOf,
    ShareOf,
    TotalOf,
)
from kgreport.core.sets import CompanySet
from kgreport.kg.read.parties import best_linked
from kgreport.kg.read.records import GraphRecords
from kgreport.kg.read.surroundings import more_in_metro


def answer(p: Part, question: Question) -> None:
    unknown = [name for name in names_in(question) if name.kind == "company" and not name.keys]
    for name in unknown:
        p.remark("no_such_company", name.name)
    needs_all = isinstance(question, PathsBetween | ExposureOf | DealsOf | LookAlikes)
    if (unknown and (needs_all or not question.of.ids)) or _lacks_a_measure(p, question):
        return
    if isinstance(question, PathsBetween):
        ends = (best_linked(p.graph, n) if n.kind == "person" else n for n in question.of.names)
        question = question.but(of=CompanySet(names=tuple(ends)))
    records = GraphRecords(p.graph, partial(_group_labels, p, question))
    records.ratios = {RATIOS[name] for name in measures_in(question) if name in RATIOS}
    p.finding = found = evaluate(question, records)
    p.companies = found.companies
    _tell(p, question, found)
    if unjudged := found.left_out.get("unjudged"):
        p.remark("unjudged", unjudged)
    if isinstance(question, ListOf | CountOf | TotalOf):
        for city, count in more_in_metro(records, question.of).items():
            p.remark("in_metro", city, count)


def _lacks_a_measure(p: Part, question: Question) -> bool:
    """Of a whole set, that is said once, and not of each company."""
    used = [p.measure(name) for name in sorted(measures_in(question) & {*MEASURES, *RATIOS})]
    needed = (own for m in used for own in (m.parts if m.name in RATIOS else [m]))
    lacking = [measure for measure in needed if measure.name not in p.graph.info.measures]
    if lacking and not question.of.is_named:
        p.remark("no_measure", lacking)
        return True
    return False


def _group_labels(p: Part, question: Question, every: labels.Labels, by: GroupBy) -> labels.Labels:
    if len(named := question.of.industries) > 1:
        return labels.only(every, named)
    return labels.to_rank(every, label_sizes(p.graph), by == "sector")


def _tell(p: Part, question: Question, found: Finding) -> None:
    match question:
        case FigureOf():
            _figure(p, question, found)
        case HistoryOf():
            _history(p, question, found)
        case TotalOf():
            _total(p, question, found)
        case CountOf():
            _count(p, question, found)
        case RankOf():
            _rank(p, question, found)
        case ShareOf():
            _share(p, question, found)
        case ChangeOf():
            _change(p, question, found)
        case ListOf():
            lists.companies(p, question, found)
        case PlaceOf():
            lists.one_place(p, question, found)
        case GroupsOf():
            lists.groups(p, question, found)
        case LinksOf():
            lists.linked(p, question, found)
        case MostLinked():
            lists.most_linked(p, question, found)
        case PathsBetween() | ExposureOf() | NetworkOf() | DealsOf():
            of_links.tell(p, found)
        case LookAlikes():
            of_links.look_alikes(p, question, found)
        case _:
            assert_never(question)


def _figure(p: Part, question: FigureOf, found: Finding) -> None:
    measure = p.measure(question.measure)
    known = [company for company in found.companies if company.figure(measure)]
    current = [company for company in known if company.current(measure)]
    if len(current) > 1:
        one, other = (company.figures[measure.name].value for company in current[:2])
        is_a_pair = len(current) == 2 and measure.adds_up and one != other
        times = max(one, other) / min(one, other) if is_a_pair and min(one, other) > 0 else None
        gap = abs(one - other) if is_a_pair else None
        p.state(
            p.sources(found.sources), "compared", current, measure, question.ascending, gap, times
        )
        known = [company for company in known if company not in current]
    for company in known:
        p.state(p.sources_of(company.figure(measure)), "figure", company, measure)
    for company in (company for company in found.companies if not company.figure(measure)):
        past = company.years(measure)
        p.remark("unknown", company, measure, question.of.year, past[max(past)] if past else None)


def _history(p: Part, question: HistoryOf, found: Finding) -> None:
    measure, sources = p.measure(question.measure), p.sources(found.sources)
    for company in found.companies:
        if not found.figures:
            p.remark("no_history", company, measure, list(company.years(measure)))
            continue
        if question.pick == "sum":
            p.state(sources, "cumulative", company, measure, found.value, len(found.figures))
        picked = [f for f in found.figures if question.pick != "sum" and f.value == found.value]
        best = picked[0] if picked else None
        p.state(
            sources, "history", company, measure, found.figures, best, question.pick == "lowest"
        )


def _total(p: Part, question: TotalOf, found: Finding) -> None:
    measure, of = p.measure(question.measure), question.of
    if found.value is None:
        p.remark("none_known", p.words(of), measure if found.count else None, of.year)
    else:
        p.state(
            p.sources(found.sources), "total", p.words(of, found.count), measure, question, found
        )
    lists.left_out(p, found, measure, "old", "in_parent")


def _count(p: Part, question: CountOf, found: Finding) -> None:
    if question.by:
        p.state(p.of_the_graph, "group_count", p.words(question.of), len(found.groups), question.by)
        return
    is_sure = found.count or not found.left_out.get("unjudged")
    words, names = p.words(question.of, found.count), [company.name for company in found.companies]
    p.state(p.of_the_graph if is_sure else [], "count", words, found.count, names)


def _rank(p: Part, question: RankOf, found: Finding) -> None:
    measure, of = p.measure(question.measure), question.of
    own, first = found.companies[0], found.companies[-1]
    p.companies = [own]
    if not (figure := own.figure(measure)):
        p.remark("unknown", own, measure, of.year, None)
    elif figure.is_old:
        p.remark("too_old", own, measure)
    elif found.value is None:
        p.remark("not_among", own.name, p.words(of), None)
    else:
        words, place = p.words(of, found.covered), int(found.value)
        p.state(
            p.sources(found.sources), "rank", own, measure, place, words, first, question, found
        )
        lists.left_out(p, found, measure, "old")


def _share(p: Part, question: ShareOf, found: Finding) -> None:
    of, part = question.of, question.part
    measure = p.measure(question.measure) if question.measure else None
    if part.is_named and found.part is None:
        p.remark("not_among", p.words(part), p.words(of), measure)
    elif found.value is None:
        p.remark("no_share", p.words(of), measure)
    elif measure:
        sources = p.sources(found.sources)
        is_one = len(part.names) == 1
        p.state(sources, "share", p.words(part), is_one, p.words(of), measure, found)
        lists.left_out(p, found, measure, "unknown", "old", "in_parent")
    else:
        some = p.words(part, int(found.part or 0))
        p.state(p.of_the_graph, "share_by_number", some, p.words(of, found.count), found.value)
        if unclear := found.left_out.get("unknown"):
            p.remark("unjudged", unclear)


def _change(p: Part, question: ChangeOf, found: Finding) -> None:
    measure, of, sources = p.measure(question.measure), question.of, p.sources(found.sources)
    is_of_one = of.is_named and found.count == 1
    for change in found.changes:
        whose = found.companies[0].name if is_of_one else p.words(of, found.covered)
        p.state(sources, "change", whose, measure, change, not is_of_one)
        between = _years_between(found, question) if is_of_one else []
        if len(between) > 2:
            p.state(sources, "history", found.companies[0], measure, between, None, False)
    if is_of_one and not found.changes:
        company = found.companies[0]
        p.remark("no_history", company, measure, list(company.years(measure)))
    elif not found.changes:
        p.remark("no_change", p.words(of), measure)
    else:
        lists.left_out(p, found, measure, "unknown", "old", "in_parent")


def _years_between(found: Finding, question: ChangeOf) -> list[Figure]:
    [change], company = found.changes, found.companies[0]
    figures = company.history.get(question.measure, [])
    first, last = change.then.period or 0, change.now.period or 0
    return [figure for figure in figures if first <= (figure.period or 0) <= last]
