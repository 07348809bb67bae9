"""Whom a part of a sentence is about."""

import re
from dataclasses import dataclass, replace
from typing import Literal

from kgreport.reports.checker import words as w
from kgreport.reports.checker.reading import COMPANIES, PLACES, C, D, P, Q, Reading
from kgreport.reports.checker.scope import Scope

_INDEX = r"<i\d+>|\b(?:the|its) (?:\w+ )?(?:index|benchmark|market)\b(?! (?:of|price|value|share))"
_PRONOUN = (
    r"\b(?:it|its|the (?:company|firm|bank|retailer|\w*maker|stock|shares|former|latter))\b"
    r"(?! with the)"
)
_MENTION = (
    rf"(?P<firms>{COMPANIES})|(?P<places>{PLACES})|(?P<index>{_INDEX})|(?P<person><h\d+>)"
    rf"|(?P<them>\b(?:they|their|these {w.FIRMS})\b)|{_PRONOUN}"
)
GROUP = (
    rf"{w.TOGETHER}|{w.MEDIAN}|\b(?:they|their|topfour)\b"
    r"|\b(?:the|overall|all|a)\b(?: \S+){0,3}? "
    r"(?:total|sector|industry|group|cohort|cluster|city|rest|others?|remainder)\b"
    rf"|(?:{Q}|{P}[-']\w+|\b(?:the|these|those|all|other|remaining|of))(?: \S+){{0,3}}? {w.PLURAL}"
)
_WIDER = (
    rf"{w.MEDIAN}|topfour"
    r"|\b(?:the|overall|all)\b(?: \S+){0,3}? (?:total|sector|industry|group|city)\b"
)
_OPENS_CLAUSE = (
    r"(?:^|[,;:(]|\b(?:while|whilst|whereas|but|and|that|is|are|was|though|although|yet|as|then))"
    rf" ?(?:(?:the |{P}[-']\w+ |<h\d+>'s |(?:shares|stock) (?:of|in) |at |for )"
    r"(?:[\w-]+ ){0,3})?$"
)
_HANDS_OVER = (
    r"(?:followed by|against|versus|vs\.?|compared (?:with|to)|led by|belongs? to) (?:the )?$"
)
# The group is named only to say where the subject stands in it.
_WHOLE = r"the (?:\S+ ){0,2}?(?:group|sector|industry|cluster|cohort|city)"
_PLACES_IT = (
    rf"\b(?:in|among|within|of|lead\w*|top\w*|dominat\w+) {_WHOLE}"
    r"(?=,? (?:and|with|at|by|\w+ing)\b)"
    rf"|{_WHOLE}'s (?:\S+-)?(?:\w+est|top|leading|only|main)\b"
    rf"|\w+est (?:\w+ )?(?:of|among) the(?: \S+){{0,3}}? {w.PLURAL}(?=,? (?:and|with|at|by)\b)"
)
# After these words a sentence is about its subject again, whatever came between.
_RESUMES = (
    r"\band (?:it |also )?(?:has|having|(?:employ|generat|report|post|earn|bring)(?:e?s|ing))\b"
    r"|(?<!firms)(?<!companies) with(?= (?:\w+ )?$)"
)
_FILLER = (
    rf"(?: (?:{w.EMPLOYEES}|{w.REVENUE}|{w.WORLDWIDE}|{w.RISE}|{w.FALL}|{w.FIRMS}|{w.HEADQUARTERS}"
    rf"|in|of|such|each|apiece|known|recorded|reported|posted|{D}))"
)
# What stands between a figure and its owner in "7,100 staff at Acme".
_ATTACHES = (
    rf"{_FILLER}{{0,4}}? (?:(?P<by>for|at|by|from|in|that|to) "
    rf"(?:the |(?:those|{w.FIRMS})(?: \w+)? (?:in|of) )?(?:\S+-\w+ )?|\()(?=<[cpi])"
)


@dataclass(frozen=True)
class Anchor:
    """A mention of who may own a figure. "here" is the report's whole group."""

    start: int
    end: int
    kind: Literal["companies", "cities", "here", "index"]
    keys: list[str]


