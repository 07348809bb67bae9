"""What a sentence claims without a figure: listing, leaders, order, links and price moves."""

import re

from kgreport.core.evidence import Company
from kgreport.reports.checker import stories
from kgreport.reports.checker import words as w
from kgreport.reports.checker.figures import MOVE, PERIOD, period_of
from kgreport.reports.checker.owners import anchors, subject
from kgreport.reports.checker.reading import COMPANIES, C, P, Q, Reading
from kgreport.reports.checker.scope import Scope
from kgreport.reports.facts import Fact

_MOST = r"largest|biggest|highest|greatest|top(?![- ]line)|leading|leader|leads|led(?! by)|dominat\w+|dominant|most(?= employees| people| staff| revenue)"
_LEAST = r"smallest|lowest|fewest"
_MORE = r"(?:more|larger|bigger|higher|greater)\b[^,;]*? than|ahead of|exceed\w*|dwarf\w*|outperform\w*|outpac\w+|beat\w*|surpass\w*"
_LESS = (
    r"(?:fewer|less|smaller|lower)\b[^,;]*? than|behind|trail\w*|lag\w*(?: behind)?|underperform\w*"
)
_TIES = {
    "investor": r"invest\w+|back(?:er|ers|ed|s|ing)|portfolio",
    "board member": r"board|directors?",
    "supplier": r"suppl(?:ier|iers|ies|ied)|customers?|vendor",
    "competitor": r"compet\w+|rival\w*",
    "parent": r"parent|subsidiar\w+|own(?:s|ed|er|ership)|sister|belong\w*|units? of",
}


def check(reading: Reading, scope: Scope) -> None:
    for rule in (_listing, _everyone, _people, _order, _comparison, _ties):
        rule(reading, scope)


def _about(reading: Reading, scope: Scope, found: re.Match[str]) -> list[Company]:
    """The companies that a word describes: those just after it, else its subject."""
    text = reading.masked
    after = text[found.end() : reading.clause(found.start())[1]]
    before = [
        anchor for anchor in subject(reading, scope, found.start()) if anchor.kind == "companies"
    ]
    direct = re.match(
        rf"(?: (?!than|and|with|ahead|behind|after|to|like)[\w-]+| {P}\S*){{0,3}} ({COMPANIES})",
        after,
    )
    later = re.search(rf"(?:\b(?:is|are|was|to|being)|[,:]) ({COMPANIES})", after)
    is_verb = re.fullmatch(r"leads|led|dominat\w+", found[0])
    keys = (
        reading.keys(direct[1])
        if direct and not is_verb
        else before[-1].keys
        if before
        else reading.keys(later[1])
        if later
        else []
    )
    return [scope.companies[key] for key in keys]


def _is_told(reading: Reading, found: re.Match[str]) -> bool:
    retold = stories.cited_at(reading, found.start())
    return any(w.stems(found[0]) <= w.with_synonyms(w.stems(fact.text)) for fact in retold)


def _listing(reading: Reading, scope: Scope) -> None:
    for found in re.finditer(rf"({w.PRIVATE})|{w.PUBLIC}", reading.masked):
        lead = re.split(r"[,;]|\bbut\b", reading.masked[: found.start()])[-1]
        if _is_told(reading, found) or w.has(
            rf"{Q}(?: \w+){{0,2}} (?:of|are|is|were)\b(?!.*{C})", lead
        ):
            continue
        is_public = bool(found[1]) == w.has(rf"{w.NEGATION}(?: \S+){{0,4}} $", lead)
        for company in _about(reading, scope, found):
            if company.public is is_public:
                reading.cite(found.start(), scope.facts[f"{company.id}:profile"])
            else:
                reading.reject(
                    f"the facts do not say that {company.name} is {'public' if is_public else 'private'}"
                )


def _everyone(reading: Reading, scope: Scope) -> None:
    """ "All", "most" and "none" are counts too."""
    totals, text = scope.evidence.totals, reading.masked
    pattern = (
        rf"\b(?:(most|majority)|(none|no)|all|every|each|(?:the|these) (?=(?:[\w<>-]+ ){{0,3}}{w.FIRMS} (?:are|have)))\b"
        rf"(?:(?!{C})[^,;])*?(?:({w.PUBLIC})|{w.HEADQUARTERS}(?! {w.ELSEWHERE}))"
    )
    for found in re.finditer(pattern, text):
        if (
            w.has(C, text[: found.start()])
            or w.has(rf"{Q}|{w.NEGATION}|{w.REVENUE}|{w.EMPLOYEES}", found[0])
            or w.has(rf"(?:of|{Q}) $", text[: found.start()])
        ):
            continue
        count = totals.public if found[3] else totals.headquartered
        if not scope.evidence.city and not found[3]:
            continue
        if (
            2 * count > totals.organizations
            if found[1]
            else not count
            if found[2]
            else count == totals.organizations
        ):
            reading.cite(found.start(), scope.facts["counts"])
        else:
            what = "publicly traded" if found[3] else "headquartered there"
            reading.reject(f"{count} of the {totals.organizations} companies are {what}")


