"""Plain sentences about the evidence, from the macros in `templates/sentences.j2`."""

import re
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kgreport.core.evidence import Evidence
from kgreport.core.names import one_line
from kgreport.reports import measures
from kgreport.reports.phrases import FILTERS

TEMPLATES = Path(__file__).with_name("templates")


def say(evidence: Evidence, what: str, *about: object) -> list[str]:
    """What a macro writes. A blank line parts one item from the next; a line break is a space."""
    module = _environment().get_template("sentences.j2").make_module({"e": evidence})
    items = re.split(r"\n\s*\n", str(getattr(module, what)(*about)))
    return [text for item in items if (text := _tidy(item))]


def _tidy(value: object) -> str:
    text = one_line(re.sub(r"\s+(?=[,.;:](\s|$))", "", str(value)))
    return re.sub(r"(?<=\w)\.\.(?!\.)", ".", text)  # a sentence may end in "Acme, Inc."


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        finalize=_tidy,
    )
    environment.filters |= FILTERS
    environment.globals["measures"] = measures
    return environment
