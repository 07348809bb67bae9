"""The phrases that a clause can be made of, and the claim that each makes of its subject."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from kgreport.core.evidence import Company
from kgreport.core.text.patterns import Phrase, pattern, spelt
from kgreport.core.text.tokens import Number, Time, Token
from kgreport.reports.checker import claims, subjects
from kgreport.reports.checker.claims import Ruling, Subject
from kgreport.reports.checker.known import Known

_OTHER = "(subject | group | place)"
_FIELD = "(measure | verb | chief | based | listed | news | ticker | portion | topic | not | unknown | and | comma)"
_SIZE = "(topic | firm | based | office | cities)"
# Tried in this order at each word. A method that returns nothing passes the words on.
PHRASES = {
    "story": "(outlet | url | comma)* headline (outlet | url | comma)*",
    "lack": f"^ {_FIELD}+ (firm? place)? $",
    "chief": "not? (chief+ comma? person | person comma? not? chief+ | bound person)",
    "link": "not? (link+ subject | subject link | link (?! subject))",
    "placed": "not? ((based | office) place | place (based | office | listed? topic* firm | topic+) | topic* firm place)",
    "owned": "place | person",
    "listed": "not? measure? listed (comma? ticker subject)? | ticker subject",
    "kind": "topic+ firm? | firm",
    "city_rank": f"joint? (ordinal | superlative | chief) joint? (amount? {_SIZE}+ | amount)? (?! measure)",
    "rank": "measure? joint? (ordinal? superlative | ordinal | chief) (topic | firm | based? place"
    "| place based | measure | (quantifier | and) measure (?! amount) | amount (?= measure | $))*",
    "compare": f"verb? measure? (multiple | amount)? (comparative | move)? (measure | {_SIZE}+)? than?"
    f"{_OTHER} measure? amount? measure?",
    "count": f"based? group {_SIZE}* | amount {_SIZE}* (based | office) place?",
    "move": "measure? verb? (move amount | amount (move | comparative than?) | comparative amount) measure?",
    "figures": "(verb | measure)? amount (comma amount)* comma? and amount measure?",
    "figure": "verb? measure+ verb? comma? amount measure?",
    "named_figure": "verb? amount measure+ verb?",
    "bare_figure": "verb? amount",
    "founded": "measure",
}
_PATTERNS = [(name, pattern(shape)) for name, shape in PHRASES.items()]
_PRICE_VERBS = ("beat", "outperf", "underperf", "outpac", "lag", "better", "worse", "best", "worst")
_AVERAGES = ("median", "mean")
_RECORDS = {"graph", "report", "records", "name", "named", "lists", "data"}
_BOOKED = {"booked", "posted", "reported", "logged"}
_SIZES = ("revenue", "employees")
Found = list[Ruling] | None


@dataclass
class Carried:
    """What a later amount takes up, as in "fell 2% in a week and 9% in a year"."""

    measure: str = ""
    way: str = ""
    span: str = ""


class Clause:
    def __init__(
        self,
        known: Known,
        who: Subject,
        scope: Subject,
        tokens: list[Token],
        named: Token | None,
        last: Carried,
    ) -> None:
        self.rulings: list[Ruling] = []
        self.unread: list[Token] = []
        self._known, self._who, self._scope, self._named = known, who, scope, named
        self._order = [id(token) for token in tokens]
        self._marks = Phrase(mark for token in tokens for mark in token.marks)
        self._leads = frozenset[str]().union(*(token.lead for token in tokens))
        self._tokens = tokens
        self._used: set[int] = set()
        tokens = [token for token in tokens if token is not named]
        self._stated = Phrase(tokens).value("measure", "verb")
        self._last = last
        last.measure = last.measure or self._stated or ""
        code, at = spelt(tokens), 0
        while at < len(tokens):
            size = self._phrase(tokens, code, at)
            if not size and tokens[at].kind not in ("comma", "and"):
                self.unread.append(tokens[at])
            at += size or 1
        weighty = (m for m in self._marks if m.kind in ("time", "window") or m.value in _AVERAGES)
        self.unread += [mark for mark in weighty if id(mark) not in self._used]
        if isinstance(who.quantifier, Number) and who.is_counted and not self.rulings:
            self.rulings.append(claims.counted(known, replace(who, count=who.quantifier)))

    def _phrase(self, tokens: list[Token], code: str, at: int) -> int:
        for name, shape in _PATTERNS:
            if found := shape.match(code, at):
                self._is_soft = False
                phrase = Phrase(tokens[at : found.end()])
                if (rulings := getattr(self, f"_{name}")(phrase)) is not None:
                    # A time that stands elsewhere in the clause may not be meant for this claim.
                    soften = self._is_soft
                    self.rulings += [
                        r._replace(holds=r.holds or None) if soften else r for r in rulings
                    ]
                    return len(phrase)
        return 0

    def _mark(self, p: Phrase, *kinds: str) -> Any:
        own = Phrase(mark for token in p for mark in token.marks).each(*kinds)
        if not (mark := own[-1] if own else self._marks.token(*kinds)):
            return None
        self._is_soft |= not own and len(self._marks.each(*kinds)) > 1
        self._used.add(id(mark))
        return Time(0) if mark.kind == "undated" else mark.value or True

    def _time(self, p: Phrase) -> Time | None:
        when: Time | None = self._mark(p, "time", "undated")
        self._is_soft |= any(m.lead & {"from", "between"} for m in self._marks.each("time"))
        return when

    def _each(self, p: Phrase, judge: Callable[[Company], Ruling]) -> Found:
        def judged(one: Subject) -> Ruling:
            return (
                claims.negated(judge(one.members[0])) if p.token("not") else judge(one.members[0])
            )

        return [claims.of_each(self._known, self._who, judged)]

    def _story(self, p: Phrase) -> Found:
        (company, story), when = p.value("headline"), self._time(p)
        told = [*story.outlets, *((a.url or "").lower() for a in story.articles)]
        is_then = not when or any(a.date and claims.is_on(a.date, when) for a in story.articles)
        holds = is_then and all(token.value in told for token in p.each("outlet", "url"))
        is_own = not self._named or company in self._who.members
        return [Ruling((holds and is_own) or None, "the story has another company, date or outlet")]

    def _lack(self, p: Phrase) -> Found:
        is_denied = bool(p.token("not", "unknown"))
        is_of_record = (
            self._marks.token("known") or p.token("unknown", "news") or self._leads & _RECORDS
        )
        fields = p.each("measure", "chief", "based", "listed", "news", "ticker", "portion")
        if fields[1:] and fields[-1].text == "listed":
            fields, is_of_record = fields[:-1], fields[-1]
        if not (fields and is_of_record) or (p.token("place") and not p.token("portion")):
            return None
        if not is_denied and not all(field.kind == "measure" for field in fields):
            return None
        when = self._time(p)

        def judged(name: str, who: Subject) -> Ruling:
            ruling = claims.is_known(self._known, who, name, when)
            return claims.negated(ruling) if is_denied else ruling

        names = (
            ["portion"]
            if p.token("portion")
            else [f.value if f.kind == "measure" else f.kind for f in fields]
        )
        if names == ["quotient"]:
            return [judged("quotient", self._who)]
        return [claims.of_each(self._known, self._who, partial(judged, name)) for name in names]

    def _chief(self, p: Phrase) -> Found:
        person = p.value("person")
        return self._each(
            p,
            lambda c: Ruling(
                (c.ceo and c.ceo == person) or (False if c.ceo else None),
                f"{c.name} is led by {c.ceo or 'someone who is not known'}",
            ),  # type: ignore[arg-type]
        )

    def _link(self, p: Phrase) -> Found:
        link, other = p.each("link")[-1], p.token("subject")
        kind, is_turned = link.value.removesuffix(" of"), link.value.endswith(" of")
        if not other:
            pair = [company.name for company in self._who.members]
            return (
                [claims.linked(self._known, kind, *pair)]
                if kind == "competitor" and len(pair) == 2
                else None
            )
        is_after = self._named and self._order.index(id(self._named)) > self._order.index(id(link))
        owns = link.lead & {"its", "their"} or ("s" in link.lead and p[-1] is other)
        shares = any(mark.kind == "share" for mark in link.marks)
        is_turned ^= bool(
            owns or shares or "by" in other.lead or (is_after and "of" in self._named.lead)
        )  # type: ignore[union-attr]
        if p[-1] is link and not link.lead & {"s", "its", "their"}:
            is_turned = not is_turned

        def judged(far: Company, own: Company) -> Ruling:
            pair = (far.name, own.name) if is_turned else (own.name, far.name)
            return claims.linked(self._known, kind, *pair)

        return [r for far in other.value.members for r in self._each(p, partial(judged, far)) or ()]

    def _placed(self, p: Phrase) -> Found:
        place, found = p.value("place"), []
        if (p[0].lead & {"at", "in", "from"} and self.rulings) or (
            "s" in p[0].lead and p.token("office")
        ):  # "900 staff at its Leeds office"
            return None
        if p.token("listed"):
            found += self._listed(Phrase(p.each("listed"))) or []
        if p.token("office") or (p.token("firm") and p[-1].kind == "place"):
            return found + (self._each(p, lambda c: claims.has_office(self._known, c, place)) or [])
        self._is_soft = not p.token("based")
        return found + (self._each(p, lambda c: claims.based(self._known, c, place)) or [])

    def _owned(self, p: Phrase) -> Found:
        """As in "Leeds's Acme"."""
        after = self._tokens[self._order.index(id(p[0])) + 1 :][:1]
        if not (after and after[0] is self._named and "s" in after[0].lead):
            return None
        return self._chief(p) if p.token("person") else self._placed(p)

    def _listed(self, p: Phrase) -> Found:
        if p.value("measure") not in (None, "price") or p.value("subject") not in (None, self._who):
            return None
        says = p.value("listed") != "no"
        return self._each(
            p,
            lambda c: Ruling(
                None if c.public is None else c.public == says,
                f"{c.name} is {({True: 'listed', False: 'not listed'}).get(c.public, 'not known to be listed or private')}",
            ),
        )  # type: ignore[arg-type]

    def _kind(self, p: Phrase) -> Found:
        """The words of the report's industry are true of all its companies."""
        return []

    def _city_rank(self, p: Phrase) -> Found:
        if self._who.is_group or self._who.is_one or not self._who.owners:
            return None
        own = partial(claims.current, self._known, self._who)
        if not ((rank := own("rank")) and (cities := own("cities")) and (tied := own("tied"))):
            return None
        place = p.value("ordinal") or (cities.value if p.value("superlative") == "less" else 1)
        holds = rank.value == place and (bool(tied.value) or not p.token("joint"))
        self._last.measure = "count"
        found = [Ruling(holds, f"{self._who.name} ranks {rank.value:.0f} of {cities.value:.0f}")]
        if (count := p.token("amount")) and not (count.lead & {"of", "among"}):
            return found + (self._count(Phrase(p[p.index(count) :])) or [Ruling(None)])
        return found + [
            Ruling(count.value.value == cities.value, found[0].reason) for count in p.each("amount")
        ]

    def _measures(self, p: Phrase) -> Iterable[str]:
        """Those that a rank or a comparison is on. "Larger" alone must hold of both sizes."""
        names = [token.value for token in p.each("measure")] or [
            token.value for token in p.each("verb")
        ]
        if (span := self._mark(p, "window")) and set(names) <= {"price"}:
            return [span]
        words = " ".join(token.text for token in p).lower()
        if not names and any(word in words for word in _PRICE_VERBS):
            return ["performance"]
        earlier = self._last.measure if self.rulings else self._stated or self._last.measure
        names = names or ["revenue"] * ("earn" in words) or [earlier] * bool(earlier)
        self._is_soft |= not names
        self._last.measure = names[-1] if names else self._last.measure
        return names or _SIZES

    def _rank(self, p: Phrase) -> Found:
        among = subjects.described(self._known, p, self._scope)
        if (
            not among
            or p.value("chief")
            or any(t.text.lower() not in ("leads", "led", "leader") for t in p.each("chief"))
        ):
            return None
        place = (p.value("ordinal") or 1) * (-1 if p.value("superlative") == "less" else 1)
        e = self._known.evidence
        groups = among, claims.narrowed(among, e.is_main)
        found = [
            claims.best(
                claims.ranked(self._known, self._who, group, name, place) for group in groups
            )
            for name in self._measures(p)
        ]
        for count in p.each("amount"):
            if "of" not in count.lead:
                return found + (self._bare_figure(Phrase([count])) or [Ruling(None)])
            found.append(claims.counted(self._known, replace(among, count=count.value)))
        return found

    def _compare(self, p: Phrase) -> Found:
        token = p.each("subject", "group", "place")[0]
        other = subjects.city(self._known, token) if token.kind == "place" else token.value
        before, after = Phrase(p[: p.index(token)]), Phrase(p[p.index(token) :])
        way, times = p.value("comparative", "move"), before.value("multiple")
        gap, last = before.value("amount"), after.token("amount")
        if gap and not way and gap.unit == "%" and token.lead & {"of", "as"}:
            times, gap = gap._replace(value=gap.value / 100, step=gap.step / 100), None
        if not (other and (way or times)) or (way in ("up", "down") and not p.token("than")):
            return None
        sign = -1 if way in ("less", "trails", "down") else 1
        gap = last.value if last and "by" in last.lead else gap

        def test(one: float, two: float) -> bool | None:
            if times:
                return claims.fits(times, (one / two) ** sign) if one > 0 < two else None
            size = sign * (one - two)
            if gap and size > 0:
                is_relative = gap.unit == "%" and names[0] not in claims.SPANS
                return claims.fits(gap, 100 * size / abs(two) if is_relative and two else size)
            return size > 0

        is_of_cities = not other.members or token.kind == "place"
        counts = is_of_cities and not p.token("measure", "verb") and "earn" not in str(p)
        counts = counts and self._last.measure in ("", "count")
        names, when = ["count"] if counts else list(self._measures(p)), self._time(p)
        who = (
            replace(self._who, owners=self._who.owners[::-1])
            if is_of_cities and self._who.is_group
            else self._who
        )

        def judged(name: str, one: Subject, two: Subject = other) -> Ruling:
            return claims.compared(self._known, (one, two), name, when, test)

        found = [claims.counted(self._known, other)] if other.count else []
        is_each = who.quantifier or names[0] in claims.SPANS
        for name in names:
            each = partial(judged, name)
            found.append(claims.of_each(self._known, who, each) if is_each else each(who))
        if last and "by" not in last.lead:
            found.append(claims.figure(self._known, other, names[0], last.value, None))
        return found

    def _count(self, p: Phrase) -> Found:
        """Of a city's companies, as in "Tokyo has six banks"."""
        who, group = self._who, p.value("group")
        count = group.count or group.quantifier if group else p.value("amount")
        if not (who.owners and isinstance(count, Number)) or count.unit:
            return None
        if group and group.members and len(group.members) < len(self._known.members):
            return (
                [claims.counted(self._known, replace(group, count=count))] if who.members else None
            )
        place = Token("place", (self._known.city if who.members else who.owners[0],), who.name)
        inner = subjects.described(self._known, Phrase([place, *p.each("based", "place")]))
        self._last.measure = "count"
        return [claims.counted(self._known, replace(inner, count=count))] if inner else None

    def _move(self, p: Phrase) -> Found:
        stated, name = p.value("amount"), p.value("measure") or self._last.measure or "price"
        if stated.unit != "%" or p.each("amount")[0].lead & {"to", "from"}:
            return None
        self._last.way = p.value("move", "comparative") or self._last.way
        if self._last.way in ("down", "less"):
            turned = {"over": "under", "nearly": "just over", "at least": "at most"}
            bound = (turned | {b: a for a, b in turned.items()}).get(stated.bound, stated.bound)
            stated = stated._replace(value=-stated.value, bound=bound)
        span = self._mark(p, "window") or ("year" if "annual" in self._leads else self._last.span)
        self._last.span, self._last.measure = span, name
        if name == "revenue" and span in ("", "year"):
            return self._judged(p, "revenue_growth", stated)
        return self._judged(p, span, stated) if name == "price" and span else None

    def _figures(self, p: Phrase) -> Found:
        name, amounts = p.value("measure", "verb"), p.each("amount")
        if not name or len(amounts) != len(self._who.members) or self._who.is_group:
            return None
        pairs, when = zip(self._who.each(), amounts, strict=True), self._time(p)
        return [claims.figure(self._known, one, name, a.value, when) for one, a in pairs]

    def _figure(self, p: Phrase) -> Found:
        names = [token.value for token in p.each("measure")]
        if len(set(names)) > 1 and p[-1].kind == "measure":
            del p[-1], names[-1]
        return self._amount(p, names[0]) if len(set(names)) == 1 else None

    def _named_figure(self, p: Phrase) -> Found:
        while len({token.value for token in p.each("measure")}) > 1:
            p.pop()
        return self._amount(p, p.value("measure"))

    def _bare_figure(self, p: Phrase) -> Found:
        if (name := p.value("verb")) == "net_income":  # "earned" is said of revenue too
            each = (self._amount(p, name) or [Ruling(None)] for name in (name, "revenue"))
            return [claims.best(found[0] for found in each)]
        stated = p.value("amount")
        if stated.unit == "%" and self._last.way and self._last.measure == "price":
            return self._move(p)
        is_city = self._who.owners and not self._who.is_group and not stated.unit
        usual = "price" if stated.value < 1e5 else "revenue" * bool(p[0].lead & _BOOKED)
        names = (
            [name] if name else [self._last.measure, self._stated, "count" * bool(is_city), usual]
        )
        return next(filter(None, (self._amount(p, name) for name in names if name)), None)

    def _founded(self, p: Phrase) -> Found:
        if p[0].value != "founded" or not (when := self._time(p)) or not when.year:
            return None
        stated = Number(when.year, step=0.1, text=str(when.year))
        return [claims.figure(self._known, self._who, "founded", stated, None)]

    def _amount(self, p: Phrase, name: str) -> Found:
        token, measure = p.each("amount")[0], self._known.measures.get(name)
        stated = token.value
        if name == "loss":
            name, stated = "net_income", stated._replace(value=-stated.value)
        is_money = name in ("price", "pay", "weekly_wage") or bool(measure and measure.is_money)
        if stated.unit == "%" and measure and measure.adds_up:
            self._last.measure = name
            is_share = self._marks.token("share", "sum", "known")
            found = claims.share(self._known, self._who, self._scope, name, stated)
            return [found] if is_share and not self._who.quantifier else None
        is_fitting = is_money == (len(stated.unit) == 3) or (
            is_money and not stated.unit and stated.value > 1e5
        )
        if not is_fitting or "by" in token.lead:
            return None
        if is_money and not stated.unit:
            stated = stated._replace(unit="USD")
        self._last.measure = name
        if self._marks.value("window") == "year" and name != "price":
            self._mark(p, "window")
        return self._judged(p, name, stated)

    def _judged(self, p: Phrase, name: str, stated: Number) -> Found:
        who, when = self._who, self._time(p)
        so_far = self._tokens[: self._order.index(id(p[-1])) + 1]
        sums = Phrase(mark for token in so_far for mark in token.marks).each("sum")
        self._used |= set(map(id, sums))
        later = [mark for mark in self._marks.each("sum") if mark.value not in _AVERAGES]
        how = sums[-1].value if sums else later[0].value if later else ""
        how = "" if how == "total" and who.is_one else how or ""
        if who.is_one and (how in _AVERAGES or name == "hhi"):
            who = self._scope
        elif who.is_one and (how or self._marks.token("share")):
            self._is_soft = True

        def judged(one: Subject, how: str = "") -> Ruling:
            return claims.figure(self._known, one, name, stated, when, how)

        each = partial(claims.of_each, self._known, who, judged)
        if who.quantifier and not how:
            is_counted = isinstance(who.quantifier, Number) and who.quantifier.value == len(
                who.members
            )
            return [
                claims.best([each(), judged(who)])
                if is_counted or (not stated.bound and who.quantifier == "all")
                else each()
            ]
        if isinstance(who.quantifier, Number):
            return (
                [
                    claims.counted(self._known, replace(who, count=who.quantifier))._replace(
                        holds=None
                    )
                ]
                if who.quantifier.value != len(who.members) and who.members
                else [judged(who, how)]
            )
        is_list = who.members[1:] and not who.is_group and not how
        return [claims.best([each(), judged(who)]) if is_list else judged(who, how)]
