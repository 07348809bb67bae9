import json
import re
import zipfile
from contextlib import closing
from pathlib import Path
from xml.etree import ElementTree

import docx
import openpyxl
import pdfplumber
import pypdfium2
import pytest
from bs4 import BeautifulSoup
from support import ROOT

from kgreport import load_report

DENVER = ROOT / "benchmarks" / "reports" / "denver-software.json"
SAVED = [
    *sorted(DENVER.parent.glob("*.json")),
    *sorted((ROOT / "tests" / "released" / "v1").glob("[ci]*.json")),
]
OUR_LINKS = ("#", "https://en.wikipedia.org/", "https://finance.yahoo.com/", "https://www.bls.gov/")
HOSTILE = {
    "Veltrix Corporation": "<script>alert(1)</script>",
    "Northpeak Software": "<b>=1+1 {{x}} & Co",
    "4Sight Analytics": "=A|B",
    "Brindle Labs": '#set text(red) #read("x")',
}


def printed(file):
    with closing(pypdfium2.PdfDocument(file)) as pdf:
        return " ".join(" ".join(page.get_textpage().get_text_bounded().split()) for page in pdf)


def written(file):
    return " ".join(docx.Document(file).element.xpath("//w:t/text()"))


@pytest.fixture
def hostile():
    text = re.sub(r"https://news[^\"]*", "javascript:alert(1)", DENVER.read_text(encoding="utf-8"))
    for name, instead in HOSTILE.items():
        text = text.replace(name, json.dumps(instead)[1:-1])
    Path("hostile.json").write_text(text, encoding="utf-8")
    return load_report("hostile.json")


def test_html_is_one_file_with_charts_and_citations_that_lead_to_their_sources():
    page = BeautifulSoup(load_report(DENVER).html(), "html.parser")

    assert len(page("svg")) == 3 and all("." in chart["aria-label"] for chart in page("svg"))
    assert not page(["script", "link", "img", "iframe"]) and "url(" not in page.style.string
    assert page("a", class_="cite") and all(
        page.find(id=link["href"][1:]) for link in page("a", class_="cite")
    )
    assert "$18.4 billion" in page.details.get_text() and not page.details.has_attr("open")


@pytest.mark.parametrize(
    "saved", [path for path in SAVED if "answer" not in path.stem], ids=lambda path: path.stem
)
def test_a_page_opens_with_its_answer_and_is_in_the_readers_words(saved):
    page = BeautifulSoup(load_report(saved).html(), "html.parser")
    page.details.decompose()
    for credits in page.find("h2", string="Sources").find_all_next("p"):
        credits.decompose()  # as the graph stored them

    assert (
        page.find(class_="headline").get_text()
        and 1 <= len(page.find(class_="findings")("li")) <= 5
    )
    assert not re.search(r"\bgraph\b|\bquer(y|ies)\b|HAS_|--\w|Known for", page.main.get_text(" "))


def test_the_method_is_in_print_only_if_asked_for(kgreport):
    for name, flags in {"short": [], "long": ["--appendix"]}.items():
        for suffix in ("pdf", "docx"):
            kgreport("render", DENVER, "-o", f"{name}.{suffix}", *flags)
    assert "Method" not in printed("short.pdf") + written("short.docx")
    assert "Method" in printed("long.pdf") and "Method" in written("long.docx")


def test_word_has_real_headings_tables_footnotes_and_described_charts():
    load_report(DENVER).save("report.docx")
    document = docx.Document("report.docx")

    assert {"Findings", "Top companies"} < {
        p.text for p in document.paragraphs if p.style.name == "Heading 2"
    }
    assert "$14.6 billion" in written("report.docx") and len(document.tables) > 3
    assert [bool(shape._inline.docPr.get("descr")) for shape in document.inline_shapes] == [
        True
    ] * 3
    assert b"Yahoo Finance" in zipfile.ZipFile("report.docx").read("word/footnotes.xml")


@pytest.fixture
def brand():
    Path("firm").mkdir()
    Path("firm/logo.svg").write_text(
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 3 1"><rect width="3" height="1"/></svg>'
    )
    text = 'name = "North & <Co>"\nlogo = "logo.svg"\ncolor = "#FE0"\nfooter = "For clients only"\n'
    Path("firm/brand.toml").write_text(text, encoding="utf-8-sig")
    return "firm/brand.toml"


