"""Every example in the README and the manual runs."""

import gzip
import re
import shlex
from pathlib import Path

import openpyxl
import pytest
from support import ROOT, manual
from support.bls import row, sheet
from support.model import claims
from support.web import ago, chart

pytestmark = pytest.mark.indexed
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
TUTORIAL = ROOT / "docs" / "tutorial.md"  # which has a test of its own
FIRMS = [["name", "city", "country", "Takings", "Sales"], ["Acme", "Lyon", "France", 5, 5]]
FILES = {
    "firms.csv": "\n".join(",".join(map(str, row)) for row in FIRMS),
    "top500_2023.csv": "name,revenue\nZorbo,5e9",
    "startups.csv": "name,Valuation\nHooli,$2B",
    "deals.csv": "acquirer,target,date,price\nAcme,Hooli,2020,$2B",
    "exhibit21.html": "Exhibit 21<table><tr><td>Name<td>Jurisdiction<tr><td>Acme LLC<td>Ohio<tr><td>Acme AB<td>Sweden</table>",
    "39049.csv": sheet([row("39049", "5415", 2023, 900)]),
    "rivals.csv": "source,target\nAcme,Hooli",
    "relationships.csv": "source,target,type,label\nAcme,Hooli,supplier,correct",
}
LISTED = {
    "fields": ["cik", "name", "ticker"],
    "data": [[1, "Apple", "AAPL"], [2, "Microsoft", "MSFT"]],
}


def commands(page):
    """A line with a placeholder in it shows a form, and is no example."""
    for line in re.findall(r"^    (kgreport .*)", page.read_text("utf-8"), re.M):
        for command in line.split(" && ") if "..." not in line else ():
            yield shlex.split(command.partition(" < ")[0])[1:]


def elsewhere(host, path):
    if "gleif" in host:
        entity = {
            "id": "X",
            "attributes": {"entity": {"legalName": {"name": "MICROSOFT CORPORATION"}}},
        }
        return {"data": [entity]} if path.endswith("lei-records") else 404
    if "submissions" in path:
        return {"name": f"Filer {path[-6]}", "sic": "3674"}
    return (
        LISTED
        if "tickers" in path
        else '<rss version="2.0"><channel/></rss>'
        if "rss" in path
        else 404
    )


@pytest.fixture
def world(starter, graph, web, model, monkeypatch):
    variables = {"KGREPORT_GRAPH": "starter", "OLLAMA_HOST": model.url, "BROWSER": "true"}
    variables |= {
        "SEC_USER_AGENT": "Ann ann@example.com",
        "SLACK_WEBHOOK_URL": "json://127.0.0.1:9",
    }
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    monkeypatch.delenv("KGREPORT_MODEL")
    web.charts["*"] = chart({ago(days): 100 + days / 99 for days in range(1, 900, 7)})
    web.elsewhere = elsewhere
    model.says(*[claims(("total", "revenue"))] * 3)
    for name, text in FILES.items():
        Path(name).write_text(text)
    Path("5415.csv.gz").write_bytes(gzip.compress(FILES["39049.csv"].encode()))
    book = openpyxl.Workbook()
    for firm in FIRMS:
        book.active.append(firm[:3])
    for name in ("firms.xlsx", "my-list.xlsx"):
        book.save(name)


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if page != TUTORIAL and any(commands(page))],
    ids=lambda page: page.name,
)
def test_each_command_succeeds_and_prints_what_the_page_shows(world, graph, kgreport, page):
    """Writes go to the test's graph, the starter stands in for the demo, and a watch looks once."""
    printed = ""
    for words in commands(page):
        if words[0] == "render" and not Path(words[1]).exists():
            kgreport("city", "Houston", "-o", words[1])
        if words[:2] == ["import", "demo"]:
            words += ["--from", "starter", "--city", "Seattle"]
        if words[:2] == ["graph", "restore"]:
            graph.run("MATCH (n) DETACH DELETE n")
        if words[:2] == ["import", "corrections"]:
            kgreport("import", "companies", "top500_2023.csv", "--graph", graph.uri)
            book = openpyxl.Workbook()
            book.active.append(["action", "company", "field", "value"])
            book.active.append(["set", "Zorbo", "revenue", 7])
            book.save(words[2])
        if words[:2] == ["graph", "forget"]:
            kgreport("import", "companies", "firms.csv", "--source", words[2], "--graph", graph.uri)
        if words[:2] == ["import", "us"] or words[:2] == ["graph", "use"]:
            continue  # tests/app/importing/test_us.py has their services and their files
        if words[0] in ("import", "graph"):
            words += ["--graph", graph.uri]
        if words[0] == "watch":
            words.append("--once")
        done = kgreport(*words)
        assert done.stdout or done.stderr or words[0] == "watch"
        printed += done.stderr + done.stdout
    for shown in re.findall(r"```text\n(.*?)```", page.read_text("utf-8"), re.S):
        manual.assert_shows(printed, shown)


@pytest.mark.parametrize("page", ["docs/python.md", "docs/models.md"])
def test_the_python_example_makes_a_report(world, model, page):
    [example] = re.findall(r"```python\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)
    exec(example, {})
    assert Path("houston.md").exists() or "Patents" in model.requests[0]["text"]


def test_the_template_example_renders(world, kgreport):
    text = (ROOT / "docs" / "reports.md").read_text("utf-8").rpartition("\n\n")[2]
    Path("mine.j2").write_text(re.sub("^    ", "", text, flags=re.M))
    assert kgreport("city", "Houston", "--template", "mine.j2").stdout.startswith("# Houston: $")


def test_links_between_pages_lead_somewhere():
    for page in PAGES:
        for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
            target = page.parent / (path or page.name)
            headings = re.findall("^#+ (.*)", target.read_text("utf-8"), re.M) if anchor else []
            slugs = [
                re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-")) for heading in headings
            ]
            assert target.exists() and (not anchor or anchor in slugs), (page.name, path, anchor)
