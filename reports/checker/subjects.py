"""From a sentence's words to its larger pieces: bounded amounts, places, lists and groups."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kgreport.core.measures import MAIN
from kgreport.core.text.bounds import RULES
from kgreport.core.text.patterns import Built, Phrase, pattern, rewritten
from kgreport.core.text.tokens import Number, Time, Token
from kgreport.reports.checker import claims
from kgreport.reports.checker.claims import Subject
from kgreport.reports.checker.known import GROUP, Known

_VERBS = frozenset("is are was were have has had".split())
_DEFINITE = frozenset("the these those s its their our".split())
_AFTER = "(based place | office place | place office? | known measure (?! amount))"


class Pieces:
    def __init__(self, known: Known) -> None:
        self._known = known
        rules: dict[str, Callable[[Phrase], Built]] = {
            "amount quantifier? amount": _proportion,
            "(?<!measure) bound (?! person)": lambda p: [] if p.text in ("over", "about") else None,
            "undated | (not | unknown) known* date": lambda p: [p.joined("time", Time(0))],
            "later than? time": lambda p: [p.joined("time", Time(p.value("time").year, -1))],
            "listed listed+": lambda p: [p.joined("listed", min(token.value for token in p))],
            "measure (per | quantifier) measure": _per_head,
            "(within amount km)? area? (place | wider) (comma wider)* area? | there": self._place,
            "subject (comma ticker? subject)?": _named,
            "subject (comma+ subject)* comma* and subject": _list,
            "without subject": lambda p: [p.joined("without", p[1].value.members)],
            "measure? topic (and? topic)* (firm | measure)?": _topic,
            "link (?= rest? amount)": lambda p: (
                [p.joined("share", None)] * (p[0].value == "supplier") or None
            ),
            f"quantifier? rest? amount? (superlative? amount | (?<= amount) superlative)?"
            f"(listed | place based? | based)* firm+ {_AFTER}*"
            "| quantifier? amount? amount (based place | known measure (?! amount))": self._group,
            "quantifier? rest? (superlative amount | place? amount superlative? place?)"
            "(?! cities | based)": self._those,
            "(?<= amount) place sum": self._made,
            "(?<= comma | and) amount (?= listed | based | office)": self._made,
            "(quantifier | amount) group": _quantified,
            "(subject | group) quantifier | quantifier": _each,
        }
        self._rules = [*RULES, *((pattern(shape), build) for shape, build in rules.items())]

    def of(self, sentence: str) -> Phrase:
        tokens = self._known.lexicon.read(sentence)
        self._there = Phrase(tokens).value("place") or (self._known.city,)
        return Phrase(rewritten(tokens, self._rules))

    def _place(self, p: Phrase) -> Built:
        keys = [key for token in p.each("place", "wider") for key in token.value] or self._there
        radius = getattr(self._known.evidence, "within_km", 0)
        if not keys[0] or any(token.value.value != radius for token in p.each("amount")):
            return None
        return [p.joined("place", (*keys, *["area"] * bool(p.token("area", "within", "there"))))]

    def _group(self, p: Phrase) -> Built:
        """As in "the three listed companies with a Raleigh office"."""
        is_single = p.each("firm") and (
            p.each("firm")[-1].value == "one" or p[0].lead & {"a", "an"}
        )
        if (is_single and p.value("quantifier") != "all") or p.value("quantifier") == "only":
            return None
        # What a verb brings in is said of the group, and does not describe it.
        ends = (
            n
            for n, t in enumerate(p)
            if n and (t.lead & _VERBS or (t.kind == "known" and "with" not in t.lead))
        )
        end = next(ends, len(p))
        starts = (
            n
            for n in range(1, end)
            if p[n - 1].kind in ("amount", "superlative", "based")
            and p[n].kind in ("amount", "firm", "place", "listed")
            and (p[n].lead & _DEFINITE or (p[n - 1].kind == "amount" and p[n - 1].value.unit))
        )
        start = max(starts, default=0)
        own = Phrase(p[start:end])
        made = self._made(own) if own.token("firm") or (own.token("amount") and own[1:]) else None
        return made and [*p[:start], *made, *p[end:]]

    def _those(self, p: Phrase) -> Built:
        """As in "the four", "all twelve", "the top three" and "Tokyo's six"."""
        [count] = p.each("amount")
        start = p.index(count) if count.lead & {"the"} else 0
        own = Phrase(p[start:])
        is_definite = (
            "the" in own[0].lead
            or ("s" in count.lead and p[0].kind == "place")
            or p.value("quantifier") == "all"
        )
        is_count = not count.value.unit and 1 < count.value.value <= max(
            30, len(self._known.members)
        )
        made = self._made(own) if is_count and is_definite else None
        return made and [*p[:start], *made]

    def _made(self, p: Phrase) -> Built:
        counts, quantifier = [token.value for token in p.each("amount")], p.value("quantifier")
        is_count = all(not n.unit and n.value <= max(999, len(self._known.members)) for n in counts)
        if not (is_count and (who := described(self._known, p))):
            return None
        if way := p.value("superlative"):
            sized = sorted(
                (c for c in who.members if c.figure(MAIN)),
                key=lambda c: c.value(MAIN) or 0,
                reverse=way == "more",
            )
            who = claims.narrowed(who, sized[: int(counts[-1].value)].__contains__)
        is_counted = not (quantifier or p[0].lead & _DEFINITE or p[0].kind != "amount")
        if counts[1:] or is_counted:
            quantifier = counts.pop(0)
        count = next(iter(counts), None)
        who = replace(who, count=count, quantifier=quantifier, is_counted=is_counted and not count)
        return [*p.each("rest"), p.joined("group", who)]


def described(known: Known, p: Phrase, who: Subject | None = None) -> Subject | None:
    """The companies that a phrase's places and adjectives leave. None: they are not known."""
    who, is_based = who or claims.whole(known), bool(p.token("based"))
    is_alike = not is_based or known.is_by_headquarters  # as the cities' totals count them
    for token in p.each("place"):
        place, key = (*token.value, "area"), token.value[0]
        is_here = set(place) <= {*known.here, "area"}
        if not is_here and (key, "count") in known.data and is_alike:
            who = Subject(token.text, (), (key,), is_group=True)
        elif is_based or not (is_here or known.city):
            based = partial(claims.based, known, place)
            who = claims.narrowed(who, lambda c: based(c).holds, *[key] * is_alike)  # noqa: B023
        elif not is_here:
            return None
    if p.token("listed", "known") and not who.members:
        return None
    if listed := p.value("listed"):
        who = claims.narrowed(who, lambda c: c.public is (listed == "yes"))
    if p.token("known") and (name := p.value("measure")):
        who = claims.narrowed(who, lambda c: (c.id, name) in known.data)
    return who


