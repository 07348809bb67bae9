"""Whom a part of a sentence is about."""

import re
from dataclasses import dataclass

from kgreport.reports.checker import words as w
from kgreport.reports.checker.reading import COMPANIES, C, D, P, Q, Reading
from kgreport.reports.checker.scope import Scope

_INDEX = r"<i\d+>|\b(?:the|its) (?:\w+ )?(?:index|benchmark|market)\b(?! (?:of|price|value|share))"
_PRONOUN = (
    r"\b(?:it|its|the (?:company|firm|bank|retailer|\w*maker|stock|shares|latter))\b(?! with the)"
)
_GROUP = (
    rf"{w.TOGETHER}|{w.MEDIAN}|\b(?:they|their|topfour)\b|\b(?:the|overall|all)\b(?: \S+){{0,3}}? "
    rf"(?:total|sector|industry|group|cohort|cluster|city|rest|others|remainder)\b"
    rf"|(?:{Q}|{P}-\w+|\b(?:the|these|those|all|other|remaining|of))(?: \S+){{0,3}}? (?=\w+s\b){w.FIRMS}"
)
_OPENS_CLAUSE = (
    r"(?:^|[,;:(]|\b(?:while|whilst|whereas|but|and|that|is|are|was|though|although|yet|as|then)) ?"
    rf"(?:(?:the |{P}[-']\w+ |(?:shares|stock) (?:of|in) |at |for )(?:[\w-]+ ){{0,3}})?$"
)
_HANDS_OVER = (
    r"(?:followed by|against|versus|vs\.?|compared (?:with|to)|led by|belongs? to) (?:the )?$"
)
_FILLER = rf"(?: (?:{w.EMPLOYEES}|{w.REVENUE}|{w.WORLDWIDE}|{w.RISE}|{w.FALL}|{w.FIRMS}|{w.HEADQUARTERS}|in|of|such|recorded|reported|posted|{D}))"


@dataclass(frozen=True)
class Anchor:
    start: int
    end: int
    kind: str  # "companies", "peer", "here" or "index"
    keys: list[str]


def anchors(reading: Reading, scope: Scope) -> list[Anchor]:
    text, found = reading.masked, []
    for match in re.finditer(rf"({COMPANIES})|({P})(?:, {P})?|({_INDEX})|{_PRONOUN}", text):
        start, end = match.span()
        firms = [anchor for anchor in found if anchor.kind == "companies"]
        if match[1]:
            found.append(Anchor(start, end, "companies", reading.keys(match[1])))
        elif match[3]:
            named = reading.keys(text, "i") or _indices(scope, firms[-1].keys if firms else [])
            found.append(Anchor(start, end, "index", reading.keys(match[3], "i") or named[:1]))
        elif match[2]:
            found += _places(reading, scope, match, firms)
        elif firms and len(firms[-1].keys) == 1:
            meant = firms[-1] if _is_subject(text, firms[-1]) or "latter" in match[0] else firms[0]
            if found[-1].kind == "index":
                found.append(Anchor(start, end, "companies", meant.keys))
        elif not found and reading.topic and not re.search(C, text[end:]):
            found.append(Anchor(start, end, "companies", [reading.topic]))
    return found


def _places(
    reading: Reading, scope: Scope, match: re.Match[str], firms: list[Anchor]
) -> list[Anchor]:
    """A city owns figures only where it is not just a company's address."""
    text, (start, end) = reading.masked, match.span()
    in_clause = any(anchor.start >= reading.clause(start)[0] for anchor in firms)
    if in_clause or re.match(rf"(?:-\w+|'s)?(?: \w+){{0,2}}? {C}", text[end:]):
        return []
    key = reading.at(match[2]).key
    if key in scope.peers and (key not in scope.here or not scope.evidence.city):
        return [Anchor(start, end, "peer", [scope.peers[key].id])]
    return [Anchor(start, end, "here", [])] if key in scope.here else []


def _indices(scope: Scope, companies: list[str]) -> list[str]:
    quotes = (scope.companies[key].quote for key in companies or scope.companies)
    return [quote.index.name for quote in quotes if quote and quote.index]


