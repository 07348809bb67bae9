"""Claims of order: the largest, the second, more than, level with."""

import re

from kgreport.reports.checker import stories
from kgreport.reports.checker import words as w
from kgreport.reports.checker.labels import PERIOD, period_of
from kgreport.reports.checker.owners import anchors, described, subject
from kgreport.reports.checker.reading import COMPANIES, PLACES, P, Q, Reading
from kgreport.reports.checker.scope import Scope
from kgreport.reports.facts.fact import Fact

_MOST = (
    r"largest|biggest|highest|greatest|top(?![- ](?:line|job|post|role|executive))|leading|leader"
    r"|(?<!<h\d> )(?<!<h\d\d> )(?:leads|led(?! by))|dominat\w+|dominant"
    r"|(?:(?<=is )|(?<=are )|(?<=comes )|(?<=come ))next(?![- ](?:larg|big))"
    r"|most(?= employees| people| staff| revenue)|(?:larger|bigger)(?= of)"
)
_LEAST = r"smallest|lowest|fewest|smaller(?= of)"
_MORE = (
    r"(?:more|larger|bigger|higher|greater)\b[^,;]*? than|ahead of|exceed\w*|dwarf\w*"
    r"|out-?(?:perform|pac|number|earn|strip|rank|weigh)\w*|beat\w*|surpass\w*"
)
_LESS = (
    r"(?:fewer|less|smaller|lower)\b[^,;]*? than|behind|trail\w*|lag\w*(?: behind)?|underperform\w*"
)
_COMPARED = (
    rf"\b(?:(?P<more>{_MORE})|{_LESS})(?: only| that of| those of| the| an?| both)?"
    rf"(?: {Q} \w+ (?:in|of|for))? (?P<others>{COMPANIES}|{PLACES}|<i\d+>)"
)
_LEVEL = (
    rf"\b(?:ti(?:es|ed|e|ing)|level|on a par|(?:shar\w+|joint)(?: \S+){{0,5}}?)"
    rf"(?: for {Q}(?: place)?)? (?:with|alongside) ({PLACES})"
)
_BEYOND = (
    r"(?:world|global|nation|country)(?:'s)? (?:\S+[- ])?#|#(?: \w+){0,4} in the (?:world|country)"
)


def check(reading: Reading, scope: Scope) -> None:
    _extremes(reading, scope)
    _comparisons(reading, scope)
    _level(reading, scope)


def places(reading: Reading, scope: Scope, ordinal: re.Match[str]) -> list[Fact]:
    """The facts by which a company is "second", or none."""
    companies = described(reading, scope, ordinal)
    after = reading.masked[ordinal.end() :]
    place = int(reading.at(ordinal[0]).number)
    is_least = bool(re.match(rf"[- ](?:{_LEAST})", after))
    return _ranked(reading, scope, companies, after, range(place, place + len(companies)), is_least)


def _ranked(
    reading: Reading, scope: Scope, companies: list[str], after: str, at: range, is_least: bool
) -> list[Fact]:
    """The facts that put the companies at these places, among all or those that the words name."""
    if scope.evidence.is_of_one:  # one company is no ranking
        return []
    text, everyone = reading.masked, list(scope.companies.values())
    pools = [list(scope.companies)]
    if w.has(rf"{w.HEADQUARTERS}|\blocal", text):
        pools.append([company.id for company in everyone if company.headquartered])
    if w.has(w.PUBLIC, text):
        pools.append([company.id for company in everyone if company.public])
    if w.has(w.PRIVATE, text):
        pools.append([company.id for company in everyone if company.public is False])
    if w.has(rf"\b(?:of|among) the {Q}|\bof (?:these|them|the pair)", text):
        pools += [named for named in [reading.keys(text)] if len(set(named)) > 1]
    for measure in w.sizes_named(re.split(r"[,;]| and | with ", after)[0]):
        for pool in pools:
            sizes = {key: size for key in pool if (size := scope.size(key, measure))}
            ranking = sorted(sizes, key=lambda key: sizes[key][1], reverse=not is_least)
            if companies and all(key in ranking[at.start - 1 : at.stop - 1] for key in companies):
                return [sizes[key][0] for key in companies]
    return []


