"""Plain sentences about the evidence, from the macros in `templates/*.j2`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FunctionLoader, StrictUndefined

from kgreport.analysis.concentration import LEAST_FOR_QUOTIENT
from kgreport.core import shipped
from kgreport.core.companies import Company
from kgreport.core.evidence import Evidence, Sentence
from kgreport.core.measures import (
    FOUNDED,
    GROWTH,
    MAIN,
    MARGIN,
    OLD_AFTER,
    PARTICIPANTS,
    PROFIT,
    RAISED,
    RANKING,
    Measure,
)
from kgreport.core.relations import ROLES
from kgreport.core.text.names import one_line
from kgreport.news import reputation
from kgreport.reports import remarks, sheet, sides
from kgreport.reports.facts import facts_of
from kgreport.reports.facts.fact import Fact
from kgreport.reports.gaps import gaps
from kgreport.reports.phrases import FILTERS, source_name
from kgreport.reports.remarks.remark import Point, Remark

TEMPLATES = Path(__file__).with_name("templates")
_NEXT = "\ue000"  # a private-use character, which `one_line` takes out of all data
_NOTES = {"screen": "screen", "comparison": "sides", "answer": "answer"}
_NOTES |= dict.fromkeys(("connection", "exposure", "network", "deals"), "links")
CONSTANTS = {"MAIN": MAIN, "RANKING": RANKING, "PROFIT": PROFIT, "MARGIN": MARGIN, "GROWTH": GROWTH}
CONSTANTS |= {"FOUNDED": FOUNDED, "RAISED": RAISED, "PARTICIPANTS": PARTICIPANTS}


class Wording:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self._modules: dict[str, Any] = {}

    @cached_property
    def facts(self) -> dict[str, Fact]:
        return facts_of(self.evidence)

    @cached_property
    def lines(self) -> list[tuple[str, Sequence[str]]]:
        """All that a page could say, each with the keys of its facts."""
        shown = {company.id for company in self.evidence.leaders or self.evidence.companies[:50]}
        listed = {company.id for company in self.evidence.companies} - shown
        facts = [fact for fact in self.facts.values() if fact.owner not in listed]
        written = self.evidence.writing.sections.values()
        said = (s for part in (*self.sections.values(), *written) for s in part if s.by_code)
        return [
            *((f"{self.tell(f)[0]} {f.text} {f.url or ''}".strip(), [f.key]) for f in facts),
            *((sentence.text, sentence.facts) for sentence in said),
            *((line, []) for line in self.say("notes.subject")),
        ]

    @cached_property
    def sections(self) -> dict[str, list[Sentence]]:
        """Code's findings in words, each point with the facts behind it."""
        return {name: list(map(self.word, points)) for name, points in self._found.items()}

    @cached_property
    def _found(self) -> dict[str, list[Point]]:
        return remarks.sections(self.evidence)

    @cached_property
    def _lead(self) -> Remark | None:
        """The finding that a reader would least expect."""
        every = (part for point in self._found["findings"] for part in point)
        return max(every, key=lambda part: part.surprise, default=None)

    @property
    def headline(self) -> str:
        if not (lead := self._lead):
            return ""
        if short := getattr(self._module("headlines"), lead.kind.replace(".", "_"), None):
            return _tidy(short(*lead.subjects, **lead.figures))
        return re.sub(r"(?<!\bInc)(?<!\bLtd)(?<!\bCo)(?<!\bCorp)\.$", "", self.word([lead]).text)

    @property
    def under_the_headline(self) -> dict[str, list[Sentence]]:
        """The sections, without a sentence that adds nothing to the headline.

        That is one which only follows another, or the very first if its words are the headline's.
        Its point keeps the citation.
        """
        findings = list(self.sections["findings"])
        for number, point in enumerate(self._found["findings"]):
            kept = [part for part in point if part is not self._lead]
            if not 0 < len(kept) < len(point):
                continue
            if point[0] is not self._lead or (not number and self._is_the_headline(point[0])):
                findings[number] = findings[number].model_copy(
                    update={"text": self.word(kept).text}
                )
        return self.sections | {"findings": findings}

    def _is_the_headline(self, part: Remark) -> bool:
        return self.word([part]).text.rstrip(".") == self.headline.rstrip(".")

    def word(self, point: Point) -> Sentence:
        macros = (self._macro(f.kind if "." in f.kind else f"remarks.{f.kind}") for f in point)
        said = (macro(*f.subjects, **f.figures) for macro, f in zip(macros, point, strict=True))
        facts = [key for f in point for key in f.facts]
        return Sentence(text=_tidy(" ".join(said)), facts=facts, by_code=True)

    def paragraph(self, claims: Sequence[Remark]) -> list[Sentence]:
        """Filled claims, each worded in the light of the one before."""
        sentences = []
        for turn, (last, claim) in enumerate(zip([None, *claims], claims, strict=False)):
            before = last.subjects if last else ()
            is_alone = sum(isinstance(subject, Company | list) for subject in before) == 1
            is_told = last is not None and last.kind == "claims.story" != claim.kind
            again = is_alone and not is_told and before[0] is claim.subjects[0]
            alike = any(isinstance(m, Measure) and m in claim.subjects[:2] for m in before[:2])
            flow = {"turn": turn, "again": again, "alike": alike and not again}
            sentences.append(self.word([replace(claim, figures={**claim.figures, **flow})]))
        return sentences

    def texts(self, section: str) -> list[str]:
        return [sentence.text for sentence in self.sections[section]]

    def say(self, macro: str, *about: object) -> list[str]:
        """What `file.macro` writes. A blank line parts items; a line break is only a space."""
        return _items(self._macro(macro)(*about))

    def tell(self, fact: Fact) -> tuple[str, list[str]]:
        """A fact in words, and its sources."""
        macro = fact.macro
        text, *sources = self.say(macro if "." in macro else f"facts.{macro}", *fact.about)
        return text, [source_name(name) for each in sources for name in each.split("; ")]

    @cached_property
    def _context(self) -> dict[str, Any]:
        return {"e": self.evidence, "gaps": gaps(self.evidence)}

    def _macro(self, macro: str) -> Any:
        """Some kinds of report have notes of their own."""
        file, name = macro.split(".")
        own = _NOTES.get(self.evidence.kind) if file == "notes" else None
        return (own and getattr(self._module(own), name, None)) or getattr(self._module(file), name)

    def _module(self, file: str) -> Any:
        if file not in self._modules:
            found = _environment().get_template(f"{file}.j2")
            self._modules[file] = found.make_module(self._context)
        return self._modules[file]


