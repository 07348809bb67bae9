"""Is a figure called what it is: revenue, a median, a share, a fall over a month?"""

import re

from kgreport.core.measures import MAIN
from kgreport.reports.checker import counts, named
from kgreport.reports.checker import words as w
from kgreport.reports.checker.quantities import currency_named
from kgreport.reports.checker.reading import C, Q, Reading
from kgreport.reports.checker.scope import Scope
from kgreport.reports.checker.setting import Setting
from kgreport.reports.facts.fact import Fact, Value

PERIOD = (
    r"\b(?:(week)|(month)|(year)|(annual)|(day|daily|quarter|today|yesterday|decade))(?:ly|s)?\b"
    r"(?P<ytd>.to.date)?"
)
_DIRECTION = rf"({w.RISE}|{w.UP})|{w.FALL}|{w.DOWN}"
_TRAILING = (
    rf" (?:\w+ly |\S+-\w+ |annual |year |month |week |price )*(?:{_DIRECTION})"
    r"(?! of (?:the |its )?<)"
)
_BASED = rf"{w.HEADQUARTERS}|\blocal"
_LINKING = (
    r"(?: (?:of|at|is|was|stands|totals|about|roughly|around|some|nearly|just|only|a|the))* $"
)


def fits(value: Value, fact: Fact, s: Setting, reading: Reading, scope: Scope) -> bool:
    kind, *qualifiers = value.measure.split(".")
    if not _has_unit(value, s) or not s.stated.states(value):
        return False
    match kind:
        case "revenue" | "employees" if fact.owner in scope.companies:
            return _is_size(kind, s) and not w.has(rf"{w.MEDIAN}(?: \w+)?{_LINKING}", s.before)
        case "revenue" | "employees":
            is_peer = fact.owner not in scope.group or (
                not scope.evidence.city and bool(fact.owner)
            )
            return _is_size(kind, s) and _is_part(qualifiers, is_peer, s, reading, scope)
        case "measured":
            is_named = qualifiers[0].replace("_", " ") in s.local.lower()
            return is_named and (s.stated.sign or 1) * value.number >= 0
        case "named":
            return named.fits(qualifiers, value, fact, s, _direction(s))
        case "share":
            return _is_share(qualifiers, s)
        case "change":
            return _is_change(qualifiers[0], value.number, s)
        case "count":
            return counts.is_counted(qualifiers, fact.owner not in scope.group, s)
        case "price":
            other = rf"{w.REVENUE}|\b(?:open\w*|high|low|peak\w*|mean|median|average|by  ?#)(?!\w)"
            return w.has(w.PRICE, s.whole) and not w.has(other, s.local)
        case "quotient":
            is_named = w.has(r"quotient|\blq\b|concentrat|speciali[sz]", s.whole)
            return is_named and not w.has("hhi|herfindahl", s.local)
        case "hhi":
            is_named = w.has(r"\bhhi\b|herfindahl|concentration (?:index|score)", s.whole)
            return is_named and "quotient" not in s.local
        case "sentiment":
            return (
                w.has(r"sentiment|\btone\b", s.whole) and (s.stated.sign or 1) * value.number >= 0
            )
        case "rank":
            return not w.has(rf"\b(?:by|in|for|on) (?:\w+ )?{w.SIZE}", s.near.split("with")[0])
    return True


def period_of(found: re.Match[str]) -> str | None:
    return None if found["ytd"] else found[1] or found[2] or ((found[3] or found[4]) and "year")


def _has_unit(value: Value, s: Setting) -> bool:
    kind = value.measure.partition(".")[0]
    if not s.stated.unit and kind == "revenue":
        return value.unit == currency_named(s.lead) and w.has(w.REVENUE, s.local)
    if s.stated.unit == "times":
        return kind == "quotient" or value.measure == "named.earnings"
    return s.stated.unit == {"rank": "th", "km": "km"}.get(kind, value.unit)


def _is_size(kind: str, s: Setting) -> bool:
    if w.has(r"\bper (?!year|company|firm)|\ba (?:share|day|week|month|quarter)\b", s.near[:25]):
        return False
    noun = re.match(r"[- ](?:(?:full.time|total|global|worldwide)[- ])*([a-z]*)", s.near + " ")
    word = noun[1] if noun else ""
    if kind == "revenue":
        if re.match(rf"(?: [\w-]+){{0,5}}? {w.REVENUE}", s.near):
            return True
        named = re.match(r" (?:of|in) (\w+)(?: (\w+))?", s.near)
        if named and w.WEIGHTY_WORDS.intersection(named.groups()):
            return False
        if w.has(w.EMPLOYEES, word) or w.has(rf"(?:{w.PRICE}|{w.EMPLOYEES}){_LINKING}", s.before):
            return False
        is_value = w.has(r"\b(?:worth|value)\b", s.local)
        return w.has(w.REVENUE, s.lead if is_value else s.whole) or not (
            is_value or w.has(rf"{w.PRICE}|{w.EMPLOYEES}", s.local)
        )
    if w.has(rf"{w.EMPLOYEES}|strong", word):
        return True
    if w.has(rf"{w.REVENUE}{_LINKING}", s.before) or re.match(rf" in {w.REVENUE}", s.near):
        return False
    if w.has(rf"{w.EMPLOYEES} of(?: \w+)? $", s.before):
        return True
    is_other_noun = word.endswith("s") and w.stem(word) not in w.GRAMMAR
    return w.has(w.EMPLOYEES, s.whole) and not is_other_noun


