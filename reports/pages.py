"""HTML and PDF, laid out from the report's Markdown. So is Word, from the same tree."""

import json
from dataclasses import replace
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from markupsafe import Markup

from kgreport.core.evidence import Evidence
from kgreport.reports import render
from kgreport.reports.brand import WASH, Brand
from kgreport.reports.charts import charts
from kgreport.reports.charts.shapes import NARROW, WIDE, Chart
from kgreport.reports.render import Layout
from kgreport.reports.wording import TEMPLATES

Node = dict[str, Any]


def parser() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False}).enable("table")


def html(evidence: Evidence, layout: Layout) -> str:
    """One file, with no script, that asks for nothing else."""
    return framed("page.html.j2", **tree(evidence, layout, "html"), brand=layout.brand, wash=WASH)


def framed(name: str, **values: object) -> str:
    """One of our HTML templates."""
    return _environment().get_template(name).render(values)


@cache
def _environment() -> Environment:
    return Environment(loader=FileSystemLoader(TEMPLATES), autoescape=True)


def pdf(evidence: Evidence, layout: Layout) -> bytes:
    return pdf_of(tree(evidence, layout, "pdf"), layout.brand)


def pdf_of(laid_out: dict[str, Any], brand: Brand) -> bytes:
    import typst

    own = {"name": brand.name, "footer": brand.footer, "logo": list(brand.logo)}
    own |= {"colour": brand.colour, "ink": brand.ink, "wash": WASH}
    page = json.dumps(laid_out | {"brand": own})
    source = (TEMPLATES / "page.typ").read_bytes()
    return bytes(typst.compile(source, sys_inputs={"page": page}))


def tree(evidence: Evidence, layout: Layout, medium: str) -> dict[str, Any]:
    """The page's `title`, its `blocks`, and those of its `appendix`."""
    is_printed = medium != "html"
    layout = replace(layout, appendix=False) if is_printed and not layout.appendix else layout
    drawn = charts(evidence)
    images = {name: (name, "") for name in drawn}
    text = render.markdown(evidence, layout, images=images, linked=True)
    blocks = [_node(block, drawn) for block in SyntaxTreeNode(parser().parse(text)).children]
    heads = [text_of(b) if b["type"] == "heading" and b["level"] == 2 else "" for b in blocks]
    if "Findings" in heads and heads.index("Findings") < len(blocks) - 1:
        blocks[heads.index("Findings") + 1]["style"] = "findings"
    end = len(blocks)
    if not layout.template:
        end = heads.index("Appendix") if "Appendix" in heads else end
        if evidence.kind != "answer":
            _style_the_opening(blocks)
        _style(blocks, heads)
    for block in (block for block in blocks if block["type"] == "figures"):
        is_beside = block.get("style") == "beside" and medium != "docx"
        is_wide = is_printed and len(block["children"]) == 1 and not is_beside
        for node in block["children"]:
            svg = drawn[node["name"]].svg(layout.brand, WIDE if is_wide else NARROW)
            node |= {"svg": Markup(svg), "is_wide": is_wide}
    title = text_of(blocks[0]) if blocks else ""
    return {"title": title, "blocks": blocks[:end], "appendix": blocks[end + 1 :]}


def plain_tree(markdown: str) -> dict[str, Any]:
    """As `tree`, for a page with no charts or citations, such as a digest."""
    blocks = [_node(block, {}) for block in SyntaxTreeNode(parser().parse(markdown)).children]
    _style(blocks, [])
    return {"title": text_of(blocks[0]), "blocks": blocks, "appendix": []}


def _style_the_opening(blocks: list[Node]) -> None:
    """A report opens with its subject, its headline, and a table of key figures."""
    blocks[0]["style"], blocks[1]["style"] = "subject", "headline"
    if blocks[2]["type"] == "table":
        columns = zip(*blocks[2]["rows"], strict=True)
        blocks[2] = {"type": "keys", "keys": [list(map(text_of, key)) for key in columns]}


