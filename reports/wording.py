"""Plain sentences about the evidence, from the macros in `templates/*.j2`."""

import re
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemBytecodeCache, FunctionLoader, StrictUndefined

from kgreport.core import shipped
from kgreport.core.evidence import Evidence, Sentence
from kgreport.core.text.names import one_line
from kgreport.news import reputation
from kgreport.reports.facts import facts_of
from kgreport.reports.facts.fact import Fact
from kgreport.reports.phrases import FILTERS

TEMPLATES = Path(__file__).with_name("templates")
_NEXT = "\ue000"  # a private-use character, which `one_line` takes out of all data
_MARK = re.compile(r"⟦((?:[0-9a-f]{2})+)⟧")


class Wording:
    def __init__(self, evidence: Evidence) -> None:
        self.evidence = evidence
        self._modules: dict[str, Any] = {}

    @cached_property
    def facts(self) -> dict[str, Fact]:
        return facts_of(self.evidence)

    def sentences(self, macro: str, *about: object) -> list[Sentence]:
        """What `file.macro` writes. A blank line parts items; a line break is only a space."""
        file, name = macro.split(".")
        if file not in self._modules:
            template = _environment().get_template(f"{file}.j2")
            self._modules[file] = template.make_module({"e": self.evidence})
        return _sentences(getattr(self._modules[file], name)(*about))

    def say(self, macro: str, *about: object) -> list[str]:
        return [sentence.text for sentence in self.sentences(macro, *about)]

    def tell(self, fact: Fact) -> tuple[str, str]:
        """A fact in words, and its source."""
        text, source = self.say(
            fact.kind if "." in fact.kind else f"facts.{fact.kind}", *fact.about
        )
        return text, source


def say(macro: str, *about: object) -> list[str]:
    """As `Wording.say`, for a file that needs no evidence."""
    file, name = macro.split(".")
    module = _environment().get_template(f"{file}.j2").module
    return [sentence.text for sentence in _sentences(getattr(module, name)(*about))]


def _sentences(written: str) -> list[Sentence]:
    return [
        Sentence(
            text=text,
            facts=[bytes.fromhex(key).decode(errors="replace") for key in _MARK.findall(item)],
        )
        for item in written.split(_NEXT)
        if (text := _tidy(_MARK.sub("", item)))
    ]


def template(name: str) -> str | None:
    return shipped.text(name, "templates", "reports")


def _source(name: str) -> str | None:
    text = template(name)
    return text and re.sub(r"\n\n+", f"\n{_NEXT}\n", text)


def _cite(*keys: str) -> str:
    """In hexadecimal, since a key holds an id from the graph, which tidying would change."""
    return "".join(f"⟦{key.encode().hex()}⟧" for key in keys)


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
    environment.globals |= {"measures": ratios, "formula": reputation, "cite": _cite}
    return environment