def _is_subject(text: str, anchor: Anchor) -> bool:
    return w.has(_OPENS_CLAUSE, text[: anchor.start])


def subject(reading: Reading, scope: Scope, position: int) -> list[Anchor]:
    """What the words at `position` may be about: one anchor, or two where the wording is open."""
    text = reading.masked
    before = [anchor for anchor in anchors(reading, scope) if anchor.end <= position]
    if len(before) < 2 or _is_subject(text, before[-1]):
        return before[-1:]
    last, between = before[-1], text[before[-1].end : position]
    earlier = next((a for a in reversed(before[:-1]) if _is_subject(text, a)), before[0])
    if earlier.kind in ("here", "peer") and last.kind == "companies":
        return [last]
    if w.has(_HANDS_OVER, text[: last.start]) and not re.match(r", (?!w|at)", between):
        return [last]
    if re.match(r"'s|,? (?:which|whose|where)\b| \(", between) and not w.has(
        r"\), |, [^,]*, ", between
    ):
        return [last]
    if re.match(r",? (?:with|at)\b", between) or not re.search(r"[,)]| and\b", between):
        return [last, earlier]
    return [earlier]


def owners(reading: Reading, scope: Scope, figure: re.Match[str]) -> list[Anchor]:
    """Whom a figure may belong to. An anchor of the kind "here" is the report's whole group."""
    text, (start, end) = reading.masked, figure.span()
    group = Anchor(start, end, "here", [])
    every = anchors(reading, scope)
    following = [anchor for anchor in every if anchor.start >= end]

    attached = re.match(
        rf"{_FILLER}{{0,4}}? (?:(for|at|by|from|in) (?:the )?|\()(?=<[cpi])", text[end:]
    )
    if attached and following and following[0].start == end + attached.end():
        anchor = following[0]
        if anchor.kind in ("index", "peer") or (anchor.kind == "companies" and attached[1] != "in"):
            return [anchor]
        if anchor.kind == "here" and any(a.kind == "peer" for a in every):
            return [anchor]

    chosen = subject(reading, scope, start)
    if not chosen or chosen[0].kind == "here":
        firms = [a for a in following if a.kind != "here" and a.start < reading.clause(start)[1]]
        if (
            firms
            and not chosen
            and re.match(r"(?:with|at|on|\w+ing|\w+ed)\b", text)
            and _is_subject(text, firms[0])
        ):
            return firms[:1]  # "With 7,100 employees, Acme …"
        if w.has(rf"{w.TOGETHER}|{w.MEDIAN}", text[:start]) and reading.at(figure[0]).unit != "%":
            return chosen or [group]
        is_topic = reading.topic and not every and not w.has(_GROUP, text)
        topic = [Anchor(0, 0, "companies", [reading.topic])] if is_topic and reading.topic else []
        return [*(chosen or [group]), *topic, *(a for a in firms[:1] if a.kind == "companies")]

    if chosen[0].kind != "companies":
        return chosen
    lead_in = text[max(0, chosen[0].start - 22) : chosen[0].start]
    since = re.sub(rf"^ (?:has|had|have) (?:an? )?{w.TOGETHER}", "", text[chosen[0].end : start])
    after = re.split(rf"[,;]|{Q}", text[end:])[0]
    if (
        w.has(rf"{w.WITHOUT} (?:\w+ ){{0,2}}$", lead_in)
        or w.has(_GROUP, since)
        or (since.endswith(" the ") and w.has(rf"{_GROUP}|\btotal\b", after))
    ):
        is_joint = w.has(rf"(?:{w.TOGETHER}|{w.MEDIAN})(?:(?!{Q})[^,])*$", since)
        if is_joint and len(chosen[0].keys) == 1 and reading.at(figure[0]).unit != "%":
            return [group]
        return (
            [*chosen, group]
            if len(chosen[0].keys) == 1
            or w.has(w.FIRMS + r"(?<=s)", since)
            or w.has(w.MEDIAN, since)
            else chosen
        )
    return chosen
