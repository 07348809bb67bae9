"""All the words of a page, in passages of sentences. Nothing that a reader sees is left out."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from html import escape

from lxml import etree
from markdown_it import MarkdownIt
from markdown_it.rules_block.table import escapedSplit

from kgreport.core.errors import UsageError
from kgreport.core.text.names import one_line
from kgreport.core.text.sentences import split

Passage = list[str]
DEEPEST_HTML, DEEPEST_MARKDOWN = 5000, 100  # levels of nesting
DRAWING_LEVELS = 10  # A chart's labels are one passage, since each means nothing on its own.
# Any other element begins a new passage. A term stays with its definition.
_IN_A_LINE = frozenset(
    "a abbr b big cite code dd del em font i ins mark q s small span strike strong sub sup time "
    "tspan tt u".split()
)
_UNSEEN = ("style", "script")
_SHOWN_ATTRIBUTES = ("alt", "title", "value", "placeholder", "srcdoc")
_CITATION = re.compile(r" ?(?:\[\d+\])+| ?↑")
_COMMENT = re.compile(r"\s*<!--.*?-->", re.DOTALL)
_OPENS_HTML = re.compile(r"(?i)\s*<(?:!doctype|\?xml|html|head|meta|body|div|table|h\d|p)\b")
_STYLED_TEXT = re.compile(r"""content\s*:\s*(["'])([^"']*[^\W\d_][^"']*)\1""")
_FORMATTING = re.compile(r"(?i)</?(?:b|i|u|em|strong|sup|sub)>")


def is_html(text: str) -> bool:
    comment = _COMMENT.match(text)
    return bool(_OPENS_HTML.match(text, comment.end() if comment else 0))


def passages(text: str) -> list[Passage]:
    """Of HTML, Markdown or plain text."""
    html = text if is_html(text) else "".join(_from_markdown(text))
    # With a target, lxml builds no tree, and so does not stop at 256 levels.
    parser = etree.HTMLParser(target=_Reader(), encoding="utf-8", huge_tree=True)
    return list(etree.fromstring(f"{html}<p>".encode(errors="replace"), parser))


def _from_markdown(text: str) -> Iterator[str]:
    """As HTML, with the words that Markdown would drop."""
    options = {"html": False, "maxNesting": DEEPEST_MARKDOWN}
    parser = MarkdownIt("commonmark", options).enable("table").disable("reference")
    text = re.sub(r"(?i)<br ?/?>", " ", _FORMATTING.sub("", text))
    tokens, lines = parser.parse(text), re.split(r"\r\n?|\n", text)
    if any(token.level >= DEEPEST_MARKDOWN - 1 for token in tokens):
        raise UsageError(f"The text has lists or quotations over {DEEPEST_MARKDOWN} levels deep.")
    yield parser.renderer.render(tokens, parser.options, {})
    columns = 0
    for token in tokens:
        if token.type == "fence" and " " in token.info.strip():
            yield f"<p>{escape(token.info)}"
        elif token.type == "table_open":
            columns = 0
        elif token.type == "th_open":
            columns += 1
        elif token.type == "tr_open" and token.map and columns:
            cells = escapedSplit(lines[token.map[0]].lstrip("> \t").removeprefix("|"))
            yield from (f"<p>{escape(cell)}" for cell in cells[columns:])


@dataclass
class _Table:
    heads: list[str] | None = None
    row: list[str] = field(default_factory=list)
    is_in_cell: bool = False


class _Reader:
    """Takes the events of lxml's parser."""

    def __init__(self) -> None:
        self._found: list[Passage] = []
        self._words: list[str] = []
        self._open: list[str] = []
        self._tables = [_Table()]  # the first is for cells that stand in none
        self._link, self._link_start = "", 0

    def start(self, tag: str, attributes: Mapping[str, str]) -> None:
        self._open.append(tag)
        if len(self._open) > DEEPEST_HTML:
            raise UsageError(f"The page's elements are nested over {DEEPEST_HTML:,} levels deep.")
        self._found += (split(_plain(attributes.get(name, ""))) for name in _SHOWN_ATTRIBUTES)
        if tag == "a":
            self._link, self._link_start = attributes.get("href", ""), len(self._words)
        elif tag in ("br", "dd") or "svg" in self._open[-DRAWING_LEVELS:-1]:
            self._words.append(" ")
        elif tag == "table":
            self._end_passage()
            self._tables.append(_Table())
        elif tag not in _IN_A_LINE:
            self._break()
            self._tables[-1].is_in_cell |= tag in ("td", "th")

    def end(self, tag: str) -> None:
        self._open.pop()
        table = self._tables[-1]
        if tag == "a":
            shown = "".join(self._words[self._link_start :])
            if self._link != shown and not self._link.startswith("#"):
                self._words.append(f" {self._link} ")
        elif tag in ("td", "th"):
            table.row.append(self._take_words())
            table.is_in_cell = False
        elif tag == "tr":
            self._end_row(table)
        elif tag == "table":
            self._end_passage()
            self._end_row(self._tables.pop())
        elif "svg" in self._open[-DRAWING_LEVELS:]:
            self._words.append(" ")
        elif tag not in _IN_A_LINE and tag not in ("br", "dt"):
            self._break()

    def data(self, text: str) -> None:
        if not (self._open and self._open[-1] in _UNSEEN):
            self._words.append(text)
        elif self._open[-1] == "style":
            self._found += (split(shown) for _, shown in _STYLED_TEXT.findall(text))

    def close(self) -> list[Passage]:
        self._end_passage()
        for table in self._tables:
            self._end_row(table)
        return [passage for passage in self._found if passage]

    def _break(self) -> None:
        if self._tables[-1].is_in_cell:
            self._words.append(" ")
        else:
            self._end_passage()

    def _take_words(self) -> str:
        words, self._words = self._words, []
        return _plain("".join(words))

    def _end_passage(self) -> None:
        self._found.append(split(self._take_words()))

    def _end_row(self, table: _Table) -> None:
        """Each cell becomes a sentence, with its row's name and its column's heading."""
        row, table.row = table.row, []
        if table.heads is None:
            table.heads = row
            self._found += map(split, row)
        elif not any(row[1:]):
            self._found += map(split, row)
        else:
            heads = [*table.heads, *[""] * len(row)]
            cells = zip(heads[1:], row[1:], strict=False)
            self._found += ([f"{row[0]}: {head.lower()} {cell}"] for head, cell in cells if cell)


def _plain(text: str) -> str:
    return _CITATION.sub("", one_line(text))