def _style(blocks: list[Node], heads: list[str]) -> None:
    """What each part of our own layout is, by its place. One that `is_held` stays with the next."""
    for before, block in zip([{}, *blocks], blocks, strict=False):
        if block["type"] == "figures" and before.get("style") == "findings":
            block["style"] = "beside" if [n["is_tall"] for n in block["children"]] == [True] else ""
        elif block["type"] == "paragraph" and [_kind(n) for n in block["children"]] == ["em"]:
            block |= {"style": "note", "children": block["children"][0]["children"]}
            before["is_held"] = before.get("type") in ("table", "keys")
    if "Sources" in heads:
        start = heads.index("Sources")
        heading, listed = blocks[start:][:2]
        heading["style"] = "sources"
        for block in blocks[max(0, start - 1) : start + 2]:  # they never have a page to themselves
            block["is_held"] = block.get("style") != "beside"
        if listed["type"] == "ordered_list":
            listed["style"] = "sources"
            for number, item in enumerate(listed["children"], 1):
                item["id"] = f"source-{number}"


def _kind(node: Any) -> str:
    return "text" if isinstance(node, str) else str(node["type"])


def _node(node: SyntaxTreeNode, drawn: dict[str, Chart]) -> Any:
    """Text, or a node with its children: all that any layout needs to know."""
    if node.type == "text":
        return node.content
    if node.type in ("code_inline", "code_block", "fence"):
        tag = "code" if node.type == "code_inline" else "pre"
        return {"type": "code", "tag": tag, "children": [node.content]}
    if node.type in ("softbreak", "hardbreak"):
        return " "
    inner = node.children
    inner = inner[0].children if len(inner) == 1 and inner[0].type == "inline" else inner
    made: Node = {"type": node.type, "tag": node.tag}
    made["children"] = [own for child in inner if (own := _node(child, drawn))]
    if node.type == "heading":
        made["level"] = int(node.tag[1])
    elif node.type == "paragraph":
        shown = [child for child in made["children"] if _kind(child) == "chart"]
        if shown and not text_of(made).strip():
            return {"type": "figures", "children": shown}
        made["children"] = [child for child in made["children"] if _kind(child) != "chart"]
        made |= {"type": "inline", "tag": ""} if node.hidden else {}
    elif node.type == "link":
        target = str(node.attrs["href"])
        is_citation = target.startswith("#source-")
        made |= {"type": "cite", "target": target[1:]} if is_citation else {"target": target}
    elif node.type == "image":
        if not (chart := drawn.get(name := str(node.attrs["src"]))):
            return made | {"type": "inline", "tag": ""}
        own = {"name": name, "alt": chart.alt, "is_tall": chart.is_tall}
        return {"type": "chart", "children": []} | own
    elif node.type in ("th", "td"):
        made["right"] = "right" in str(node.attrs.get("style"))
        made["is_short"] = len(text_of(made)) < 16
    elif node.type == "table":
        return _table([row["children"] for part in made["children"] for row in part["children"]])
    return made


def _table(rows: list[list[Node]]) -> Node:
    """One of two columns needs no labels on a phone, and one with no headings no header."""
    labels = list(map(text_of, rows[0]))
    widths = [_width(*column, is_roomy=len(labels) < 5) for column in zip(*rows, strict=True)]
    return {"type": "table", "rows": rows, "labels": labels, "widths": widths} | {
        "has_head": any(labels),
        "children": [],
    }


def _width(head: Node, *cells: Node, is_roomy: bool) -> int:
    """A column's share of the page, in characters. Headings and long cells may wrap."""
    most = 19 if head["right"] else 60 if is_roomy else 34
    longest = max((len(text_of(cell)) for cell in cells), default=0)
    words = (word for cell in (head, *cells) for word in text_of(cell).split())
    return 2 + max(
        min(longest, most if text_of(head) else 90), min(max(map(len, words), default=0), 24)
    )


def text_of(node: Any) -> str:
    return node if isinstance(node, str) else "".join(map(text_of, node["children"]))
