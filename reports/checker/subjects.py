"""From a sentence's words to its larger pieces: bounded amounts, places, lists and groups."""

from dataclasses import replace
from fractions import Fraction

from kgreport.core.measures import MAIN
from kgreport.core.text.patterns import Phrase, Rule, pattern, rewritten
from kgreport.core.text.tokens import Number, Token
from kgreport.reports.checker import claims
from kgreport.reports.checker.claims import Subject
from kgreport.reports.checker.known import GROUP, Known

VERBS = frozenset("is are was were have has had".split())
_DEFINITE = frozenset("the these those s its their our".split())
_KIND = "(topic | listed | place based?)"
_AFTER = (
    "(based place | office place | place office? | known measure (?! amount) | without subject)"
)


class Pieces:
    def __init__(self, known: Known) -> None:
        self._known = known
        rules = {
            "fraction": _fraction,
            "(bound | comparative than?) (amount | multiple)": _bounded,
            "amount points": lambda p: [p.joined("amount", p[0].value._replace(unit="points"))],
            "(?<!measure) bound (?! person)": _idle,
            "(listed | exchange)+": _listed,
            "(within amount km)? area? (place | wider) (comma wider)* area? | there": self._place,
            "subject (comma ticker? subject)?": _named,
            "subject (comma+ subject)* comma* and subject": _list,
            "topic (and? topic)+": lambda p: [p.joined("topic", None)],
            "link (?= rest? amount)": lambda p: (
                [p.joined("share", None)] * (p[0].value == "supplier") or None
            ),
            f"quantifier? rest? amount? (superlative? amount | superlative (?<= amount superlative))? {_KIND}* firm+ {_AFTER}*"
            "| quantifier? amount? amount (based place | known measure (?! amount))": self._group,
            "quantifier? rest? (superlative amount | amount superlative?) (?! measure | cities | topic | based)": self._those,
            "(?<= amount) place sum": self._made,
            "(quantifier | amount) group": _quantified,
            "(subject | group) quantifier | quantifier": _each,
        }
        self._rules: list[Rule] = [(pattern(shape), build) for shape, build in rules.items()]

    def of(self, sentence: str) -> list[Token]:
        return rewritten(self._known.lexicon.read(sentence), self._rules)

    def _place(self, p: Phrase) -> list[Token] | None:
        e, radius = self._known.evidence, p.value("amount")
        keys = [key for token in p.each("place", "wider") for key in token.value]
        if not (keys := keys or [self._known.city])[0]:
            return None
        if radius and (e.kind != "city" or radius.value != e.within_km):
            return None
        is_area = p.token("area", "within", "there")
        return [p.joined("place", (*keys, *["area"] * bool(is_area)))]

    def _group(self, p: Phrase) -> list[Token] | None:
        """As in "the three listed companies with a Raleigh office"."""
        kinds = [token.value for token in p.each("firm")]
        is_single = kinds and (kinds[-1] == "one" or p[0].lead & {"a", "an"})
        if (is_single and p.value("quantifier") != "all") or p.value("quantifier") == "only":
            return None
        # What a verb brings in is said of the group, and does not describe it.
        end = next((n for n, t in enumerate(p) if n and _ends(t)), len(p))
        p, rest = Phrase(p[:end]), p[end:]
        if not p.token("firm", "based", "known"):
            return None
        before = []
        while p[0].kind == "amount" and (p[0].value.unit or p[1].lead & _DEFINITE):
            before.append(p.pop(0))
        made = self._made(p) if p.token("firm", "amount") else None
        return made and [*before, *made, *rest]

    def _those(self, p: Phrase) -> list[Token] | None:
        """As in "the four", "all twelve" and "the top three"."""
        count = p.value("amount")
        is_count = not count.unit and 1 < count.value <= len(self._known.members)
        return (
            self._made(p)
            if is_count and ("the" in p[0].lead or p.value("quantifier") == "all")
            else None
        )

    def _made(self, p: Phrase) -> list[Token] | None:
        if not (who := described(self._known, p)):
            return None
        counts, quantifier = [token.value for token in p.each("amount")], p.value("quantifier")
        if way := p.value("superlative"):
            sized = [c for c in who.members if c.figure(MAIN)]
            sized.sort(key=lambda c: c.value(MAIN) or 0, reverse=way == "more")
            who = claims.narrowed(who, sized[: int(counts[-1].value)].__contains__)
        is_definite = quantifier or p[0].lead & _DEFINITE or p[0].kind != "amount"
        if counts[1:] or not is_definite:
            quantifier = counts.pop(0)
        count = counts[0] if counts else None
        who = replace(
            who, count=count, quantifier=quantifier, is_counted=not (count or is_definite)
        )
        return [*p.each("rest"), p.joined("group", who)]


