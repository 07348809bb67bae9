"""Plain sentences about the evidence, from the macros in `templates/*.j2`."""

import re
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FunctionLoader, StrictUndefined

from kgreport.core import shipped
from kgreport.core.evidence import Evidence, Sentence
from kgreport.core.measures import GROWTH, MAIN, MARGIN, PROFIT, RANKING
from kgreport.core.text.names import one_line
from kgreport.news import reputation
from kgreport.reports import findings
from kgreport.reports.facts import facts_of
from kgreport.reports.facts.fact import Fact
from kgreport.reports.findings.finding import Point
from kgreport.reports.gaps import gaps
from kgreport.reports.phrases import FILTERS
from kgreport.reports.ratios import LEAST_FOR_QUOTIENT
from kgreport.reports.tables import SCREENED

TEMPLATES = Path(__file__).with_name("templates")
_NEXT = "\ue000"  # a private-use character, which `one_line` takes out of all data
CONSTANTS = {"MAIN": MAIN, "RANKING": RANKING, "PROFIT": PROFIT, "MARGIN": MARGIN, "GROWTH": GROWTH}


class Wording:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self._modules: dict[str, Any] = {}

    @cached_property
    def facts(self) -> dict[str, Fact]:
        return facts_of(self.evidence)

    @cached_property
    def sections(self) -> dict[str, list[Sentence]]:
        """Code's findings in words, each point with the facts behind it."""
        found = findings.sections(self.evidence)
        return {name: list(map(self.word, points)) for name, points in found.items()}

    def word(self, point: Point) -> Sentence:
        said = (self._macro(f"findings.{f.kind}")(*f.subjects, **f.figures) for f in point)
        return Sentence(text=_tidy(" ".join(said)), facts=[key for f in point for key in f.facts])

    def texts(self, section: str) -> list[str]:
        return [sentence.text for sentence in self.sections[section]]

    def say(self, macro: str, *about: object) -> list[str]:
        """What `file.macro` writes. A blank line parts items; a line break is only a space."""
        return _items(self._macro(macro)(*about))

    def tell(self, fact: Fact) -> tuple[str, str]:
        """A fact in words, and its source."""
        macro = fact.macro or fact.kind
        text, source = self.say(macro if "." in macro else f"facts.{macro}", *fact.about)
        return text, source

    @cached_property
    def _context(self) -> dict[str, Any]:
        return {"e": self.evidence, "gaps": gaps(self.evidence)}

    def _macro(self, macro: str) -> Any:
        file, name = macro.split(".")
        file = "screen" if (file, self.evidence.kind) == ("notes", "screen") else file
        if file not in self._modules:
            self._modules[file] = (
                _environment().get_template(f"{file}.j2").make_module(self._context)
            )
        return getattr(self._modules[file], name)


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
        "SCREENED": SCREENED,
        "LEAST_FOR_QUOTIENT": LEAST_FOR_QUOTIENT,
    }
    return environment
