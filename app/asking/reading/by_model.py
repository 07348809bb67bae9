"""A model's plan, as structured output. It writes no Cypher, and each name in it is looked up."""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, get_args

from pydantic import BaseModel, Field

from kgreport.agents.choices import Chooser
from kgreport.agents.roles import prompt
from kgreport.asking.plan import (
    MOST_ASKS,
    Ask,
    Aspect,
    Plan,
    Premise,
    Spotted,
    measures_in,
    names_in,
    parts_of,
)
from kgreport.asking.spotting.text import Find
from kgreport.core.measures import MEASURES, RATIOS, Measure
from kgreport.core.sets import CompanySet, Condition
from kgreport.core.text.names import fold
from kgreport.core.text.tokens import Lexicon

TRIES = 2
_OF_NAMED = "figure history profile quote prices fundamentals together sentiment interlocks".split()
_COUNTS = ("limit", "place", "count", "latest")  # the fields that hold a number of the question
Spot = Callable[[str], Sequence[Find]]


class _Answer(BaseModel):
    asks: list[Annotated[Ask, Field(discriminator="what")]] = Field(
        min_length=1, max_length=MOST_ASKS
    )
    premises: list[Annotated[Premise, Field(discriminator="what")]] = []
    unused: list[str] = []


def read(
    chooser: Chooser, question: str, spot: Spot, measures: Mapping[str, Measure], is_foreign: bool
) -> Plan | None:
    """None: no answer kept all of the question's names and numbers, and added none."""
    known = MEASURES | dict(measures)
    asked = {f.named.keys for f in spot(question) if f.named.keys and not f.named.is_doubtful}

    def look_up(typed: str) -> Spotted:
        for find in spot(f"of {typed[:100]}"):
            # Only a name that we could not read in the question is taken on trust.
            if find.named.keys in asked or typed in question or (is_foreign and find.named.keys):
                return find.named
        raise ValueError(f"{typed} is not in the question")

    def plan(answer: dict[str, Any]) -> Plan:
        given = _Answer.model_validate(answer, context=look_up)
        _check_names(given, asked)
        _check_numbers(given, question)
        if measures_in(given) - {*known, *RATIOS, *get_args(Aspect)}:
            raise ValueError("it has a measure that there is not")
        if any(
            fold(getattr(part, "topic", None) or "") not in fold(question)
            for part in parts_of(given)
        ):
            raise ValueError("its topic is not in the question's words")
        unused = [word for word in given.unused if word.lower() in question.lower()]
        return Plan(asks=given.asks, premises=given.premises, unused=unused, by="model")

    schema = _Answer.model_json_schema()
    task = prompt("asking/planner").format(measures=", ".join(known), schema=json.dumps(schema))
    messages = [{"role": "system", "content": task}, {"role": "user", "content": question}]
    return chooser.choose(messages, plan, TRIES, schema)


def _check_names(given: _Answer, asked: set[tuple[str, ...]]) -> None:
    if not asked <= {name.keys for name in names_in(given)}:
        raise ValueError("it lacks a name of the question")
    for ask in given.asks:
        least = 2 if ask.what == "path" else 1 if ask.what in _OF_NAMED else 0
        if len(ask.of.names) < least:
            raise ValueError("it lacks a company")
    for own in (part for part in parts_of(given) if isinstance(part, CompanySet)):
        is_company = [name.kind in ("company", "person") for name in (*own.names, *own.among)]
        if is_company != [True] * len(own.names) + [False] * len(own.among):
            raise ValueError("it takes a place for a company, or a company for a place")


def _check_numbers(given: _Answer, question: str) -> None:
    """Each amount and year of the question is in the plan, and no condition has any other."""
    tokens, parts = Lexicon().read(question), list(parts_of(given))
    amounts = [token.value for token in tokens if token.kind == "amount"]
    numbers = {amount.value / 100 if amount.unit == "%" else amount.value for amount in amounts}
    tests = [part for part in parts if isinstance(part, Condition)]
    used = {test.value for test in tests}
    used |= {
        count
        for part in parts
        for name in _COUNTS
        if isinstance(count := getattr(part, name, None), int)
    }
    years = {token.value.year for token in tokens if token.kind == "time" and token.value.year}
    is_own = all(t.value in {0, *numbers} or t.than or t.measure == "founded" for t in tests)
    has_years = all(str(year) in given.model_dump_json() for year in years)
    if not (numbers <= used and is_own and has_years):
        raise ValueError("its numbers are not the question's")
