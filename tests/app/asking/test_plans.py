"""Questions with conditions, links and premises get the answer to what they ask."""

import shlex

import pytest

import kgreport as kg
from kgreport import ask, import_companies

GLOBEX, ACME, TINKER = "Globex Corporation", "Acme Devices, Inc.", "Tinker Labs"


def names(result):
    return [company["name"] for company in result["companies"]]


def first_line(question):
    return ask(question)["answer"].partition("\n")[0]


@pytest.fixture
def linked(town, graph):
    graph.company("Ore Co", graph.city("Pitville"), "Mines", id="ore", nbrEmployees=900)
    farton = graph.city("Farton", region="Maine")
    graph.company("Ohio Mutual", farton, "Insurance", based_in=farton)
    graph.node("Person", name="Ann Ames", id="ann")
    for link in """globex HAS_COMPETITOR acme, acme HAS_SUPPLIER ore, globex HAS_SUPPLIER ore,
        globex HAS_SUPPLIER tinker, globex HAS_CEO ann, acme HAS_BOARD_MEMBER ann""".split(","):
        graph.link(*link.split())
    graph.article("acme", "Acme Devices lays off 300 workers", "2024-08-12")
    graph.article("globex", "Globex cuts 900 jobs", "2024-05-02")


def test_the_fortune_list(own, shared):
    import_companies(shared("companies/fortune1000_2024.csv"), graph=own, year=2023)
    texas = names(ask("Ten largest companies in Texas by revenue"))
    assert len(texas) == 10 and texas[:2] == ["Exxon Mobil", "McKesson"]
    assert len(names(ask("Which Ohio companies have more than 50,000 employees?"))) == 6
    assert first_line("Which state has the most companies?").startswith("California has the most")
    assert "3.9% (2023), against 2.9%" in first_line("Compare Target and Best Buy on margin")
    assert names(ask("Which company does Andrew Jassy run?")) == ["Amazon"]
    assert names(ask("Who runs HP?")) == ["HP"]  # also the ticker of Helmerich & Payne
    assert first_line("Which sector employs the most people?").startswith("Retailing has")
    assert ask("How many Fortune 1000 companies are in Ohio?")["answered"]
    assert ask("How many Fortune 500 companies are in Ohio?")["unused"] == ["Fortune", "500"]


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("companies in Ohio with over 5,000 employees", [ACME]),
        ("Where is Ohio Mutual based?", ["Ohio Mutual"]),
        ("the two smallest employers", [TINKER, "Ore Co"]),
        ("Who has between 500 and 10,000 staff?", [ACME, "Ore Co"]),
        ("Who supplies the competitors of Globex?", ["Ore Co"]),
        ("Which supplier do Globex and Acme have in common?", ["Ore Co"]),
        ("suppliers of the company that Ann Ames runs with under 100 employees", [TINKER]),
        ("Of the two largest employers, which has the lowest revenue?", [ACME]),
        ("We are meeting Acme tomorrow. Who supplies it?", ["Ore Co"]),
        ("Which companies announced layoffs in August 2024?", [ACME]),
    ],
)
def test_companies_are_chosen_by_place_condition_order_and_link(linked, question, expected):
    result = ask(question)
    assert (names(result), result["answered"]) == (expected, True)


@pytest.mark.parametrize(
    ("question", "stated"),
    [
        ("How many companies have over 500 staff?", "There are 3 companies"),
        ("Total revenue of hardware companies", "is $20 billion (known for 2)"),
        ("What share of hardware revenue does Globex have?", "has 92.0% of"),
        ("What share of revenue does the top 1 have?", "have 92.0% of"),
        ("Which company had the most stories in 2024?", "the most stories"),
        ("Where does Acme rank by employees?", "ranks 2nd of 4"),
        ("Any layoffs in August 2024?", "There is 1 story"),
        ("What share of hardware companies are private?", "33.3% of the 3 companies"),
    ],
)
def test_the_answer_is_the_first_line(linked, question, stated):
    assert stated in first_line(question)


