"""Evidence through a Jinja template into Markdown. Every value is escaped on the way."""

import re
from collections.abc import Mapping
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
from kgreport.core.evidence import Evidence
from kgreport.core.files import read_text
from kgreport.reports import answers, choosing, data, origins, sheet, sides, tables
from kgreport.reports.brand import Brand
from kgreport.reports.citations import Citations
from kgreport.reports.keys import key_figures
from kgreport.reports.links import tables as link_tables
from kgreport.reports.markdown import Markdown, code, escape, link
from kgreport.reports.phrases import FILTERS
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

    citations = Citations(wording, linked)
    text = page(
        PAGES[evidence.kind],
        evidence=evidence,
        say=wording.say,
        found=wording.under_the_headline,
        headline=wording.headline,
        keys=key_figures(evidence, wording.headline),
        credits=wording.say("notes.credits"),
        is_titled=linked,
        appendix=_has_appendix(evidence, layout, linked),
        tables=tables,
        link_tables=link_tables,
        sides=sides,
        choosing=choosing,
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
