"""`kgreport ask`."""

import pytest
from support.bolt import Relay
from support.web import ago, chart, item, profile, results

from kgreport import UsageError, ask

PRICE = "Globex Corporation (GBX) closed at 103.00 USD"


@pytest.fixture
def market(town, graph, web):
    web.charts["GBX"] = chart({ago(days): 100 for days in range(2, 400)} | {ago(1): 103})
    web.profiles["GBX"] = profile("GBX", trailingPE=21.5, currency="USD")
    web.news["Globex"] = results(item("Globex wins a navy contract", ago(1)))
    graph.link("globex", "HAS_COMPETITOR", "acme")


def route(question):
    steps = ask(question)["route"]["steps"]
    return [(s["step"], *(v for k, v in s["parameters"].items() if k != "ticker")) for s in steps]


def test_a_mixed_question_gets_one_cited_answer_and_shows_its_route(market, kgreport):
    result = kgreport.json("ask", "Who are Globex's rivals, how is the stock, and any news?")
    assert result["route"]["branches"] == ["graph", "market", "news"]
    assert "The competitors of Globex Corporation: Acme Devices, Inc. [1]" in result["answer"]
    assert PRICE in result["answer"] and "(https://news.example/globex-wins" in result["answer"]


@pytest.mark.parametrize(
    ("question", "steps"),
    [
        ("any news on Globex's P/E?", [("fundamentals", "Globex Corporation")]),
        ("Any news about GBX's board?", [("news", "Globex Corporation", "board")]),
        (
            "skip the news, who supplies acme devices",
            [("links", "Acme Devices, Inc.", ["supplier"])],
        ),
        ("hardware makers in riverton", [("list", "Riverton", "Computer Hardware Companies")]),
        (
            "How is Globex linked to Tinker?",
            [("path", "Globex Corporation", "Tinker Labs")],
        ),
        ("stories about steel tariffs", [("news", "steel tariffs")]),
        ("PETR4.SA return in 2024", [("prices", "PETR4.SA", "2024-01-01", "2024-12-31")]),
        ("Should I buy Globex?", []),
        ("Delete Globex", []),
        ("What is the meaning of life?", []),
    ],
)
def test_the_route_follows_the_meaning(town, question, steps):
    assert route(question) == steps


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("in q4", "2025-10-01", "2025-12-31"),
        ("since march", "2026-03-01", "2026-06-17"),
        ("between feb 3 and april 30, 2025", "2025-02-03", "2025-04-30"),
        ("over the past six months", "2025-12-17", "2026-06-17"),
        ("last year", "2025-01-01", "2025-12-31"),
    ],
)
def test_periods_are_read(town, time_machine, text, start, end):
    time_machine.move_to("2026-06-17 12:00")
    assert route(f"Globex's volatility {text}") == [("prices", "Globex Corporation", start, end)]


@pytest.mark.parametrize(
    ("question", "is_false"),
    [
        ("Why did Globex fall 40% yesterday?", True),
        ("Why did Globex jump 40% yesterday?", True),
        ("Why did Globex stock crash?", True),
        ("Why did Globex rise 3% yesterday?", False),
    ],
)
def test_a_false_premise_is_corrected_first(market, question, is_false):
    answer = ask(question)["answer"]
    assert (
        answer.startswith("**The question's premise is wrong: Globex Corporation rose 3.0%")
        == is_false
    )
    assert "The sources do not establish why" in answer


def test_what_is_unknown_or_down_is_said(market, web, kgreport):
    unknown = ask("Who owns Globex?")
    assert not unknown["answered"] and "does not show that there are none" in unknown["answer"]
    assert "cannot answer" in ask("Will Globex double?")["answer"]
    web.charts["GBX"] = 500
    answer = kgreport("ask", "Why did Globex fall today?", "--strict", code=3).stdout
    assert "the move in the question is not checked" in answer and "navy contract" in answer


def test_the_web_being_off_is_no_outage_but_a_failed_read_is(town, own):
    question = "How is Globex's stock, and any news?"
    assert ask(question)["unavailable"] == []
    with Relay(own) as relay:
        relay.on_request = lambda data: b"Article" in data and relay.cut()
        assert ask(question, graph=relay.uri)["unavailable"] == ["GetNews"]


@pytest.mark.parametrize(
    ("question", "opening", "is_answered"),
    [
        ("How many employees has Globex?", "Globex Corporation has 52,000 employees worldwide. [1]\n\n", True),
        ("Who runs Globex?", "The graph does not record the chief executive of Globex Corporation.", False),
        ("Globex's revenue in 2019?", "The revenue of Globex Corporation in 2019 is not known.", False),
        ("Who is the CFO of Globex?", "The graph does not record the other officers of", False),
        ("The smallest employer in Riverton?", "Tinker Labs has the lowest", True),
    ],
)  # fmt: skip
def test_an_answer_opens_with_what_was_asked_or_that_it_is_not_known(
    town, question, opening, is_answered
):
    result = ask(question)
    assert result["answer"].startswith(opening) and result["answered"] == is_answered


def test_a_towns_other_name_counts_only_as_a_place(town, graph):
    graph.run("MATCH (c:City {name: 'Riverton'}) SET c.aliases = ['Hooli']")
    assert "no company called Hooli" in ask("Who is the CEO of Hooli?")["answer"]
    assert "2 companies based in Riverton" in ask("Which firms are in Hooli?")["answer"]


def test_an_ambiguous_name_lists_the_candidates(town, graph):
    graph.company("Tinker Toys", graph.city("Riverton", region="Utah"))
    for question, candidate in [("Who runs Tinker?", "Tinker Toys"), ("firms in Riverton", "Utah")]:
        with pytest.raises(UsageError, match=candidate):
            ask(question)
    assert route("firms in Riverton, Utah") == [("list", "Riverton")]


def test_a_sentiment_that_is_not_a_number_is_unknown(town, graph):
    graph.article("globex", "Globex moves", "2024-03-06", sentiment=float("nan"))
    graph.article("globex", "Globex stays", "2024-04-06", sentiment=float("nan"))
    answer = ask("How has sentiment on Globex changed by month?")["answer"]
    assert "with no sentiment score" in answer and "mean sentiment of +0.60" in answer
    assert "Globex stays" in ask("Any news on Globex?")["answer"]


@pytest.mark.parametrize(
    ("question", "tool"), [("Any news on Globex?", "GetNews"), ("stories about steel", "RunQuery")]
)
def test_a_failed_read_of_news_is_an_outage_and_a_web_switched_off_is_not(
    town, graph, kgreport, question, tool
):
    with Relay(graph.uri) as relay:
        relay.on_request = lambda data: b"Article" in data and relay.cut()
        strict = ("--strict", "--no-web", "--graph", relay.uri)
        down = kgreport("ask", question, *strict, code=3)
        off = kgreport("ask", "What is Globex's share price?", *strict)
    assert "Cannot reach Neo4j" in down.stdout and f"Not fully available: {tool}" in down.stderr
    assert "switched off" in off.stdout and "Not fully" not in off.stderr