def anchors(reading: Reading, scope: Scope) -> list[Anchor]:
    text = reading.masked
    found: list[Anchor] = []
    for match in re.finditer(_MENTION, text):
        start, end = match.span()
        firms = [anchor for anchor in found if anchor.kind == "companies"]
        if match["firms"]:
            found.append(Anchor(start, end, "companies", reading.keys(match[0])))
        elif match["places"]:
            found += _places(reading, scope, match, firms)
        elif match["index"]:
            named = reading.keys(text, "i") or _indices(scope, firms[-1].keys if firms else [])
            found.append(Anchor(start, end, "index", reading.keys(match[0], "i") or named[:1]))
        elif match["person"]:
            if not w.has(C, text):  # a chief executive stands for the company
                found.append(Anchor(start, end, "companies", reading.keys(match[0], "h")))
        elif match["them"]:
            if len(reading.earlier) > 1 and not found and not w.has(C, text):
                found.append(Anchor(start, end, "companies", list(reading.earlier)))
        elif firms and match[0] in ("the former", "the latter"):
            named = reading.keys(text[:start])[-2:] or firms[0].keys
            found.append(Anchor(start, end, "companies", [named[-("latter" in match[0])]]))
        elif firms and len(firms[-1].keys) == 1:
            if found[-1].kind == "index":
                meant = firms[-1] if _is_subject(text, firms[-1]) else firms[0]
                found.append(replace(meant, start=start, end=end))
        elif not found and reading.topic and not w.has(C, text[end:]):
            found.append(Anchor(start, end, "companies", [reading.topic]))
    return found


def _places(
    reading: Reading, scope: Scope, match: re.Match[str], firms: list[Anchor]
) -> list[Anchor]:
    """A city owns figures only where it is not just a company's address."""
    start, end = match.span()
    in_clause = any(anchor.start >= reading.clause(start)[0] for anchor in firms)
    if in_clause or re.match(rf"(?:-\w+|'s)?(?: \w+){{0,2}}? {C}", reading.masked[end:]):
        return []
    places = reading.keys(match[0], "p")
    cities = list(dict.fromkeys(filter(None, map(scope.city_id, places))))
    if cities and cities != scope.city:
        return [Anchor(start, end, "cities", cities)]
    return [Anchor(start, end, "here", [])] if places[0] in scope.here else []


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
    if earlier.kind in ("here", "cities") and last.kind == "companies":
        return [last]
    if w.has(_HANDS_OVER, text[: last.start]) and not re.match(r", (?!w|at)", between):
        return [last]
    if re.match(r"'s|,? (?:which|whose|where)\b| \(| and its", between):
        return [earlier] if w.has(r"\), |, [^,]*, |, (?:at|and) |'s [^,]*, ", between) else [last]
    if re.match(r",? (?:with|at)\b", between) or not w.has(r"[,)]| and\b", between):
        return [last, earlier]
    return [earlier]


def attached(reading: Reading, scope: Scope, figure: re.Match[str]) -> Anchor | None:
    """The owner that the words leave in no doubt: "Acme's 7,100", "7,100 at Acme"."""
    text, (start, end) = reading.masked, figure.span()
    every = anchors(reading, scope)
    for anchor in every:
        if anchor.end <= start and text[anchor.end : start] == "'s " and anchor.kind != "here":
            return anchor
    link = re.match(_ATTACHES, text[end:])
    owner = next((a for a in every if link and a.start == end + link.end()), None)
    if not link or not owner or (link["by"] == "to" and not w.has("belong|go", text[:start])):
        return None
    if owner.kind == "companies":
        return None if link["by"] == "in" else owner
    return owner if owner.kind != "here" or any(a.kind == "cities" for a in every) else None


def owners(reading: Reading, scope: Scope, figure: re.Match[str]) -> list[Anchor]:
    """Whom a figure may belong to, by the shape of the sentence."""
    text, (start, end) = reading.masked, figure.span()
    group = Anchor(start, end, "here", [])
    is_share = reading.at(figure[0]).unit == "%"
    chosen = subject(reading, scope, start)
    if not chosen or chosen[0].kind == "here":
        return _without_company(reading, scope, figure, chosen or [group])
    if chosen[0].kind != "companies":
        return chosen

    first = chosen[0]
    since = _since_subject(reading, first, start)
    after = re.split(rf"[,;]|{Q}", text[end:])[0]
    named = len(set(reading.keys(text[reading.clause(start)[0] : start])) | set(first.keys))
    turns_to_group = (
        w.has(w.WITHOUT, text[max(0, first.start - 22) : first.end + 10])
        or (w.has(GROUP, since) if named < 2 else _reaches_further(reading, since, named))
        or (since.endswith((" the ", " a ")) and w.has(rf"{GROUP}|\btotal\b|known", after))
        or w.has(rf"{w.WITHOUT} $", since)
        or re.match(rf" {w.WITHOUT}", after)
    )
    if not turns_to_group:
        return chosen
    is_joint = w.has(rf"(?:{w.TOGETHER}|{w.MEDIAN})(?:(?!{Q})[^,])*$", since)
    if is_joint and len(first.keys) == 1 and not is_share and not since.endswith(("at ", "with ")):
        return [group]
    return [*chosen, group]


