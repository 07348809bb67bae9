"""The checker: for each sentence, the facts that support it or the reasons why none does."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from kgreport.core.evidence import Evidence
from kgreport.core.text.injections import gives_orders
from kgreport.reports.checker import (
    claims,
    dates,
    figures,
    foreign,
    leftovers,
    moves,
    order,
    places,
    stories,
    worldwide,
)
from kgreport.reports.checker import words as w
from kgreport.reports.checker.reading import C, Reading, read
from kgreport.reports.checker.scope import Known, Scope

# "prose": a model's, which must cite a fact. "outlook": its judgement of a story. "edited": a
# person's, who may also write what has nothing to check. "heading": the same, in capitals.
Mode = Literal["prose", "outlook", "edited", "heading"]
LONGEST = 700  # characters of a sentence
_ASIDES = re.compile(
    r"\b(?:I|[Ll]et me|[Ll]et's|[Yy]our?|the (?:user|task|prompt|facts|instructions?))\b(?!\.)"
    r"|\b(?:id|ticker|name|geonames):\S|\bid \S|\b[Ff]act ?#?\d"
)


@dataclass(frozen=True)
class Verdict:
    text: str
    facts: list[str]
    reasons: list[str]  # empty if it passes


class Checker:
    def __init__(self, evidence: Evidence | Known, *, language: str | None = None) -> None:
        self._scope = Scope(evidence if isinstance(evidence, Known) else Known.of(evidence))
        self._language = language

    def passage(
        self, sentences: Iterable[str], mode: Mode = "prose", after: Iterable[str] = ()
    ) -> list[Verdict]:
        """In order, since "it" means the company of the last sentence that the reader will see."""
        verdicts: list[Verdict] = []
        earlier: Sequence[str] = ()
        for sentence in after:
            earlier = read(sentence, self._scope, earlier).later
        for sentence in sentences:
            reading = self._check(sentence, mode, earlier)
            if not reading.reasons or mode == "edited":
                earlier = reading.later
            verdicts.append(
                Verdict(sentence, [fact.key for fact in reading.facts], reading.reasons)
            )
        return verdicts

    def _check(self, sentence: str, mode: Mode, earlier: Sequence[str]) -> Reading:
        scope = self._scope
        if len(sentence) > LONGEST:
            return Reading(sentence, reasons=[f"it is longer than {LONGEST} characters"])
        if gives_orders(sentence):
            return Reading(sentence, reasons=["it reads like an order to a language model"])
        if self._language:
            return foreign.check(sentence, scope, earlier)

        reading, is_outlook = read(sentence, scope, earlier), mode == "outlook"
        stories.match(reading, scope, loosely=is_outlook)
        figures.check(reading, scope, only_stories=is_outlook)
        if not is_outlook:
            claims.check(reading, scope)
            order.check(reading, scope)
            moves.check(reading, scope)
        places.check(reading, scope)
        worldwide.check(reading)
        dates.check(reading, scope)
        leftovers.companies(reading, scope)
        leftovers.links(reading, scope)
        if mode != "heading":
            leftovers.names(reading, scope, is_aside=mode == "edited" and not reading.facts)
        if is_outlook:
            self._check_outlook(reading)
        elif mode == "prose" or reading.facts or (mode == "edited" and w.has(C, reading.masked)):
            leftovers.telling_words(reading, scope)
        if mode in ("prose", "outlook") and _ASIDES.search(reading.cased):
            reading.reject("it is not addressed to the reader")
        if mode == "prose" and not reading.reasons and not reading.facts:
            self._check_roll(reading)
        return reading

    def _check_outlook(self, reading: Reading) -> None:
        told = w.stems(" ".join(fact.text for fact in reading.facts if fact.kind == "story"))
        shared = (w.stems(reading.masked) & told) - w.PLAIN - self._scope.vocabulary
        is_named = w.has(C, reading.masked) or len(shared) > 1
        if not told or not is_named:
            reading.reject("it does not say which story it is about")
        if not w.has(w.MAYBE, reading.masked):
            reading.reject("an outlook says what may happen: use “may” or “could”")

    def _check_roll(self, reading: Reading) -> None:
        """With no claim, a sentence can still say which companies there are."""
        companies = reading.keys(reading.masked)
        if companies and w.has(w.FIRMS, reading.masked):
            reading.cite(0, *(self._scope.facts[f"{key}:profile"] for key in companies))
        else:
            reading.reject("it states none of the facts")
