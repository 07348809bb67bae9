"""Text from graphs, news and models, made to stay text in Markdown."""

import re

from kgreport.core.text.links import web_link
from kgreport.core.text.names import one_line

_ACTIVE = re.compile(
    r"[\\`*\[\]<>|~]"
    r"|(?<![^\W_])_|_(?![^\W_])"  # an underscore inside a word is harmless
    r"|&(?=#?\w+;)"
    r"|:(?=//)|(?<=\bwww)\.|(?<=\w)@(?=[\w-]+\.\w)"  # what some viewers turn into links
    r"|^[#=]|^[-+](?=[\s-]|$)|(?<=\s)#(?=#*$)",
    re.IGNORECASE,
)


class Markdown(str):
    """Text that is Markdown already."""


def escape(value: object) -> Markdown:
    if isinstance(value, Markdown):
        return value
    text = _ACTIVE.sub(r"\\\g<0>", one_line("unknown" if value is None else str(value)))
    return Markdown(re.sub(r"^(\d+)([.)])(?= |$)", r"\1\\\2", text))


def link(text: str, url: str | None) -> Markdown:
    target = web_link(url)
    return Markdown(f"[{escape(text)}]({target})") if target else escape(text)


def code(statement: str, language: str = "cypher") -> Markdown:
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", statement))])
    return Markdown(f"{fence}{language}\n{statement}\n{fence}")
