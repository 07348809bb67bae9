"""A question in plain words: spot its names, read it into a plan, run it, say what was left."""

import logging
import re
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from pydantic import ValidationError

from kgreport.agents import roles
from kgreport.asking import reading, readings, running, writing
from kgreport.asking.answers.part import Part
from kgreport.asking.plan import Plan
from kgreport.asking.reading.languages import language_of
from kgreport.asking.spotting import spot, typos
from kgreport.asking.spotting.text import Find
from kgreport.core.days import local_day
from kgreport.core.errors import UsageError
from kgreport.core.evidence import Usage
from kgreport.core.measures import MAIN
from kgreport.core.settings import Settings
from kgreport.core.text.names import fold, one_line
from kgreport.kg.connection import Graph
from kgreport.kg.read import reads, screens
from kgreport.reports.data import company_keys
from kgreport.tools.graph import open_graph

if TYPE_CHECKING:
    from kgreport.agents.choices import Chooser

FORMAT = 1
LONGEST = 500  # characters of a question
log = logging.getLogger(__name__)


def ask(
    question: str,
    *,
    graph: str | None = None,
    model: str | None = None,
    no_model: bool = False,
    no_web: bool = False,
    language: str | None = None,
) -> dict[str, Any]:
    """Answer a question. Gives what `--format json` prints; its `answer` is Markdown."""
    settings = Settings.load(graph=graph, model=model, no_web=no_web)
    name = roles.model_for(
        settings, named=bool(model), no_model=no_model, needed_by="language" if language else None
    )
    if name and not language and (asked_in := language_of(question[:LONGEST])):
        log.info("--language %s adds the model's translation, which is not proved.", asked_in)
    return answer(settings, question, name, roles.language(language))


def answer(
    settings: Settings, question: str, model: str | None = None, language: str | None = None
) -> dict[str, Any]:
    if len(question) > LONGEST or not fold(question):
        raise UsageError(f"Ask a question of up to {LONGEST} characters.")
    question, chooser = one_line(question), None
    if model:  # what only a model needs would add a tenth to every other answer's time
        from kgreport.agents.choices import Chooser

        chooser = Chooser(model, settings)
    with open_graph(settings) as graph:
        plan = _plan(question, graph, chooser, bool(model and settings.is_hosted(model)))
        plan = running.settled(plan, graph)
        found = running.run(plan, graph, settings.on(graph.info.name), local_day())
        unused = [
            *plan.unused,
            *(w for name in plan.lists if not _is_the_list(graph, name) for w in name.split()),
        ]
    parts = [part for _, part in found]
    steps = [(step, part) for step, part in found if part.tools]
    facts = writing.facts(parts)
    read_as = list(dict.fromkeys(readings.in_words(ask) for ask in plan.asks))
    commands = list(
        dict.fromkeys(filter(None, (readings.command(a, graph.info.name) for a in plan.asks)))
    )
    firms = {company.id: company for part in parts for company in part.companies}.values()
    prose = []
    if chooser and language and facts:
        from kgreport.asking.translating import translated

        prose = translated(chooser, [f.text for f in facts], [c.name for c in firms], language)
    return {
        "format": FORMAT,
        "kind": "answer",
        "question": question,
        "graph": {"name": graph.info.name},
        "answered": not unused and _is_answered([part for _, part in steps]),
        "answer": writing.markdown(plan, unused, parts, prose, read_as, commands),
        "read_as": "; ".join(read_as) or None,
        "unused": unused,
        "companies": list(map(company_keys, firms)),
        "route": _route(plan, [readings.step(step, part.tools) for step, part in steps]),
        "facts": [fact.model_dump(include={"text", "source", "url"}) for fact in facts],
        "corrected": any(fact.is_correction for fact in facts),
        "unavailable": [tool for part in parts for tool in part.down],
        "usage": (chooser.usage() if chooser else Usage()).model_dump(),
    }


def _plan(question: str, graph: Graph, chooser: "Chooser | None", is_trusted: bool) -> Plan:
    """The grammar comes first. A model gets what it cannot read whole."""
    names, measures = cache(partial(spot, graph)), graph.info.measures
    plan = _by_grammar(reading.spelt_out(question), graph, names)
    if not chooser or plan.refusal or (plan.asks and not plan.unused):
        return plan
    from kgreport.asking.reading import by_model

    is_foreign = bool(language_of(question))
    if not (is_trusted or is_foreign or plan.unused):  # there would be no word to warn of
        return plan
    if not (theirs := by_model.read(chooser, question, names, measures, is_foreign)):
        return plan
    # A small model says that it has used words which it has dropped, so they stay listed.
    return theirs if is_trusted or is_foreign else theirs.model_copy(update={"unused": plan.unused})


def _by_grammar(question: str, graph: Graph, names: Callable[[str], list[Find]]) -> Plan:
    """A second reading, with typing errors mended, must leave less that is not known."""

    def read(text: str) -> tuple[Plan, list[str]]:
        try:
            plan = reading.read(text, names(text), graph.info.measures, local_day())
        except ValidationError as error:
            raise UsageError(
                "A part of the question is out of range. A place in a list is from 1 to "
                "1,000,000, and a topic has up to 200 characters."
            ) from error
        strangers = (n for ask in plan.asks for n in ask.named if not (n.in_graph or n.ticker))
        return plan, [*plan.unused, *(word for named in strangers for word in named.typed.split())]

    plan, unknown = read(question)
    if not language_of(question) and (meant := typos.meant(graph, unknown)):
        other, left = read(typos.mended(question, meant))
        if other.asks and len(left) <= len(unknown) - len(meant):
            return other.model_copy(update={"respelt": meant})
    return plan


def _is_the_list(graph: Graph, name: str) -> bool:
    """Do the graph's figures come from a list of that name? "Fortune 500" is not "Fortune 1000"."""
    ids = screens.run(graph, {MAIN.name: MAIN}, MAIN, [], limit=20)["ids"]
    sources = {fold(c.source or "").replace(" ", "") for c in reads.companies(graph, ids)}
    wanted = fold(name).replace("global", "").replace(" ", "")
    return bool(sources) and all(
        re.search(rf"{wanted}(?!0)" if wanted[-1].isdigit() else wanted, s) for s in sources
    )


def _is_answered(parts: Sequence[Part]) -> bool:
    return any(s.source and not s.is_beside for part in parts for s in part.statements)


def _route(plan: Plan, steps: list[dict[str, Any]]) -> dict[str, Any]:
    branches = list(dict.fromkeys(step["branch"] for step in steps))
    return {"by": plan.by, "branches": branches, "steps": steps}
