"""Evidence through a Jinja template into Markdown. Every value is escaped on the way."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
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
from kgreport.reports import answers, data, origins, sheet, sides, tables
from kgreport.reports.brand import Brand
from kgreport.reports.keys import key_figures
from kgreport.reports.links import tables as link_tables
from kgreport.reports.markdown import Markdown, code, escape, link
from kgreport.reports.phrases import FILTERS, some
from kgreport.reports.wording import CONSTANTS, Wording, template

PAGES = {
    "city": "report.md.j2",
    "industry": "report.md.j2",
    "company": "company.md.j2",
    "screen": "screen.md.j2",
    "comparison": "sides.md.j2",
    "answer": "answer.md.j2",
    **dict.fromkeys(("connection", "exposure", "network", "deals"), "links.md.j2"),
}


@dataclass(frozen=True)
class Layout:
    """How a page is to look."""

    template: Path | None = None
    brand: Brand = field(default_factory=Brand)
    appendix: bool | None = None  # None: where it is out of the way, so not in PDF and Word


class _Citations:
    """Numbers the sources in the order in which the page cites them."""

    def __init__(self, wording: Wording, linked: bool) -> None:
        self._wording, self._linked = wording, linked
        self._numbers: dict[tuple[str, str | None], int] = {}
        self._cited: dict[str, None] = {}

    def cited(self, sentences: Iterable[Sentence]) -> Markdown:
        every = list(sentences)
        self._cited |= dict.fromkeys(key for sentence in every for key in sentence.facts)
        return Markdown(" ".join(map(self._with_marks, every)))

    def marks(self, keys: Iterable[str]) -> Markdown:
        return Markdown(self._marks(keys))

    def aside(
        self, notes: Iterable[str], facts: Iterable[str] = (), named: bool = True
    ) -> Markdown:
        """Small print, with the sources of the table above it if they are to be `named`."""
        names = [name for name, _ in self._entries(facts)]
        sources = [f"Source: {some(names, 4)}."] if names and named else []
        text = " ".join(map(escape, [*notes, *sources]))
        return Markdown(text and f"*{text}*")

    def sources(self) -> list[tuple[str, str | None]]:
        return list(self._numbers)

    def facts(self) -> list[Markdown]:
        known = (fact for key in self._cited if (fact := self._wording.facts.get(key)))
        told = (escape(self._wording.tell(fact)[0]) + self._marks([fact.key]) for fact in known)
        return list(map(Markdown, dict.fromkeys(told)))

    def _with_marks(self, sentence: Sentence) -> str:
        """A model's own words get none, since no source has said them."""
        marks = self._marks(sentence.facts)  # the appendix still lists the facts behind them
        return escape(sentence.text) + (marks if sentence.by_code else "")

    def _entries(self, keys: Iterable[str]) -> dict[tuple[str, str | None], int]:
        facts = filter(None, map(self._wording.facts.get, keys))
        entries = [(name, fact.url) for fact in facts for name in self._wording.tell(fact)[1]]
        return {entry: self._numbers.setdefault(entry, len(self._numbers) + 1) for entry in entries}

    def _marks(self, keys: Iterable[str]) -> str:
        """A word joiner keeps each from standing alone on a line."""
        numbers = sorted(self._entries(keys).values())
        if self._linked:
            return "".join(f"\u2060[[{n}]](#source-{n})" for n in numbers)
        return " " + "".join(f"[{n}]" for n in numbers) if numbers else ""


class _Pictures:
    """Shows each chart once, where the page first asks for it."""

    def __init__(self, images: Mapping[str, tuple[str, str]]) -> None:
        self._left = dict(images)

    def show(self, *names: str, most: int | None = None, but: str = "") -> Markdown:
        """With no names, all that are left. Two stand side by side."""
        wanted = [name for name in names or self._left if name in self._left and name != but]
        shown = [
            f"![{escape(alt)}]({quote(file)})" for file, alt in map(self._left.pop, wanted[:most])
        ]
        return Markdown(
            "".join(f"\n{' '.join(shown[n : n + 2])}\n" for n in range(0, len(shown), 2))
        )


def markdown(
    evidence: Evidence,
    layout: Layout = Layout(),
    *,
    images: Mapping[str, tuple[str, str]] = {},
    linked: bool = False,
) -> str:
    """`images` gives the file and the words of each chart. `linked` citations lead to sources."""
    wording = Wording(evidence)
    if template := layout.template:
        own = load(template)
        try:
            return own.render(report=data.fixed_keys(evidence), prose=_prose(wording))
        except Exception as error:  # a template can raise anything that Python can
            raise UsageError(f"The template {template} failed: {error}") from error

    citations = _Citations(wording, linked)
    text = page(
        PAGES[evidence.kind],
        evidence=evidence,
        say=wording.say,
        found=wording.sections,
        headline=wording.headline,
        keys=key_figures(evidence),
        credits=wording.say("notes.credits"),
        is_titled=linked,
        appendix=_has_appendix(evidence, layout, linked),
        tables=tables,
        link_tables=link_tables,
        sides=sides,
        answers=answers,
        sheet=sheet,
        origins=origins,
        cited=citations.cited,
        marks=citations.marks,
        aside=citations.aside,
        sources=citations.sources,
        facts=citations.facts,
        chart=_Pictures(images).show,
        has_chart=images.__contains__,
    )
    return re.sub(r"^#+ (Sources|Facts cited)\n\s*(?=^#|\Z)", "", text, flags=re.M).strip() + "\n"


def _has_appendix(evidence: Evidence, layout: Layout, is_laid_out: bool) -> bool:
    """An answer in Markdown is a few lines, which an appendix would bury."""
    if layout.appendix is None:
        return is_laid_out or evidence.kind != "answer"
    return layout.appendix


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
        "headline": wording.headline,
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
