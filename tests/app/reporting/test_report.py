import datetime as dt
import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from support.graph import HARDWARE

from kgreport import city_report
from kgreport.core.files import write_atomically
from kgreport.core.text.money import money

HOSTILE = [
    "<script>alert(1)</script>",
    "A|B",
    "[click](javascript:alert(1)) ![x](https://evil.example/x.png)",
    "**bold** _slanted_ `code` ~~gone~~ &amp; \\",
    "# Heading",
    "1. item",
    "- item",
    "www.evil.example and https://evil.example and me@evil.example",
]


def test_firms_based_in_the_city_lead_and_figures_say_what_they_cover(kgreport, town):
    done = kgreport(*town)
    page = done.stdout

    headings = [line for line in page.splitlines() if line.startswith("## ")]
    assert headings[:2] == ["## Findings", "## Top companies"]
    assert headings[-2:] == ["## Sources", "## Appendix"] and "## News" not in headings
    assert "but is based outside Riverton**" in page.partition("## Findings")[0]
    _, based, *others = page.split("## Findings\n\n")[1].split("\n\n")[0].splitlines()
    assert "Acme Devices" in based and "worldwide revenue of $1.6 billion (2024)" in based
    assert "Globex Corporation (Hillside, Utah)" in based and len(others) <= 3
    assert "2024 to 2025" in page and "There is no news of the last year" in page
    assert "Reporting on" in done.stderr and "Reporting on" not in page


def test_one_company_reads_as_one(graph):
    city = graph.city("Riverton")
    graph.company("Acme, Inc.", city, based_in=city, nbrEmployees=1, revenue=2e5)
    page = city_report("Riverton", HARDWARE).markdown()

    assert "Acme, Inc., the one such company covered" in page and "1 employee worldwide" in page
    assert not any(slip in page for slip in ("1 companies", "100%", "..", " .", " ,", "None"))


@pytest.mark.parametrize("text", HOSTILE)
def test_text_from_the_graph_stays_text(graph, text):
    company = graph.company(text, graph.city("Riverton"), nbrEmployees=5)
    graph.article(company, text, "2024-01-01", siteName=text, url="javascript:alert(1)")

    page = city_report("Riverton", HARDWARE, start=dt.date(2024, 1, 1)).markdown()

    inline = [
        token
        for token in MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(page)
        if token.children
    ]
    texts = ["".join(child.content for child in token.children) for token in inline]
    ours = {"text", "softbreak", "em_open", "em_close", "strong_open", "strong_close"}
    assert {child.type for token in inline for child in token.children} <= ours
    assert all(
        len(token.children) == 1 for token, t in zip(inline, texts, strict=True) if t == text
    )
    assert texts.count(text) == 2  # a table cell and a heading
    assert "https://evil" not in page and "www.evil" not in page


def test_control_characters_and_line_breaks_do_not_reach_the_page(graph):
    graph.company("Acme\n\n## Fake\x1b[2J\u202e", graph.city("Riverton"))
    page = city_report("Riverton", HARDWARE).markdown()
    assert "\n## Fake" not in page and "\x1b" not in page and "\u202e" not in page


def test_a_file_takes_its_format_from_its_suffix(kgreport, town):
    assert kgreport(*town, "-o", "report.json").stdout == ""
    kgreport(*town, "-o", "report.md")

    assert json.loads(Path("report.json").read_bytes()) == city_report(*town[1:]).data
    without_charts = re.sub(r"\n!\[.*\n", "", Path("report.md").read_text(encoding="utf-8"))
    assert without_charts == kgreport(*town).stdout


@pytest.mark.parametrize(
    "options",
    [
        ["-o", "report.doc"], ["-o", "absent/report.md"], ["-o", "a.md", "--format", "json"],
        ["--top", "0"], ["--top", "51"], ["--start", "2024-02-01", "--end", "2024-01-01"],
        ["--model", "gpt"], ["--model", "ollama/x", "--no-model"], ["--explore"],
        ["--template", "absent.j2"], ["--prompts", "absent"],
    ],
    ids=" ".join,
)  # fmt: skip
def test_bad_options_are_refused_before_any_work(kgreport, tmp_path, options):
    assert kgreport("city", "Riverton", HARDWARE, *options, code=2).stderr.startswith("Error: ")
    assert not (tmp_path / "home").exists()


def test_a_failed_write_leaves_the_old_file_and_nothing_else(tmp_path, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    (path := tmp_path / "report.md").write_text("old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(OSError, match="No space"):
        write_atomically(path, "new")
    assert [file.read_text() for file in tmp_path.iterdir()] == ["old"]


def test_a_users_template_gets_the_documented_variables(kgreport, town):
    Path("own.j2").write_text(
        "{{ report.city.name }}: {{ report.summary.revenue_usd|money }}, "
        "{{ report.companies[2].revenue_usd|money }}. {{ prose.findings|length > 0 }}"
    )
    assert kgreport(*town, "--template", "own.j2").stdout == "Riverton: $20 billion, unknown. True"


@pytest.mark.parametrize(
    "template",
    [
        "{{ ''.__class__.__mro__ }}",
        "{{ cycler.__init__.__globals__.os.getcwd() }}",
        "{% include '../../pyproject.toml' %}",
        "{{ absent }}",
        "{% if %}",
    ],
)
def test_a_users_template_is_sandboxed(kgreport, town, template):
    Path("own.j2").write_text(template)
    assert "own.j2" in kgreport(*town, "--template", "own.j2", code=2).stderr


@pytest.mark.parametrize(
    ("amount", "text"),
    [(229_136_415_000, "$229.1 billion"), (999_990_000, "$1 billion"), (20e6, "$20 million"),
     (100e9, "$100 billion"), (850_000, "$850,000"), (0, "$0")],
)  # fmt: skip
def test_money_is_rounded_for_reading(amount, text):
    assert money(amount) == text


def imported_by(kgreport, *arguments):
    command = [sys.executable, "-X", "importtime", *kgreport.argv[1:], *arguments]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}


def test_heavy_libraries_load_only_where_they_are_used(kgreport, town):
    heavy = {"crewai", "openai", "yfinance", "ddgs", "pytickersymbols", "jgo", "rich"}
    assert not imported_by(kgreport, "--help") & (heavy | {"neo4j", "pydantic", "jinja2", "pandas"})
    assert not imported_by(kgreport, *town, "--no-web", "--no-model") & heavy
