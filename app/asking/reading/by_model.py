"""A model's plan, as structured output. It writes no Cypher, and each name in it is looked up."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from pydantic import BaseModel

from kgreport.agents.choices import Chooser
from kgreport.agents.roles import prompt
from kgreport.asking.plan import Ask, Named, Plan
from kgreport.asking.spotting.text import Find
from kgreport.core.measures import MEASURES, Measure
from kgreport.core.text.names import fold
from kgreport.core.text.tokens import Lexicon

TRIES = 2
_OF_NAMED = """figures rank history profile quote prices fundamentals path together sentiment
    interlocks""".split()
Spot = Callable[[str], Sequence[Find]]


class _Answer(BaseModel):
    asks: list[Ask]
    unused: list[str] = []


def read(
    chooser: Chooser, question: str, spot: Spot, measures: Mapping[str, Measure], is_foreign: bool
) -> Plan | None:
    """None: no answer kept all of the question's names and numbers, and added none."""
    known = MEASURES | dict(measures)
    asked = {
        find.named.key
        for find in spot(question)
        if find.named.in_graph and not find.named.is_doubtful
    }
    tokens = Lexicon().read(question)
    numbers = {
        t.value.value / (100 if t.value.unit == "%" else 1) for t in tokens if t.kind == "amount"
    }

    def look_up(typed: str) -> Named:
        for find in spot(f"of {typed[:100]}"):
            # Only a name that we could not read in the question is taken on trust.
            if find.named.key in asked or typed in question or (is_foreign and find.named.in_graph):
                return find.named
        raise ValueError(f"{typed} is not in the question")

    def plan(answer: dict[str, Any]) -> Plan:
        given = _Answer.model_validate(answer, context=look_up)
        tests = [test for ask in given.asks for test in (*ask.where, *ask.stated)]
        pools = [ask.pool for ask in given.asks if ask.pool]
        used = {*(test.value for test in tests), *(ask.top for ask in given.asks)}
        used |= {pool.top for pool in pools}
        names = {name for ask in given.asks for name in (*ask.measures, ask.sort) if name}
        names |= {pool.sort for pool in pools}
        is_whole = (
            asked <= {named.key for ask in given.asks for named in ask.named} and numbers <= used
        )
        is_own = all(
            test.value in {0, *numbers} or test.than or test.measure == "founded" for test in tests
        )
        if (
            not (given.asks and is_whole and is_own)
            or (names | {t.measure for t in tests}) - known.keys()
        ):
            raise ValueError("the plan is not the question's")
        if any(
            ask.what in _OF_NAMED and len(ask.names) < 1 + (ask.what == "path")
            for ask in given.asks
        ):
            raise ValueError("it lacks a name")
        if any(n.kind not in ("company", "person") for ask in given.asks for n in ask.names) or any(
            n.kind in ("company", "person") for ask in given.asks for n in ask.among
        ):
            raise ValueError("it takes a place for a company, or a company for a place")
        if any(fold(ask.topic or "") not in fold(question) for ask in given.asks):
            raise ValueError("its topic is not in the question's words")
        unused = [word for word in given.unused if word.lower() in question.lower()]
        return Plan(asks=given.asks, unused=unused, by="model")

    schema = _Answer.model_json_schema()
    task = prompt("asking/planner").format(measures=", ".join(known), schema=json.dumps(schema))
    messages = [{"role": "system", "content": task}, {"role": "user", "content": question}]
    return chooser.choose(messages, plan, TRIES, schema)
