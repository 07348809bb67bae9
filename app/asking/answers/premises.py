"""What a question takes for granted, checked: a figure, a change, a place, a person or a link."""

from kgreport.analysis.evaluation import evaluate
from kgreport.asking.answers.part import Part
from kgreport.asking.plan import (
    Plan,
    Spotted,
    StatedChange,
    StatedFigure,
    StatedMember,
    StatedPlace,
    names_in,
)
from kgreport.core.companies import Company
from kgreport.core.questions import ChangeOf, CountOf, FigureOf, LinksOf
from kgreport.core.sets import CompanySet, Name
from kgreport.core.text.names import fold
from kgreport.kg.read import details
from kgreport.kg.read.records import GraphRecords

NEAR = 0.1  # a figure that is out by no more than this is a fair rounding


def check(p: Part, plan: Plan) -> None:
    if any(name.kind == "city" and fold(name.typed) == "new york" for name in names_in(plan.asks)):
        p.remark("new_york")
    for premise in plan.premises:
        match premise:
            case StatedFigure():
                _figure(p, premise)
            case StatedChange():
                _change(p, premise)
            case StatedPlace():
                _place(p, premise)
            case StatedMember() if premise.of.links == ("chief executive",):
                _chief(p, premise)
            case StatedMember():
                _member(p, premise)
    is_of_facts = all(ask.what in ("profile", "figure") for ask in plan.asks)
    if plan.asks and plan.asks_why and is_of_facts and not p.statements:
        p.remark("no_cause", False)


def _companies(p: Part, name: Name) -> list[Company]:
    return details.companies(p.graph, name.keys)


def _figure(p: Part, premise: StatedFigure) -> None:
    test, measure = premise.test, p.measure(premise.test.measure)
    question = FigureOf(of=CompanySet(names=(premise.company,)), measure=measure.name)
    for company in evaluate(question, GraphRecords(p.graph)).companies:
        figure = company.years(measure).get(test.year or 0) or company.figure(measure)
        if test.than or not figure or (test.year and figure.period not in (None, test.year)):
            p.remark("unchecked", company.name, measure.noun)
            continue
        leeway = 0 if measure.is_timeless else NEAR * abs(figure.value)
        is_near = abs(figure.value - test.value) <= leeway
        holds = is_near if test.comparator == "=" else test.holds(figure.value)
        if premise.is_asked:
            p.state(p.sources_of(figure), "whether", company, measure, figure, holds)
        elif not holds:
            about = company, measure, figure, test
            p.state(p.sources_of(figure), "wrong_figure", *about, is_correction=True)


def _change(p: Part, premise: StatedChange) -> None:
    of = CompanySet(names=(premise.company,), year=premise.year)
    found = evaluate(
        ChangeOf(of=of, measure=premise.measure, since=premise.since), GraphRecords(p.graph)
    )
    for change in found.changes:
        if (change.amount > 0) != premise.is_rise:
            about = premise.company.name, p.measure(premise.measure), change
            p.state(p.sources(found.sources), "wrong_way", *about, is_correction=True)


def _place(p: Part, premise: StatedPlace) -> None:
    place = premise.place
    for company in _companies(p, premise.company):
        if not company.base:
            p.remark("unchecked", company.name, "headquarters")
            continue
        is_one_of_several = isinstance(place, Spotted) and place.candidates
        if is_one_of_several or not place.keys:
            is_there = fold(place.name) in fold(company.base)
        else:
            there = CompanySet(names=(premise.company,), among=(place,))
            is_there = bool(evaluate(CountOf(of=there), GraphRecords(p.graph)).count)
        if not is_there:
            p.state(p.of_the_graph, "wrong_place", company, place.name, is_correction=True)


def _chief(p: Part, premise: StatedMember) -> None:
    for company in details.companies(p.graph, premise.of.ids):
        if not company.ceo:
            p.remark("unchecked", company.name, "chief executive")
        elif fold(company.ceo) != fold(premise.member.name):
            p.state(p.of_the_graph, "wrong_chief", company, premise.member.name, is_correction=True)


def _member(p: Part, premise: StatedMember) -> None:
    linked, member = evaluate(LinksOf(of=premise.of), GraphRecords(p.graph)).linked, premise.member
    if any(one.id in member.keys for one in linked):
        p.state(p.of_the_graph, "is_member", member.name, p.words(premise.of))
    else:
        about = member.name, p.words(premise.of), [one.name for one in linked]
        p.state(p.of_the_graph, "no_member", *about, is_correction=True)
