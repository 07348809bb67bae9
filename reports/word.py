"""Word, with its own styles, tables and footnotes, so that the report can be edited."""

import datetime as dt
import io
import re
import zipfile
from functools import partial
from typing import Any

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.table import WD_CELL_VERTICAL_ALIGNMENT
from docx.enum.text import WD_ALIGN_PARAGRAPH, WD_TAB_ALIGNMENT
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import XmlPart
from docx.oxml import OxmlElement, parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.shared import Cm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from kgreport.core.evidence import Evidence
from kgreport.reports import pages, pictures
from kgreport.reports.brand import WASH, Brand
from kgreport.reports.pages import Node
from kgreport.reports.render import Layout

WIDTH = 17.4  # of the text, in cm
INK, SOFT, RULE = "1c2430", "56616f", "d9dee5"
_PARAGRAPHS = {"headline": "Title", "note": "Note"}
_MINUS = re.compile(r"(?<![^\s(])(-)(?=[$€£¥]?\d)")  # Word would end a line with it


def word(evidence: Evidence, layout: Layout) -> bytes:
    return word_of(pages.tree(evidence, layout, "docx"), layout.brand, evidence.made)


def word_of(page: dict[str, Any], brand: Brand, made: dt.date) -> bytes:
    writer = _Writer(brand, page["title"], made)
    writer.write(page["blocks"])
    if page["appendix"]:
        writer.document.add_heading("Appendix", 2).paragraph_format.page_break_before = True
        writer.write(page["appendix"])
    saved, fixed = io.BytesIO(), io.BytesIO()
    writer.document.save(saved)
    with zipfile.ZipFile(saved) as timed, zipfile.ZipFile(fixed, "w") as timeless:
        for name in timed.namelist():
            timeless.writestr(zipfile.ZipInfo(name), timed.read(name), zipfile.ZIP_DEFLATED)
    return fixed.getvalue()


def _element(tag: str, *children: Any, **attributes: object) -> Any:
    made = OxmlElement(f"w:{tag}", {qn(f"w:{name}"): str(v) for name, v in attributes.items()})
    made.extend(children)
    return made


