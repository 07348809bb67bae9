"""The checker on saved evidence. Denver's companies and stories are fictional."""

import json
import re
import runpy
from functools import cache
from pathlib import Path

import docx
import pytest
from support import ROOT

from kgreport import load_report
from kgreport.core.text.sentences import split
from kgreport.reports import data
from kgreport.reports.checker.hard import Grounds

BENCHMARKS = ROOT / "benchmarks"
DENVER = BENCHMARKS / "reports" / "denver-software.json"
REPORTS = sorted(DENVER.parent.glob("*.json"))
RETOLD = "Veltrix plans to eliminate 1,200 jobs."


@cache
def denver():
    return load_report(DENVER)


def verdicts(text, **options):
    return [fault["verdict"] for fault in denver().verify(text, **options)]


@pytest.mark.parametrize(
    "text",
    [
        "Veltrix took in about $15 billion in 2025.",
        "Q7 Systems and 4Sight employ 9,150 and 610 people.",
        "Some forty-eight thousand people work for Veltrix.",
        "Austin-based Veltrix has an office in Denver.",
        "Q7's shares fell 10.9% in a week.",
        "Denver ranks second of five cities.",
        "Granite Ridge Capital has invested in Northpeak and 4Sight.",
        "Veltrix has about five times Q7's revenue.",
        "Most of these firms have over 500 staff.",
        "No revenue is known for Orbix Data.",
        "Veltrix is based in Austin. It has 48,300 employees.",
        "Q7 and Northpeak are based in Denver. Together they employ 12,570 people.",
        "On 22 December, Market Ledger reported: “Veltrix to cut 1,200 jobs as cloud growth slows”.",
    ],
)
def test_what_is_read_whole_and_holds_is_supported(text):
    assert verdicts(text) == []


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Veltrix has 52,000 employees.", "is 48,300, not 52,000"),
        ("Veltrix has revenue of $14.6 million.", "is $14.6 billion"),
        ("Veltrix is based in Denver.", "based in Austin"),
        ("Q7's shares rose 10.9% in a week.", "-10.86"),
        ("Northpeak is the largest employer.", "number 3 from the top"),
        ("4Sight is publicly traded.", "not listed"),
        ("Veltrix supplies Cirrus Hosting.", "the other way round"),
        ("Cirrus Hosting does not supply Veltrix.", "is a supplier of"),
        ("Most of these firms have over 5,000 staff.", "2 of the 7"),
        ("Veltrix is based in Austin. It has 9,150 employees.", "48,300"),
        ("Q7 and Northpeak are based in Denver. Together they employ 61,815 people.", "12,570"),
    ],
)
def test_what_is_read_whole_and_fails_is_contradicted_with_the_reason(text, reason):
    [fault] = denver().verify(text)
    assert fault["verdict"] == "contradicted" and reason in " ".join(fault["reasons"])


@pytest.mark.parametrize(
    "text",
    [
        RETOLD,
        "Veltrix has cut 1,200 jobs.",
        "Veltrix employs 48,300 engineers.",
        "Veltrix employs 48,300 people in Denver.",
        "Veltrix had revenue of $14.6 billion in 2023.",
        "Veltrix has revenue of €14.6 billion.",
        "Veltrix made a profit of $14.6 billion.",
        "Veltrix and Oracle have offices in Denver.",
        "Veltrix has 48,300 employees because of Q7.",
        "Northpeak is a subsidiary of Veltrix.",
        "Denver is a thriving hub of innovation.",
        "Hooli is doomed.",
        "# Veltrix has gone bankrupt",
    ],
)
def test_all_else_is_unproven(text):
    assert verdicts(text) == ["unproven"]


@pytest.mark.parametrize(
    ("text", "restated", "found"),
    [
        (RETOLD, ["Veltrix to cut 1,200 jobs as cloud growth slows"], []),
        ("Veltrix has cut 1,200 jobs.", ["Veltrix to cut 1,200 jobs as cloud growth slows"], ["unproven"]),
        ("A cool 48,300 souls toil at Veltrix.", ["Veltrix has 48,300 employees."], []),
        ("A cool 50,100 souls toil at Veltrix.", ["Veltrix has 50,100 employees."], ["contradicted"]),
        ("A cool 50,100 souls toil at Veltrix.", ["Veltrix has 48,300 employees."], ["unproven"]),
        ("Veltrix never settled in Austin.", ["Veltrix is based in Austin."], ["unproven"]),
        ("Veltrix is doomed.", ["Veltrix is based in Austin."], ["unproven"]),
        ("Veltrix is doomed.", ["supported"], ["unproven"]),
    ],
)  # fmt: skip
def test_a_model_only_restates_and_code_judges(model, text, restated, found):
    model.script = lambda request: json.dumps({"claims": restated, "rest": ""})
    assert verdicts(text, model="openai/scripted") == found
    assert verdicts(text) == ["unproven"] and len(model.requests) == 1