def test_a_brand_shows_in_each_page_and_a_pale_colour_is_darkened_for_text(kgreport, brand):
    for suffix in ("html", "pdf", "docx"):
        kgreport("render", DENVER, "-o", f"report.{suffix}", "--brand", brand)
    page = BeautifulSoup(Path("report.html").read_text(encoding="utf-8"), "html.parser")
    section = docx.Document("report.docx").sections[0]

    for text in (
        page.get_text(),
        printed("report.pdf"),
        section.header.paragraphs[0].text + section.footer.paragraphs[0].text,
    ):
        assert "North & <Co>" in text and "For clients only" in text
    assert (
        page.img["src"].startswith("data:image/png")
        and "--brand: #ffee00; --accent: #736b00" in page.style.string
    )


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ('colour = "red; x"', "Write one such as"),
        ('logo = "none.png"', "must be a file"),
        ('logo = "brand.toml"', "is not a PNG"),
        ('font = "x"', "not a key"),
        ("name = North", "not valid TOML"),
    ],
)
def test_a_bad_brand_file_is_refused_with_its_cause(kgreport, line, told):
    Path("brand.toml").write_text(line)
    assert (
        told
        in kgreport("render", DENVER, "-o", "report.pdf", "--brand", "brand.toml", code=2).stderr
    )


def test_markdown_gets_its_charts_as_files_beside_it():
    load_report(DENVER).save("my report.md")

    shown = re.findall(r"!\[.*\]\((.*)\)", Path("my report.md").read_text(encoding="utf-8"))
    files = [Path(name.replace("%20", " ")) for name in shown]
    assert len(files) == 3 and all(ElementTree.parse(file) for file in files)


def test_excel_has_a_sheet_for_each_table_with_real_numbers():
    load_report(DENVER).save("report.xlsx")
    book = openpyxl.load_workbook("report.xlsx")

    assert {"Totals", "Companies", "Cities", "Links", "Market", "News"} < set(book.sheetnames)
    head, *rows = book["Companies"].values
    revenues = [row[head.index("Revenue, worldwide (USD)")] for row in rows]
    assert revenues[0] == 14.62e9 and revenues.count(None) == 2
    assert book["Market"]["E2"].is_date


@pytest.mark.parametrize("suffix", ["md", "html", "pdf", "docx", "xlsx", "json"])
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
    assert not page("script") and all(link["href"].startswith(OUR_LINKS) for link in page("a"))


def test_names_stay_text_in_the_pdf(hostile):
    hostile.save("report.pdf")
    with pdfplumber.open("report.pdf") as pdf:
        assert all(link["uri"].startswith(OUR_LINKS) for link in pdf.hyperlinks)
    assert all(name in printed("report.pdf") for name in HOSTILE.values())


def test_names_stay_text_in_word(hostile):
    hostile.save("report.docx")
    assert all(name in written("report.docx") for name in HOSTILE.values())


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


def test_word_parts_its_footnote_marks_and_never_ends_a_line_with_a_minus_sign():
    names = ("denver-software", "semiconductors", "three-car-makers")
    for name in names:
        load_report(DENVER.with_stem(name)).save(f"{name}.docx")
    bodies = [docx.Document(f"{name}.docx").element for name in names]
    lines = ["".join(p.xpath(".//w:t/text()")) for body in bodies for p in body.xpath("//w:p")]
    marks = [t for b in bodies for t in b.xpath("//w:r[w:rPr/w:rStyle]/w:t/text()")]

    assert "," in marks and any(body.xpath("//w:noBreakHyphen") for body in bodies)
    assert not any(re.search(r"(^|\s)-\$?\d", line) for line in lines)


def test_a_long_table_begins_on_the_page_of_the_findings(kgreport, starter):
    kgreport("screen", "--graph", "starter", "--region", "Texas", "--top", "70", "-o", "long.pdf")
    with pdfplumber.open("long.pdf") as pdf:
        assert "Based in" in pdf.pages[0].extract_text()
