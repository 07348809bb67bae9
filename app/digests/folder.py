"""The output folder: each digest in Markdown, HTML, PDF and Word, and an index of them all."""

import logging
from pathlib import Path

from kgreport.core.files import write_atomically
from kgreport.digests.ledger import Ledger, Recorded
from kgreport.digests.plans import Plan
from kgreport.reports.brand import Brand

log = logging.getLogger(__name__)


def write(plan: Plan, ledger: Ledger, current: Recorded, brand: Brand) -> list[Path]:
    """Also what a killed run recorded and did not write. Gives the files of the current digest."""
    files = _files(plan, current)
    is_there = all(file.exists() for file in (*files, *documents(plan, current)))
    missing = ledger.unwritten() or ([] if is_there else [current])
    if missing:
        from kgreport.digests.page import linked
        from kgreport.reports import pages
        from kgreport.reports.mail import letter
        from kgreport.reports.word import word_of

        plan.folder.mkdir(parents=True, exist_ok=True)
        for issue in missing:
            markdown, html = _files(plan, issue)
            write_atomically(markdown, linked(issue.markdown, "index.md"))
            write_atomically(html, letter(linked(issue.markdown, "index.html"), brand).html)
            pdf, word = documents(plan, issue)
            write_atomically(pdf, pages.pdf_of(pages.plain_tree(issue.markdown), brand))
            write_atomically(word, word_of(pages.plain_tree(issue.markdown), brand, issue.day))
        write_atomically(plan.folder / "index.md", _index(plan.folder, ".md"))
        write_atomically(
            plan.folder / "index.html", letter(_index(plan.folder, ".html"), brand).html
        )
        ledger.mark_written()
        log.info("Wrote %s and %s, and the same as PDF and Word", *files)
    return files


def _files(plan: Plan, issue: Recorded) -> list[Path]:
    return [plan.folder / f"{plan.path.stem}-{issue.day}{suffix}" for suffix in (".md", ".html")]


def documents(plan: Plan, issue: Recorded) -> list[Path]:
    return [_files(plan, issue)[0].with_suffix(suffix) for suffix in (".pdf", ".docx")]


def _index(folder: Path, suffix: str) -> str:
    """Of the folder, not of the state, so that several digests can share one."""
    from kgreport.digests.page import index

    pages = sorted(folder.glob("*-????-??-??.md"), key=lambda page: page.stem[-10:], reverse=True)
    texts = {
        page.with_suffix(suffix).name: page.read_text(encoding="utf-8", errors="replace")
        for page in pages
        if page.with_suffix(".html").exists()
    }
    return index({name: text.partition("\n")[0] for name, text in texts.items()})
