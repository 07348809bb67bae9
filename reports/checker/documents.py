"""`kgreport verify`: a whole text, such as a report that someone has edited."""

import io
import re
import zipfile
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import lxml.html
from markdown_it import MarkdownIt

from kgreport.core.errors import UsageError
from kgreport.core.evidence import Evidence
from kgreport.core.files import read_text
from kgreport.core.text.names import one_line
from kgreport.core.text.sentences import split
from kgreport.reports import pages, render
from kgreport.reports.checker import Checker, Verdict
from kgreport.reports.checker.hard import Grounds
from kgreport.reports.wording import Wording

MOST_BYTES = 1_000_000  # of text
WORD_BYTES = 50_000_000  # unpacked, with its pictures
_HEADINGS = [f"h{level}" for level in range(1, 7)]
_BLOCKS = {*"p li div pre blockquote section caption dt dd ul ol table tr".split(), *_HEADINGS}
_CITATION = re.compile(r" ?(?:\[\d+\])+| ?↑")
_LEANS = re.compile(r"(?:It|Its|They|Their|That)\b")
_FROM_WORD = "<!-- Word -->"
Review = Callable[[Checker, Verdict], Verdict]


class Passage(NamedTuple):
    sentences: list[str]
    section: str  # the last heading
    is_heading: bool = False


def read(path: Path) -> str:
    """A Word file is given as HTML."""
    if path.suffix.lower() != ".docx":
        return read_text(path, MOST_BYTES)
    try:
        with zipfile.ZipFile(path) as packed:
            if sum(part.file_size for part in packed.infolist()) > WORD_BYTES:
                raise UsageError(
                    f"{path} holds over {WORD_BYTES // 10**6} MB, the most that is read."
                )
        return _from_word(path.read_bytes())
    except (zipfile.BadZipFile, OSError, KeyError, ValueError, SyntaxError) as error:
        raise UsageError(f"{path} is not a Word file. Save it as .docx again.") from error


def _from_word(content: bytes) -> str:
    import mammoth

    made = mammoth.convert_to_html(io.BytesIO(content), convert_image=lambda image: [])
    return f"<html>{_FROM_WORD}{made.value}</html>"


class Verifier:
    def __init__(self, evidence: Evidence, review: Review | None = None) -> None:
        """`review` gets a second go at each unproven sentence."""
        self._evidence, self._review = evidence, review

    def faults(self, text: str) -> list[Verdict]:
        """What code wrote from this evidence stands. All else is checked, a model's words too."""
        writing = self._evidence.writing
        every = (sentence for section in writing.sections.values() for sentence in section)
        by_model = {part for s in every if not s.by_code for part in split(s.text)}
        own = {
            pair for page in self._own_pages(text) for p in _passages(page) for pair in _pairs(p)
        }
        own = {pair for pair in own if pair[1] not in by_model}
        found = []
        for passage in _passages(text):
            stands = [pair in own for pair in _pairs(passage)]
            if all(stands):
                continue
            verdicts = self._checker.passage(passage.sentences, is_heading=passage.is_heading)
            is_opinion = passage.section in ("analysis", "outlook")
            for verdict in (
                v for v, ok in zip(verdicts, stands, strict=True) if v.is_fault and not ok
            ):
                is_translated = bool(writing.language) and verdict.sentence in by_model
                if verdict.verdict == "unproven" and (is_opinion or is_translated):
                    faults, _ = self._grounds.check(
                        verdict.sentence, is_english=not writing.language
                    )
                    found += [Verdict(verdict.sentence, "unproven", tuple(faults))] * bool(faults)
                elif verdict.verdict == "unproven" and self._review:
                    found.append(self._review(self._checker, verdict))
                else:
                    found.append(verdict)
        return [verdict for verdict in found if verdict.is_fault]

    def _own_pages(self, text: str) -> Iterator[str]:
        layout = render.Layout(appendix=True)
        yield render.markdown(self._evidence, layout)
        if _FROM_WORD in text:
            from kgreport.reports.word import word

            yield _from_word(word(self._evidence, layout))
        elif _is_html(text):
            yield pages.html(self._evidence, layout)

    @cached_property
    def _checker(self) -> Checker:
        return Checker(self._evidence)

    @cached_property
    def _grounds(self) -> Grounds:
        lines = [line for line, _ in Wording(self._evidence).lines]
        return Grounds(lines, [company.name for company in self._evidence.companies])


def _pairs(passage: Passage) -> Iterator[tuple[str, str]]:
    """A sentence that opens with "It" stands only after the one that it followed."""
    for before, sentence in zip(["", *passage.sentences], passage.sentences, strict=False):
        yield before if _LEANS.match(sentence) else "", sentence


def _is_html(text: str) -> bool:
    return bool(re.match(r"\s*<(!doctype|html)", text, re.IGNORECASE))


def _passages(text: str) -> Iterator[Passage]:
    html = text if _is_html(text) else MarkdownIt("commonmark").enable("table").render(text)
    parser = lxml.html.HTMLParser(encoding="utf-8", remove_comments=True)
    page = lxml.html.document_fromstring(f"{html}<p></p>".encode(errors="replace"), parser)
    # The page's own header and footer hold the user's brand.
    for unseen in page.xpath(
        "//head|//style|//script|//svg|//img|/html/body/header|/html/body/footer"
    ):
        unseen.drop_tree()
    for link in page.xpath("//a[@href][not(starts-with(@href, '#'))]"):
        if link.get("href") != link.text_content():
            link.tail = f" {link.get('href')} {link.tail or ''}"
    section = ""
    for block, words in _blocks(page):
        if block.tag == "tr":
            yield from (Passage([cell], section) for cell in _cells(block))
        elif block.tag in _HEADINGS and words:
            section = words.lower()
            yield Passage([words], "", is_heading=True)
        elif words:
            yield Passage(split(words), section)


def _blocks(block: Any) -> Iterator[tuple[Any, str]]:
    """Each with its own words, before the blocks inside it."""
    inner: list[Any] = []

    def words(element: Any) -> Iterator[str]:
        yield element.text or " " * (element.tag == "br")
        for child in element:
            if child.tag in _BLOCKS:
                inner.append(child)
            else:
                yield from words(child)
            yield child.tail or ""

    yield block, "" if block.tag == "tr" else _plain("".join(words(block)))
    for child in inner:
        yield from _blocks(child)


def _plain(text: str) -> str:
    return _CITATION.sub("", one_line(text))


def _cells(row: Any) -> Iterator[str]:
    """Each cell as a sentence, with its row's name and its column's heading."""
    first = next(next(row.iterancestors("table"), row).iter("tr"))
    heads, (name, *cells) = (
        [_plain(cell.text_content()) for cell in line.iter("td", "th")] or [""]
        for line in (first, row)
    )
    if row is first and any(heads):
        yield from filter(None, heads)
        return
    yield from [name] * bool(name and not cells)
    for n, cell in enumerate(cells, 1):
        if cell:
            yield f"{name}: {heads[n].lower() if n < len(heads) else ''} {cell}"
