"""`kgreport verify`: a whole text, such as a report that someone has edited."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from bs4 import BeautifulSoup, Tag
from markdown_it import MarkdownIt

from kgreport.core.evidence import Evidence
from kgreport.core.text.names import one_line
from kgreport.core.text.sentences import split
from kgreport.reports import pages
from kgreport.reports.checker import Checker, Mode, Verdict
from kgreport.reports.render import Layout

_BLOCKS = "p li tr div pre blockquote section caption dt dd ul ol table".split()
_HEADINGS = [f"h{level}" for level in range(1, 7)]
_CITATION = re.compile(r" ?(?:\[\d+\])+")


@dataclass(frozen=True)
class Passage:
    sentences: list[str]
    mode: Mode


def unsupported(text: str, evidence: Evidence) -> list[Verdict]:
    """What code wrote from this evidence stands. All else is checked, the model's sentences too."""
    sections = evidence.writing.sections.values()
    by_model = {sentence.text for section in sections for sentence in section}
    by_code = {
        s for passage in _passages(pages.html(evidence, Layout())) for s in passage.sentences
    }
    by_code -= by_model
    checker = Checker(evidence, language=evidence.writing.language)
    return [
        verdict
        for passage in _passages(text)
        if not by_code.issuperset(passage.sentences)
        for verdict in checker.passage(passage.sentences, passage.mode)
        if verdict.reasons and verdict.text not in by_code
    ]


def _passages(text: str) -> Iterator[Passage]:
    is_html = re.match(r"\s*<(!doctype|html)", text, re.IGNORECASE)
    html = text if is_html else MarkdownIt("commonmark").enable("table").render(text)
    page = BeautifulSoup(html, "html.parser")
    for unseen in page(["head", "style", "script", "svg"]):
        unseen.decompose()
    for link in page("a", href=True):
        if not str(link["href"]).startswith("#"):
            link.append(f" {link['href']} " if link["href"] != link.get_text() else "")

    heading = ""
    blocks: dict[int, tuple[Tag, list[str]]] = {}
    for piece in page.find_all(string=True):
        block = piece.find_parent("tr") or piece.find_parent(_BLOCKS + _HEADINGS) or page
        blocks.setdefault(id(block), (block, []))[1].append(str(piece))
    for block, pieces in blocks.values():
        words = _CITATION.sub("", one_line("".join(pieces)))
        if block.name in _HEADINGS:
            heading = words
            yield Passage([words], "heading")
        elif block.name == "tr":
            yield Passage(list(_cells(block)), "edited")
        else:
            yield Passage(split(words), "outlook" if heading.lower() == "outlook" else "edited")


def _cells(row: Tag) -> Iterator[str]:
    """Each cell as a sentence, with its row's name and its column's heading."""
    table = row.find_parent("table") or row
    heads = [one_line(cell.get_text()).lower() for cell in table("th")]
    name, *cells = [one_line(cell.get_text()) for cell in row("td")] or [""]
    for n, cell in enumerate(cells, 1):
        if cell:
            yield f"{name}: {heads[n] if n < len(heads) else ''} {cell}"
