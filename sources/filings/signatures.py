"""Who signed a 10-K as a director. At least a majority of the board must, and mostly all do."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple

from kgreport.core.text.names import fold, one_line

MOST_LINES = 400
FEWEST = 3  # directors. With fewer, the page was not understood
_OPENING = re.compile(r"(?i)signed\s+(?:below\s+)?by\s+the\s+following")
_END = re.compile(r"(?i)^(?:report of independent|exhibit index|index to|schedule\b)")
_SIGNED = re.compile(r"(?i)^/\s?s\s?/\s*")
_DASH = re.compile(r" [–—-] |, (?=Director|Chair)")
_A_POST = re.compile(
    r"(?i)\b(?:director|chair\w*|officer|president|controller|treasurer|secretary|attorney)\b"
)
_A_SEAT = re.compile(r"(?i)(?<!managing )\bdirector\b(?! of| ?,)|(?<!vice[ -])\bchair")
_NO_NAME = re.compile(r"(?i)\b(?:signatures?|title|date|name|contents|board|by|inc|company)\b")
_WORD = r"(?:[^\W\da-z_][\w.'’“”\"()-]*|de|del|van|von|der|la)"
_NAME = re.compile(rf"{_WORD}(?:,? {_WORD}){{1,5}}")


class _Line(NamedTuple):
    name: str | None
    is_signed: bool
    post: str | None


def directors(text: str) -> tuple[str, ...]:
    """`text` has a line for each piece of the page. Empty, where the layout is unclear."""
    if not (openings := list(_OPENING.finditer(text))):
        return ()
    pieces = filter(None, map(one_line, text[openings[-1].end() :].splitlines()))
    lines = list(_lines(islice(pieces, 1, MOST_LINES)))
    found: list[str] = []
    waiting: list[_Line] = []  # the names since the last post
    last = ""
    for line in lines:
        if line.name and line.post:
            waiting, last = [], line.name
        elif line.name and fold(line.name) != fold(last):
            waiting, last = [*waiting, line], line.name
        elif line.post and len(waiting) > 1 and waiting[-1].is_signed == waiting[-2].is_signed:
            return ()  # a row of names, and then a row of posts
        elif line.post:
            waiting = []
        if line.post and last and _A_SEAT.search(line.post):
            found.append(last)
    typed = {fold(line.name): line.name for line in lines if line.name and not line.is_signed}
    names = dict.fromkeys(typed.get(fold(name), name) for name in found)
    return tuple(n.title() if n.isupper() else n for n in names) if len(names) >= FEWEST else ()


def _lines(pieces: Iterable[str]) -> Iterator[_Line]:
    """Those with a name, a post, or both."""
    for piece in pieces:
        if _END.search(piece):
            return
        text = _SIGNED.sub("", piece).strip("* ")
        name, *post = _DASH.split(text, maxsplit=1)
        if _NAME.fullmatch(name) and not (_A_POST.search(name) or _NO_NAME.search(name)):
            yield _Line(name, bool(_SIGNED.match(piece)), post[0] if post else None)
        elif _A_POST.search(text) and len(text) < 200:
            yield _Line(None, False, text)
