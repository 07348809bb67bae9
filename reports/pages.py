"""HTML and PDF, both laid out from the report's Markdown."""

import json
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from markupsafe import Markup

from kgreport.core.evidence import Evidence
from kgreport.core.text.names import fold
from kgreport.reports import render
from kgreport.reports.charts import charts
from kgreport.reports.wording import TEMPLATES

Node = dict[str, Any]


def parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable("table")


def html(evidence: Evidence, template: Path | None) -> str:
    """One file, with no script, that asks for nothing else."""
    return framed("page.html.j2", **_page(evidence, template))


def framed(name: str, **values: object) -> str:
    """One of our HTML templates."""
    environment = Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True)
    return environment.get_template(name).render(values)


def pdf(evidence: Evidence, template: Path | None) -> bytes:
    import typst

    page = json.dumps(_page(evidence, template))
    source = (TEMPLATES / "page.typ").read_bytes()
    return bytes(typst.compile(source, sys_inputs={"page": page}))


def _page(evidence: Evidence, template: Path | None) -> dict[str, Any]:
    drawn = charts(evidence)
    text = render.markdown(evidence, template, images={name: name for name in drawn}, linked=True)
    blocks = [_node(block, drawn) for block in SyntaxTreeNode(parser().parse(text)).children]
    heading = ""
    for block in blocks:
        if block["type"] == "heading":
            heading = fold(_text(block)) if block["level"] < 3 else heading
        elif heading == "findings" and block["type"] == "bullet_list":
            block["style"] = "findings"
        elif heading == "sources and method" or (not template and block is blocks[1]):
            block["style"] = "small"
        if block["type"] == "ordered_list" and heading == "sources and method" and not template:
            for number, item in enumerate(block["children"], 1):
                item["id"] = f"fact-{number}"
    return {"title": _text(blocks[0]) if blocks else "", "blocks": blocks}


def _node(node: SyntaxTreeNode, drawn: dict[str, str]) -> Any:
    """Text, or a node with its children: all that either layout needs to know."""
    if node.type == "text":
        return node.content
    if node.type in ("code_inline", "code_block", "fence"):
        tag = "code" if node.type == "code_inline" else "pre"
        return {"type": "code", "tag": tag, "children": [node.content]}
    if node.type in ("softbreak", "hardbreak"):
        return " "
    made: Node = {"type": node.type, "tag": node.tag}
    made["children"] = [_node(child, drawn) for child in node.children]
    if node.type == "heading":
        made["level"] = int(node.tag[1])
    elif node.type == "paragraph" and node.hidden:
        made |= {"type": "inline", "tag": ""}
    elif node.type == "link":
        target = str(node.attrs["href"])
        made |= (
            {"type": "cite", "target": target[1:]}
            if target.startswith("#fact-")
            else {"target": target}
        )
    elif node.type == "image":
        svg = drawn.get(str(node.attrs["src"]))
        made |= {"type": "chart", "svg": Markup(svg)} if svg else {"type": "inline", "tag": ""}
    elif node.type in ("th", "td"):
        made["right"] = "right" in str(node.attrs.get("style"))
    elif node.type == "table":
        rows = [row["children"] for part in made["children"] for row in part["children"]]
        for row in rows[1:]:
            for head, cell in zip(rows[0], row, strict=True):
                cell["label"] = _text(head)
        made["widths"] = [_width(*column) for column in zip(*rows, strict=True)]
    return made


def _width(head: Node, *cells: Node) -> int:
    """A column's share of the page, in characters. Headings and long cells may wrap."""
    return 3 + min(70, max(map(len, [*_text(head).split(), *map(_text, cells), ""])))


def _text(node: Any) -> str:
    return node if isinstance(node, str) else "".join(map(_text, node["children"]))
