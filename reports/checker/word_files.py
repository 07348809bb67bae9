"""A Word file as HTML for `verify`: its body, and its headers, notes, comments and diagrams too.

Converters leave those out, so this takes every run of text in every part.
"""

import posixpath
import re
import zipfile
from collections.abc import Iterator
from html import escape
from pathlib import Path
from typing import Any, BinaryIO

from lxml import etree

from kgreport.core.errors import UsageError

MARK = "<!-- Word -->"
MOST_BYTES = 50_000_000  # unpacked, with its pictures
MOST_TAGS = 1_000_000  # in its XML
_AS_HTML = {"p": "div", "tbl": "table", "tr": "tr", "tc": "td"}
_CHARACTERS = {"noBreakHyphen": "-", "br": " ", "cr": " ", "tab": " "}
_UNREAD = "<div>[An embedded document, whose text was not read]</div>"
_PAGE_NUMBER = re.compile(r"<div>\s*(?:Page )?\d{1,4}(?: of \d+)?\s*</div>")


def as_html(file: Path | BinaryIO) -> str:
    try:
        with zipfile.ZipFile(file) as packed:
            if sum(part.file_size for part in packed.infolist()) > MOST_BYTES:
                most = MOST_BYTES // 10**6
                raise UsageError(f"{file} holds over {most} MB, the most that is read.")
            names = (name for name in packed.namelist() if name.endswith((".xml", ".rels")))
            parts = {name: packed.read(name) for name in names}
        if sum(part.count(b"<") for part in parts.values()) > MOST_TAGS:
            raise UsageError(f"{file} has over {MOST_TAGS:,} XML tags, the most that are read.")
        shown = [name for name in parts if re.fullmatch(r"word/(?!glossary/).*\.xml", name)]
        if not any(name.startswith("word/document") for name in shown):
            raise ValueError("no document")
        body = "".join(_part(name, parts) for name in sorted(shown))
        keywords = _parsed(parts.get("docProps/core.xml", b"<none/>")).findtext("{*}keywords")
    except (zipfile.BadZipFile, OSError, ValueError, SyntaxError, RuntimeError) as error:
        raise UsageError(f"{file} is not a Word file. Save it as .docx again.") from error
    return f'<html>{MARK}<meta name="keywords" content="{escape(keywords or "")}">{body}</html>'


def _parsed(xml: bytes) -> Any:
    return etree.fromstring(xml, etree.XMLParser(resolve_entities=False))


def _part(name: str, parts: dict[str, bytes]) -> str:
    folder, file = posixpath.split(name)
    related = _parsed(parts.get(f"{folder}/_rels/{file}.rels", b"<none/>"))
    links = {entry.get("Id"): entry.get("Target", "") for entry in related}
    if not re.match("header|footer", file):
        return "".join(_html(_parsed(parts[name]), links, tab=" "))
    html = "".join(_html(_parsed(parts[name]), links, tab="</div><div>"))
    return _PAGE_NUMBER.sub("", html)


def _html(element: Any, links: dict[str, str], tab: str) -> Iterator[str]:
    kind = str(element.tag).rpartition("}")[2]
    if kind in ("pPr", "Fallback", "moveFrom") or _is_footnote_mark(element, kind):
        return  # settings; a text box again, for older programs; text that has moved away
    opening = closing = ""
    if kind in _AS_HTML and len(element):
        opening, closing = f"<{_AS_HTML[kind]}>", f"</{_AS_HTML[kind]}>"
    elif kind == "hyperlink":
        target = next((links[key] for key in element.values() if key in links), "#")
        opening, closing = f'<a href="{escape(target)}">', "</a>"
    elif kind == "t":
        opening = escape(element.text or "")
    elif kind == "docPr":
        opening = f'<img alt="{escape(element.get("descr", ""))}">'
    elif kind == "textpath":  # a watermark
        opening = f"<div>{escape(element.get('string', ''))}</div>"
    elif kind in ("altChunk", "OLEObject"):
        opening = _UNREAD
    elif kind in _CHARACTERS:
        opening = tab if kind == "tab" else _CHARACTERS[kind]
    yield opening
    for child in element:
        yield from _html(child, links, tab)
    yield closing


def _is_footnote_mark(element: Any, kind: str) -> bool:
    style = element.find("{*}rPr/{*}rStyle") if kind == "r" else None
    if style is None or not re.search("(?i)footnote ?reference", " ".join(style.values())):
        return False
    return bool(re.fullmatch(r"[\d,]*", "".join(element.itertext())))
