"""What a question takes for granted, checked: a figure, move, place, person or link."""

from kgreport.asking import ratios, readings
from kgreport.asking.answers.part import Part, source_of
from kgreport.asking.plan import Ask, Named, Test
from kgreport.asking.selecting import Selection
from kgreport.asking.years import ends, rate
from kgreport.core.evidence import Company
from kgreport.core.text.names import fold
from kgreport.kg.connection import Graph
from kgreport.kg.read import reads

NEAR = 0.1  # a figure that is out by no more than this is a fair rounding


class Premises(Part):
    def __init__(self, graph: Graph, ask: Ask) -> None:
        super().__init__()
        self._graph, self._ask = graph, ask
        if any(named.kind == "city" and fold(named.typed) == "new york" for named in ask.among):
            self.state(None, "new_york")
        firms = [named.key for named in ask.names if named.kind == "company" and named.in_graph]
        moved = ask.measures if ask.move and ask.what == "history" else []
        if firms and (ask.stated or ask.places or ask.members or moved) and not ask.part:
            for company in (ratios.added(c, ask.used) for c in reads.companies(graph, firms)):
                for name in moved:
                    self._way(company, name)
                for test in ask.stated:
                    self._figure(company, test)
                for place in ask.places * (len(firms) == 1):
                    self._place(company, place)
                for member in ask.members:
                    self._member(company, member)
        if ask.asks_why and ask.what in ("profile", "figures") and not self.statements:
            self.state(None, "no_cause", False)

    def _correct(self, macro: str, *about: object) -> None:
        told = len(self.statements)
        self.state(source_of(self._graph), macro, *about)
        self.statements[told:] = [
            s.model_copy(update={"is_correction": True}) for s in self.statements[told:]
        ]

    def _figure(self, company: Company, test: Test) -> None:
        measure = Selection(self._graph, self._ask).measure(test.measure)
        figure = company.years(measure).get(test.year or 0) or company.figure(measure)
        if not figure or (test.year and figure.period not in (None, test.year)):
            self.state(None, "unchecked", company.name, measure.noun)
            return
        is_near = abs(figure.value - test.value) <= NEAR * abs(figure.value) * (
            not measure.is_timeless
        )
        holds = test.holds(figure.value) if test.comparator != "=" else is_near
        if self._ask.asks_whether:
            self.state(source_of(self._graph), "whether", company, measure, figure, holds)
        elif not holds:
            self._correct("wrong_figure", company, measure, figure, test)

    def _way(self, company: Company, name: str) -> None:
        ask, measure = self._ask, Selection(self._graph, self._ask).measure(name)
        pair = ends(company, measure, ask.period.years)
        if pair and ask.move and (pair[1].value > pair[0].value) != ask.move.is_rise:
            self._correct("wrong_way", company, measure, *pair, rate(*pair))

    def _place(self, company: Company, place: Named) -> None:
        there = Selection(self._graph, Ask(what="count", among=[place]), [company.id])
        if not company.base:
            self.state(None, "unchecked", company.name, "headquarters")
        elif place.candidates and company.base.startswith(place.name):
            return  # one of several towns of that name
        elif not (
            there.first(1)["total"] if place.in_graph else fold(place.name) in fold(company.base)
        ):
            self._correct("wrong_place", company, place.name)

    def _member(self, company: Company, member: Named) -> None:
        ask = self._ask
        if not ask.links:
            if not company.ceo:
                self.state(None, "unchecked", company.name, "chief executive")
            elif fold(company.ceo) != fold(member.name):
                self._correct("wrong_chief", company, member.name)
            return
        reached = Selection(self._graph, ask).reached
        is_among = any(row["id"] in (member.keys or [member.key]) for row in reached)
        which = readings.which(ask.model_copy(update={"among": [], "where": []}))
        if is_among:
            self.state(source_of(self._graph), "is_member", member.name, which)
        else:
            self._correct("no_member", member.name, which, [row["name"] for row in reached])
