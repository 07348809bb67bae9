"""A model as a reader of questions."""

import json

import pytest

from kgreport import ask

ODD = "Which outfits in Ohio have a roster north of 5,000 souls?"


def plan(what="list", measure="revenue", **fields):
    where = [{"measure": "employees", "comparator": ">", "value": 5000}]
    of = {"among": ["Ohio"], "where": where} | fields
    return json.dumps({"asks": [{"what": what, "of": of, "order": {"measure": measure}}]})


def names(result):
    return {company["name"] for company in result["companies"]}


def test_a_small_model_is_not_asked_what_the_grammar_reads_whole(town, model):
    assert "52,000" in ask("How many employees has Globex?")["answer"] and not model.requests


@pytest.fixture
def hosted(model, proxy, monkeypatch):
    monkeypatch.delenv("OPENAI_BASE_URL")
    monkeypatch.setenv("OPENAI_API_KEY", "k")
    model.stand_in(proxy)


@pytest.mark.parametrize(("what", "is_the_same"), [("count", True), ("list", False)])
def test_a_hosted_model_reads_first_and_another_reading_is_told(
    town, model, hosted, what, is_the_same
):
    model.script = lambda request: json.dumps({"asks": [{"what": what, "of": {"among": ["Ohio"]}}]})
    result = ask("How many companies are in Ohio?")
    assert result["route"]["by"] == "model" and len(model.requests) == 1
    other = "reads it differently, as: the number of companies based in Ohio"
    assert (other in result["answer"].partition("\n")[0]) != is_the_same


def test_a_hosted_models_plan_is_run_by_code(town, model, hosted):
    replies = iter(["Let me think.", plan()])
    model.script = lambda request: next(replies)
    result = ask(ODD)
    assert result["route"]["by"] == "model" and result["answered"]
    assert names(result) == {"Acme Devices, Inc."}


def test_a_small_model_cannot_vouch_for_words_that_the_grammar_left(town, model):
    model.script = lambda request: plan()
    result = ask(ODD)
    assert names(result) == {"Acme Devices, Inc."} and not result["answered"]
    assert "souls" in result["unused"]


@pytest.mark.parametrize(
    "reply",
    [
        "nonsense",
        plan(what="MATCH (n) DELETE n"),
        plan(names=["Globex"]),
        plan(where=[]),
        plan(among=[]),
        plan(measure="charm"),
        plan(unionised=True),
    ],
)
def test_a_plan_that_is_not_the_questions_is_retried_and_then_left(town, model, reply):
    model.script = lambda request: reply
    result = ask(ODD)
    assert result["route"]["by"] == "rules" and not result["answered"]
    assert len(model.requests) == 2


def test_a_translation_is_marked_and_keeps_only_the_answers_figures(town, model):
    model.script = lambda request: "Globex hat 52.000 Mitarbeiter. Das Ziel sind 61.000."
    answer = ask("Wie viele Mitarbeiter hat Globex?", language="de")["answer"]
    assert "52.000 Mitarbeiter" in answer and "language model" in answer
    assert "61.000" not in answer and "has 52,000 employees" in answer
