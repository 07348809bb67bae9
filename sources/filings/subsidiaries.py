"""The rows of an Exhibit 21. Its layout is free, so its headings say what each column holds."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from bs4 import BeautifulSoup, Tag

from kgreport.core.places import country_code, country_of_region
from kgreport.core.text.names import LEGAL_FORMS, company_key, fold, legal_forms, one_line

LONGEST_NAME = 300
# What a column holds, by its heading. The first that fits counts.
_HEADINGS = {
    "number": r"^(?:s |sr |item |ref )?(?:no|number|item|ref)?$",
    "trade name": r"\bd ?b ?a|(?:do\w*|conducts?) business|trad\w+ (?:name|as)|assumed|fictit",
    "other": r"^(?:\w+ )?(?:parent|owner|held by|owned by|date|year|type|form|nature|business)\b",
    "name": r"^(?:\w+ ){0,2}(?:names?|subsidiar\w+|entit\w+|compan\w+|affiliates?)\b|^corporation",
    "share": r"percent|owned|ownership|interest|voting|held",
    "place": r"jurisdiction|incorporat|organi[sz]|state|country|domicile|form|place|location|where",
}
_HEADING_WORDS = frozenset(
    "name names legal full registered entity entities company companies corporation subsidiary "
    "subsidiaries affiliate affiliates of the and or state country place".split()
)
_SURELY_A_HEADING = re.compile(
    r"\b(?:jurisdiction|incorporation|organi[sz]ation|formation|domicile|percent(?:age)?|ownership"
    r"|(?:incorporated|organi[sz]ed) (?:in|under)|where \w+ed)\b"
)
_NUMBERING = re.compile(r"\(?(?:\d+(?:\.\d+)*|[a-z]|[ivx]+)[.)]|\d+(?:\.\d+)*|\W+")
_LEADING_NUMBER = re.compile(r"^(?:\(?\d{1,3}[.)] +|[-–—•·.]+ *)(?=\w)")
_FOOTNOTES = re.compile(r"(?: ?(?:[(\[](?:\d\d?|[a-z])(?:, ?(?:\d\d?|[a-z]))*[)\]]|[*†‡¹²³]+),?)+$")
_SHARE = re.compile(r"(\d{1,3}(?:\.\d+)?) ?%?")
_SHARE_IN_NAME = re.compile(
    r"(?i) ?[(\[][^()\[\]\d]{0,30}(\d{1,3}(?:\.\d+)?) ?(?:%|percent)[^()\[\]]*[)\]]"
    r"|,? [-–—]? ?(\d{1,3}(?:\.\d+)?) ?%(?:[ -]owned)?$"
)
_OTHER_NAME = re.compile(
    r"(?i)(?:,? | ?[(\[])(?:also )?(?:(?P<alias>d[/.]?b[/.]?a\.?|t/a|trading as"
    r"|(?:doing|does) business (?:as|under the names?))|[af]/k/a|[af]ka|formerly(?: known as)?)"
    r":? (?P<name>.+?)[)\]]?$"
)
_REMARK = re.compile(
    r"(?i) ?[(\[](?:the )?(?:in (?:\w+ )?liquidation|inactive|dormant|registrant|parent)[)\]]"
)
_NAME = rf"[A-Z0-9][^*(\n]{{1,80}}?,? (?:& |and )?(?i:{LEGAL_FORMS})\b\.?(?:,? (?i:inc|ltd)\b\.?)?"
# The ways in which a title names the parent, the surest first.
_TITLES = (
    re.compile(rf"(?i:subsidiaries\s+of\s+(?!the (?:registrant|company)\b)(?:the )?)({_NAME})"),
    re.compile(rf"(?m)^({_NAME})(?i:\W*(?:and )?(?:its |list of )?(?:\w+ )?subsidiaries\W*)?$"),
    re.compile(
        r"(?im)^(?:list of )?(?:significant |principal )?subsidiaries\s+of\s+"
        r"(?!the (?:registrant|company))([^*\n(]{3,80}?)"
        r"(?:\W+(?:as (?:of|at)|at|for the)\b.*\d.*)?$"
    ),
)
# An entry of a list with no columns: "Acme LLC (Ohio)" or "Acme LLC, an Ohio company".
_ENTRY = re.compile(
    rf"(?P<name>[A-Z0-9]\S*(?: (?:[^a-z\s]\S*|of|and|the|de|do|la)){{0,12}}?"
    rf",? (?i:{LEGAL_FORMS}|ulc)\.?)"
    r"(?: \((?P<place>[^()]+)\)|,? \(?an? (?P<law>[A-Z]\w+(?: [A-Z]\w+)*) [a-z][a-z ]+\)?)?[.;,]?"
)
_NO_NAME = frozenset("holding holdings group company international services partners".split())


class Subsidiary(NamedTuple):
    name: str
    place: str  # where it is incorporated
    share: float | None  # in percent
    trade_name: str | None


class _Cell(NamedTuple):
    columns: range
    text: str  # with its breaks of a line


def owner(page: BeautifulSoup) -> str | None:
    """Whose subsidiaries they are, by the title: the text down to its first "subsidiaries"."""
    lines = [one_line(line) for line in page.get_text("\n")[:2000].splitlines() if line.strip()]
    last = next((n for n, line in enumerate(lines) if "subsidiar" in line.lower()), -1)
    if last >= 0 and lines[last].lower().endswith(" of"):
        last += 1
    title = "\n".join(lines[: last + 1])
    return next((found[1] for shape in _TITLES if (found := shape.search(title))), None)


def listed(page: BeautifulSoup) -> list[Subsidiary]:
    return list(_in_columns(page)) or list(_in_lines(page))


def _in_lines(page: BeautifulSoup) -> Iterator[Subsidiary]:
    for part in page(["br", "p", "div", "li", "td"]):
        part.insert_before("\0")
    for line in page.get_text().split("\0"):
        text = _FOOTNOTES.sub("", _LEADING_NUMBER.sub("", one_line(line)[:LONGEST_NAME]))
        if "subsidiar" not in text.lower() and (entry := _ENTRY.fullmatch(text)):
            yield Subsidiary(entry["name"], entry["place"] or entry["law"] or "", None, None)


def _in_columns(page: BeautifulSoup) -> Iterator[Subsidiary]:
    """A long list goes on over several tables, which may not repeat the headings."""
    headings: list[_Cell] = []
    width, is_in_headings, start_of_name = 0, False, ""
    for row in page("tr"):
        if row.find("table"):
            continue
        spans = list(_cells(row))
        if not (cells := [cell for cell in spans if cell.text]):
            continue
        if _is_headings(flat := list(map(_on_one_line, cells))):
            cells = flat
            if len(cells) > 1 or cells[0].columns.start:  # or else it is a title
                headings = _joined(headings, cells) if is_in_headings else cells
                width, is_in_headings = spans[-1].columns.stop, True
            continue
        is_in_headings = False
        is_aligned = spans[-1].columns.stop == width
        for own_cells, own_headings in _entries(cells, headings if is_aligned else []):
            by_role = _by_role(own_cells, own_headings or headings, is_aligned)
            if start_of_name and _is_end_of_a_name(by_role.get("name", "")):
                by_role["name"] = f"{start_of_name} {by_role['name']}"
            if found := _subsidiary(by_role):
                yield found
        start_of_name = one_line(cells[0].text) if len(cells) == 1 else ""


def _entries(
    cells: list[_Cell], headings: list[_Cell]
) -> Iterator[tuple[list[_Cell], list[_Cell]]]:
    """A row may hold several subsidiaries: side by side, or one on each line of its cells."""
    starts = [h.columns.start for h in headings if h.text == headings[0].text]
    if len(starts) > 1:
        for start, stop in pairwise([*starts, headings[-1].columns.stop]):
            if own := [_on_one_line(cell) for cell in cells if start <= cell.columns.start < stop]:
                yield own, [h for h in headings if start <= h.columns.start < stop]
        return
    lines = [cell.text.split("\n") for cell in cells]
    is_list = len(set(map(len, lines))) == 1 and any(all(map(_is_place, own)) for own in lines)
    if is_list and all(map(legal_forms, lines[0][:-1])):
        for texts in zip(*lines, strict=True):
            yield [c._replace(text=text) for c, text in zip(cells, texts, strict=True)], headings
    else:
        yield list(map(_on_one_line, cells)), headings


def _on_one_line(cell: _Cell) -> _Cell:
    return cell._replace(text=one_line(cell.text))


def _is_end_of_a_name(name: str) -> bool:
    """Such as "Holdings Limited", where a long name has run over into a second row."""
    words = fold(name).split()
    return bool(words) and all(w in _NO_NAME or re.fullmatch(LEGAL_FORMS, w) for w in words)


def _cells(row: Tag) -> Iterator[_Cell]:
    start = 0
    for cell in row(["td", "th"]):
        stated = re.match(r"[1-9]\d?", str(cell.get("colspan")))
        end = start + (int(stated[0]) if stated else 1)
        yield _Cell(range(start, end), _text(cell))
        start = end


def _text(cell: Tag) -> str:
    """Without raised footnote marks."""
    for part in cell(True):
        if part.name == "sup" and re.fullmatch(r"[\W\d]*|\W*[a-z]\W*", part.get_text()):
            part.clear()
        elif part.name in ("br", "p", "div"):
            part.insert_before("\0")
    return "\n".join(filter(None, map(one_line, cell.get_text().split("\0"))))


def _is_headings(cells: list[_Cell]) -> bool:
    texts = [cell.text for cell in cells]
    if any(_is_place(text) or _SHARE.fullmatch(text) for text in texts if len(text) > 3):
        return False
    return any(
        (fold(text) and _HEADING_WORDS.issuperset(fold(text).split()))
        or (_SURELY_A_HEADING.search(fold(text)) and not legal_forms(text))
        for text in texts
    )


def _joined(above: list[_Cell], below: list[_Cell]) -> list[_Cell]:
    """Headings that take two rows."""
    joined = {cell.columns.start: cell for cell in above}
    for cell in below:
        upper = joined.get(cell.columns.start)
        joined[cell.columns.start] = (
            cell._replace(text=f"{upper.text} {cell.text}") if upper else cell
        )
    return [joined[start] for start in sorted(joined)]


def _role(heading: str) -> str:
    words = fold(heading.replace("%", " percent "))
    return next((role for role, cue in _HEADINGS.items() if re.search(cue, words)), "other")


def _by_role(cells: list[_Cell], headings: list[_Cell], is_aligned: bool) -> dict[str, str]:
    """By the headings' order if the row has a cell for each, else by position, else by contents."""
    if _NUMBERING.fullmatch(cells[0].text):
        cells = cells[1:]
    roles = [(h.columns, role) for h in headings if (role := _role(h.text)) != "number"]
    found: dict[str, str] = {}
    rest = []
    for n, cell in enumerate(cells):
        above = [role for columns, role in roles if is_aligned and cell.columns.start in columns]
        role = roles[n][1] if len(roles) == len(cells) else next(iter(above), "")
        if role and role not in found:
            found[role] = cell.text
        elif _SHARE.fullmatch(cell.text):
            found.setdefault("share", cell.text)
        elif not _NUMBERING.fullmatch(cell.text):
            rest.append(cell.text)
    if "place" not in found and len(rest) > ("name" not in found):
        found["place"] = next(filter(_is_place, reversed(rest)), rest[-1])
        rest.remove(found["place"])
    return {"name": rest[0]} | found if rest else found