def _reaches_further(reading: Reading, words: str, named: int) -> bool:
    """After several companies, "combined" is theirs, unless the words bring in more."""
    counts = [stated.number for stated in reading.each(Q, words) if not stated.unit]
    return w.has(_WIDER, words) or any(count > named for count in counts)


def _since_subject(reading: Reading, firms: Anchor, position: int) -> str:
    """The words since the sentence was last clearly about these companies."""
    text = reading.masked
    own = [
        at
        for at, facts in reading.support.items()
        if firms.end < at < position and any(f.owner in firms.keys and f.values for f in facts)
    ]
    if own:  # what trails their own figure is about that figure
        since = re.sub(r"^.*?(?=,|\band\b)", "", text[max(own) : position].partition(">")[2])
    else:
        since = re.sub(rf"^ (?:has|had|have) (?:an? )?{w.TOGETHER}", "", text[firms.end : position])
    return re.sub(_PLACES_IT, "", re.split(_RESUMES, since)[-1])


def _without_company(
    reading: Reading, scope: Scope, figure: re.Match[str], group: list[Anchor]
) -> list[Anchor]:
    """No company comes before the figure. One may follow: "With 7,100 employees, Acme …"."""
    text, start = reading.masked, figure.start()
    every = anchors(reading, scope)
    following = [
        a for a in every if a.kind != "here" and start < a.start < reading.clause(start)[1]
    ]
    is_first = not any(anchor.end <= start for anchor in every)
    is_fronted = re.match(r"(?:with|at|on|\w+ing|\w+ed)\b", text)
    if following and is_first and is_fronted and _is_subject(text, following[0]):
        return following[:1] + (group if w.has(GROUP, text[:start]) else [])
    if w.has(rf"{w.TOGETHER}|{w.MEDIAN}", text[:start]) and reading.at(figure[0]).unit != "%":
        return group + [a for a in following[:1] if len(a.keys) > 1 or a.kind == "cities"]
    if reading.topic and not every and not w.has(GROUP, text):
        return [*group, Anchor(0, 0, "companies", [reading.topic])]
    return group + [a for a in following[:1] if is_first or a.kind == "companies"]


def in_turn(reading: Reading, scope: Scope) -> list[str | None]:
    """Each owner that the sentence names, in the order of first mention."""
    named = (anchor.keys or scope.group[-1:] for anchor in anchors(reading, scope))
    return list(dict.fromkeys(key for keys in named for key in keys))


def described(reading: Reading, scope: Scope, words: re.Match[str]) -> list[str]:
    """The companies that some words describe: those just after them, else their subject."""
    after = reading.masked[words.end() : reading.clause(words.start())[1]]
    joins = "than|and|with|ahead|behind|after|to|like|only|alongside"
    direct = re.match(rf"(?:[- ](?!(?:{joins})\b)[\w-]+| {P}\S*){{0,3}} ({COMPANIES})", after)
    if direct and not re.fullmatch(r"leads|led|dominat\w+", words[0]):
        return reading.keys(direct[1])
    subjects = subject(reading, scope, words.start())
    if before := [anchor for anchor in subjects if anchor.kind == "companies"]:
        return before[-1].keys
    later = re.search(rf"(?:\b(?:is|are|was|to|being|comes)|[,:]) (?:{P}\S* )?({COMPANIES})", after)
    is_about_city = subjects and reading.masked[subjects[0].end : subjects[0].end + 1] not in "'-"
    return reading.keys(later[1]) if later and not (is_about_city and "<q" in words[0]) else []
