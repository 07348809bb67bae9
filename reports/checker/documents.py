"""`kgreport verify`: a whole text, such as a report that someone has edited."""

import io
import logging
import re
from collections.abc import Callable, Iterator
from functools import cached_property
from pathlib import Path

from kgreport.core.errors import UsageError
from kgreport.core.evidence import Evidence
from kgreport.core.files import read_text
from kgreport.core.text.sentences import split
from kgreport.reports import brand, pages, render
from kgreport.reports.charts import charts
from kgreport.reports.checker import Checker, Verdict, word_files
from kgreport.reports.checker.passages import Passage, is_html, passages

MOST_BYTES = 1_000_000  # of text
_LEANS = re.compile(r"(?:It|Its|They|Their|That)\b")
Review = Callable[[Checker, Verdict], Verdict]
log = logging.getLogger(__name__)


def read(path: Path) -> str:
    """A Word file is given as HTML."""
    if path.suffix.lower() != ".docx":
        return read_text(path, MOST_BYTES)
    if len(html := word_files.as_html(path)) > MOST_BYTES:
        raise UsageError(
            f"{path} has over {MOST_BYTES // 10**6} MB of text, the most that is read."
        )
    return html


class Verifier:
    def __init__(self, evidence: Evidence) -> None:
        self._evidence = evidence

    def faults(self, text: str, review: Review | None = None) -> list[Verdict]:
        """What code wrote from this evidence stands. All else is judged, wherever it stands.

        `review` gets a second go at each unproven sentence.
        """
        pages = [*self._own_markdown, *map(passages, self._own_like(text))]
        own, branded = self._own_sentences(pages), brand.fingerprints_in(text)
        given = passages(text)
        found = self._wrong_headings(given, pages)
        for passage in given:
            stands = [pair in own for pair in _pairs(passage)]
            if all(stands) or (branded and self._is_brand(passage, branded)):
                continue
            for verdict, is_own in zip(self._checker.passage(passage), stands, strict=True):
                if verdict.verdict == "unproven" and review and not is_own:
                    verdict = review(self._checker, verdict)
                if verdict.is_fault and not is_own:
                    found.append(verdict)
        return found

    def _wrong_headings(self, given: list[Passage], pages: list[list[Passage]]) -> list[Verdict]:
        """A company's bare name states nothing, but it says whom the text below it is about."""
        own = {(whom, text) for page in pages for _, whom, text in self._under_headings(page)}
        texts = {text for _, text in own}
        moved = (
            heading
            for heading, whom, text in self._under_headings(given)
            if heading and text in texts and (whom, text) not in own
        )
        reason = "what stands below it was not written of this company"
        return [Verdict(heading, "unproven", (reason,)) for heading in dict.fromkeys(moved)]

    def _under_headings(self, page: list[Passage]) -> Iterator[tuple[str, str, str]]:
        """Each passage, after the last bare name before it and the id of that company."""
        heading = whom = ""
        for text in map(" ".join, page):
            if company := self._checker.company_called(text):
                heading, whom = text, company.id
            else:
                yield heading, whom, text

    def _own_sentences(self, pages: list[list[Passage]]) -> set[tuple[str, str]]:
        written = (s for section in self._evidence.writing.sections.values() for s in section)
        by_model = {part for s in written if not s.by_code for part in split(s.text)}
        every = (passage for page in pages for passage in page)
        return {pair for passage in every for pair in _pairs(passage) if pair[1] not in by_model}

    @cached_property
    def _own_markdown(self) -> list[list[Passage]]:
        """With its charts, and with the tables that stand in their place."""
        layout = render.Layout(appendix=True)
        images = {name: (name, chart.alt) for name, chart in charts(self._evidence).items()}
        pages = (render.markdown(self._evidence, layout, images=own) for own in (images, {}))
        return list(map(passages, pages))

    def _own_like(self, text: str) -> Iterator[str]:
        """Our page in the text's format, if that is not Markdown."""
        layout = render.Layout(appendix=True)
        if word_files.MARK in text:
            from kgreport.reports.word import word

            yield word_files.as_html(io.BytesIO(word(self._evidence, layout)))
        elif is_html(text):
            yield pages.html(self._evidence, layout)

    def _is_brand(self, passage: Passage, fingerprints: set[str]) -> bool:
        """A brand file's name or footer, unchanged, which names no company of the report."""
        text = " ".join(passage)
        if brand.fingerprint(text) not in fingerprints:
            return False
        if any(token.kind == "subject" for token in self._checker.pieces.of(text)):
            return False
        log.info("Not checked, since it is from your brand file: %s", text)
        return True

    @cached_property
    def _checker(self) -> Checker:
        return Checker(self._evidence)


def _pairs(passage: Passage) -> Iterator[tuple[str, str]]:
    """A sentence that opens with "It" stands only after the one that it followed."""
    for before, sentence in zip(["", *passage], passage, strict=False):
        yield before if _LEANS.match(sentence) else "", sentence
