"""What Items 1 and 1A of a 10-K say: the business, the head count and the risks."""

import re
from collections.abc import Iterator
from itertools import islice, takewhile
from statistics import mode
from typing import TypeGuard

from bs4 import BeautifulSoup, Tag
from bs4.element import NavigableString, PageElement

from kgreport.core.text import amounts
from kgreport.core.text.names import fold, one_line, short_name
from kgreport.core.text.sentences import is_whole, split

LONGEST_HEADING, MOST_RISKS = 600, 150
_FURNITURE = re.compile(
    r"(?i)\W*(?:\d{1,3}|table of contents|part i|item 1a?\b.{0,20}|.{0,60}\| \d{1,3})\W*"
)
_BOILERPLATE = re.compile(
    r"(?i)forward-looking|actual results|\bitem \d|this (?:annual )?report|the terms?\b|refers? to"
    r"|context|incorporated (?:in|under|on|as)|headquarter|executive offices|website|fiscal year"
    r"|common stock|years ago|since that time|changed its name"
)
_DEFINITION = re.compile(r' ?\([^()]*[“"][^()]*\)')  # (the “Company,” “we” or “us”)
_PREAMBLE = re.compile(r"(?i)following (?:risk|discussion)|carefully (?:consider|read)")
_DESCRIBES = re.compile(
    r"\b(?:is|are) (?:now )?(?:an?|the|one of|among)\b|"
    r"\b(?:designs?|develops?|manufactures?|provides?|operates?|makes?|sells?|offers?|produces?)\b"
)
_NUMBER = (
    r"(?<![\d,.$])"
    r"(?P<n>\d{1,3}(?:,\d{3})+|\d+(?:\.\d+)? (?:million|thousand)|(?!(?:19|20)\d\d\b)\d+)"
)
_STAFF = r"(?:employees|associates|team members|teammates|colleagues|staff|crew ?members|FTEs)"
_ABOUT = r"(?:(?:a total of|approximately|about|over|more than|nearly|roughly|around|some) )*"
_KIND = (
    r"(?:(?:full|part)[- ]time|full-|and|equivalent|regular|active|permanent|total|global"
    r"|dedicated|,| )*"
)
_YEARS_BEFORE = r"(?:(?:,| and|, and) [\d,]+)*"
_HEAD_COUNTS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b(?:had|have|has|were|our|(?:consist(?:ed|s)|comprised|staff|firm|team) of|^with"
        rf"|ended \d+ with|staffed by|fiscal \d+ to) "
        rf"{_ABOUT}{_NUMBER}{_YEARS_BEFORE} {_KIND}{_STAFF}",
        rf"{_STAFF}\b.*\bfor a total of {_NUMBER}(?=\.| {_KIND}{_STAFF})",
        rf"\bemploy(?:ed|s)? {_ABOUT}{_NUMBER}\b(?!%| percent)",
        rf"\b(?:workforce|head ?count|number of (?:\w+ )?(?:{_STAFF}|persons))(?: [\w,]+){{0,7}}? "
        rf"(?:was|is|of|to|total+ed|numbered|stood at) {_ABOUT}{_NUMBER}"
        rf"(?=[.,;)] |\.?$| (?:{_KIND}(?:{_STAFF}|people|persons|individuals|workers)|at|as|in|on"
        rf"|with|from|worldwide|globally|full|compared|\())",
        rf"{_STAFF}\b.* {_NUMBER} (?:worldwide|globally|in total)",
    )
]
# Of a part of the staff, of somebody else's, or of long ago.
_BEFORE_OTHERS = re.compile(
    r"(?i)franchis|system-?wide|customers|clients|competitor|of (?:which|whom|these)|\bunion"
    r"|\b(?:which|who|he|she|they) (?:had|have|has|employ)|at the time of|acquisition|acquired"
    r"|^our (?:\w+ )?(?:subsidiary|segment|division|plant|facility|manager)\b"
    r"|^in (?:the )?(?-i:[A-Z][a-zA-Z.]+ ?)+,? we"
)
_AFTER_OTHERS = re.compile(
    r"(?i:(?:(?! with | including )[^,;]){0,60}?"
    r"(?:covered|represented|union|participat|complet|enrolled|volunteer|outside))"
    r"| in (?:the )?[A-Z].* and \D*[\d,]{3}"
)
_EMPHASIS = re.compile(
    r"(?i)font-weight: ?(?:bold|[6-9]00)|font-style: ?italic|font:[^;]*(?:bold|italic)"
)
_GROUP_OF_RISKS = re.compile(
    r"(?i)^(?:\w+ ){0,3}(?:risks?|factors) (?:relat|associated|specific|that may)|risks?"
    r"(?: factors?)?(?: summary)?\W*$"
)


def paragraphs(text: str) -> list[str]:
    """Without page numbers, and joined again where a page broke one."""
    found: list[str] = []
    for line in map(one_line, text.splitlines()):
        if not line or _FURNITURE.fullmatch(line):
            continue
        if found and line[0].islower() and len(found[-1]) > 80 and found[-1][-1] not in ".:;":
            found[-1] += f" {line}"
        else:
            found.append(line)
    return found