def _people(reading: Reading, scope: Scope) -> None:
    text = reading.masked
    for found in re.finditer(r"<h\d+>", text):
        person = reading.at(found[0])
        following = re.match(rf"(?:,? (?!and|while)[\w']+){{0,7}}? ({C})", text[found.end() :])
        earlier = [a.keys for a in subject(reading, scope, found.start()) if a.kind == "companies"]
        leads = (
            w.has(r"\b(?:is|leads|runs|heads|serves|of|at)\b", following[0]) if following else False
        )
        meant = [reading.keys(following[1])] if following and (leads or not earlier) else earlier
        if all(person.key not in keys for keys in meant) and meant:
            reading.reject(f"{person.text} leads {scope.companies[person.key].name}")
        else:
            reading.cite(found.start(), scope.facts[f"{person.key}:profile"])


def _measures(text: str) -> list[str]:
    named = [
        m for m, cue in (("employees", w.EMPLOYEES), ("revenue", w.REVENUE)) if w.has(cue, text)
    ]
    return named or ["employees", "revenue"]


def _size(company: Company, measure: str) -> float:
    figure = getattr(company, measure)
    return figure.value if figure else -1


def _order(reading: Reading, scope: Scope) -> None:
    text = reading.masked
    for found in re.finditer(rf"\b(?:({_LEAST})|{_MOST})\b", text):
        lead, after = text[: found.start()], text[found.end() :]
        companies = _about(reading, scope, found)
        if not companies or _is_told(reading, found) or w.has(rf"{w.PRICE}|perform", text):
            continue
        if w.has(r"(?:world|global|nation|country)(?:'s)? (?:\S+[- ])?$", lead) or re.match(
            r"(?: \w+){0,4} in the (?:world|country|nation)", after
        ):
            reading.reject("the facts compare only the companies in this report")
            continue
        nth = re.search(rf"({Q})[- ]$", lead)
        stated = reading.at(nth[1]) if nth else None
        place = (
            int(stated.number)
            if stated and stated.unit == "th"
            else 2
            if lead.endswith(("next ", "next-"))
            else None
        )
        is_among = (
            w.has(r"\b(?:one of|among)(?: \S+){0,2} $", lead)
            or re.match(rf" {Q}", after)
            or (found[0] in ("leading", "top") and not w.has(r"(?:the|'s) $", lead))
        )
        room = max(len(companies), scope.evidence.top if is_among else 1)
        pools = [list(scope.companies.values())]
        if w.has(rf"{w.HEADQUARTERS}|\blocal", text):
            pools.append([company for company in pools[0] if company.headquartered])
        if w.has(w.PUBLIC, text):
            pools.append([company for company in pools[0] if company.public])
        fitting = [
            measure
            for measure in _measures(re.split(r"[,;]| and | with ", after)[0])
            for pool in pools
            if (
                ranked := sorted(
                    (c for c in pool if _size(c, measure) >= 0),
                    key=lambda c: _size(c, measure),
                    reverse=not found[1],
                )
            )
            and all(
                c in (ranked[place - 1 : place - 1 + len(companies)] if place else ranked[:room])
                for c in companies
            )
        ]
        if not fitting:
            reading.reject(f"the facts do not rank {companies[0].name} so")
        elif not any(fact.owner == companies[0].id and fact.values for fact in reading.facts):
            reading.cite(found.start(), *(scope.facts[f"{c.id}:{fitting[0]}"] for c in companies))


def _comparison(reading: Reading, scope: Scope) -> None:
    text = reading.masked
    for found in re.finditer(
        rf"\b(?:({_MORE})|{_LESS})(?: that of| those of| the| an?)?(?: {Q} \w+ (?:in|of|for))? (<[cip]\d+>)",
        text,
    ):
        other = reading.at(found[2])
        earlier = [
            a for a in anchors(reading, scope) if a.end <= found.start() and len(a.keys) <= 1
        ]
        if not earlier or _is_told(reading, found):
            continue
        for anchor in earlier:
            one = anchor.keys[0] if anchor.keys else scope.group[-1]
            two = (
                scope.peers[other.key].id
                if other.key in scope.peers
                else scope.group[-1]
                if other.kind == "p"
                else other.key
            )
            if pair := _compared(scope, one, two, text, bool(found[1])):
                reading.cite(found.start(), *pair)
                break
        else:
            reading.reject(f"the facts do not bear out the comparison with {other.text}")


