"""`verify` judges whatever code did not write, wherever it stands."""

import re
from pathlib import Path

import docx
import pytest

from kgreport import UsageError, load_report

REPORT = Path(__file__).parents[2] / "released" / "v2" / "city.json"
TRUE, FALSE = "Globex is based in Dayton.", "Globex is bankrupt"


@pytest.fixture(scope="module")
def report():
    return load_report(REPORT)


def listed(report, text):
    return [fault["sentence"] for fault in report.verify(text)]


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("header.html", 2),
        ("headings.md", 3),
        ("outlook.md", 2),
        ("remarks.md", 3),
        ("deep.html", 1),
    ],
)
def test_headers_headings_opinions_remarks_and_deep_text_are_judged(report, inputs, name, count):
    text = (inputs / f"verify-{name}").read_text()
    text = (
        text.replace("Borel Inc", "Globex").replace("Acme Corp", "Acme").replace("Austin", "Dayton")
    )
    assert len(listed(report, text)) == count


@pytest.mark.parametrize(
    "page",
    [
        "<html><head><title>@</title></head><body></body></html>",
        "<html><body><svg><text>@</text></svg></body></html>",
        '<html><body><img src="a.png" alt="@"></body></html>',
        "<html><body></body></html>@",
        "<table><tr><th>A</th><th>Revenue</th></tr><tr><td>@</td><td></td></tr></table>",
        "<table><caption>@</caption></table>",
        "<table><tr><td>Name</td></tr><tr><td>@<table><tr><td>Year</td></tr></table></td></tr></table>",
        "| Name |\n|---|\n| Globex | @ |",
        f"{TRUE} <@>",
        f"{TRUE}\n\n<!-- @",
        '[a]: b "@"',
        '[Globex](#a "@")',
        "``` @\n```",
        "> " * 50 + "@",
    ],
)
def test_no_place_on_a_page_hides_a_sentence(report, page):
    assert any(FALSE in sentence for sentence in listed(report, page.replace("@", FALSE)))


@pytest.mark.parametrize("page", ["> " * 200 + FALSE, "<div>" * 6000 + FALSE])
def test_text_too_deep_to_read_is_refused(report, page):
    with pytest.raises(UsageError, match="levels deep"):
        report.verify(page)


@pytest.mark.parametrize("heading", ["Summary", "Globex", "Dayton", "Revenue"])
def test_a_bare_name_or_title_states_nothing(report, heading):
    assert listed(report, f"# {heading}\n\n{TRUE}") == []


@pytest.mark.parametrize(
    "heading", ["Globex losses", "Globex, Provo", "Bankrupt", "Globex layoffs"]
)
def test_any_more_than_that_is_judged(report, heading):
    assert listed(report, f"# {heading}") == [heading]


@pytest.mark.parametrize("part", ["header", "footer", "comment"])
def test_words_headers_footers_and_comments_are_judged(kgreport, report, part):
    report.save("r.docx")
    document = docx.Document("r.docx")
    if part == "comment":
        document.add_comment(document.paragraphs[0].runs, FALSE)
    else:
        getattr(document.sections[0], part).add_paragraph(FALSE)
    document.save("r.docx")
    found = kgreport.json("verify", "r.docx", "--evidence", REPORT, code=1)
    assert [fault["sentence"] for fault in found] == [FALSE]


def test_a_brand_stands_only_unchanged_and_if_it_names_no_company(report):
    Path("brand.toml").write_text('name = "Example Advisory"\nfooter = "Private. Call us."')
    page = report.html(brand="brand.toml")
    assert listed(report, page) == []
    assert listed(report, page.replace("Private. Call us.", "All are broke.")) == ["All are broke."]

    Path("brand.toml").write_text(f'footer = "{FALSE}"')
    assert listed(report, report.html(brand="brand.toml")) == [FALSE]


def test_a_page_under_another_companys_name_is_not_supported():
    sheet = load_report(REPORT.with_name("company.json"))
    title, rest = sheet.markdown().split("\n", 1)
    other = next(link[0] for link in sheet.data["links"].values() if link)
    assert listed(sheet, f"{title}\n{rest}") == []
    assert listed(sheet, f"# {other}\n{rest}") == [other]


def test_a_charts_labels_stand_only_together(report):
    page = report.html()
    one, other = re.findall("<text[^>]*>([^<]+)</text>", page)[:2]
    swapped = {f">{one}</text>": f">{other}</text>", f">{other}</text>": f">{one}</text>"}
    assert listed(report, re.sub(">[^<>]+</text>", lambda t: swapped.get(t[0], t[0]), page))


def test_text_that_a_style_adds_is_judged(report):
    page = f"<html><style>h1::after {{ content: '{FALSE}' }}</style></html>"
    assert listed(report, page) == [FALSE]
