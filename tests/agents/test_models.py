"""What each provider's server takes, and what becomes of its refusals."""

import json
import logging
from pathlib import Path

import pytest
from support.model import claims, refusal
from support.web import HANG

from kgreport import city_report

SAID = claims(("profile", "", "Acme")), claims("s1"), claims(("figure", "employees", "Globex"))
SHOWN = (
    "Acme Devices, Inc. is based in Riverton, Ohio.",
    "“Globex opens a chip plant in Utah”",
    "Globex Corporation has 52,000 employees worldwide.",
)
KEY = "0a1b2c3d4e5f"


@pytest.fixture
def crew(model, monkeypatch):
    model.says(*SAID)
    monkeypatch.setenv("OPENAI_API_KEY", KEY)
    monkeypatch.setenv("ANTHROPIC_API_KEY", KEY)
    monkeypatch.setenv("ANTHROPIC_BASE_URL", model.url)
    monkeypatch.setenv("OLLAMA_HOST", model.url)
    return model


def has_the_crews_text(**options):
    page = city_report("Riverton", "hardware", **options).markdown()
    return all(sentence in page for sentence in SHOWN)


@pytest.mark.parametrize(
    ("variables", "host"),
    [
        ("OPENAI_API_KEY=k", "api.openai.com"),
        ("OPENAI_API_KEY=k\nKGREPORT_MODEL=openai/gpt-12-nova", "api.openai.com"),
        ("ANTHROPIC_API_KEY=k\nKGREPORT_MODEL=anthropic/claude-sonnet-5", "api.anthropic.com"),
        ("ANTHROPIC_API_KEY=k\nKGREPORT_MODEL=anthropic/claude-ode-9", "api.anthropic.com"),
        ("ANTHROPIC_API_KEY=k\nKGREPORT_MODEL=anthropic/claude-haiku-4-5", "api.anthropic.com"),
    ],
    ids=["key alone", "later gpt", "claude", "later claude", "older claude"],
)
def test_a_hosted_model_is_sent_nothing_that_it_refuses(
    town, model, proxy, monkeypatch, variables, host
):
    monkeypatch.delenv("KGREPORT_MODEL")
    for unset in ("OPENAI_BASE_URL", "ANTHROPIC_BASE_URL"):
        monkeypatch.setenv(unset, "")  # as a GitHub workflow passes a secret that is not set
    Path(".env").write_text(variables)
    model.says(*SAID)
    model.stand_in(proxy)

    assert has_the_crews_text()
    assert (len(model.requests), proxy.hosts) == (3, {host})


@pytest.mark.parametrize(
    ("name", "window", "wasted"),
    [
        ("openai/gpt-5.5", None, 1),  # as Azure serves it
        ("openai/claude-opus-5", None, 1),  # through a gateway
        ("openai/thinker", None, 1),
        ("openai/thinker", 4096, 2),
        ("ollama/thinker", 4096, 1),
    ],
)
def test_another_server_shows_once_what_its_model_takes(town, crew, name, window, wasted):
    crew.window = window
    assert has_the_crews_text(model=name)
    assert len(crew.requests) == 3 + wasted


@pytest.mark.parametrize("name", ["openai/gpt-5.5", "anthropic/claude-sonnet-5"])
def test_a_current_model_explores_too(town, crew, name):
    crew.says(*(f"Final Answer: {sentence}" for sentence in SAID))
    assert has_the_crews_text(model=name, explore=True)


def test_a_small_model_that_rambles_gets_no_more_room(town, crew):
    crew.says(*(f"{sentence} " * 40 for sentence in SAID))
    assert has_the_crews_text(model="ollama/tiny")
    assert [(r["max_tokens"], r["temperature"]) for r in crew.requests] == [(409, 0)] * 3


@pytest.mark.parametrize(
    ("name", "status"), [("openai/m", 503), ("openai/m", 429), ("anthropic/m", 529)]
)
def test_a_busy_server_is_asked_again(town, crew, name, status):
    script, busy = crew.script, [refusal(status, "Busy")] * 2
    crew.script = lambda request: busy.pop() if busy else script(request)
    assert has_the_crews_text(model=name)
    assert len(crew.requests) == 5


@pytest.mark.parametrize(
    ("name", "status", "fields", "retry_after", "requests", "reason"),
    [
        ("openai/m", 429, {"code": "rate_limit_exceeded"}, 0, 3, "is over its rate limit"),
        ("openai/m", 429, {"code": "rate_limit_exceeded"}, 600, 1, "is over its rate limit"),
        ("anthropic/m", 529, {"type": "overloaded_error"}, 0, 3, "is overloaded"),
        ("openai/m", 429, {"code": "insufficient_quota"}, None, 1, "has no credit left"),
        ("anthropic/m", 429, {"details": {"error_code": "enforced_spend_limit_reached"}}, None, 1, "has no credit left"),
        ("openai/m", 400, {}, None, 2, "HTTP 400"),
        ("openai/m", 404, {}, None, 1, "has no such model"),
    ],
    ids=["limit", "long wait", "overloaded", "quota", "spend cap", "400", "404"],
)  # fmt: skip
def test_the_servers_reason_is_logged_without_the_key_and_stays_out_of_the_report(
    town, crew, caplog, name, status, fields, retry_after, requests, reason
):
    crew.retry_after = retry_after
    crew.script = lambda request: refusal(status, f"Ask Pat about {KEY} (0a1b****4e5f).", **fields)
    caplog.set_level(logging.WARNING)

    report = city_report("Riverton", model=name)

    assert len(crew.requests) == requests
    assert reason in report.markdown() and "Ask Pat" not in json.dumps(report.data)
    assert "It said: Ask Pat about [key] ([key])." in caplog.text and "4e5f" not in caplog.text


@pytest.mark.parametrize("answer", [refusal(401, f"Who is {KEY}?"), HANG], ids=["401", "hang"])
def test_when_the_model_fails_stdout_holds_only_json(kgreport, town, crew, monkeypatch, answer):
    crew.script = lambda request: answer
    monkeypatch.setenv("KGREPORT_MODEL_SECONDS", "1" if answer is HANG else "60")
    item = json.dumps({"title": "Globex to acquire Initech for $2 billion"})
    for command in (
        ("ask", "How big is Globex?", "--language", "de"),
        ("watch", "Globex", "--once", "--feed", "-"),
        town,
    ):
        done = kgreport(*command, "--format", "json", input=item)
        assert isinstance(json.loads(done.stdout), dict)
        assert "The model failed" in done.stderr
        assert KEY not in done.stdout + done.stderr and "╭" not in done.stderr
        assert answer is HANG or "Who is [key]?" in done.stderr