class _Writer:
    def __init__(self, brand: Brand, title: str, made: dt.date) -> None:
        self.document: Any = docx.Document()
        self._sources: dict[str, Node] = {}
        self._noted: set[str] = set()
        about = self.document.core_properties
        about.title, about.author, about.comments = title[:255], brand.name, ""
        about.last_modified_by, about.keywords = brand.name, brand.keywords
        about.created = about.modified = dt.datetime.combine(made, dt.time())
        _set_styles(self.document, brand)
        # python-docx searches all styles each time that it is given one by name.
        self._style_ids = {style.name: style.style_id for style in self.document.styles}
        _set_page(self.document, brand, title)
        self._notes = _footnotes(self.document)

    def write(self, blocks: list[Node]) -> None:
        """Each source that a sentence cites also becomes a footnote."""
        for block in blocks:
            if (block["type"], block.get("style")) == ("ordered_list", "sources"):
                self._sources = {item["id"]: item for item in block["children"]}
                names = [part for item in block["children"] for part in (item, ". ")]
                block |= {"type": "paragraph", "style": "note", "children": names}
        for block in blocks:
            self._block(block)
            if block.get("is_held"):
                last = self.document.element.body[-2]  # the very last holds the page's settings
                for held in last.xpath("self::w:p|w:tr[last()]//w:p"):
                    held.get_or_add_pPr().keepNext_val = True

    def _block(self, node: Node, style: str | None = None) -> None:
        kind = node["type"]
        if kind == "heading":
            self._inline(self._paragraph(f"Heading {node['level']}"), node)
        elif kind in ("bullet_list", "ordered_list"):
            listed = "List Bullet" if kind == "bullet_list" else "List Number"
            for part in (part for item in node["children"] for part in item["children"]):
                self._block(part, listed)
        elif kind == "blockquote":
            for part in node["children"]:
                self._block(part, "Quote")
        elif kind == "table":
            self._table(node)
        elif kind == "keys":
            self._keys(node["keys"])
        elif kind == "figures":
            self._figures(node)
        else:
            style = "Code" if kind == "code" else _PARAGRAPHS.get(node.get("style", ""), style)
            self._inline(self._paragraph(style), node)

    def _paragraph(self, style: str | None) -> Any:
        paragraph = self.document.add_paragraph()
        paragraph._p.style = self._style_ids[style] if style else None
        return paragraph

    def _mark(self, paragraph: Any, text: str = "") -> Any:
        """A run in the style of a footnote's number."""
        run = paragraph.add_run(text)._r
        run.style = self._style_ids["footnote reference"]
        return run

    def _inline(self, paragraph: Any, node: Any, /, **look: bool) -> None:
        if isinstance(node, str):
            for piece in filter(None, _MINUS.split(node.replace("\u2060", ""))):
                if piece == "-":
                    run = paragraph.add_run()
                    run._r.append(_element("noBreakHyphen"))
                else:
                    run = paragraph.add_run(piece)
                run.bold, run.italic = look.get("strong"), look.get("em")
        elif node["type"] == "cite":
            self._cite(paragraph, node["target"])
        elif node["type"] == "link":
            key = paragraph.part.relate_to(node["target"], RELATIONSHIP_TYPE.HYPERLINK, True)
            link = _element("hyperlink", paragraph.add_run(pages.text_of(node))._r)
            link[0].style = "Hyperlink"
            link.set(qn("r:id"), key)
            paragraph._p.append(link)
        else:
            for child in node["children"]:
                self._inline(paragraph, child, **look | {node["type"]: True})

    def _cite(self, paragraph: Any, target: str) -> None:
        """A footnote; or, where it has one, a cross-reference, which follows any renumbering."""
        if target not in self._sources:
            return
        number = target.rpartition("-")[2]
        if paragraph._p[-1].tag in (qn("w:bookmarkEnd"), qn("w:fldSimple")):
            self._mark(paragraph, ",")
        mark = self._mark(paragraph, number if target in self._noted else "")
        if target in self._noted:
            paragraph._p.append(_element("fldSimple", mark, instr=f"NOTEREF _Ref{number} \\f \\h"))
            return
        self._noted.add(target)
        mark.append(_element("footnoteReference", id=number))
        mark.addprevious(_element("bookmarkStart", id=number, name=f"_Ref{number}"))
        mark.addnext(_element("bookmarkEnd", id=number))
        note = self._paragraph("footnote text")
        self._mark(note).append(_element("footnoteRef"))
        self._notes.element.append(_element("footnote", note._p, id=number))
        self._inline(
            Paragraph(note._p, self._notes), {"type": "", "children": [" ", self._sources[target]]}
        )

    def _grid(self, rows: int, widths: list[float], style: str) -> Any:
        table = self.document.add_table(rows, len(widths), style)
        table.autofit = False
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Cm(WIDTH * width / sum(widths))
        for row in table.rows:
            row._tr.get_or_add_trPr().append(_element("cantSplit"))
            for cell, width in zip(row.cells, widths, strict=True):
                cell.width = Cm(WIDTH * width / sum(widths))
        return table

    def _table(self, node: Node) -> None:
        if self.document.element.body[-2:][0].tag == qn("w:tbl"):  # or Word would join the two
            self._paragraph("Cell")
        rows = node["rows"] if node["has_head"] else node["rows"][1:]
        table = self._grid(len(rows), node["widths"], "Figures")
        plain, heading = self._style_ids["Cell"], self._style_ids["Column heading"]
        for n, (row, cells) in enumerate(zip(table.rows, rows, strict=True)):
            is_head = node["has_head"] and not n
            if is_head:
                row._tr.trPr.append(_element("tblHeader"))
            for cell, own in zip(row.cells, cells, strict=True):
                paragraph = cell.paragraphs[0]
                paragraph._p.style = heading if is_head else plain
                cell.vertical_alignment = WD_CELL_VERTICAL_ALIGNMENT.BOTTOM if is_head else None
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT if own["right"] else None
                paragraph.paragraph_format.keep_with_next = n + 1 < len(rows) < 15 or None
                self._inline(paragraph, own)

    def _keys(self, keys: list[list[str]]) -> None:
        table = self._grid(3, [1] * len(keys), "Key figures")
        for column, texts in zip(table.columns, keys, strict=True):
            for cell, text, style in zip(
                column.cells, texts, ("Cell", "Key figure", "Cell"), strict=True
            ):
                cell.paragraphs[0]._p.style = self._style_ids[style]
                cell.paragraphs[0].add_run(text)

    def _figures(self, node: Node) -> None:
        """Two stand on one line, so the shorter is padded to keep their titles level."""
        paragraph, charts = self._paragraph("Chart"), node["children"]
        width = WIDTH if charts[0]["is_wide"] else WIDTH / 2 - 0.4
        draw = partial(pictures.png, size=f"width: {width}cm", ppi=220)
        page = "fill: white, margin: (right: 2pt, rest: 0pt)"
        if len(charts) > 1:
            tallest = max(width / pictures.shape(draw(chart["svg"].encode())) for chart in charts)
            page += f", height: {tallest + 0.02:.2f}cm"
        for n, chart in enumerate(charts):
            png = draw(chart["svg"].encode(), page=page)
            shape = paragraph.add_run("     " * n).add_picture(io.BytesIO(png), Cm(width))
            shape._inline.docPr.set("descr", chart["alt"])
            shape._inline.attrib.update({"distL": "0", "distR": "0"})