def what_it_does(business: list[str]) -> str | None:
    """The first sentence that describes it, and the next."""
    openings = [
        list(filter(_can_be_quoted, split(paragraph)))
        for paragraph in [paragraph for paragraph in business if len(paragraph) > 80][:4]
    ]
    describing = (
        own[n:] for own in openings for n, s in enumerate(own[:2]) if _DESCRIBES.search(s)
    )
    sentences = next(describing, None) or next(filter(None, openings), [])
    are_two_short = sum(map(len, sentences[:2])) < 600
    sentences = sentences[:2] if are_two_short else sentences[:1]
    if len(sentences) == 1:
        sentences += _segments(business[:12])
    return _DEFINITION.sub(" […]", " ".join(sentences)) or None


def _can_be_quoted(sentence: str) -> bool:
    """One that opens with "And" or "But" leans on the sentence before."""
    stands_alone = is_whole(sentence) and not sentence.startswith(("And ", "But "))
    return stands_alone and len(sentence) > 40 and not _BOILERPLATE.search(sentence)


def _segments(opening: list[str]) -> list[str]:
    """The sentence that lists them, with its bullets."""
    for n, paragraph in enumerate(opening, 1):
        bullets = [line[1:].strip() for line in takewhile(lambda line: line[0] == "•", opening[n:])]
        if paragraph.endswith("segments:") and 0 < sum(map(len, bullets)) < 300:
            return [" ".join([split(paragraph)[-1], *bullets])]
    return []


def as_written(name: str, business: list[str]) -> str:
    """The SEC's register has many names in capitals. The report's prose shows their case."""
    short = short_name(name)
    if not name.isupper() or not name.startswith(short):
        return name
    words = "[ -]".join(map(re.escape, short.split()))
    used = re.findall(rf"(?<!\w)(?=[A-Z\d])(?i:{words})(?!\w)", " ".join(business))
    return mode(used) + name.removeprefix(short).title() if used else name


def head_count(business: list[str]) -> int | None:
    """The largest that is stated of the company's own staff, since any part of it is smaller."""
    return max(
        (n for paragraph in business for s in split(paragraph) for n in _counts(s)), default=None
    )


def _counts(sentence: str) -> Iterator[int]:
    """A sentence that gives several years gives the latest first, or after "from … to"."""
    found = sorted(
        (m for pattern in _HEAD_COUNTS for m in pattern.finditer(sentence)),
        key=lambda m: m.start("n"),
    )
    for match in found:
        before, after = sentence[: match.start("n")], sentence[match.end() :]
        if not (_BEFORE_OTHERS.search(before) or _AFTER_OTHERS.match(after)):
            if (count := round(amounts.read(match["n"]).value)) < 3_000_000:
                yield count
            return


def risk_headings(risks: list[str], page: BeautifulSoup) -> list[str]:
    """What opens a paragraph in bold or in italics, and is no title of a group of risks."""
    stressed = {fold(text).replace(" ", ""): text for text in _stressed(page)}
    by_start: dict[str, list[str]] = {}
    for key in sorted(stressed, key=len, reverse=True):
        by_start.setdefault(key[:20], []).append(key)
    found = []
    for paragraph in (paragraph for paragraph in risks if paragraph[0].isalnum()):
        whole = fold(paragraph).replace(" ", "")
        keys = [key for key in by_start.get(whole[:20], ()) if whole.startswith(key)]
        found += [stressed[key].rstrip(": ") for key in keys[:1]]
    headings = (
        h
        for h in found
        if len(h.split()) > 3 and len(h) <= LONGEST_HEADING and not _PREAMBLE.search(h)
    )
    own = (
        h
        for h in headings
        if len(h) > 110 or is_whole(h) or not _GROUP_OF_RISKS.search(h) or _has_verb(h)
    )
    return list(dict.fromkeys(own))[:MOST_RISKS]


def _has_verb(heading: str) -> bool:
    return not re.match(r"(?i)risk", heading) and bool(
        re.search(r"(?i)\b(?:we|us|our|could|may|company)\b", heading)
    )


def _stressed(page: BeautifulSoup) -> Iterator[str]:
    """The stressed words with which each block begins."""
    for block in filter(_is_a_block, page.descendants):
        if any(map(_is_a_block, block.descendants)):
            continue
        pieces = []
        for piece in (own for own in block.descendants if isinstance(own, NavigableString)):
            if piece.strip() and not any(map(_is_stressed, islice(piece.parents, 4))):
                break
            pieces.append(str(piece))
        if text := one_line("".join(pieces)):
            yield text


def _is_a_block(element: PageElement) -> TypeGuard[Tag]:
    """Many times quicker than asking Beautiful Soup to find them."""
    return isinstance(element, Tag) and element.name in ("div", "p", "td")


def _is_stressed(tag: Tag) -> bool:
    return tag.name in ("b", "i", "em", "strong") or bool(_EMPHASIS.search(str(tag.get("style"))))