def _compared(
    scope: Scope, one: str | None, two: str | None, text: str, is_more: bool
) -> list[Fact]:
    periods = [f"change.{period_of(p)}" for p in re.finditer(PERIOD, text)]
    is_price = w.has(rf"{w.PRICE}|perform|<i\d", text) or (periods and w.has(MOVE, text))
    sizes = [*_measures(text), "count.ranked", "quotient"]
    for measure in (periods or ["change.year"]) if is_price else sizes:
        sides = [
            [(f, v.number) for f in scope.by_owner[o] for v in f.values if v.measure == measure]
            for o in (one, two)
        ]
        if all(sides) and one != two and (sides[0][0][1] > sides[1][0][1]) == is_more:
            return [side[0][0] for side in sides]
    return []


def _ties(reading: Reading, scope: Scope) -> None:
    text = reading.masked
    for start, end in stories.parts(reading):
        part = text[start:end]
        names = [reading.at(mark) for mark in re.findall(r"<[co]\d+>", part)]
        said = [
            kind
            for kind, cue in _TIES.items()
            for found in re.compile(rf"\b(?:{cue})\b").finditer(text, start, end)
            if not _is_told(reading, found)
        ]
        if not any(name.kind == "o" for name in names) and not (said and names):
            continue
        parties = {name.text for name in names}
        links = [
            fact
            for fact in scope.facts.values()
            if fact.kind == "link"
            and (not said or fact.about[0].kind in said)
            and len(parties & {fact.about[0].through, *fact.about[0].companies})
            >= min(2, len(parties))
        ]
        tied = {
            name for fact in links for name in (fact.about[0].through, *fact.about[0].companies)
        }
        if parties <= tied and set(said) <= {fact.about[0].kind for fact in links}:
            reading.cite(start, *links)
        elif not stories.cited_at(reading, start) or said:
            reading.reject("the graph has no such link")


def moves(reading: Reading, scope: Scope) -> None:
    """Every rise or fall must be a price's, or a story's."""
    text = reading.masked
    for found in re.finditer(MOVE, text):
        at, (first, last) = found.start(), reading.clause(found.start())
        nearby = re.match(rf"(?: \w+){{0,3}}? {Q}", text[found.end() :]) or re.search(
            rf"{Q}(?: \S+)? $", text[:at]
        )
        kinds = {
            fact.kind
            for position, facts in reading.support.items()
            if first <= position < last
            for fact in facts
        }
        if (nearby and kinds & {"quote", "index"}) or (
            "concentration" in kinds and w.has(w.WITHOUT, text) and not found[1]
        ):
            continue
        if retold := stories.cited_at(reading, at):
            if not _is_contradicted(reading, scope, found, retold):
                continue
        elif facts := _price_moves(reading, scope, found):
            reading.cite(at, *facts)
            continue
        reading.reject(f"the facts do not bear out “{found[0]}”")


def _is_contradicted(
    reading: Reading, scope: Scope, found: re.Match[str], retold: list[Fact]
) -> bool:
    """The story's move nearest to the same words must go the same way."""

    def company(text: str, at: re.Match[str]) -> set[str]:
        return w.stems(text[max(0, at.start() - 24) : at.start()]) - w.GRAMMAR

    own = company(reading.masked, found)
    told = [
        (len(own & company(story.masked, move)), bool(move[1]) == bool(found[1]))
        for story in (stories.told_in(fact, scope) for fact in retold)
        for move in re.finditer(
            rf"({w.RISE}|\b(?:lift|rais|boost|hik|expand|more)\w*)|{w.FALL}|\b(?:cut|slow|reduc|fewer|clos)\w*",
            story.masked,
        )
    ]
    if not told:
        return w.has(
            rf"{w.PRICE}|{w.REVENUE}", reading.masked[max(0, found.start() - 24) : found.start()]
        )
    return not max(told)[1]


def _price_moves(reading: Reading, scope: Scope, found: re.Match[str]) -> list[Fact]:
    text = reading.masked
    first, last = reading.clause(found.start())
    if w.has(rf"{w.REVENUE}|{w.EMPLOYEES}", text[first:last]):
        return []
    near = [*re.finditer(PERIOD, text[found.end() : last])] or [*re.finditer(PERIOD, text)][:1]
    wanted = {f"change.{period_of(period)}" for period in near}
    chosen = subject(reading, scope, found.start()) or anchors(reading, scope)[:1]
    facts = []
    for key in chosen[0].keys if chosen else []:
        changes = [
            (fact, v)
            for fact in scope.by_owner[key]
            for v in fact.values
            if v.measure in wanted or (not wanted and v.measure.startswith("change"))
        ]
        agreeing = [fact for fact, value in changes if (value.number > 0) == bool(found[1])]
        is_stated = any(fact in reading.facts for fact in agreeing)
        if not agreeing or (len(agreeing) < len(changes) and not (is_stated and not wanted)):
            return []
        facts.append(agreeing[0])
    return facts
