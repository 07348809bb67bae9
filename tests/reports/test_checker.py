"""The checker on saved evidence. Denver's companies and stories are fictional."""

import runpy
from pathlib import Path

import pytest
from support import ROOT

from kgreport import load_report
from kgreport.core.text.sentences import split
from kgreport.reports import data
from kgreport.reports.checker import Checker

BENCHMARKS = ROOT / "benchmarks"
DENVER = BENCHMARKS / "reports" / "denver-software.json"
REPORTS = sorted(DENVER.parent.glob("*.json"))


def verdict(sentence, mode="prose", language=None):
    return Checker(data.load(DENVER), language=language).passage([sentence], mode)[0]


def kinds(sentence, **options):
    found = verdict(sentence, **options)
    assert not found.reasons
    return [key.rstrip(":0123456789").rpartition(":")[2] for key in found.facts]


@pytest.mark.parametrize(
    ("sentence", "cited"),
    [
        ("Veltrix took in about $15 billion in 2025.", ["revenue"]),
        ("Q7 Systems and 4Sight employ 9,150 and 610 people.", ["employees", "employees"]),
        ("Austin-based Veltrix has an office in Denver.", ["profile"]),
        ("Q7's shares fell 10.9% in a week.", ["quote"]),
        ("Veltrix will shed 1,200 jobs as its cloud growth slows.", ["story"]),
        ("Denver ranks second of five cities.", ["standing"]),
        ("Granite Ridge Capital has invested in Northpeak and 4Sight.", ["link"]),
    ],
)
def test_a_true_sentence_cites_the_facts_that_support_it(sentence, cited):
    assert kinds(sentence) == cited


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [
        ("Veltrix has 52,000 employees.", "no such figure as 52,000"),
        ("Veltrix had revenue of $14.6 billion in 2023.", "do not date this to 2023"),
        ("Veltrix will cut 1,200 jobs (https://elsewhere.example/a).", "link"),
        ("Veltrix and Oracle have offices in Denver.", "no such name as Oracle"),
        ("Jane Roe leads Veltrix, with 48,300 employees.", "no such name as Jane Roe"),
        ("Veltrix is based in Denver.", "it is based in Austin"),
        ("Northpeak has 9,150 employees.", "employees of Q7 Systems"),
        ("Veltrix has 79% of combined revenue and has 61,815 staff.", "of the whole group"),
        ("Veltrix leads the group, with 79% of revenue and 61,815 staff.", "of the whole group"),
        (
            "Q7 and Veltrix are firms in Denver, with combined sales of $18.4 billion.",
            "whole group",
        ),
        ("Veltrix, the group's largest firm, has 61,815 employees.", "of the whole group"),
        ("Q7, of Denver, and Veltrix are two firms with combined sales of $18.4 billion.", "group"),
        ("Veltrix made a profit of $14.6 billion.", "profit"),
        ("Veltrix has revenue of €14.6 billion.", "no such figure"),
        ("Veltrix has revenue of $14.6 million.", "no such figure"),
        ("Q7's shares rose 10.9% in a week.", "10.9%"),
        ("Q7's shares fell 10.9% in a year.", "10.9%"),
        ("Veltrix will add 1,200 jobs as its cloud growth slows.", "add"),
        ("Veltrix earns $14.6 billion in Denver.", "worldwide"),
        ("Northpeak is the largest employer.", "do not rank"),
        ("4Sight is publicly traded.", "public"),
        ("Northpeak is a subsidiary of Veltrix.", "no such link"),
        ("Denver is a thriving hub of innovation.", "thriving"),
        ("Let me see: Veltrix has 48,300 employees.", "not addressed to the reader"),
    ],
)
def test_a_false_sentence_is_rejected_with_the_reason(sentence, reason):
    assert reason in " ".join(verdict(sentence).reasons)


def test_it_means_the_company_of_the_last_sentence_that_the_reader_sees():
    checker = Checker(data.load(DENVER))
    told = ["Veltrix is based in Austin.", "Q7 is based in Paris.", "It has 9,150 employees."]
    assert [bool(v.reasons) for v in checker.passage(told)] == [False, True, True]
    assert not checker.passage([told[0], "It has 48,300 employees."])[1].reasons


def test_they_means_the_companies_just_named_and_not_the_whole_group():
    def reasons(total):
        told = ["Q7 and Northpeak are based in Denver.", f"Together they employ {total} people."]
        return Checker(data.load(DENVER)).passage(told)[1].reasons

    assert reasons("61,815") and not reasons("12,570")


def test_an_outlook_cites_a_story_hedges_and_adds_nothing():
    assert kinds("Veltrix's layoffs may unsettle the market.", mode="outlook") == ["story"]
    for sentence in (
        "The market may grow.",
        "Veltrix's layoffs will unsettle the market.",
        "Veltrix's layoffs may save $90 million.",
        "Veltrix's layoffs may help Oracle.",
    ):
        assert verdict(sentence, "outlook").reasons


def test_in_another_language_figures_and_links_are_checked():
    true = "Veltrix hat 48.300 Mitarbeiter und 14,6 Milliarden Dollar Umsatz."
    assert kinds(true, language="German") == ["employees", "revenue"]
    for old, new in [("48.300", "9.150"), ("Milliarden", "Millionen"), ("Umsatz", "(x.example/a)")]:
        assert verdict(true.replace(old, new), language="German").reasons


def test_sentences_do_not_end_at_abbreviations_or_decimals():
    sentences = ["Q7 Systems, Inc. rose 1.5% in the U.S. market.", "Marc N. Casper leads it."]
    assert split(" ".join(sentences)) == sentences


@pytest.mark.parametrize("path", sorted(BENCHMARKS.glob("sentences/tuned-*")), ids=lambda p: p.stem)
def test_planted_faults_are_caught_and_true_sentences_pass(path):
    seen, wrong = runpy.run_path(str(BENCHMARKS / "checker.py"))["score"](path)
    assert wrong.pop("true", 0) <= 0.05 * seen.pop("true")
    assert seen.total() >= 500 and wrong.total() <= 0.01 * seen.total()


@pytest.mark.parametrize("path", REPORTS, ids=lambda path: path.stem)
def test_our_own_reports_pass_verify(path):
    report = load_report(path)
    assert report.verify(report.markdown()) == report.verify(report.html()) == []


@pytest.mark.parametrize("suffix", ["md", "html"])
def test_verify_lists_what_an_analyst_changed(kgreport, suffix):
    kgreport("render", DENVER, "-o", file := Path(f"report.{suffix}"))
    kgreport("verify", file, "--evidence", DENVER)

    text = file.read_text(encoding="utf-8")
    added = "Please call me about this. Northpeak has 3,420 staff. Brindle has 999 staff. "
    text = text.replace("48,300 (2025)", "58,300 (2025)").replace("Together", added + "Together", 1)
    file.write_text(text, encoding="utf-8-sig", newline="\r\n")

    found = kgreport.json("verify", file, "--evidence", DENVER, code=1)
    assert sorted(fault["reasons"] for fault in found) == [
        ["the facts have no such figure as 58,300 here"],
        ["the facts have no such figure as 999 here"],
    ]


@pytest.mark.parametrize("saved", ["", "[]", '{"format": 1}', '{"format": 99, "evidence": {}}'])
def test_verify_refuses_what_is_not_a_reports_json(kgreport, saved):
    Path("a.txt").write_text("Text.")
    Path("r.json").write_text(saved)
    assert "r.json" in kgreport("verify", "a.txt", "--evidence", "r.json", code=2).stderr
