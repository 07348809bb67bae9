"""Which format a report is wanted in, and its files in that format."""

import json
from pathlib import Path

from kgreport.core.errors import UsageError
from kgreport.core.evidence import Evidence
from kgreport.core.files import write_atomically
from kgreport.core.text import cells
from kgreport.reports import data, render, tables

SUFFIXES = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".txt": "markdown",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
    ".pdf": "pdf",
    ".xlsx": "xlsx",
    ".csv": "csv",
}
OF_DATA = ("json", "xlsx", "csv")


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
            ".xlsx or .csv, or add --format."
        )
    if path and implied and implied != chosen:
        raise UsageError(f"--format {named} does not fit the name {path}. Change one of them.")
    if not path and chosen in ("pdf", "xlsx"):
        raise UsageError(f"That format needs a file. Add -o report.{chosen}.")
    if has_template and chosen in OF_DATA:
        raise UsageError(f"A template makes a page, not {chosen}. Leave one of them out.")
    return chosen


def text(evidence: Evidence, chosen: str, template: Path | None = None) -> str:
    if chosen == "json":
        return json.dumps(data.whole(evidence), indent=2, ensure_ascii=False) + "\n"
    if chosen == "csv":
        return cells.csv(tables.flat(evidence))
    if chosen == "html":
        from kgreport.reports import pages

        return pages.html(evidence, template)
    return render.markdown(evidence, template)


def save(evidence: Evidence, path: Path, chosen: str, template: Path | None) -> None:
    content: str | bytes
    if chosen == "pdf":
        from kgreport.reports import pages

        content = pages.pdf(evidence, template)
    elif chosen == "xlsx":
        from kgreport.reports.workbook import workbook

        content = workbook(evidence)
    elif chosen == "markdown" and not template and path.suffix:
        content = render.markdown(evidence, images=_save_charts(evidence, path))
    else:
        content = text(evidence, chosen, template)
    write_atomically(path, content)


def _save_charts(evidence: Evidence, beside: Path) -> dict[str, str]:
    from kgreport.reports.charts import charts

    files = {}
    for name, svg in charts(evidence).items():
        files[name] = f"{beside.stem}-{name}.svg"
        write_atomically(beside.with_name(files[name]), svg)
    return files
