"""The suppliers and customers that a 10-K names.

A name counts only where its own sentence says that the filer buys from it or sells to it, now.
`trade.toml` has the ways in which sentences say so.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from kgreport.core.records import CompanyRecord
from kgreport.core.shipped import beside
from kgreport.core.text.names import legal_forms, short_name
from kgreport.core.text.sentences import split
from kgreport.core.text.words import is_common, is_english
from kgreport.sources.filings import competitors, names
from kgreport.sources.filings.names import Mention, Run, Written

LONGEST_SENTENCE = 2000  # characters. A longer one is a table
REACH = 300  # characters before a name that can bear on it
_IS_WE = re.compile(r"(?i)\b(?:we|our|us|ours)\b")
_IN_THE_THIRD_PERSON = r"[Tt]he (?:[Cc]ompany|Partnership|Corporation|Bank)"
_ENDS_AS_A_FIRM = re.compile(
    r"\w (?:Industries|Technologies|Systems|Electronics|Foods|Energy|Group|Holdings|Cooperative"
    r"|Semiconductors?|Pharmaceuticals|Laboratories|Manufacturing|Logistics|Airlines|Motors"
    r"|Railway|Steel|Partners|Solutions|Healthcare|Foundry|Cloud|Web Services|Technology"
    r"|Products|Resources|Stores|Markets|Medical|Packaging|Aerospace|Automotive|Chemicals?)$"
)
_PUBLIC_BODY = re.compile(
    r"\b(?:Department|Government|Agency|Administration|Authority|Ministry|Commission|Army|Navy"
    r"|Air Force|Marine Corps|Coast Guard|Postal Service|University|Bureau|Exchange|State of"
    r"|City of|County|NASA|DoD|Act|Segment|Agreement|Program|Note|Item|Table)\b"
    r"|^(?:U\.S\.(?:A\.?)?|USA?|United States)(?: [a-z]|$)"
)


class Rule(NamedTuple):
    side: str  # "supplier" or "customer"
    shape: re.Pattern[str]
    example: str


def _compiled(shape: str, end: str = "") -> re.Pattern[str]:
    words = beside(__file__, "trade.toml")["words"]
    while found := re.search(r"<(\w+)>", shape):
        shape = shape.replace(found[0], f"(?:{words[found[1]]})")
    return re.compile("(?:" + shape.replace("\n", "") + ")" + end, re.IGNORECASE)


@cache
def rules(table: str) -> dict[str, Rule]:
    """Those for what comes "before" a name, or "after" it."""
    end = "$" if table == "before" else ""
    return {
        name: Rule(own["side"], _compiled(own["shape"], end), own["example"])
        for name, own in beside(__file__, "trade.toml")[table].items()
    }


@cache
def _shape(table: str, name: str) -> re.Pattern[str]:
    return _compiled(beside(__file__, "trade.toml")[table][name])


def named(parts: Sequence[list[str]], filer: CompanyRecord) -> dict[str, list[Mention]]:
    """By their role."""
    found: dict[str, list[tuple[Written, str]]] = {"supplier": [], "customer": []}
    itself = _itself(filer)
    for paragraphs in parts:
        of_rivals = competitors.listing(paragraphs)
        sentences = (own for text in paragraphs for own in split(text) if own not in of_rivals)
        for sentence in sentences:
            for side, name in _traded(_in_the_first_person(sentence, itself)):
                found[side].append((name, sentence))
    return {side: names.mentions(listed, filer) for side, listed in found.items()}


def _itself(filer: CompanyRecord) -> re.Pattern[str]:
    name = short_name(filer.name).removeprefix("The ")
    own = "|".join(map(re.escape, [filer.name, name, *name.split()[:1]]))
    return re.compile(rf"\b(?:{_IN_THE_THIRD_PERSON}|{own})(['’]s)?(?!\w| [A-Z]| of [A-Z])")


def _in_the_first_person(sentence: str, itself: re.Pattern[str]) -> str:
    def we(found: re.Match[str]) -> str:
        return "our" if found[1] else "we"

    text = itself.sub(we, sentence)
    is_about_it = text != sentence or text.startswith("Its ")
    return re.sub(r"\b[Ii]t(s)?\b", we, text) if is_about_it else text


def _traded(text: str) -> Iterator[tuple[str, Written]]:
    if len(text) > LONGEST_SENTENCE or _shape("doubts", "sentence").search(text):
        return
    runs = [run for run in map(_of_firms, names.runs(text, are_subjects=True)) if run.names]
    ends = [0, *(run.end for run in runs)]
    starts = [*(run.start for run in runs), len(text)]
    gaps = [text[end:start] for end, start in zip(ends, starts, strict=True)]
    if not runs or _shape("doubts", "once").search("§".join(gaps)):
        return
    is_plain, side = _shape("signs", "plainly_trade").search(text), None
    for n, run in enumerate(runs):
        before, after = "§".join(gaps[: n + 1])[-REACH:], "§".join(gaps[n + 1 :])
        as_the_last = side if n and _shape("signs", "goes_on").fullmatch(gaps[n]) else None
        is_doubted = _shape("doubts", "before").search(before)
        side = None if is_doubted else _side(before, after) or as_the_last
        if side and (is_plain or any(map(_is_no_product, run.names))):
            yield from ((side, name) for name in run.names)


def _side(before: str, after: str) -> str | None:
    if said := next((r.side for r in rules("after").values() if r.shape.match(after)), None):
        is_of_goods = re.search(r"(?i)\b(?:products?|merchandise|purchases) (?:from|of) $", before)
        return "supplier" if is_of_goods else said
    if _shape("doubts", "after").match(after) or not _is_the_filers(before):
        return None
    starts = ((_last_start(rule.shape, before), rule.side) for rule in rules("before").values())
    start, side = max(starts)
    if start < 0:
        return None
    is_for_revenue = re.match(r" for [^§;,]{0,40}\bour (?:\w+ )?(?:revenue|sales)", after)
    return "customer" if is_for_revenue else side


def _last_start(shape: re.Pattern[str], text: str) -> int:
    """Of the match that begins last, or -1."""
    start = -1
    while found := shape.search(text, start + 1):
        start = found.start()
    return start


def _is_the_filers(before: str) -> bool:
    clause = before.rpartition("; ")[2]
    if re.match(r"(?:[^§]*[,:] )?§ (?!and\b|or\b)", clause):  # another company is the subject
        return bool(_IS_WE.search(clause.partition("§")[2]))
    return bool(_IS_WE.search(before) or _shape("signs", "own_subject").match(before))


def _of_firms(run: Run) -> Run:
    """An unknown name counts beside a sure one, or if it is no ordinary word or abbreviation."""
    firms = [
        own
        for own in run.names
        if not names.is_no_firm(own.full)
        and (not own.full.islower() or "." in own.full)
        and (legal_forms(own.full) or not _PUBLIC_BODY.search(own.full))
    ]
    return run._replace(names=firms if any(_looks_like_a_firm(own.full) for own in firms) else [])


def _looks_like_a_firm(name: str) -> bool:
    words = re.findall(r"[^\W\d_]+", name)
    is_coined = any(len(w) > 3 and not w.isupper() and not is_english(w) for w in words)
    is_coined = is_coined and not all(map(is_common, words))
    return is_coined or _is_sure(name)


def _is_no_product(name: Written) -> bool:
    """A product's name is mostly one word."""
    return _is_sure(name.full) or " " in name.full


def _is_sure(name: str) -> bool:
    return names.is_firm(name) or bool(_ENDS_AS_A_FIRM.search(name))
