"""A model's choice of steps. It writes no Cypher, and each name that it gives is looked up."""

import datetime as dt
from collections.abc import Callable
from functools import partial
from typing import Any

from kgreport.agents.choices import Chooser
from kgreport.agents.roles import prompt
from kgreport.asking.questions import CITY, COMPANY, INDUSTRY, Named, Period, Route, Spotted, Step
from kgreport.asking.routing import cues
from kgreport.asking.routing.clauses import clauses
from kgreport.asking.routing.periods import period

Spot = Callable[[str], Spotted]
TRIES = 2
_KINDS = {"company": COMPANY, "other": COMPANY, "city": CITY, "industry": INDUSTRY}
_NEEDS = {
    "city": ["city"],
    "industry": ["industry"],
    "company/path": ["company", "other"],
    "news/search": [],
}


def route(chooser: Chooser, question: str, spot: Spot, today: dt.date) -> Route | None:
    steps = "\n".join(
        f"{name}: {step['about']}" for name, step in cues.STEPS.items() if "about" in step
    )
    messages = [{"role": "system", "content": prompt("asking/router").format(steps=steps)}]
    for line in prompt("asking/router_examples").splitlines():
        asked, answer = line.split(" => ")
        messages += [{"role": "user", "content": asked}, {"role": "assistant", "content": answer}]
    messages.append({"role": "user", "content": question})
    return chooser.choose(messages, partial(_route, question, spot, today), TRIES)


def _route(question: str, spot: Spot, today: dt.date, answer: dict[str, Any]) -> Route:
    spotted = spot(question)
    # A small model adds steps that nobody asked for.
    asks = len(clauses(spotted)) + cues.has("why", spotted.masked)
    most = max(1, asks) * max(1, spotted.masked.count(COMPANY))
    steps = [_step(dict(given), spotted, spot, today) for given in list(answer["steps"])[:most]]
    return Route(steps=steps, by="model")


def _step(given: dict[str, Any], spotted: Spotted, spot: Spot, today: dt.date) -> Step:
    name = given["step"]
    if "about" not in cues.STEPS[name]:
        raise ValueError(name)
    slots = _NEEDS.get(name, _NEEDS.get(name.partition("/")[0], ["company"]))
    slots = [*slots, "industry"] if name == "city/info" and given.get("industry") else slots
    fields: dict[str, Any] = {
        slot: _named(str(given[slot]), _KINDS[slot], spotted, spot) for slot in slots
    }
    if name == "news/search":
        fields["text"] = str(given["text"])[:100]
    if name in ("quote", "prices"):
        stated = Period.model_validate({key: given.get(key) for key in ("start", "end")})
        days = fields["period"] = period(spotted.masked, today) or stated
        name = "prices" if days.start else name
    return Step(step=name, **fields)


def _named(typed: str, kind: str, spotted: Spotted, spot: Spot) -> Named:
    """It must be in the question. Only a name that we could not read there is taken on trust."""
    asked = [named for named in spotted.names if named.kind == kind]
    for named in (named for named in spot(f"of {typed[:100]}").names if named.kind == kind):
        is_unread = not any(other.in_graph for other in asked) and named.in_graph
        if is_unread or named.key in (other.key for other in asked):
            return named
    raise ValueError(f"{typed} is not in the question")