def _extremes(reading: Reading, scope: Scope) -> None:
    text = reading.masked
    for found in re.finditer(rf"\b(?:({_LEAST})|{_MOST})\b", text):
        lead, after = text[: found.start()], text[found.end() :]
        companies = described(reading, scope, found)
        if not companies or stories.is_told(reading, found) or w.has(rf"{w.PRICE}|perform", text):
            continue
        if w.has(_BEYOND, f"{lead}#{after}"):
            reading.reject("the facts compare only the companies in this report")
            continue
        before = re.search(rf"({Q})[- ]$", lead)
        if before and reading.at(before[1]).unit == "th":
            continue  # "second-largest" is checked as a figure
        is_among = (
            w.has(r"\b(?:one of|among)(?: \S+){0,2} $|\bnext[- ]$", lead)
            or re.match(rf" {Q}", after)
            or (found[0] in ("leading", "top") and not w.has(r"(?:the|'s) $", lead))
        )
        room = max(len(companies), scope.evidence.top if is_among else 1)
        first = 2 if found[0] == "next" else 1
        at = range(first, first + room)
        facts = _ranked(reading, scope, companies, after.removeprefix(" with"), at, bool(found[1]))
        if not facts:
            reading.reject(f"the facts do not rank {scope.name_of(companies[0])} so")
        elif not any(fact.owner == companies[0] and fact.values for fact in reading.facts):
            reading.cite(found.start(), *facts)


def _comparisons(reading: Reading, scope: Scope) -> None:
    text = reading.masked
    for found in re.finditer(_COMPARED, text):
        earlier = [
            key
            for anchor in anchors(reading, scope)
            if anchor.end <= found.start()
            for key in anchor.keys or scope.city
        ]
        if not earlier or stories.is_told(reading, found):
            continue
        others = reading.keys(found["others"], "ci") + _cities(reading, scope, found["others"])
        if w.has(rf"{P}[-']", text[found.start("others") : found.end() + 1]) and re.match(
            rf"\S* {COMPANIES}", text[found.end() :]
        ):
            continue  # "behind Austin's Acme" is not about Austin
        for other in others:
            measures = _measures(found[0], text)
            pairs = (_compared(scope, one, other, measures, bool(found["more"])) for one in earlier)
            if pair := next(filter(None, pairs), None):
                reading.cite(found.start(), *pair)
            else:
                name = scope.name_of(other)
                reading.reject(f"the facts do not bear out the comparison with {name}")


def _measures(phrase: str, text: str) -> list[str]:
    periods = [f"change.{period_of(found)}" for found in re.finditer(PERIOD, text)]
    if w.has(w.SIZE, phrase):
        return w.sizes_named(phrase)
    if w.has(rf"{w.PRICE}|perform|<i\d", text) or (periods and w.has(w.MOVE, text)):
        return periods or ["change.year"]
    of_cities = ["count.ranked", *(["quotient"] if "quotient" in text else [])]
    is_about_cities = not w.has(rf"{w.SIZE}|<c\d", text)
    return of_cities + ([] if is_about_cities else w.sizes_named(text))


def _compared(scope: Scope, one: str, two: str, measures: list[str], is_more: bool) -> list[Fact]:
    for measure in measures:
        first, second = scope.size(one, measure), scope.size(two, measure)
        if first and second and first[1] != second[1] and (first[1] > second[1]) == is_more:
            return [first[0], second[0]]
    return []


def _level(reading: Reading, scope: Scope) -> None:
    for found in re.finditer(_LEVEL, reading.masked):
        first = [a for a in subject(reading, scope, found.start()) if a.kind in ("here", "cities")]
        own = (first[0].keys or scope.city) if first else []
        ranks = [scope.size(key, "rank") for key in (*own, *_cities(reading, scope, found[1]))]
        if len({rank and rank[1] for rank in ranks}) > 1:
            reading.reject("the facts do not rank these cities alike")
        else:
            reading.cite(found.start(), *(rank[0] for rank in ranks if rank))


def _cities(reading: Reading, scope: Scope, text: str) -> list[str]:
    return list(filter(None, map(scope.city_id, reading.keys(text, "p"))))
