"""Evidence through a Jinja template into Markdown. Every value is escaped on the way."""

from functools import cache, partial
from pathlib import Path

from jinja2 import FileSystemLoader, StrictUndefined, Template, TemplateSyntaxError
from jinja2.sandbox import ImmutableSandboxedEnvironment

from kgreport.core.errors import UsageError
from kgreport.core.evidence import Evidence
from kgreport.core.files import read_text
from kgreport.reports import data
from kgreport.reports.markdown import Markdown, escape, link
from kgreport.reports.phrases import FILTERS
from kgreport.reports.wording import TEMPLATES, say


def markdown(evidence: Evidence, template: Path | None = None) -> str:
    public = {"report": data.fixed_keys(evidence), "prose": _prose(evidence)}
    if template is None:
        page = _environment().get_template("city.md.j2")
        return page.render(public, evidence=evidence, say=partial(say, evidence))
    own = load(template)
    try:
        return own.render(public)
    except Exception as error:  # a template can raise anything that Python can
        raise UsageError(f"The template {template} failed: {error}") from error


def load(template: Path) -> Template:
    try:
        return _environment().from_string(read_text(template))
    except TemplateSyntaxError as error:
        raise UsageError(f"{template}, line {error.lineno}: {error.message}") from error


def _prose(evidence: Evidence) -> dict[str, object]:
    return {
        "findings": say(evidence, "findings"),
        "summary": None,
        "overview": " ".join(say(evidence, "overview")),
        "news": None,
        "method": say(evidence, "method"),
    } | dict(evidence.writing.sections)


@cache
def _environment() -> ImmutableSandboxedEnvironment:
    environment = ImmutableSandboxedEnvironment(
        loader=FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        finalize=escape,
    )
    environment.filters |= FILTERS | {"link": link, "markdown": Markdown}
    return environment