def _subsidiary(cells: dict[str, str]) -> Subsidiary | None:
    """A row with one cell is a title or a footnote."""
    if "name" not in cells or len(cells) < 2 or len(cells["name"]) > LONGEST_NAME:
        return None
    name = _FOOTNOTES.sub("", _LEADING_NUMBER.sub("", cells["name"]))
    stated, trade_name = _SHARE.match(cells.get("share", "")), cells.get("trade name")
    share = float(stated[1]) if stated else None
    if in_name := _SHARE_IN_NAME.search(name):
        name, share = name.replace(in_name[0], ""), float(in_name[1] or in_name[2])
    if other := _OTHER_NAME.search(name):
        name, trade_name = name[: other.start()], other["name"] if other["alias"] else trade_name
    name = _FOOTNOTES.sub("", _REMARK.sub("", name)).strip(" ,")
    if not company_key(name) or _NUMBERING.fullmatch(name):
        return None
    if trade_name and fold(trade_name) in ("", "none", "n a", "same"):
        trade_name = None
    place = _FOOTNOTES.sub("", cells.get("place", "")[:LONGEST_NAME])
    return Subsidiary(name, place, share if share and share <= 100 else None, trade_name)


def country(place: str) -> str | None:
    """Of "Delaware", "Ontario, Canada" or "Nevada, U.S."."""
    last = place.rpartition(", ")[2]
    return country_of_region(last) or country_code(last)


def _is_place(text: str) -> bool:
    return bool(country(text)) and not legal_forms(text)
