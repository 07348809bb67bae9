"""A question in plain words: spot its names, route it, take the steps, write, check."""

from functools import partial
from typing import Any

from kgreport.agents import roles
from kgreport.agents.choices import Chooser
from kgreport.asking import routing, statements, steps, writing
from kgreport.asking.questions import Route, Step, StepOutcome
from kgreport.asking.routing.languages import language_of
from kgreport.asking.spotting import spot
from kgreport.core.days import local_day
from kgreport.core.errors import UsageError
from kgreport.core.evidence import Sentence, Usage
from kgreport.core.settings import Settings
from kgreport.core.text.names import fold, one_line
from kgreport.tools.graph import open_graph

FORMAT = 1
LONGEST = 500  # characters of a question
MOST_STEPS = 12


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
    if len(question) > LONGEST or not fold(question):
        raise UsageError(f"Ask a question of up to {LONGEST} characters.")
    question, today = one_line(question), local_day()
    settings = Settings.load(graph=graph, model=model, no_web=no_web)
    name = roles.model_for(
        settings, named=bool(model), no_model=no_model, needed_by="language" if language else None
    )
    language = roles.language(language) if language else language_of(question)
    chooser = Chooser(name, settings) if name else None

    with open_graph(settings) as opened:
        route = _settled(routing.route(question, partial(spot, opened), today, chooser))
    outcomes = steps.take(route.steps, settings.on(opened.info.name))
    told = statements.statements(outcomes, opened.info.name, today)
    told = [*statements.limits(route, told), *told]
    is_answered = any(statement.source for statement in told) and not route.beyond
    lines = [statement.text for statement in told if statement.source]
    said = writing.translated(chooser, lines, [], language) if chooser and language else []
    prose = [Sentence(text=text) for text in said]
    return {
        "format": FORMAT,
        "kind": "answer",
        "question": question,
        "graph": {"name": opened.info.name},
        "answered": is_answered,
        "answer": statements.markdown(told, prose, bool(language)),
        "route": {
            "by": route.by,
            "branches": list(dict.fromkeys(step.branch for step in route.steps)),
            "steps": [_shown(step, outcomes) for step in route.steps],
        },
        "facts": [s.model_dump(exclude={"is_correction"}) for s in told if s.source],
        "corrected": any(statement.is_correction for statement in told),
        "unavailable": [outcome.tool for outcome in outcomes if outcome.is_outage],
        "usage": (chooser.usage() if chooser else Usage()).model_dump(),
    }


def _settled(route: Route) -> Route:
    if len(route.steps) > MOST_STEPS:
        raise UsageError(f"That needs more than {MOST_STEPS} look-ups. Ask it in parts.")
    for named in (named for step in route.steps for named in step.names.values()):
        if named.candidates:
            raise UsageError(
                f"Which is meant by {named.typed!r}? Ask again with one of:", named.candidates
            )
    return route


def _shown(step: Step, outcomes: list[StepOutcome]) -> dict[str, Any]:
    parameters: dict[str, Any] = {slot: named.name for slot, named in step.names.items()}
    parameters |= {"ticker": step.company and step.company.ticker, "text": step.text}
    parameters |= step.period.model_dump(mode="json")
    return {
        "step": step.step,
        "branch": step.branch,
        "tools": [outcome.tool for outcome in outcomes if outcome.step is step],
        "parameters": {name: value for name, value in parameters.items() if value},
    }