@pytest.fixture
def grounds():
    lines = ["Veltrix has 48,300 employees and $14.6 billion.", "Q7 Systems has 9,150 employees."]
    return Grounds(lines, [company.name for company in data.load(DENVER).companies])


@pytest.mark.parametrize(
    "added", ["9,150 staff", "€14.6 billion", "Oracle", "three times the staff", "x.example/a"]
)
def test_the_hard_checks_hold_figures_names_and_links_to_their_grounds(grounds, added):
    assert grounds.check("With some 48,000 staff, Veltrix may be slow.") == ([], [0])
    assert grounds.check(f"With {added}, Veltrix may be slow.")[0]


@pytest.mark.parametrize(("old", "new"), [("48.300", "9.150"), ("Milliarden", "Millionen")])
def test_the_hard_checks_hold_a_translation_to_its_figures(grounds, old, new):
    true = "Veltrix hat 48.300 Mitarbeiter und 14,6 Milliarden Dollar Umsatz."
    assert grounds.check(true, is_english=False) == ([], [0])
    assert grounds.check(true.replace(old, new), is_english=False)[0]


def test_sentences_do_not_end_at_abbreviations_or_decimals():
    sentences = ["Q7 Systems, Inc. rose 1.5% in the U.S. market.", "Marc N. Casper leads it."]
    assert split(" ".join(sentences)) == sentences


@pytest.mark.parametrize(("name", "least"), [("tuned", 0.68), ("planted", 0.45)])
def test_labelled_sentences_keep_their_rates(name, least):
    seen = runpy.run_path(str(BENCHMARKS / "checker.py"))["score"](
        BENCHMARKS / "sentences" / f"{name}.jsonl"
    )

    def rate(truth, verdict):
        own = {key: count for key, count in seen.items() if key[0] == truth}
        return sum(count for key, count in own.items() if key[2] == verdict) / sum(own.values())

    assert rate(False, "supported") <= 0.01 and rate(True, "contradicted") <= 0.03
    assert rate(True, "supported") >= least


@pytest.mark.parametrize("path", REPORTS, ids=lambda path: path.stem)
def test_our_own_reports_pass_verify(path):
    report = load_report(path)
    assert report.verify(report.markdown()) == report.verify(report.html()) == []


@pytest.mark.parametrize("suffix", ["md", "html"])
def test_verify_lists_what_an_analyst_changed(kgreport, suffix):
    kgreport("render", DENVER, "-o", file := Path(f"report.{suffix}"))
    kgreport("verify", file, "--evidence", DENVER)

    text = file.read_text(encoding="utf-8")
    added = "Northpeak has 3,420 staff. Brindle has 999 staff. "
    text = re.sub(r"(\| |>)48,300", r"\g<1>58,300", text, count=1).replace(
        "Together the 7", added + "Together the 7", 1
    )
    file.write_text(text, encoding="utf-8-sig", newline="\r\n")

    found = kgreport.json("verify", file, "--evidence", DENVER, code=1)
    assert sorted((fault["verdict"], *fault["reasons"]) for fault in found) == [
        ("contradicted", "the head count of Brindle Labs is 240, not 999"),
        ("contradicted", "the head count of Veltrix Corporation is 48,300, not 58,300"),
    ]


def test_verify_reads_word_back(kgreport):
    Path("brand.toml").write_text('name = "Hooli 9"\nfooter = "Call 555 0100"')
    for file in ("r.html", "r.docx"):
        kgreport("render", DENVER, "-o", file, "--brand", "brand.toml")
        kgreport("verify", file, "--evidence", DENVER)
    document = docx.Document("r.docx")
    document.add_paragraph("Veltrix is based in Denver.")
    document.save("r.docx")
    assert kgreport("verify", "r.docx", "--evidence", DENVER, code=1).stdout.splitlines() == [
        "Veltrix is based in Denver.",
        "  - contradicted: Veltrix Corporation is based in Austin, Texas",
    ]
    Path("r.docx").write_text("No Word file.")
    assert "not a Word file" in kgreport("verify", "r.docx", "--evidence", DENVER, code=2).stderr


@pytest.mark.parametrize("saved", ["", "[]", '{"format": 1}', '{"format": 99, "evidence": {}}'])
def test_verify_refuses_what_is_not_a_reports_json(kgreport, saved):
    Path("a.txt").write_text("Text.")
    Path("r.json").write_text(saved)
    assert "r.json" in kgreport("verify", "a.txt", "--evidence", "r.json", code=2).stderr
