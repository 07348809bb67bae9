"""Which format a report is wanted in, and its files in that format."""

import json
from pathlib import Path

from kgreport.core.errors import UsageError
from kgreport.core.evidence import Evidence
from kgreport.core.files import write_atomically
from kgreport.core.text import cells
from kgreport.reports import data, flat, render
from kgreport.reports.render import Layout

SUFFIXES = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".txt": "markdown",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
    ".pdf": "pdf",
    ".docx": "docx",
    ".xlsx": "xlsx",
    ".csv": "csv",
}
OF_DATA = ("json", "xlsx", "csv")
BRANDED = ("html", "pdf", "docx")


def choose(named: str | None, path: Path | None, has_template: bool) -> str:
    """The format named, else that of the file's suffix, else Markdown."""
    if path and not path.parent.is_dir():
        raise UsageError(f"There is no folder {path.parent}. Make it first.")
    if path and path.is_dir():
        raise UsageError(f"{path} is a folder. Give a file's name.")
    implied = SUFFIXES.get(path.suffix.lower()) if path else "markdown"
    chosen = "markdown" if named == "md" else named or implied
    if not chosen or chosen not in SUFFIXES.values():
        raise UsageError(
            f"Cannot tell the format of {named or path}. End the name in .md, .json, .html, .pdf, "
            ".docx, .xlsx or .csv, or add --format."
        )
    if path and implied and implied != chosen:
        raise UsageError(f"--format {named} does not fit the name {path}. Change one of them.")
    if not path and chosen in ("pdf", "docx", "xlsx"):
        raise UsageError(f"That format needs a file. Add -o report.{chosen}.")
    if has_template and chosen in OF_DATA:
        raise UsageError(f"A template makes a page, not {chosen}. Leave one of them out.")
    return chosen


def text(evidence: Evidence, chosen: str, layout: Layout) -> str:
    if chosen == "json":
        return json.dumps(data.whole(evidence), indent=2, ensure_ascii=False) + "\n"
    if chosen == "csv":
        return cells.csv(flat.lines(evidence))
    if chosen == "html":
        from kgreport.reports import pages

        return pages.html(evidence, layout)
    return render.markdown(evidence, layout)


def save(evidence: Evidence, path: Path, chosen: str, layout: Layout) -> None:
    content: str | bytes
    if chosen == "pdf":
        from kgreport.reports import pages

        content = pages.pdf(evidence, layout)
    elif chosen == "docx":
        from kgreport.reports.word import word

        content = word(evidence, layout)
    elif chosen == "xlsx":
        from kgreport.reports.workbook import workbook

        content = workbook(evidence)
    elif chosen == "markdown" and not layout.template and path.suffix:
        content = render.markdown(evidence, layout, images=_save_charts(evidence, path, layout))
    else:
        content = text(evidence, chosen, layout)
    write_atomically(path, content)


def _save_charts(evidence: Evidence, beside: Path, layout: Layout) -> dict[str, tuple[str, str]]:
    """Only those that the page shows."""
    from kgreport.reports.charts import charts

    drawn = charts(evidence)
    page = render.markdown(evidence, layout, images={name: (name, "") for name in drawn})
    files = {}
    for name in (name for name in drawn if f"![]({name})" in page):
        files[name] = f"{beside.stem}-{name}.svg", drawn[name].alt
        write_atomically(beside.with_name(files[name][0]), drawn[name].svg(layout.brand))
    return files
