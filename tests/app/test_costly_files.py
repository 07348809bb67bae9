"""Small files that ask for gigabytes or minutes. Each is read or refused, under a cap on both."""

import gzip
import json
import sys
import zipfile
from pathlib import Path

import docx
import openpyxl
import pyarrow.parquet
import pytest

from kgreport import UsageError, load_report
from kgreport.reports import logo

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's limits")
REPORT = Path(__file__).parents[1] / "released" / "v2" / "city.json"


@pytest.fixture
def capped(kgreport):
    return lambda *arguments, code: kgreport(*arguments, code=code, is_capped=True)


def repacked(path, name, old, new):
    with zipfile.ZipFile(path) as packed:
        parts = {part: packed.read(part) for part in packed.namelist()}
    assert old in parts[name]
    parts[name] = parts[name].replace(old, new, 1)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as packed:
        for part, content in parts.items():
            packed.writestr(part, content)


@pytest.mark.parametrize("name", ["far-cell.xlsx", "repeated-cells.ods"])
def test_a_workbook_of_billions_of_cells_is_refused(capped, inputs, name):
    said = capped("import", "companies", inputs / name, "--dry-run", code=2).stderr
    assert "far more cells" in said


def test_a_note_in_a_workbooks_last_row_is_passed_over(capped):
    book = openpyxl.Workbook()
    for row in (["name", "revenue"], ["Acme", 5_000_000]):
        book.active.append(row)
    book.active["A1048576"] = "Source: our own"
    book.save("firms.xlsx")
    done = capped("import", "companies", "firms.xlsx", "--dry-run", "--format", "json", code=0)
    assert json.loads(done.stdout)["rows"] == 1


@pytest.mark.parametrize("suffix", ["html", "pdf", "docx"])
@pytest.mark.parametrize("is_tall", [False, True])
def test_a_logo_of_any_shape_is_scaled_to_fit(capped, inputs, suffix, is_tall):
    svg = (inputs / "wide-logo.svg").read_text()
    if is_tall:
        svg = svg.replace('width="1000000" height="1"', 'width="1" height="1000000"')
    Path("logo.svg").write_text(svg)
    Path("brand.toml").write_text('logo = "logo.svg"')
    capped("render", REPORT, "--brand", "brand.toml", "-o", f"r.{suffix}", code=0)
    assert Path(f"r.{suffix}").stat().st_size < 1_000_000


@pytest.mark.parametrize(
    ("paragraphs", "code", "said"), [(1_000_000, 2, "XML tags"), (900_000, 1, "sentences: 1")]
)
def test_a_word_file_of_empty_paragraphs(capped, paragraphs, code, said):
    document = docx.Document()
    document.add_paragraph("Globex is bankrupt.")
    document.save("r.docx")
    repacked("r.docx", "word/document.xml", b"<w:body>", b"<w:body>" + b"<w:p/>" * paragraphs)
    assert said in capped("verify", "r.docx", "--evidence", REPORT, code=code).stderr


@pytest.mark.parametrize(
    "text",
    [
        "a = " + "[" * 5000,
        "a = " + "{b=" * 5000,
        "a" + ".a" * 40_000 + " = 1",
        "[a" + '."a"' * 20_000 + "]",
        "a = " + "9" * 5000,
    ],
    ids=["lists", "tables", "key", "heading", "digits"],
)
def test_toml_that_is_nested_too_deeply_is_refused(capped, text):
    Path("prompts").mkdir()
    Path(file := "prompts/writer.toml").write_text(text)
    for command in (
        ("render", REPORT, "--brand", file, "-o", "r.html"),
        ("digest", "run", file),
        ("city", "Dayton", "--prompts", "prompts"),
    ):
        assert "writer.toml is n" in capped(*command, code=2).stderr


@pytest.mark.parametrize(
    "question", ["Top N companies", "Companies with revenue above N", "The Nth largest company"]
)
def test_a_number_of_400_digits_is_a_word_that_cannot_be_used(kgreport, town, question):
    answer = kgreport.json("ask", question.replace("N", "9" * 400))
    assert not answer["answered"] and "9" * 400 in " ".join(answer["unused"])


@pytest.mark.parametrize(
    "question", ["The 2000000th largest company", f"News of Acme on {'x' * 300}"]
)
def test_a_question_past_a_limit_is_refused(kgreport, town, question):
    assert "out of range" in kgreport("ask", question, code=2).stderr


def test_a_packed_file_of_repeats_is_refused(capped):
    Path("a.csv.gz").write_bytes(gzip.compress(b"name,revenue\nAcme,5\n" + b",\n" * 20_000_000))
    names = pyarrow.DictionaryArray.from_arrays([0] * 50_000, ["x" * 90_000])
    pyarrow.parquet.write_table(pyarrow.table({"name": names}), "a.parquet", store_schema=False)
    for name in ("a.csv.gz", "a.parquet"):
        assert "its own size" in capped("import", "companies", name, "--dry-run", code=2).stderr


def test_a_logo_that_is_slow_to_draw_is_refused(monkeypatch):
    monkeypatch.setattr(logo, "SECONDS", 1)
    blur = '<filter id="f"><feMorphology radius="40" operator="dilate"/></filter>'
    squares = '<rect width="100" height="100" filter="url(#f)"/>' * 200
    opening = '<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">'
    Path("logo.svg").write_text(f"{opening}{blur}{squares}</svg>")
    Path("brand.toml").write_text('logo = "logo.svg"')
    with pytest.raises(UsageError, match="too costly to draw"):
        load_report(REPORT).save("r.html", brand="brand.toml")