def say(macro: str, *about: object) -> list[str]:
    """As `Wording.say`, for a file that needs no evidence."""
    file, name = macro.split(".")
    return _items(getattr(_environment().get_template(f"{file}.j2").module, name)(*about))


def _items(written: str) -> list[str]:
    return [text for item in written.split(_NEXT) if (text := _tidy(item))]


def template(name: str) -> str | None:
    return shipped.text(name, "templates", "reports")


def _source(name: str) -> str | None:
    text = template(name)
    return text and re.sub(r"\n\n+", f"\n{_NEXT}\n", text)


class _Items(str):
    """What another macro wrote, which stays several items."""


def _tidy(value: object) -> str:
    if isinstance(value, _Items):
        return value
    text = one_line(re.sub(r"\s+(?=[,.;:](\s|$))", "", str(value)))
    return re.sub(r"(?<=\w)\.\.(?!\.)", ".", text)  # a sentence may end in "Acme, Inc."


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FunctionLoader(_source),
        bytecode_cache=FileSystemBytecodeCache(),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_tidy,
    )
    environment.filters |= FILTERS | {"as_items": _Items}
    environment.globals |= CONSTANTS | {
        "formula": reputation,
        "sheet": sheet,
        "sides": sides,
        "OLD_AFTER": OLD_AFTER,
        "ROLES": ROLES,
        "LEAST_FOR_QUOTIENT": LEAST_FOR_QUOTIENT,
    }
    return environment