def _is_part(
    qualifiers: list[str], is_peer: bool, s: Setting, reading: Reading, scope: Scope
) -> bool:
    """Is it the whole, the median, the part based there or the rest, as the fact is?"""
    says_median = w.has(w.MEDIAN, s.before) or re.match(rf"(?: \S+){{0,3}} {w.MEDIAN}", s.near)
    if "median" in qualifiers:
        is_total = w.has(rf"{w.TOGETHER}|total", s.local)
        return bool(says_median) or (w.has(w.MEDIAN, s.lead) and not is_total)
    if says_median:
        return False
    left_out = re.search(rf"{w.WITHOUT} (?:\w+ ){{0,2}}?({C})|({C})(?: \w+)? {w.WITHOUT}", s.whole)
    if "rest" in qualifiers:
        leader = scope.evidence.totals.of(MAIN).leader
        named = reading.at(left_out[1] or left_out[2]).text if left_out else leader
        return w.has(w.WITHOUT, s.whole) and named == leader
    if "based" in qualifiers:
        beside_peers = any(key in scope.peers for key in reading.keys(s.whole, "p"))
        is_based = beside_peers or w.has(rf"{_BASED}|rank", s.lead + s.after)
        return is_based and not w.has(w.ELSEWHERE, s.local)
    if is_peer:
        return True
    totals = scope.evidence.totals
    plain = re.sub(r", [^,]*,|\([^)]*\)", "", s.before) + " # " + s.near
    narrowed = rf"{w.HEADQUARTERS}(?: \S+){{0,2}}? {w.PLURAL}|{w.PLURAL}(?: \w+){{0,2}} {_BASED}"
    is_narrowed = 0 < totals.headquartered < totals.organizations and w.has(narrowed, plain)
    is_of_whole = w.has(r"\b(?:from|of(?: the| a)?)(?: \w+)? $", s.lead) and s.lead != s.before
    return is_of_whole or not (is_narrowed or (left_out and left_out[0] in s.local))


def _is_share(qualifiers: list[str], s: Setting) -> bool:
    is_move = w.has(rf"{w.MOVE}(?: by| of)?(?: \w+)?  ?#|#  ?(?:{_DIRECTION})", s.local)
    if s.stated.sign or is_move or w.has(rf"\bmarket\b|{PERIOD}(?! {w.SIZE})", s.near):
        return False
    if qualifiers[0] in ("city", "graph"):
        in_graph = w.has(r"graph|overall|dataset", s.local)
        return not w.has(w.SIZE, s.near) and (in_graph or qualifiers[0] == "city")
    cues = re.findall(rf"({w.REVENUE})|{w.EMPLOYEES}", s.near)[:1]
    cues = cues or re.findall(rf"({w.REVENUE})|{w.EMPLOYEES}", s.lead or s.whole)[-1:]
    of_staff = cues == [""]
    if of_staff != (qualifiers[0] == "employees"):
        return False
    if w.has(rf"^ of (?:\S+ ){{0,2}}{w.PLURAL}(?!')", s.near):
        return False
    match qualifiers[1:]:
        case ["top_four"]:
            return "topfour" in s.whole
        case ["based"]:
            return w.has(_BASED, s.local) and not w.has(w.ELSEWHERE, s.local)
        case ["largest"]:
            is_largest = w.has(r"largest|biggest|leading|top\b|leader|single|one\b", s.local)
            return is_largest and not w.has(rf"topfour|{C}", s.local)
    return not w.has(rf"topfour(?!.*{C})", s.before) or w.has(C, s.near)


def _is_change(period: str, change: float, s: Setting) -> bool:
    if w.has(rf"{w.SIZE}(?!.*{w.PRICE})", s.before) or w.has(w.SIZE, s.near):
        return False
    direction = _direction(s)
    every = [*re.finditer(PERIOD, s.whole)]
    is_in_turn = "respectively" in s.whole and len(every) == len(re.findall(Q, s.whole)) > 1
    periods = (
        (every[len(re.findall(Q, s.lead)) :][:1] if is_in_turn else [])
        or [*re.finditer(PERIOD, s.near)][:1]
        or [*re.finditer(PERIOD, s.before)][-1:]
        or [*re.finditer(PERIOD, s.lead)][-1:]
        or every[:1]
    )
    is_in_period = all(period_of(found) == period for found in periods)
    return bool(direction) and direction * change >= 0 and is_in_period


def _direction(s: Setting) -> int:
    """1 for a rise, -1 for a fall, 0 where the words do not say."""
    word = re.match(_TRAILING, s.near) or next(reversed([*re.finditer(_DIRECTION, s.lead)]), None)
    stated = s.stated.sign or (0 if not word else 1 if word[1] else -1)
    return stated or int(w.has(r"\b(?:return|change|move)", s.whole))
