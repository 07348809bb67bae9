"""Where a company is based or has an office, and which other places a sentence may name."""

import re

from kgreport.core.evidence import Company
from kgreport.reports.checker import stories
from kgreport.reports.checker import words as w
from kgreport.reports.checker.owners import Anchor, anchors, subject
from kgreport.reports.checker.reading import COMPANIES, P, Q, Reading
from kgreport.reports.checker.scope import Scope, parts_of, place_key

_MENTION = rf"({P})(?:,? ({P}))?|{w.HERE}|{w.ELSEWHERE}(?! (?:of )?(?:{P}|the))"
_AREA = r"[- ](?:area|region|metro)"
_BEFORE_COMPANY = (
    rf"(?:{_AREA})?(?P<tie>-\w+|'s)?,? (?P<words>(?:(?!and|with|by|is|has)[\w-]+ ){{0,3}}?)"
    rf"(?P<firms>{COMPANIES})"
)
_HOSTS = (
    rf" (?:is (?:the )?{w.HEADQUARTERS}(?: \w+)? (?:to|of|for)|hosts(?: the {w.HEADQUARTERS} of)?)"
    rf"(?: both)? ({COMPANIES})"
)
_THEN_NAMES = (
    r"(?:^,|^ and [^,]*,|\b(?:is|are|was|including|includes?|namely|such as|led by)|:) "
    rf"({COMPANIES})"
)
# "…, one of the five companies based there" is about the company; "…, but five are" is not.
_COUNTED = (
    rf"(?<!of the )(?<!are )(?<!are the )(?<!among the )(?:{Q}|\bothers|\bnone|\bthose)"
    rf"(?: \w+){{0,3}}? (?:{w.FIRMS}|are\b|is\b)"
    rf"|(?:accounts? for|%|{Q} of|total|combined).*{w.PLURAL}"
)
_COMPARES = r"rank|behind|ahead|lead|trail|peer|than|follow|\bti(?:e|es|ed)\b|level|cities"


def check(reading: Reading, scope: Scope) -> None:
    text = reading.masked
    for found in re.finditer(_MENTION, text):
        keys = reading.keys(found[0], "p")
        is_list = len(keys) > 1 and keys[1] not in scope.wide
        for place in re.compile(P).finditer(text, *found.span()) if is_list else [found]:
            _check_place(reading, scope, place)


def _check_place(reading: Reading, scope: Scope, found: re.Match[str]) -> None:
    keys, start = reading.keys(found[0], "p"), found.start()
    retold = [stories.told_in(fact, scope) for fact in stories.cited_at(reading, start)]
    if keys and any(set(keys) <= set(story.keys(story.masked, "p")) for story in retold):
        return
    companies, cue = _located(reading, scope, found)
    place = reading.unmasked(reading.cased[start : found.end()])
    is_address = w.has(rf"{w.HEADQUARTERS}|{w.OFFICE}", cue[-32:]) or reading.masked.startswith(
        ("'s", "-"), found.end()
    )
    if keys and retold and not is_address and w.has(r"\b(?:in|to|into|at|across) $", cue):
        reading.reject(f"the story says nothing of {place}")
    elif not companies and not _is_subject_matter(reading, scope, keys, start):
        reading.reject(f"the facts do not say this of {place}")
    for company in (scope.companies[key] for key in companies):
        if not _is_there(reading, scope, company, found, cue):
            truth = f"it is based in {company.base}" if company.base else "its base is unknown"
            reading.reject(f"the facts do not place {company.name} so ({truth})")
        elif w.has(rf"{w.HEADQUARTERS}|{w.OFFICE}", cue) or not set(keys) <= scope.here:
            reading.cite(start, scope.facts[f"{company.id}:profile"])


def _is_subject_matter(reading: Reading, scope: Scope, keys: list[str], position: int) -> bool:
    """The report's own place, or a peer of which the sentence has something to say."""
    if any(set(keys) <= area for area in (scope.here, *map(parts_of, scope.evidence.nearby))):
        return True
    if all(set(keys) <= scope.base_of(company) for company in scope.companies.values()):
        return True
    named = reading.keys(reading.masked, "p")
    for peer in (scope.peers[key] for key in named if key in scope.peers):
        if set(keys) <= parts_of(peer):
            if any(fact.owner == peer.id for fact in reading.facts):
                return True
            if w.has(_COMPARES, reading.masked):
                reading.cite(position, scope.facts[f"{peer.id}:standing"])
                return True
    return False