def _set_styles(document: Any, brand: Brand) -> None:
    accent, styles = brand.ink[1:], document.styles
    own = {  # size, colour, is bold, space before and after
        "Normal": (10, INK, False, 0, 5),
        "Title": (19, INK, True, 0, 8),
        "Heading 1": (12, accent, True, 0, 4),
        "Heading 2": (12.5, accent, True, 11, 4),
        "Heading 3": (10, INK, True, 7, 2),
        "List Bullet": (10, INK, False, 0, 3),
        "List Number": (10, INK, False, 0, 3),
        "Header": (10, INK, True, 0, 8),
        "Footer": (8, SOFT, False, 0, 0),
        "Note": (8.5, SOFT, False, 4, 4),
        "Cell": (8.5, INK, False, 1, 1),
        "Column heading": (8, SOFT, True, 2, 1),
        "Key figure": (12, accent, True, 0, 0),
        "Chart": (10, INK, False, 8, 6),
        "Code": (7, INK, False, 0, 6),
        "footnote text": (8, SOFT, False, 0, 0),
    }
    for name, (size, colour, is_bold, before, after) in own.items():
        style = styles[name] if name in styles else styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH)
        for preset in style.element.xpath(
            "w:rPr|w:pPr/w:pBdr|w:pPr/w:contextualSpacing|w:pPr/w:tabs"
        ):
            preset.getparent().remove(preset)
        font, spacing = style.font, style.paragraph_format
        font.name = {"Title": "Cambria", "Code": "Consolas"}.get(name, "Calibri")
        font.size, font.color.rgb, font.bold = Pt(size), RGBColor.from_string(colour), is_bold
        spacing.space_before, spacing.space_after, spacing.line_spacing = Pt(before), Pt(after), 1
    styles.add_style("footnote reference", WD_STYLE_TYPE.CHARACTER).font.superscript = True
    link = styles.add_style("Hyperlink", WD_STYLE_TYPE.CHARACTER).font
    link.color.rgb, link.underline = RGBColor.from_string(accent), True

    def table(name: str, lines: dict[str, str], size: int, *more: Any) -> None:
        borders = (_element(side, val="single", sz=size, color=c) for side, c in lines.items())
        margins = (_element(side, w=60, type="dxa") for side in ("left", "right"))
        made = _element("tblPr", _element("tblBorders", *borders), _element("tblCellMar", *margins))
        styles.add_style(name, WD_STYLE_TYPE.TABLE).element.extend([made, *more])

    table("Figures", {"bottom": RULE, "insideH": RULE}, 4)
    wash = _element("tcPr", _element("shd", val="clear", color="auto", fill=WASH[1:]))
    table("Key figures", {"top": brand.colour[1:], "insideV": "ffffff"}, 12, wash)


def _set_page(document: Any, brand: Brand, title: str) -> None:
    page = document.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = Cm(1.8)
    page.header_distance = page.footer_distance = Cm(0.9)
    if brand.name or brand.logo:
        header = page.header.paragraphs[0]
        if brand.logo:
            height = Cm(min(0.8, 8 / pictures.shape(brand.logo)))
            logo = header.add_run().add_picture(io.BytesIO(brand.logo), height=height)
            logo._inline.docPr.set("descr", "Logo")
        header.add_run(f"  {brand.name}" if brand.logo else brand.name)
    footer = page.footer.paragraphs[0]
    footer.paragraph_format.tab_stops.add_tab_stop(Cm(WIDTH), WD_TAB_ALIGNMENT.RIGHT)
    footer.add_run(f"{brand.footer or title}\t")
    footer._p.append(_element("fldSimple", footer.add_run("1")._r, instr="PAGE"))


def _footnotes(document: Any) -> XmlPart:
    """python-docx has no part for them. Word wants two that hold only the rule above the rest."""
    notes = parse_xml(f"<w:footnotes {nsdecls('w', 'r')}/>")
    for number, kind in ((-1, "separator"), (0, "continuationSeparator")):
        notes.append(
            _element("footnote", _element("p", _element("r", _element(kind))), type=kind, id=number)
        )
    address = PackURI("/word/footnotes.xml")
    part = XmlPart(address, CONTENT_TYPE.WML_FOOTNOTES, notes, document.part.package)
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    return part
