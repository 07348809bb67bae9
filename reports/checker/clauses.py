"""A clause, and the phrases that it can be made of, apart from those with a figure."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

from kgreport.core.evidence import Company
from kgreport.core.text.patterns import Phrase, pattern
from kgreport.core.text.tokens import Time, Token
from kgreport.reports.checker import claims
from kgreport.reports.checker.claims import Ruling, Subject
from kgreport.reports.checker.known import Known

Found = list[Ruling] | None  # None passes the words on to the next phrase
_FIELDS = ("measure", "chief", "based", "listed", "news", "ticker", "portion")
_RECORDS = {"graph", "report", "records", "name", "named", "lists", "data", "evidence"}


@dataclass
class Clause:
    known: Known
    who: Subject
    scope: Subject  # within which a rank or a share is meant
    tokens: Phrase
    named: Token | None  # the word that is its subject
    last: dict[str, str]  # the measure, direction and span that a bare amount takes up
    rulings: list[Ruling] = field(default_factory=list)
    used: list[Token] = field(default_factory=list)  # of its marks
    is_soft: bool = False  # the phrase in hand may be misread, so it cannot be contradicted

    def mark(self, p: Phrase, *kinds: str) -> Any:
        """The value of the phrase's own, or else of the clause's."""
        own, every = p.marks.each(*kinds), self.tokens.marks.each(*kinds)
        self.is_soft |= not own and len(every) > 1
        self.used += (found := own[-1:] or every[:1])
        return found[0].value if found else None

    def time(self, p: Phrase) -> Time | None:
        self.is_soft |= any(m.lead & {"from", "between"} for m in self.tokens.marks.each("time"))
        return self.mark(p, "time")  # type: ignore[no-any-return]

    def each(self, judge: Callable[[Company], Ruling], is_denied: object = False) -> list[Ruling]:
        def judged(one: Subject) -> Ruling:
            return judge(one.members[0]).negated(bool(is_denied))

        return [claims.of_each(self.known, self.who, judged)]


Reader = Callable[[Clause, Phrase], Found]
PHRASES: list[tuple[re.Pattern[str], Reader]] = []  # tried in this order at each word


def phrase(shape: str) -> Callable[[Reader], Reader]:
    return lambda read: PHRASES.append((pattern(shape), read)) or read  # type: ignore[func-returns-value]


@phrase("(outlet | url | comma)* headline (outlet | url | comma)*")
def _story(c: Clause, p: Phrase) -> Found:
    (company, story), when = p.value("headline"), c.time(p)
    told = [*story.outlets, *((a.url or "").lower() for a in story.articles)]
    holds = not when or any(a.date and claims.is_on(a.date, when) for a in story.articles)
    holds &= all(token.value in told for token in p.each("outlet", "url"))
    holds &= not c.named or company in c.who.members
    return [Ruling(holds or None, "the story has another company, date or outlet")]


@phrase(f"^ ({'|'.join(_FIELDS)} | verb | not | unknown | and | comma | firm | place)+ $")
def _lack(c: Clause, p: Phrase) -> Found:
    """That something is known, or not. No company's figure is known for one place."""
    names = [f.value if f.kind == "measure" else f.kind for f in p.each(*_FIELDS)]
    is_denied, when = p.token("not", "unknown"), c.time(p)
    is_of_record = c.tokens.marks.token("known") or p.token("unknown", "news") or when == Time(0)
    if names[1:] and p[-1].text == "listed":
        is_of_record = names.pop()  # type: ignore[assignment]
    if p.token("portion") or (p.token("place") and {"employees", "revenue"} & set(names)):
        names = ["portion"]
    elif p.token("place") or not (is_denied or len(p.each("measure")) == len(names)):
        return None
    names = names or ["revenue", "employees"] * bool(when)
    if not (names and (is_of_record or c.tokens.leads & _RECORDS)):
        return None

    def judged(name: str, who: Subject) -> Ruling:
        return claims.is_known(c.known, who, name, when).negated(bool(is_denied))

    if names == ["quotient"] or not c.who.members:
        return [judged(name, c.who) for name in names]
    return [claims.of_each(c.known, c.who, partial(judged, name)) for name in names]


@phrase("not? (chief+ comma? person | person comma? not? chief+ | bound person) | person")
def _chief(c: Clause, p: Phrase) -> Found:
    def judged(firm: Company) -> Ruling:
        reason = f"{firm.name} is led by {firm.ceo or 'someone who is not known'}"
        return Ruling(firm.ceo == p.value("person") if firm.ceo else None, reason)

    return c.each(judged, p.token("not")) if p[1:] or _owns(c, p) else None


def _owns(c: Clause, p: Phrase) -> bool:
    """As in "Leeds's Acme"."""
    return bool(c.named and "s" in c.named.lead and c.named is c.tokens.after(p[-1]))


@phrase("not? (link+ subject | subject link | link)")
def _link(c: Clause, p: Phrase) -> Found:
    link, other = p.each("link")[-1], p.token("subject")
    kind, is_turned = link.value.removesuffix(" of"), link.value.endswith(" of")
    if not other:
        pair = [company.name for company in c.who.members]
        return (
            [claims.linked(c.known, kind, *pair)]
            if (kind, len(pair), p[0]) == ("competitor", 2, link)
            else None
        )
    is_later = c.named in c.tokens[c.tokens.index(link) :] and c.named and "of" in c.named.lead
    is_owned = link.lead & {"its", "their"} or ("s" in link.lead) == (p[-1] is other)
    is_turned ^= bool(
        is_owned or is_later or "by" in other.lead or Phrase(link.marks).token("share")
    )

    def judged(far: Company, own: Company) -> Ruling:
        return claims.linked(c.known, kind, *(own.name, far.name)[:: -1 if is_turned else 1])

    return [r for far in other.value.members for r in c.each(partial(judged, far), p.token("not"))]


@phrase("not? ((based | office | firm | chief) place | place (based | office | listed? firm)?)")
def _placed(c: Clause, p: Phrase) -> Found:
    is_of_a_part = (p[0].lead & {"at", "in", "from"} and c.rulings) or (
        "s" in p[0].lead and p.token("office")
    )
    if is_of_a_part or not (p[1:] or _owns(c, p)) or (p.token("chief") and p[-1].lead <= {"in"}):
        return None  # as in "900 staff at its Leeds office"
    is_office = p.token("office") or p[0].kind == "firm"
    c.is_soft = not (is_office or p.token("based"))
    judge = partial(claims.has_office if is_office else claims.based, c.known, p.value("place"))
    return c.each(judge, p.token("not")) + (
        _listed(c, Phrase(p.each("listed"))) or [] if p.token("listed") else []
    )


@phrase("not? measure? listed measure? (comma? ticker? subject)? | ticker subject")
def _listed(c: Clause, p: Phrase) -> Found:
    def judged(firm: Company) -> Ruling:
        said = (
            "not known to be listed or private"
            if firm.public is None
            else "not " * (not firm.public) + "listed"
        )
        return Ruling(firm.public, f"{firm.name} is {said}")

    if p.value("measure") not in (None, "price") or p.value("subject") not in (None, c.who):
        return None
    return c.each(judged, bool(p.token("not")) != (p.value("listed") == "no"))


@phrase("firm | comma | and")
def _idle(c: Clause, p: Phrase) -> Found:
    return []
