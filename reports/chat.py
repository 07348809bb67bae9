"""A digest or an alert for a chat service: no table or heading, in messages that it takes."""

import re
from collections.abc import Iterator
from textwrap import wrap
from typing import NamedTuple

from markdown_it.tree import SyntaxTreeNode

from kgreport.core.letters import Chat, Letter
from kgreport.reports.pages import parser


class _Style(NamedTuple):
    room: int  # for one message's body
    bullet: str = "- "
    link: str = "[{}]({})"
    title: str = "{}"


_STYLES: dict[Chat, _Style] = {
    "slack": _Style(3000, bullet="• "),  # the limit of a section block
    "teams": _Style(4000),  # 28 KB, where a letter may take six bytes
    # Its 2,000 hold the title and the address's `ping` too. A link in brackets gets no preview.
    "discord": _Style(1600, link="[{}](<{}>)", title="**{}**"),
}
_TITLE = 140  # characters
# Slack has no escapes, and the others' apps differ on them. So markup gives way to look-alikes,
# and a space of no width breaks up a mention, an address, an emoji, an entity or a list.
_ALIKE = str.maketrans("*_~`<>[]|\\", "∗＿～｀＜＞［］｜＼")
_MARKUP = re.compile(r"[*~`<>\[\]|\\]|(?<![^\W_])_|_(?![^\W_])")
_JOINT = re.compile(r"(?<=[@#{])|(?<=:)(?=\S)|(?<=\bwww)(?=\.)|(?<=&)(?=#?\w+;)", re.IGNORECASE)
_LIST = re.compile(r"^(?=[-+=]|\d+[.)] )")
_BREAK = "\N{ZERO WIDTH SPACE}"


def letters(markdown: str, chat: Chat) -> list[Letter]:
    """Its first line is the title. A message ends between two lines."""
    style = _STYLES[chat]
    head, *blocks = SyntaxTreeNode(parser().parse(markdown)).children
    title, bodies = _plain(head), [""]
    if len(title) > _TITLE:
        title, blocks = f"{title[: _TITLE - 1]}…", [head, *blocks]
    for piece in _pieces(blocks, style):
        if bodies[-1] and _size(bodies[-1] + piece) > style.room:
            bodies.append("")
        bodies[-1] += piece
    count = len(bodies)
    places = [f" ({n}/{count})" if count > 1 else "" for n in range(1, count + 1)]
    return [
        Letter(style.title.format(_inert(title) + place), body.strip())
        for place, body in zip(places, bodies, strict=True)
    ]


def _pieces(blocks: list[SyntaxTreeNode], style: _Style) -> Iterator[str]:
    """What stays together, each with the space before it. A heading stays with its first line."""
    held = ""
    for block in blocks:
        for n, (line, plain) in enumerate(_lines(block, style)):
            held += "\n" if n else "\n\n"
            if _size(held + line) > style.room:  # so long that it has to do without its markup
                yield held
                yield from (f"{_inert(words)} " for words in wrap(plain, style.room // 8))
            elif block.type == "heading":
                held += line
                continue
            else:
                yield held + line
            held = ""
    yield held


def _lines(block: SyntaxTreeNode, style: _Style) -> Iterator[tuple[str, str]]:
    """Each with its markup, and without."""
    if block.type == "table":
        labels, *rows = ([*map(_plain, row.children)] for row in block.walk() if row.type == "tr")
        for name, *cells in rows:
            known = zip(labels[1:], cells, strict=True)
            facts = "; ".join(f"{label.lower()} {cell}" for label, cell in known if cell)
            yield f"{style.bullet}**{_inert(name)}**: {_inert(facts)}", f"{name}: {facts}"
    elif block.type == "heading":
        text = _plain(block).upper() if block.tag == "h2" else _plain(block)
        yield f"**{_inert(text)}**", text
    elif block.type == "bullet_list":
        yield from ((style.bullet + _marked(item, style), _plain(item)) for item in block.children)
    else:
        yield _marked(block, style), _plain(block)


def _marked(node: SyntaxTreeNode, style: _Style) -> str:
    if not node.children:
        return _inert(_plain(node))
    text = "".join(_marked(child, style) for child in node.children)
    if node.type == "link":  # Discord finds "@everyone" even in an address
        return style.link.format(text, str(node.attrs["href"]).replace("@", "%40"))
    return f"_{text}_" if node.type == "em" else text


def _plain(node: SyntaxTreeNode) -> str:
    if node.type in ("softbreak", "hardbreak"):
        return " "
    return "".join(map(_plain, node.children)) or (node.content if node.token else "")


def _inert(text: str) -> str:
    text = _MARKUP.sub(lambda found: found[0].translate(_ALIKE), text)
    return _LIST.sub(_BREAK, _JOINT.sub(_BREAK, text))


def _size(text: str) -> int:
    """At its largest: an emoji may count twice, and Slack is sent "&amp;"."""
    return len(text.encode("utf-16-le", "replace")) // 2 + 4 * text.count("&")
