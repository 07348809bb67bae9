import json
import re
from pathlib import Path
from xml.etree import ElementTree

import openpyxl
import pdfplumber
import pytest
from bs4 import BeautifulSoup
from support import ROOT

from kgreport import load_report

DENVER = ROOT / "benchmarks" / "reports" / "denver-software.json"
HOSTILE = {
    "Veltrix Corporation": "<script>alert(1)</script>",
    "Northpeak Software": "=1+1",
    "4Sight Analytics": "A|B",
    "Brindle Labs": '#set text(red) #read("x")',
}


@pytest.fixture
def hostile():
    text = re.sub(r"https://news[^\"]*", "javascript:alert(1)", DENVER.read_text(encoding="utf-8"))
    for name, instead in HOSTILE.items():
        text = text.replace(name, json.dumps(instead)[1:-1])
    Path("hostile.json").write_text(text, encoding="utf-8")
    return load_report("hostile.json")


def test_html_is_one_file_with_charts_and_citations_that_lead_to_their_facts():
    page = BeautifulSoup(load_report(DENVER).html(), "html.parser")

    assert len(page("svg")) == 4
    assert not page(["script", "link", "img", "iframe"]) and "url(" not in page.style.string
    revenue = page.find(string=re.compile("^Combined worldwide revenue is")).find_next("a")
    assert "$18.4 billion" in page.find(id=revenue["href"][1:]).get_text()
    assert all(page.find(id=link["href"][1:]) for link in page("a", class_="cite"))


def test_markdown_gets_its_charts_as_files_beside_it():
    load_report(DENVER).save("my report.md")

    shown = re.findall(r"!\[.*\]\((.*)\)", Path("my report.md").read_text(encoding="utf-8"))
    files = [Path(name.replace("%20", " ")) for name in shown]
    assert len(files) == 4 and all(ElementTree.parse(file) for file in files)


def test_excel_has_a_sheet_for_each_table_with_real_numbers():
    load_report(DENVER).save("report.xlsx")
    book = openpyxl.load_workbook("report.xlsx")

    assert {"Totals", "Companies", "Cities", "Links", "Market", "News"} < set(book.sheetnames)
    head, *rows = book["Companies"].values
    revenues = [row[head.index("Revenue, worldwide (USD)")] for row in rows]
    assert revenues[0] == 14.62e9 and revenues.count(None) == 2
    assert book["Market"]["E2"].is_date


@pytest.mark.parametrize("suffix", ["md", "html", "pdf", "xlsx", "json"])
def test_render_needs_nothing_and_gives_the_same_bytes(kgreport, proxy, tmp_path, suffix):
    file = Path(f"report.{suffix}")
    kgreport("render", DENVER, "-o", file)
    first = file.read_bytes()
    load_report(DENVER).save(file)

    assert file.read_bytes() == first
    assert not proxy.hosts and not (tmp_path / "home").exists()


def test_names_stay_text_in_html(hostile):
    page = BeautifulSoup(hostile.html(), "html.parser")

    cells = [cell.get_text() for cell in page("td")]
    assert all(any(cell.startswith(name) for cell in cells) for name in HOSTILE.values())
    assert not page("script") and all(link["href"].startswith("#") for link in page("a"))


def test_names_stay_text_in_the_pdf(hostile):
    hostile.save("report.pdf")
    with pdfplumber.open("report.pdf") as pdf:
        text = "\n".join(page.extract_text() for page in pdf.pages)
        assert not pdf.hyperlinks
    assert all(name in text for name in HOSTILE.values())


def test_names_stay_text_in_excel(hostile):
    hostile.save("report.xlsx")
    cells = [cell for sheet in openpyxl.load_workbook("report.xlsx") for r in sheet for cell in r]

    assert set(HOSTILE.values()) <= {cell.value for cell in cells}
    assert not any(cell.data_type == "f" or cell.hyperlink for cell in cells)


def test_names_stay_text_in_charts(hostile):
    hostile.save("report.md")
    labels = {node.text for node in ElementTree.parse("report-companies.svg").iter()}
    assert "<script>alert(1)</script>" in labels


def test_a_binary_format_needs_a_file(kgreport):
    assert "-o report.pdf" in kgreport("render", DENVER, "--format", "pdf", code=2).stderr
