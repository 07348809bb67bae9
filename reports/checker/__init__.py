"""The checker: a sentence is supported only if all of it was read into claims, and they hold."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from kgreport.core.evidence import Evidence
from kgreport.core.text.tokens import UNKNOWN, Token
from kgreport.core.text.words import is_common
from kgreport.reports.checker.claims import Subject
from kgreport.reports.checker.known import Known
from kgreport.reports.checker.reading import Reading
from kgreport.reports.checker.subjects import Pieces

LONGEST = 700  # characters of a sentence
_NAMES = ("subject", "place", "wider", "person", "outlet", "headline", "url")
_FACTUAL = (*_NAMES, "amount", "multiple", "time", "group", "measure", "chief", "link", "based")
_IN_HEADINGS = (
    *_NAMES,
    "group",
    "topic",
    "firm",
    "measure",
    "and",
    "comma",
    UNKNOWN,
    "news",
    "based",
)


@dataclass(frozen=True)
class Verdict:
    sentence: str
    # "remark": it has no name, figure or measure, so there is nothing to check.
    verdict: Literal["supported", "contradicted", "unproven", "remark"]
    reasons: tuple[str, ...] = ()

    @property
    def is_fault(self) -> bool:
        return self.verdict in ("contradicted", "unproven")


class Checker:
    def __init__(self, evidence: Evidence) -> None:
        self.known = Known(evidence)
        self.pieces = Pieces(self.known)

    def passage(self, sentences: Iterable[str], *, is_heading: bool = False) -> list[Verdict]:
        """In order, since "it" is the subject of the sentence before."""
        verdicts = []
        earlier: Subject | None = None
        for sentence in sentences:
            verdict, earlier = self._judged(sentence, earlier, is_heading)
            verdicts.append(verdict)
        return verdicts

    def _judged(
        self, sentence: str, earlier: Subject | None, is_heading: bool
    ) -> tuple[Verdict, Subject | None]:
        if len(sentence) > LONGEST:
            return Verdict(sentence, "unproven", (f"it has over {LONGEST} characters",)), None
        tokens = self.pieces.of(sentence)
        if _is_label(tokens) if is_heading else _is_remark(sentence, tokens, earlier):
            return Verdict(sentence, "remark"), earlier
        reading = Reading(self.known, tokens, earlier)
        if reading.unread or not reading.rulings:
            words = ", ".join(dict.fromkeys(token.text for token in reading.unread[:8]))
            reason = f"these words could not be read: {words}" if words else "it makes no claim"
            named = next((token.value for token in tokens if token.kind == "subject"), None)
            return Verdict(sentence, "unproven", (reason,)), named
        for holds, name in ((False, "contradicted"), (None, "unproven")):
            if reasons := [r.reason for r in reading.rulings if r.holds is holds]:
                told = tuple(dict.fromkeys(reason or "a part is unclear" for reason in reasons))
                return Verdict(sentence, name, told), reading.subject  # type: ignore[arg-type]
        return Verdict(sentence, "supported"), reading.subject


def _is_label(tokens: list[Token]) -> bool:
    """A heading that names things, or says something of nothing in particular."""
    if not any(token.kind in ("subject", "place", "person", "amount") for token in tokens):
        return True
    is_plain = all(token.kind in _IN_HEADINGS for token in tokens)
    return is_plain and sum(token.kind == UNKNOWN for token in tokens) < 2


def _is_remark(sentence: str, tokens: list[Token], earlier: Subject | None) -> bool:
    if re.search(r"\d|(?<!^)\b(?!I\b)[A-Z]", sentence):
        return False
    if any(t.kind in _FACTUAL or (t.kind in ("it", "they") and earlier) for t in tokens):
        return False
    opens = tokens and tokens[0].kind == UNKNOWN and not tokens[0].lead
    return not opens or is_common(tokens[0].value)
