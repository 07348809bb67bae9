"""Words that describe a group of companies, made into one piece: "the three listed Ohio firms"."""

from dataclasses import replace
from functools import partial

from kgreport.core.measures import MAIN
from kgreport.core.questions import ListOf, Order
from kgreport.core.text.patterns import Built, Phrase, Rule, pattern
from kgreport.core.text.tokens import Number, Token
from kgreport.reports.checker import judging, subjects
from kgreport.reports.checker.known import Known
from kgreport.reports.checker.subjects import Subject

_VERBS = frozenset("is are was were have has had".split())
_DEFINITE = frozenset("the these those s its their our".split())
_AFTER = "(based place | office place | place office? | known measure (?! amount))"
FEW = 30  # "the twelve" is a group, up to this many or the number that the report lists


def rules(known: Known) -> list[Rule]:
    of_the_report = {
        "(subject and?)? amount? peers": _peers,
        "quantifier? amount? cities": _compared_cities,
        f"""sum? quantifier? rest? amount? (superlative? amount | (?<= amount) superlative)?
            (listed | place based? | based)* firm+ {_AFTER}* measure?
            | quantifier? amount? amount (based place | known measure (?! amount))""": _described,
        """quantifier? rest? (superlative amount | place? amount superlative? place?)
            (?! cities | based) measure?""": _so_many,
        "amount place (?= sum | measure)": _of_a_share,
        "(?<= comma | and) amount (?= listed | based | office)": _made,
        "^ amount (?= listed | based | office | amount | measure | state | verb)": _opening_count,
        "group (measure amount | amount measure)": _with_a_condition,
    }
    found: list[Rule] = [(pattern(s), partial(build, known)) for s, build in of_the_report.items()]
    return [
        *found,
        (pattern("(quantifier | amount) group (measure | sum | known)?"), _quantified),
        (pattern("(subject | group) quantifier"), _each),
        (pattern("quantifier (measure | sum)?"), _all_of_a_figure),
    ]


def _peers(known: Known, p: Phrase) -> Built:
    """Of a company's own report: "its five peers", and "Acme and its peers"."""
    named, count, word = p.value("subject"), p.value("amount"), p[-1]
    if not known.peers or (named and named.members != known.members[:1]):
        return None
    if count and (count.unit or count.value != len(known.peers)):
        return None
    if p.token("and"):
        return [p.joined("group", subjects.whole(known))]
    own = Phrase(p[1:] if named and "s" not in p[1].lead else p)
    peers = Subject(word.text, known.peers, is_group=True, count=count)
    return [*p[: len(p) - len(own)], own.joined("group", peers)]


def _compared_cities(known: Known, p: Phrase) -> Built:
    """ "The three cities" of a comparison are all its companies."""
    count = p.value("amount")
    if (
        known.city
        or known.evidence.kind == "industry"
        or (count and count.value != len(known.cities))
    ):
        return None
    is_all = count or p[0].lead & {"the", "any"} or p.token("quantifier")
    return [p.joined("group", subjects.whole(known))] if is_all else None


def _described(known: Known, p: Phrase) -> Built:
    """As in "the three listed companies with a Raleigh office"."""
    if p.value("quantifier") == "only":
        return None
    start, end = _limits(p)
    own = Phrase(p[start:end])
    firms, count = own.each("firm"), own.value("amount")
    is_single = firms and (firms[0].value == "one" or own[0].lead & {"a", "an"})
    is_typical = p.value("sum") in ("mean", "median") and not p[1].lead
    stands_for_all = is_typical or own.value("quantifier") in ("all", "none")
    if is_single and not (stands_for_all or (count and count.value == 1)):
        return None
    if not firms and not (count and len(own) > 1):
        return None
    made = _made(known, own)
    return made and [*p[:start], *made, *p[end:]]


def _limits(p: Phrase) -> tuple[int, int]:
    """What a verb brings in is said of the group, and what stands before "the" is not in it."""
    first = 1 if p[0].kind == "sum" else 0
    end = len(p)
    for at, token in reversed(list(enumerate(p))):
        is_said_of_it = token.lead & _VERBS or (token.kind == "known" and "with" not in token.lead)
        if at > first and is_said_of_it:
            end = at
    starts = [at for at in range(first + 1, end) if _begins_a_group(p[at], Phrase(p[:at]))]
    start = max(starts, default=first)
    ends_in_a_measure = end == len(p) and p[-1].kind == "measure" and p[-2].kind != "known"
    if ends_in_a_measure and not _is_an_order(Phrase(p[start:])):
        end -= 1
    return start, end


def _is_an_order(p: Phrase) -> bool:
    """As in "the three largest by sales"."""
    return bool(p.token("superlative") and p.token("amount") and "by" in p[-1].lead)


