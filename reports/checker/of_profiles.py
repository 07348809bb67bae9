"""The phrases that state no figure: a story, a place, a chief executive, a link, or a gap."""

from functools import partial

from kgreport.core.companies import Company
from kgreport.core.relations import ROLES
from kgreport.core.text.patterns import Phrase
from kgreport.reports.checker import judging, profiles
from kgreport.reports.checker.clause import Clause, Found, phrase
from kgreport.reports.checker.stated import Ruling
from kgreport.reports.checker.subjects import Subject

_FIELDS = ("measure", "chief", "based", "listed", "news", "ticker", "portion")
_RECORDS = {"graph", "report", "records", "name", "named", "lists", "data", "evidence"}


@phrase("(outlet | url | comma)* headline (outlet | url | comma)*")
def story(c: Clause, p: Phrase) -> Found:
    (company, told), when = p.value("headline"), c.time(p)
    sources = [*told.outlets, *((article.url or "").lower() for article in told.articles)]
    is_then = not when or any(a.date and judging.is_on(a.date, when) for a in told.articles)
    is_from_there = all(token.value in sources for token in p.each("outlet", "url"))
    is_its_own = not c.named or company in c.who.members
    holds = is_then and is_from_there and is_its_own
    return [Ruling(holds or None, "the story has another company, date or outlet")]


@phrase(f"^ ({'|'.join(_FIELDS)} | verb | not | unknown | and | comma | firm | place)+ $")
def known_or_not(c: Clause, p: Phrase) -> Found:
    """As in "No revenue is known for Acme". No company's figure is known for one place."""
    names = [t.value if t.kind == "measure" else t.kind for t in p.each(*_FIELDS)]
    is_denied, when = bool(p.token("not", "unknown")), c.time(p)
    is_of_record = c.tokens.marks.token("known") or p.token("unknown", "news")
    ends_in_listed = len(names) > 1 and p[-1].text == "listed"  # "no revenue is listed"
    if ends_in_listed:
        names.pop()
    if p.token("portion") or (p.token("place") and {"employees", "revenue"} & set(names)):
        names = ["portion"]
    elif (
        p.token("place")
        or "loss" in names
        or (not is_denied and len(p.each("measure")) < len(names))
    ):
        return None
    if when and not names:
        names = ["revenue", "employees"]
    speaks_of_records = ends_in_listed or when == judging.UNDATED or c.tokens.leads & _RECORDS
    if not (names and (is_of_record or speaks_of_records)):
        return None

    def judged(name: str, who: Subject) -> Ruling:
        return judging.is_known(c.known, who, name, when).negated(is_denied)

    if names == ["quotient"] or not c.who.members:
        return [judged(name, c.who) for name in names]
    return [judging.of_each(c.who, partial(judged, name)) for name in names]


@phrase("not? (chief+ comma? person | person comma? not? chief+ | bound person) | person")
def chief_executive(c: Clause, p: Phrase) -> Found:
    def judged(firm: Company) -> Ruling:
        reason = f"{firm.name} is led by {firm.ceo or 'someone who is not known'}"
        return Ruling(firm.ceo == p.value("person") if firm.ceo else None, reason)

    if len(p) == 1 and not _owns_the_subject(c, p):
        return None
    return c.each(judged, is_denied=bool(p.token("not")))


def _owns_the_subject(c: Clause, p: Phrase) -> bool:
    """As in "Leeds's Acme"."""
    return bool(c.named and "s" in c.named.lead and c.named is c.tokens.after(p[-1]))


@phrase("amount link $")
def number_of_links(c: Clause, p: Phrase) -> Found:
    """As in "Acme has four suppliers"."""
    stated = p.value("amount")
    if not c.who.is_one or stated.unit or p[1].lead:
        return None
    return [profiles.number_linked(c.known, p.value("link"), c.who.members[0], stated)]


@phrase("not? (link+ subject | subject link | link)")
def link(c: Clause, p: Phrase) -> Found:
    word, other = p.each("link")[-1], p.token("subject")
    role = ROLES[word.value]
    if not other:  # "Acme and Borel are rivals"
        names = [company.name for company in c.who.members]
        is_of_a_pair = role.direction == "either" and len(names) == 2 and len(p) == 1
        return [profiles.linked(c.known, role.name, *names)] if is_of_a_pair else None
    if _is_the_others_role(c, p):
        role = role.opposite if role.relation.reverse else role

    def judged(far: Company, own: Company) -> Ruling:
        return profiles.linked(c.known, role.name, own.name, far.name)

    is_denied = bool(p.token("not"))
    each = (c.each(partial(judged, far), is_denied=is_denied) for far in other.value.members)
    return [ruling for rulings in each for ruling in rulings]


def _is_the_others_role(c: Clause, p: Phrase) -> bool:
    """In "Acme supplies Borel" the role is the subject's. Each of these gives it to the other."""
    word, [other] = p.each("link")[-1], p.each("subject")
    is_its = bool(word.lead & {"its", "their"})  # "Acme names Borel as its supplier"
    comes_last = p[-1] is other
    is_owned = ("s" in word.lead) == comes_last  # "Acme's supplier is Borel"
    is_of_the_subject = bool(
        c.named and "of" in c.named.lead and c.named in c.tokens[c.tokens.index(word) :]
    )
    is_passive = "by" in other.lead or bool(Phrase(word.marks).token("share"))
    return is_its or is_owned or is_of_the_subject or is_passive


@phrase("not? ((based | office | firm | chief)+ place | place (based | office | listed? firm)?)")
def place(c: Clause, p: Phrase) -> Found:
    is_at_a_site = p[0].lead & {"at", "in", "from"} and c.rulings  # "900 staff at its Leeds office"
    is_a_sites = "s" in p[0].lead and p.token("office")
    is_bare = len(p) == 1 and not (
        _owns_the_subject(c, p) or p[0].lead in ({"is", "in"}, {"are", "in"})
    )
    if is_at_a_site or is_a_sites or is_bare or (p.token("chief") and p[-1].lead <= {"in"}):
        return None
    is_office = p.token("office") or (p[0].kind == "firm" and not p.token("based"))
    c.is_soft = not (is_office or p.token("based"))
    judge = partial(profiles.has_office if is_office else profiles.based, c.known, p.value("place"))
    found = c.each(judge, is_denied=bool(p.token("not")))
    if p.token("listed"):
        found += listing.read(c, Phrase(p.each("listed"))) or []
    return found


@phrase("not? measure? listed measure? (comma? ticker? subject)? | ticker subject")
def listing(c: Clause, p: Phrase) -> Found:
    def judged(firm: Company) -> Ruling:
        said = {True: "listed", False: "not listed", None: "not known to be listed or private"}
        return Ruling(firm.public, f"{firm.name} is {said[firm.public]}")

    if p.value("measure") not in (None, "price") or p.value("subject") not in (None, c.who):
        return None
    c.is_soft = p.text == "listed" and not p[0].lead  # "the companies listed"
    return c.each(judged, is_denied=bool(p.token("not")) != (p.value("listed") == "no"))


@phrase("firm | comma | and")
def nothing(c: Clause, p: Phrase) -> Found:
    return []