@pytest.mark.parametrize(
    ("question", "truth"),
    [
        ("Why does Acme have 90,000 employees?", "7,100 employees"),
        ("What is the revenue of Ohio-based Globex?", "is based in Hillside, Utah"),
        ("Why is Globex headquartered in Ohio?", "is based in Hillside, Utah"),
        ("How many staff has Globex under its CEO Bob Brandt?", "is led by Ann Ames"),
    ],
)
def test_what_is_taken_for_granted_is_corrected_first(linked, question, truth):
    result = ask(question)
    assert result["corrected"] and truth in result["answer"].partition("\n")[0]


@pytest.mark.parametrize("question", ["Acme's gross profit", "Brantwick Devices' revenue"])
def test_a_known_word_does_not_stand_for_a_longer_name(town, question):
    assert not ask(question)["answered"]


def test_a_word_that_is_left_opens_the_answer(town):
    result = ask("Which unionised companies have over 5,000 employees?")
    assert result["unused"] == ["unionised"] and not result["answered"]
    assert result["answer"].startswith("**This is not the whole answer")


def test_the_command_that_is_shown_gives_the_same_companies(town, kgreport):
    result = ask("Top two companies with over 50 staff by employees")
    command = shlex.split(result["answer"].partition("```sh\n")[2].partition("\n")[0])
    assert names(kgreport.json(*command[1:-2])) == names(result) == [GLOBEX, ACME]


@pytest.mark.parametrize(
    "question",
    [
        "Companies outside Utah. Which state has the most?",
        "The supply chain of Ann Ames",
        "Companies with revenue over $5 billion before 1900",
        "Who supplies the suppliers of the suppliers of the company that Ann Ames runs?",
    ],
)
def test_an_awkward_question_gets_an_answer_or_a_reason(linked, question):
    result = ask(question)
    assert result["answered"] or result["unused"]


def test_a_crew_can_ask(town):
    assert "7,100 employees" in kg.AskQuestion().run(question="How many staff has Acme?")


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Among the suppliers of Globex, which has the most staff?", ["Ore Co"]),
        ("Who has the fewest staff among companies with over 500 employees?", ["Ore Co"]),
        ("companies with under 80 staff or over $10B in sales", ["Quiet Works", GLOBEX]),
        ("private companies with 70 employees or more", ["Quiet Works", TINKER]),
        ("Take the two largest employers. Which of them has the lowest revenue?", [ACME]),
        ("Start from Globex's rivals, and tell me who supplies those.", ["Ore Co"]),
    ],
)
def test_lead_ins_alternatives_and_listings_choose_the_companies(linked, graph, question, expected):
    graph.company("Quiet Works", graph.city("Hush"), "Mines", isPublic=False, nbrEmployees=70)
    result = ask(question)
    assert (set(names(result)), result["answered"]) == (set(expected), True)


def test_a_typing_error_and_background_are_named_under_the_answer(linked):
    result = ask("Flying out on Thursday for meetings. Who supplies Globexx?")
    assert result["answered"] and names(result) == ["Ore Co", TINKER]
    assert (
        "“Globexx” was taken for “Globex”. “Flying out Thursday meetings” was" in result["answer"]
    )


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("Only unionised ones, please. Which companies are in Ohio?", "unionised"),
        ("The two largest companies, smallest first", "smallest"),
        ("Which company has the highest revenue and the fewest staff?", "fewest"),
    ],
)
def test_a_condition_that_the_plan_lacks_is_never_background(linked, question, word):
    assert word in ask(question)["unused"]


def test_a_question_of_yes_or_no_is_no_false_premise(linked):
    result = ask("Does Acme have more than 50,000 employees?")
    assert result["answer"].startswith("No: Acme Devices, Inc. has") and not result["corrected"]
    assert ask("Who supplies Maine-based Acme?")["answer"].startswith("**The question's premise")


def test_a_topic_keeps_the_companies_that_are_left_out(linked):
    assert "Globex cuts" in ask("Any news on jobs cuts?")["answer"]
    assert "Globex cuts" not in ask("Any news on cuts, excluding Globex?")["answer"]
