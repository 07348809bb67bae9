"""Counts of companies and cities: is the thing counted the one that the fact counts?"""

import re

from kgreport.core.measures import MAIN
from kgreport.reports.checker import words as w
from kgreport.reports.checker.reading import COMPANIES, C, D, P, Q, Reading
from kgreport.reports.checker.scope import Scope
from kgreport.reports.checker.setting import Setting

_OUT_OF = r"\b(?:of|among|across)(?: the| its| all| these| their| those)?(?: \S+'s)? $"
_STAFF = rf" (?!employ(?:ers|s|ing|ed)?\b){w.EMPLOYEES}"
_CITIES = r"^(?:-city|(?: \w+){0,2}? (?:cities|locations|hubs|places|centres|centers)\b)"


def is_counted(qualifiers: list[str], is_peer: bool, s: Setting) -> bool:
    if re.match(_STAFF, s.near):
        return False
    is_cities = w.has(_CITIES, s.near)
    if qualifiers == ["cities"]:
        return is_cities or (
            not w.has(w.FIRMS, s.near[:25]) and w.has(rf"{_OUT_OF}|city.*the $", s.lead)
        )
    if is_cities:
        return False
    if qualifiers[:1] in (["city"], ["graph"]):  # the counts behind a location quotient
        is_whole = w.has(r"\b(?:of|among)(?: the| its| all)?(?: \S+'s)? $", s.lead)
        is_part = qualifiers == ["graph", "industry"] and " of " in s.after
        return (is_whole and w.has(Q, s.lead)) or (
            w.has(r"graph|quotient|overall|dataset", s.whole) and (is_whole or is_part)
        )

    said = _said(s)
    if is_peer:
        return not said - {"based"}
    if w.has(_OUT_OF, s.lead) and not qualifiers:
        return True
    match qualifiers:
        case []:
            return not said
        case ["known", kind]:
            cue = w.REVENUE if kind == "revenue" else w.EMPLOYEES
            return w.has(w.KNOWN, s.whole) and w.has(cue, s.whole) and not said
        case ["ranked"] | ["based"] if not said:
            cue = rf"{w.HEADQUARTERS}|rank|cities|lead|place|quotient|{P}.*{P}"
            return w.has(cue, s.whole)
        case ["ranked"]:
            return said == {"based"}
        case ["unplaced"]:
            return w.has(r"unknown|not (?:say|known|recorded|given)|no known", s.whole)
    return qualifiers[0] in said


def _said(s: Setting) -> set[str]:
    """What kind of company the words count."""
    # That may come after "of the 7 companies", or after their names.
    rest = re.sub(rf"^((?: \w+){{0,2}} (?:of|in) (?:\S+ ){{0,2}}){Q}", r"\1", s.tail)
    rest = re.sub(rf"(?:, {COMPANIES},| \({COMPANIES}\))", "", rest)
    what = re.split(rf"[,;:(]| (?:and|but|while|against|versus|compared)\b|{Q}|{C}|{D}", rest)[0]
    is_away = w.has(rf"{w.ELSEWHERE}|{w.NEGATION} {w.HEADQUARTERS}", what)
    is_private = w.has(rf"{w.PRIVATE}|{w.NEGATION} {w.PUBLIC}", what)
    kinds = {
        "elsewhere": is_away,
        "based": w.has(w.HEADQUARTERS, what) and not is_away,
        "private": is_private,
        "public": w.has(w.PUBLIC, what) and not is_private,
        "dissolved": "dissolved" in what,
    }
    return {kind for kind, is_said in kinds.items() if is_said}


def is_derived(reading: Reading, scope: Scope, s: Setting) -> bool:
    """ "Two companies, A and B" counts the names given, and "the other three" those left."""
    stated, totals = s.stated, scope.evidence.totals
    if stated.unit or re.match(_STAFF, s.near) or stated.hedge:
        return False
    named = len(set(reading.keys(s.whole)))
    if w.has(r"\b(?:other|remaining|next) $", s.lead) or re.match(
        rf"(?: \w+){{0,2}} {w.WITHOUT}", s.near
    ):
        wholes = (totals.organizations, totals.of(MAIN).known, totals.public, totals.headquartered)
        parts = (named or 1, 1, totals.public, totals.headquartered, 4 * ("topfour" in s.whole))
        return any(stated.number == whole - part for whole in wholes for part in parts if part)
    if stated.number == 1 and w.has(r"\b(?:every|each|any|only|just) $", s.lead):
        return not s.lead.endswith(("only ", "just ")) or (named == 1 and not _said(s))

    sizes = {named, *(len(reading.keys(found[0])) for found in re.finditer(COMPANIES, s.whole))}
    sizes.add(len({key for key in reading.keys(s.whole, "p") if scope.city_id(key)}))
    if w.has(r"<o\d+>", s.whole):
        sizes |= {len(link.companies) for link in scope.evidence.links}
    is_exclusive = w.has(r"\b(?:only|just|all|of(?: \S+'s)?) $", s.lead)
    is_of_all = s.lead.endswith("of the ") and w.has(w.FIRMS, s.near[:25])
    return stated.number > 1 and stated.number in sizes and not is_exclusive and not is_of_all
