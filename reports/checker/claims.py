"""What a sentence claims without a figure: listing, "all" and "none", people and links."""

import re

from kgreport.reports.checker import stories
from kgreport.reports.checker import words as w
from kgreport.reports.checker.owners import described, subject
from kgreport.reports.checker.reading import C, Q, Reading
from kgreport.reports.checker.scope import Scope

_TIES = {
    "investor": r"(?!^investors)invest\w+|back(?:er|ers|ed|s|ing)|portfolio",
    "board member": r"board|directors?",
    "supplier": rf"suppl(?:ier|iers)|suppl(?:y|ies|ied)(?= (?:both )?{C})|customers?|vendor",
    "competitor": r"compet\w+|rival\w*",
    "parent": r"parent|subsidiar\w+|own(?:s|ed|er|ership)|sister|belong\w*(?= to <o)|units? of",
}
# Which of two parties is the parent, supplier or investor ("upper"), and which the other end.
_PARTY = r"<[co]\d+>"
_UPPER, _LOWER = "parent|owner|supplier|vendor|investor|backer", "subsidiary|unit|customer"
_UPPER_END = [
    rf"(?P<upper>{_PARTY}),? (?:is |was )?(?:an?|the) "
    rf"(?:\w+ )?(?:{_UPPER})(?: \w+)? (?:of|to|in) <",
    rf"(?P<upper>{_PARTY}) (?:also )?(?:owns|supplies|backs|invests in) <",
    rf"(?P<upper>{_PARTY}) is {_PARTY}'s (?:\w+ )?(?:{_UPPER})",
    rf"(?P<upper>{_PARTY})'s (?:subsidiar|customer)\w+ (?:is |are |include )?<",
    rf"(?:(?:{_LOWER}) of|(?:owned|supplied|backed) by) (?P<upper>{_PARTY})",
    rf"(?:'s|\bits) (?:{_UPPER})s?(?: company)?,? (?:is |are |include )?(?P<upper>{_PARTY})",
]
_EVERYONE = (
    r"\b(?:(?P<most>most|majority)|(?P<none>none|no)|all|both|every|each"
    rf"|(?:the|these) (?=(?:[\w<>-]+ ){{0,3}}{w.FIRMS} (?:are|have)))\b"
    rf"(?:(?!{C})[^,;])*?(?:(?P<public>{w.PUBLIC})|{w.HEADQUARTERS}(?! {w.ELSEWHERE}))"
)
# What ties a person to the company before them, and to the one after them.
_LED_BY = (
    r"(?:,| and| \()? ?(?:which |whose |where |with )?(?:is )?"
    r"(?:led|run|headed|under|managed|steered|chief|ceo|'s)"
)
_LEADS = r"(?:'s|,? (?!and|while|whereas)[\w' -]{0,60}?)(?: <p\d+>\S*)? "


def check(reading: Reading, scope: Scope) -> None:
    for rule in (_listing, _everyone, _people, _ties):
        rule(reading, scope)


def _listing(reading: Reading, scope: Scope) -> None:
    for found in re.finditer(rf"({w.PRIVATE})|{w.PUBLIC}", reading.masked):
        lead = re.split(r"[,;]|\bbut\b", reading.masked[: found.start()])[-1]
        is_counted = w.has(rf"{Q}(?: \w+){{0,2}} (?:of|are|is|were)\b(?!.*{C})", lead)
        if is_counted or stories.is_told(reading, found):
            continue
        is_public = bool(found[1]) == w.has(rf"{w.NEGATION}(?: \S+){{0,4}} $", lead)
        for key in described(reading, scope, found):
            if scope.companies[key].public is is_public:
                reading.cite(found.start(), scope.facts[f"{key}:profile"])
            else:
                kind = "public" if is_public else "private"
                reading.reject(f"the facts do not say that {scope.name_of(key)} is {kind}")


def _everyone(reading: Reading, scope: Scope) -> None:
    """ "All", "most" and "none" are counts too."""
    totals, text = scope.evidence.totals, reading.masked
    for found in re.finditer(_EVERYONE, text):
        lead = text[: found.start()]
        if (
            w.has(rf"{C}|(?:of|{Q}) $|\bthe $|(?:more|as many) \w*$", lead)
            or w.has(rf"{Q}|{w.NEGATION}|{w.SIZE}|\bcity\b", found[0])
            or any(key in scope.peers for key in reading.keys(text, "p"))
            or not (scope.evidence.city or found["public"])
            or scope.evidence.is_of_one
        ):
            continue
        count = totals.public if found["public"] else totals.headquartered
        if found["most"]:
            is_true = 2 * count > totals.organizations
        else:
            is_true = count == (0 if found["none"] else totals.organizations)
        if is_true:
            reading.cite(found.start(), scope.facts["counts"])
        else:
            what = "publicly traded" if found["public"] else "headquartered there"
            reading.reject(f"{count} of the {totals.organizations} companies are {what}")


def _people(reading: Reading, scope: Scope) -> None:
    text = reading.masked
    companies = list(dict.fromkeys(reading.keys(text)))
    is_parallel = list(dict.fromkeys(reading.keys(text, "h"))) == companies
    for found in re.finditer(r"<h\d+>", text):
        person = reading.at(found[0])
        if is_parallel or not companies or person.key in _led(reading, scope, found):
            reading.cite(found.start(), scope.facts[f"{person.key}:profile"])
        else:
            reading.reject(f"{person.text} leads {scope.name_of(person.key)}")


def _led(reading: Reading, scope: Scope, person: re.Match[str]) -> list[str]:
    """The companies that the sentence may mean a person to lead."""
    lead, after = reading.masked[: person.start()], reading.masked[person.end() :]
    earlier, later = reading.keys(lead)[-1:], reading.keys(after)[:1]
    if earlier and re.match(_LED_BY, re.split(C, lead)[-1]):
        return earlier
    if not earlier or re.match(_LEADS + C, after):
        return later
    subjects = subject(reading, scope, person.start())
    return earlier + [key for anchor in subjects for key in anchor.keys]


def _ties(reading: Reading, scope: Scope) -> None:
    text = reading.masked
    for start, end in stories.parts(reading):
        names = [reading.at(mark) for mark in re.findall(r"<[co]\d+>", text[start:end])]
        said = {
            kind
            for kind, cue in _TIES.items()
            for found in re.compile(rf"\b(?:{cue})\b").finditer(text, start, end)
            if not stories.is_told(reading, found)
        }
        if not any(name.kind == "o" for name in names) and not (said and names):
            continue
        parties = {name.text for name in names}
        links = {
            fact.key: {link.through, *link.companies}
            for fact in scope.facts.values()
            for link in fact.about[:1]
            if fact.kind == "link" and (not said or link.kind in said)
        }
        joining = [
            key for key, tied in links.items() if len(parties & tied) >= min(2, len(parties))
        ]
        facts = [scope.facts[key] for key in joining]
        is_whole = parties <= {name for key in joining for name in links[key]}
        upper = _upper_end(reading, text[start:end])
        is_turned = upper and all(fact.about[0].through != upper for fact in facts)
        if is_whole and said <= {fact.about[0].kind for fact in facts} and not is_turned:
            reading.cite(start, *facts)
        elif said or not stories.cited_at(reading, start):
            reading.reject("the graph has no such link")


def _upper_end(reading: Reading, part: str) -> str | None:
    found = [match for pattern in _UPPER_END for match in re.finditer(pattern, part)]
    return reading.at(found[0]["upper"]).text if len(found) == 1 else None
