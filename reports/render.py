"""Evidence through a Jinja template into Markdown. Every value is escaped on the way."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from urllib.parse import quote

from jinja2 import (
    FileSystemBytecodeCache,
    FunctionLoader,
    StrictUndefined,
    Template,
    TemplateSyntaxError,
)
from jinja2.sandbox import ImmutableSandboxedEnvironment

from kgreport.core.errors import UsageError
from kgreport.core.evidence import Evidence, Sentence
from kgreport.core.files import read_text
from kgreport.reports import data, tables
from kgreport.reports.markdown import Markdown, code, escape, link
from kgreport.reports.phrases import FILTERS
from kgreport.reports.wording import CONSTANTS, Wording, template

PAGES = {
    "city": "report.md.j2",
    "industry": "report.md.j2",
    "company": "company.md.j2",
    "screen": "screen.md.j2",
}


class _Citations:
    """Numbers the facts in the order in which the page cites them."""

    def __init__(self, wording: Wording, linked: bool) -> None:
        self._wording, self._linked = wording, linked
        self._numbers: dict[tuple[str, str, str | None], int] = {}

    def cited(self, sentences: Iterable[Sentence], notes: Iterable[str] = ()) -> Markdown:
        marked = (escape(sentence.text) + self._marks(sentence) for sentence in sentences)
        return Markdown(" ".join([*marked, *map(escape, notes)]))

    def references(self) -> list[tuple[str, str, str | None]]:
        return list(self._numbers)

    def _marks(self, sentence: Sentence) -> str:
        facts = filter(None, map(self._wording.facts.get, sentence.facts))
        entries = [(*self._wording.tell(fact), fact.url) for fact in facts]
        numbers = {self._numbers.setdefault(entry, len(self._numbers) + 1) for entry in entries}
        marks = "".join(
            f"[[{n}]](#fact-{n})" if self._linked else f"[{n}]" for n in sorted(numbers)
        )
        return marks and ("\u2060" if self._linked else " ") + marks  # never alone on a line


def markdown(
    evidence: Evidence,
    template: Path | None = None,
    *,
    images: Mapping[str, str] = {},
    linked: bool = False,
) -> str:
    """`images` gives the file of each chart to show. `linked` citations lead to their facts."""
    wording = Wording(evidence)
    if template:
        own = load(template)
        try:
            return own.render(report=data.fixed_keys(evidence), prose=_prose(wording))
        except Exception as error:  # a template can raise anything that Python can
            raise UsageError(f"The template {template} failed: {error}") from error

    def chart(name: str) -> Markdown:
        return Markdown(f"\n![Chart: {name}]({quote(images[name])})" if name in images else "")

    citations = _Citations(wording, linked)
    return page(
        PAGES[evidence.kind],
        evidence=evidence,
        say=wording.say,
        found=wording.sections,
        tables=tables,
        cited=citations.cited,
        references=citations.references,
        chart=chart,
    )


def page(name: str, **values: object) -> str:
    """One of our own Markdown templates."""
    return re.sub(r"\n{3,}", "\n\n", _environment().get_template(name).render(values))


def load(template: Path) -> Template:
    try:
        return _environment().from_string(read_text(template))
    except TemplateSyntaxError as error:
        raise UsageError(f"{template}, line {error.lineno}: {error.message}") from error


def _prose(wording: Wording) -> dict[str, object]:
    written = wording.evidence.writing.sections
    return {
        "findings": wording.texts("findings"),
        "overview": " ".join(wording.texts("overview")),
        "method": wording.say("notes.method"),
        **dict.fromkeys(("summary", "news", "outlook")),
        **{name: " ".join(s.text for s in sentences) for name, sentences in written.items()},
    }


@cache
def _environment() -> ImmutableSandboxedEnvironment:
    environment = ImmutableSandboxedEnvironment(
        loader=FunctionLoader(template),
        bytecode_cache=FileSystemBytecodeCache(),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=escape,
    )
    environment.filters |= FILTERS | {"code": code, "link": link, "markdown": Markdown}
    environment.globals |= CONSTANTS
    return environment