def _is_there(
    reading: Reading, scope: Scope, company: Company, found: re.Match[str], cue: str
) -> bool:
    lead, after = reading.masked[: found.start()], reading.masked[found.end() :]
    keys, is_vague = set(reading.keys(found[0], "p")), not w.has(P, found[0])
    if is_vague:  # "there" is the last city named, and "elsewhere" is not the report's
        cities = [k for k in reading.keys(lead, "p") if k not in scope.wide or k in scope.peers]
        keys = set(cities[-1:]) if cities and not w.has(w.ELSEWHERE, found[0]) else scope.here
    in_area = (
        not scope.evidence.within_km
        or keys is scope.here
        or w.has(rf"(?:{Q} (?:radius )?(?:of|from)|around|near|greater) $", lead)
        or bool(re.match(_AREA, after))
    )
    last_tie = re.split(w.OFFICE, re.sub(r"(?:head|main) offices?", "hq", cue))[-1]
    if not w.has(w.HEADQUARTERS, last_tie):
        offices = {*map(place_key, company.offices), *(scope.here if in_area else ())}
        is_setting = keys <= scope.here and not w.has(w.OFFICE, cue)
        return keys <= offices | scope.base_of(company) or is_setting
    is_based = keys <= scope.base_of(company) or bool(
        keys <= scope.here and company.headquartered and in_area
    )
    denial = rf"(?:{w.NEGATION}|{w.ELSEWHERE})(?: \w+){{0,3}} ?$"
    if w.has(denial, cue) or w.has(w.ELSEWHERE, found[0]):
        return bool(company.base) and not is_based
    return is_based


def _located(reading: Reading, scope: Scope, found: re.Match[str]) -> tuple[list[str], str]:
    """The companies that a place is said of, and the words that tie them to it."""
    text, (start, end) = reading.masked, found.span()
    first, last = reading.clause(start)
    after = text[end:last]
    if direct := re.match(_BEFORE_COMPANY, after):
        if direct["tie"] and direct["tie"] != "'s":
            return reading.keys(direct["firms"]), f" {direct['tie'][1:]} "
        is_own = direct["tie"] or not w.has(r"\b(?:in|of|from) $", text[:start])
        is_ranking = w.has(r"\w+s\b|larg|big|top|lead", direct["words"])
        if is_own and not is_ranking and not after.startswith(","):
            return reading.keys(direct["firms"]), "based "
    if hosted := re.match(_HOSTS, after):
        return reading.keys(hosted[1]), "based " if w.has(w.HEADQUARTERS, hosted[0]) else "office "

    trailing = re.match(rf"(?:{_AREA})?[- ](?:{w.HEADQUARTERS}|{w.OFFICE})", after)
    tie = trailing[0] if trailing else ""
    earlier = [a for a in reversed(anchors(reading, scope)) if a.end <= start]
    candidates = [*subject(reading, scope, start)[:1], *earlier]
    if anchor := next((a for a in candidates if a.kind == "companies"), None):
        return _of_subject(reading, anchor, found, tie)
    cue = text[first:start] + tie
    named = re.search(_THEN_NAMES, after)
    is_tied = w.has(rf"{w.HEADQUARTERS}|{w.OFFICE}", cue)
    if named and is_tied and not w.has(Q, after[: named.start()]):
        return reading.keys(named[1]), cue
    return [], cue


def _of_subject(
    reading: Reading, anchor: Anchor, found: re.Match[str], tie: str
) -> tuple[list[str], str]:
    """A company comes before the place. Is the place the company's, or the group's?"""
    text, (start, end) = reading.masked, found.span()
    first, last = reading.clause(start)
    cue = text[anchor.end : start] + tie
    ties = rf"{w.HEADQUARTERS}|{w.OFFICE}"
    names_group = tie and re.match(rf"\S+(?: \w+)? {w.PLURAL}", text[end:last])
    is_new_clause = anchor.start < first and w.has(rf"{Q}|rank|{w.FIRMS}", text[first:last])
    if (
        w.has(_COUNTED, cue)
        or (names_group and not w.has(r"\b(?:are|among|one of)\b", cue))
        or (is_new_clause and not w.has(ties, text[first:start][:25]))
    ):
        return [], cue
    if cue == " in " and (ties_before := re.findall(ties, text[:start])):
        cue = ties_before[-1] + cue  # "based in Leeds, and Acme in Lyon"
    elif re.fullmatch(r",? (?:\(|of |in |is in |from )", cue):
        cue = "based "
    named = [p.start() for p in re.compile(rf"{P}(?:, {P})?").finditer(text, anchor.end, last)]
    is_in_turn = len(anchor.keys) == len(named) > 1 and start in named
    if is_in_turn and not w.has(w.OFFICE, text[anchor.end : last]):
        return [anchor.keys[named.index(start)]], cue
    return anchor.keys, cue