def _begins_a_group(token: Token, before: Phrase) -> bool:
    last = before[-1]
    if last.kind == "firm" and last.value == "one":  # "the largest company in the group"
        return token.kind == "firm" and bool(token.lead & _DEFINITE) and not before.token("amount")
    if last.kind not in ("amount", "superlative", "based"):
        return False
    is_after_a_figure = last.kind == "amount" and last.value.unit
    can_begin = token.kind in ("amount", "firm", "place", "listed")
    return can_begin and bool(token.lead & _DEFINITE or is_after_a_figure)


def _so_many(known: Known, p: Phrase) -> Built:
    """As in "the four", "all twelve", "the top three" and "Tokyo's six"."""
    [count] = p.each("amount")
    start = p.index(count) if "the" in count.lead else 0
    end = next((at for at in range(p.index(count) + 1, len(p)) if p[at].lead & _VERBS), len(p))
    if p[end - 1].kind == "measure" and not _is_an_order(Phrase(p[start:end])):
        end -= 1
    own = Phrase(p[start:end])
    is_its = "s" in count.lead and p[0].kind == "place"
    is_definite = "the" in own[0].lead or is_its or p.value("quantifier") == "all"
    is_few = count.value.value in range(2, max(FEW, len(known.members)) + 1)
    if count.value.unit or not (is_few and is_definite):
        return None
    if count.value.value == len(known.cities) and len(own) == 1:
        return [*p[:start], own.joined("group", subjects.whole(known)), *p[end:]]
    made = _made(known, own)
    return made and [*p[:start], *made, *p[end:]]


def _of_a_share(known: Known, p: Phrase) -> Built:
    """As in "62% of Atlanta's employees"."""
    made = _made(known, Phrase(p[1:])) if p[0].value.unit == "%" else None
    return made and [p[0], *made]


def _opening_count(known: Known, p: Phrase) -> Built:
    """As in "Seven are based in Ohio"."""
    is_few = p[0].value.value in range(len(known.members) + 1) and p[0].value.bound in (
        "",
        "exactly",
    )
    return _made(known, p) if is_few and not p[0].lead else None


def _made(known: Known, p: Phrase) -> Built:
    counts, quantifier = [token.value for token in p.each("amount")], p.value("quantifier")
    most = max(999, len(known.members))
    who = subjects.described(known, p)
    if who and p.token("superlative"):
        who = _first(known, who, p)
    if not who or any(count.unit or count.value > most for count in counts):
        return None
    is_counted = p[0].kind == "amount" and not (quantifier or p[0].lead & _DEFINITE)
    if len(counts) > 1 or is_counted:
        quantifier = counts.pop(0)
    count = counts[0] if counts else None
    is_those_listed = count and count.value == len(known.members) and who.members == known.members
    if is_those_listed and not who.is_whole and not p.token("place"):
        who = Subject("those listed", known.members, is_group=True)
    who = replace(who, count=count, quantifier=quantifier, is_counted=is_counted and not count)
    return [*p.each("rest"), p.joined("group", who)]


def _first(known: Known, among: Subject, p: Phrase) -> Subject | None:
    way, _, implied = p.value("superlative").partition(" ")
    measure, count = p.value("measure") or implied or MAIN.name, p.each("amount")[-1].value.value
    if not (among.members and 1 <= count <= len(among.members) and measure in known.measures):
        return None
    order = Order(measure=measure, ascending=way == "less")
    found = known.find(ListOf(of=among.as_set(), order=order, limit=int(count)))
    ids = {company.id for company in found.companies} if found else set()
    return among.narrowed(lambda company: company.id in ids)


def _with_a_condition(known: Known, p: Phrase) -> Built:
    """As in "the companies with over 900 staff"."""
    who, stated, name = p[0].value, p.value("amount"), p.value("measure")
    is_a_limit = stated.bound in ("over", "under", "at least", "at most")
    if p[1].lead - {"a", "an"} != {"with"} or not is_a_limit or name not in known.measures:
        return None

    def passes(one: Subject) -> bool | None:
        return judging.figure(known, name, stated, None, "total", one).holds

    return [p.joined("group", who.narrowed(lambda company: passes(Subject.of([company]))))]


def _quantified(p: Phrase) -> Built:
    """As in "most of the companies", "five of the twelve" and "a fifth of the companies"."""
    first, group, *rest = p
    if first.value == "only":
        return None
    if isinstance(first.value, Number):
        is_of_their_figure = rest and (
            "s" in rest[0].lead or (first.value.unit and not rest[0].lead)
        )
        is_a_number = first.value.unit in ("", "%") and first.value.value <= 999
        if not is_a_number or "of" not in group.lead or is_of_their_figure:
            return None
    who = replace(group.value, quantifier=first.value, is_counted=False)
    return [Phrase([first, group]).joined("group", who), *rest]


def _each(p: Phrase) -> Built:
    """After "both" or "each", what follows holds of every one, as it must of a list anyway."""
    if p[-1].value != "all":
        return None
    return [replace(p[0], value=replace(p[0].value, quantifier="all"))]


def _all_of_a_figure(p: Phrase) -> Built:
    """In "27% of all employees", the word adds nothing."""
    return [replace(t, lead=t.lead | p[0].lead) for t in p[1:]] if p[0].value == "all" else None
