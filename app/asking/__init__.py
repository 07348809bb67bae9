"""A question in plain words: spot its names, read it into a plan, run that, and word the answer."""

import logging
from collections.abc import Callable
from functools import cache, partial
from typing import TYPE_CHECKING

from pydantic import ValidationError

from kgreport.asking import commands, lists, reading, running, wording
from kgreport.asking.facts import GraphFacts
from kgreport.asking.plan import Plan, names_in
from kgreport.asking.reading.languages import language_of
from kgreport.asking.reading.rules import Context
from kgreport.asking.spotting import spot, typos
from kgreport.asking.spotting.text import Find
from kgreport.core.days import local_day
from kgreport.core.errors import UsageError
from kgreport.core.evidence import AnswerEvidence, Writing
from kgreport.core.settings import Settings
from kgreport.core.text.names import fold, one_line
from kgreport.kg.connection import Graph
from kgreport.reporting.advice import advise
from kgreport.reports.wording import say
from kgreport.tools.graph import open_graph

if TYPE_CHECKING:
    from kgreport.agents.choices import Chooser

LONGEST = 500  # characters of a question
Spot = Callable[[str], list[Find]]
log = logging.getLogger(__name__)


def answer(
    settings: Settings, question: str, model: str | None = None, language: str | None = None
) -> AnswerEvidence:
    if len(question) > LONGEST or not fold(question):
        raise UsageError(f"Ask a question of up to {LONGEST} characters.")
    question, chooser = one_line(question), None
    if model:  # what only a model needs would add a tenth to every other answer's time
        from kgreport.agents.choices import Chooser

        chooser = Chooser(model, settings)
        if not language and (asked_in := language_of(question)):
            log.info("--language %s adds the model's translation, which is not proved.", asked_in)
    with open_graph(settings) as graph:
        names = cache(partial(spot, graph))
        plan = by_grammar = _by_grammar(reading.spelt_out(question), graph, names)
        if chooser and model:
            plan = _with_a_model(
                by_grammar, question, graph, names, chooser, settings.is_hosted(model)
            )
        _refuse_doubtful_names(plan)
        evidence = _run(question, plan, by_grammar, graph, settings.on(graph.info.name))
    advise(evidence)
    if not chooser:
        return evidence
    from kgreport.asking.translating import translated

    texts, firms = [fact.text for fact in evidence.facts], [c.name for c in evidence.companies]
    translation = translated(chooser, texts, firms, language) if language and texts else []
    writing = Writing(model=model, language=language, usage=chooser.usage())
    return evidence.model_copy(update={"translation": translation, "writing": writing})


def _by_grammar(question: str, graph: Graph, names: Spot) -> Plan:
    """A second reading, with typing errors mended, must leave less that is not known."""
    facts = GraphFacts(graph)

    def read(text: str) -> tuple[Plan, list[str]]:
        try:
            plan = reading.read(text, names(text), Context(facts, local_day()))
        except ValidationError as error:
            raise UsageError(
                "A part of the question is out of range. A place in a list is from 1 to "
                "1,000,000, a year from 1900 to 2100, and a topic has up to 200 characters."
            ) from error
        unknown = [n for n in names_in([plan.asks, plan.premises]) if not (n.keys or n.ticker)]
        return plan, [
            *plan.unused,
            *dict.fromkeys(w for name in unknown for w in name.typed.split()),
        ]

    plan, unknown = read(question)
    if not language_of(question) and (meant := typos.meant(graph, unknown)):
        other, left = read(typos.mended(question, meant))
        if other.asks and len(left) <= len(unknown) - len(meant):
            plan = other.model_copy(update={"respelt": meant})
    return lists.narrowed(plan, plan.lists, question, graph)


def _with_a_model(
    by_grammar: Plan, question: str, graph: Graph, names: Spot, chooser: "Chooser", is_hosted: bool
) -> Plan:
    """A hosted model reads every question. A small one gets only what the grammar left."""
    from kgreport.asking.reading import by_model

    is_foreign = bool(language_of(question))
    is_needed = not by_grammar.is_whole and (is_foreign or by_grammar.unused)
    if by_grammar.refusal or not (is_hosted or is_needed):
        return by_grammar
    if not (theirs := by_model.read(chooser, question, names, graph.info.measures, is_foreign)):
        return by_grammar
    own = {"premises": theirs.premises or by_grammar.premises, "asks_why": by_grammar.asks_why}
    # A small model says that it has used words which it has dropped, so they stay listed.
    unused = theirs.unused if is_hosted or is_foreign else by_grammar.unused
    whole = theirs.model_copy(update=own | {"unused": unused})
    return lists.narrowed(whole, by_grammar.lists, question, graph)


def _refuse_doubtful_names(plan: Plan) -> None:
    for name in names_in(plan.asks):
        if name.candidates:
            problem = f"Which is meant by {name.typed!r}? Ask again with one of:"
            raise UsageError(problem, name.candidates)


def _run(
    question: str, plan: Plan, by_grammar: Plan, graph: Graph, settings: Settings
) -> AnswerEvidence:
    premises, parts = running.run(plan, graph, settings, local_day())
    known = graph.info.measures
    read_as = wording.readings(plan, known)
    if not plan.asks:
        warnings = say("asking/answers.refused", plan.refusal, plan.unused)
    else:
        warnings = say("asking/answers.unused", plan.unused)
    if by_grammar.is_whole and (other := wording.readings(by_grammar, known)) != read_as:
        warnings += say("asking/answers.read_otherwise", other)
    every = [*premises, *parts]
    typed = (commands.command(ask, graph.info.name) for ask in plan.asks)
    return AnswerEvidence(
        made=local_day(),
        graph=graph.info,
        industries=[],
        top=0,
        companies=list({c.id: c for part in parts for c in part.companies}.values()),
        web=not settings.no_web,
        queries=list(dict.fromkeys(name for part in every for name in part.graph.queries_run)),
        table_queries=[query for part in parts for query in part.table_queries],
        question=question,
        warnings=warnings,
        unused=plan.unused,
        parts=[part.told() for part in every if part.statements],
        read_by=plan.by,
        read_as=read_as,
        reading_notes=say("asking/answers.how_read", plan),
        commands=list(dict.fromkeys(filter(None, typed))),
        steps=[part.step() for part in parts],
        unavailable=[tool for part in parts for tool in part.down],
        is_answered=not plan.unused and any(part.has_an_answer for part in parts),
    )