def city(known: Known, token: Token) -> Subject | None:
    if (key := token.value[0]) == known.city:
        return Subject(token.text, known.members, (key, GROUP))
    return Subject(token.text, (), (key,)) if (key, "count") in known.data else None


def _proportion(p: Phrase) -> Built:
    """As in "two in every three", or "61 out of 100"."""
    part, whole = p[0].value, p[-1].value
    if p[1].lead & {"out"} and whole.value in (100, 10_000):
        return p[:1]
    is_one = (p[2:] or p[1].lead == {"in"}) and part.value < whole.value <= 10
    return (
        [p.joined("amount", Number(100 * part.value / whole.value, "%", 3, "", p.text))]
        if is_one
        else None
    )


def _per_head(p: Phrase) -> Built:
    return (
        [p.joined("measure", "revenue_per_employee")]
        if (p[0].value, p[2].value) == ("revenue", "employees")
        else None
    )


def _topic(p: Phrase) -> Built:
    """The report's industry is true of all its companies, but "software revenue" is only a part."""
    if (p[0].kind == "topic" and "from" in p[0].lead) or (
        any(t.value in ("revenue", "employees") for t in p)
        and not p.token("firm")
        and "employer" not in p.text
    ):
        return None
    rest = p.each("firm", "measure") or [Token("firm", "one")]
    return [replace(t, lead=t.lead | p[n and 1].lead) for n, t in enumerate(rest)]


def _named(p: Phrase) -> Built:
    """A name with its ticker is one."""
    names = [
        replace(t, value=Subject(t.value.name, (t.value,))) if t.kind == "subject" else t for t in p
    ]
    return names[:1] if p[-1].value is p[0].value else names


def _list(p: Phrase) -> Built:
    members = tuple({c.id: c for token in p.each("subject") for c in token.value.members}.values())
    return [p.joined("subject", Subject(" and ".join(c.name for c in members), members))]


def _quantified(p: Phrase) -> Built:
    """As in "most of the companies", and "five of the twelve"."""
    if isinstance(first := p[0].value, Number) and (
        first.unit or first.value > 999 or "of" not in p[1].lead
    ):
        return None
    return [p.joined("group", replace(p[1].value, quantifier=first, is_counted=False))]


def _each(p: Phrase) -> Built:
    """After "both" or "each", what follows holds of every one, as it must of a list anyway."""
    return (
        [replace(t, value=replace(t.value, quantifier="all")) for t in p[:-1]]
        if p[-1].value == "all"
        else None
    )