def _ends(token: Token) -> bool:
    return bool(token.lead & VERBS) or (token.kind == "known" and "with" not in token.lead)


def described(known: Known, p: Phrase, who: Subject | None = None) -> Subject | None:
    """The companies that a phrase's places and adjectives leave. None: they are not known."""
    who = who or claims.whole(known)
    compared = getattr(known.evidence, "comparison", None)
    for token in p.each("place"):
        place, key = token.value, token.value[0]
        is_based = bool(p.token("based"))
        is_alike = not is_based or (compared and compared.basis == "headquarters")
        if set(place) - {"area"} <= known.here:
            if is_based:
                wide = (*place, "area")
                owners = [key] * bool(is_alike)
                who = claims.narrowed(
                    who, lambda c, at=wide: claims.based(known, c, at).holds, *owners
                )  # type: ignore[misc]
        elif (key, "count") in known.data and is_alike:
            who = Subject(token.text, (), (key,), is_group=True)
        elif is_based or known.evidence.kind != "city":
            who = claims.narrowed(who, lambda c, at=place: claims.based(known, c, at).holds)  # type: ignore[misc]
        else:
            return None
    if p.token("listed", "measure", "without") and not who.members:
        return None
    if listed := p.value("listed"):
        who = claims.narrowed(who, lambda c: c.public is (listed == "yes"))
    if p.token("known") and (name := p.value("measure")):
        who = claims.narrowed(who, lambda c: (c.id, name) in known.data)
    if p.token("without"):
        who = claims.narrowed(who, lambda c: c not in p.value("subject").members)
    return who


def _fraction(p: Phrase) -> list[Token]:
    part = Fraction(p[0].value)
    if part > 1:
        return [p.joined("multiple", Number(float(part), step=0.2, text=p[0].text))]
    return [p.joined("amount", Number(100 * float(part), "%", 3, text=p[0].text))]


def _bounded(p: Phrase) -> list[Token] | None:
    bound = p.value("bound")
    if way := p.value("comparative"):
        if not p.token("than") and way in ("more", "less") and "than" not in p[0].text:
            return None
        bound = "over" if way in ("more", "exceeds") else "under"
    if p[-1].lead - {"a", "an"}:
        return None
    whole = p.joined(p[-1].kind, None)
    return [replace(whole, value=p[-1].value._replace(bound=bound, text=whole.text))]


def _idle(p: Phrase) -> list[Token] | None:
    """As in "over the year", and "news about Acme"."""
    return [] if p[0].text.lower() in ("over", "about") else None


def _listed(p: Phrase) -> list[Token] | None:
    kinds = {token.value for token in p.each("listed")} or {"yes"}
    return [p.joined("listed", kinds.pop())] if len(kinds) == 1 else None


def _named(p: Phrase) -> list[Token]:
    """A name with its ticker is one."""
    names = [
        replace(token, value=Subject(token.value.name, (token.value,)))
        if token.kind == "subject"
        else token
        for token in p
    ]
    return names[:1] if p[-1].value is p[0].value else names


def _list(p: Phrase) -> list[Token]:
    members = tuple({c.id: c for token in p.each("subject") for c in token.value.members}.values())
    return [p.joined("subject", Subject(" and ".join(c.name for c in members), members))]


def _quantified(p: Phrase) -> list[Token] | None:
    """As in "most of the companies", and "five of the twelve"."""
    first, who = p[0].value, p[1].value
    if isinstance(first, Number) and (
        first.unit or first.value > 999 or not p[1].lead & {"of", "out"}
    ):
        return None
    return [p.joined("group", replace(who, quantifier=first, is_counted=False))]


def _each(p: Phrase) -> list[Token] | None:
    """ "Both" and "each" say that what follows holds of every one, as it must of a list anyway."""
    if p[-1].value != "all":
        return None
    return [replace(token, value=replace(token.value, quantifier="all")) for token in p[:-1]]


def city(known: Known, token: Token) -> Subject | None:
    key = token.value[0]
    if key == known.city:
        return Subject(token.text, known.members, (key, GROUP))
    return Subject(token.text, (), (key,)) if (key, "count") in known.data else None
