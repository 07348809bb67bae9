"""The checker: a sentence is supported only if all of it was read, and all that it states holds."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, cast

from kgreport.core.companies import Company
from kgreport.core.evidence import Evidence
from kgreport.core.text.names import fold
from kgreport.core.text.tokens import Token
from kgreport.reports.checker.known import Known
from kgreport.reports.checker.pieces import Pieces
from kgreport.reports.checker.reading import Reading
from kgreport.reports.checker.subjects import Subject

LONGEST = 700  # characters of a sentence
LONGEST_NAME = 100
# Titles that say nothing about anybody.
_TITLES = frozenset(
    "analysis, appendix, background, companies, company, conclusion, conclusions, contents, "
    "executive summary, figures, findings, introduction, key figures, logo, method, name, news, "
    "notes, outlook, overview, report, sources, summary, year".split(", ")
)
Fault = Literal["contradicted", "unproven"]
_FAULTS: tuple[tuple[bool | None, Fault], ...] = ((False, "contradicted"), (None, "unproven"))


@dataclass(frozen=True)
class Verdict:
    sentence: str
    # "label": a bare name or title, such as "Austin" or "Summary", which states nothing.
    verdict: Literal["supported", Fault, "label"]
    reasons: tuple[str, ...] = ()

    @property
    def is_fault(self) -> bool:
        return self.verdict in ("contradicted", "unproven")


class Checker:
    def __init__(self, evidence: Evidence) -> None:
        self.known = Known(evidence)
        self.pieces = Pieces(self.known)

    def passage(self, sentences: Iterable[str]) -> list[Verdict]:
        """In order, since "it" is the subject of the sentence before."""
        verdicts = []
        earlier: Subject | None = None
        for sentence in sentences:
            verdict, earlier = self._judged(sentence, earlier)
            verdicts.append(verdict)
        return verdicts

    def company_called(self, text: str) -> Company | None:
        """The company, if the text is its name and no more."""
        tokens = self.pieces.lexicon.read(text) if len(text) <= LONGEST_NAME else []
        if [token.kind for token in tokens] == ["subject"] and _is_label(text, tokens):
            return cast(Company, tokens[0].value)
        return None

    def _judged(self, sentence: str, earlier: Subject | None) -> tuple[Verdict, Subject | None]:
        if len(sentence) > LONGEST:
            return Verdict(sentence, "unproven", (f"it has over {LONGEST} characters",)), None
        tokens = self.pieces.of(sentence)
        if _is_label(sentence, tokens):
            return Verdict(sentence, "label"), earlier
        reading = Reading(self.known, tokens, earlier)
        if reading.unread or not reading.rulings:
            words = ", ".join(dict.fromkeys(token.text for token in reading.unread[:8]))
            reason = f"these words could not be read: {words}" if words else "it makes no claim"
            named = next((token.value for token in tokens if token.kind == "subject"), None)
            return Verdict(sentence, "unproven", (reason,)), named
        for holds, name in _FAULTS:
            if reasons := [r.reason for r in reading.rulings if r.holds is holds]:
                told = tuple(dict.fromkeys(reason or "a part is unclear" for reason in reasons))
                return Verdict(sentence, name, told), reading.subject
        return Verdict(sentence, "supported"), reading.subject


def _is_label(sentence: str, tokens: list[Token]) -> bool:
    words = fold(sentence)
    if not words or words in _TITLES:
        return True
    if len(tokens) != 1:
        return False
    [only] = tokens
    is_name = only.kind in ("subject", "place") or (only.kind == "measure" and " " not in words)
    return is_name and fold(only.text) == words
