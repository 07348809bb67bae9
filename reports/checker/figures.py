"""The phrases that state a figure, a rank or a comparison."""

import re
from dataclasses import replace
from functools import partial

from kgreport.core.text.patterns import Phrase
from kgreport.core.text.tokens import Number, Token
from kgreport.reports.checker import claims, subjects
from kgreport.reports.checker.claims import SPANS, Ruling
from kgreport.reports.checker.clauses import Clause, Found, phrase

AVERAGES = ("median", "mean")
_SIZE = "(firm | based | office | cities)"
_TURNED = {"over": "under", "under": "over", "nearly": "just over", "just over": "nearly"}


@phrase(f"joint? (ordinal | superlative | chief) joint? (amount? {_SIZE}+ | amount)? (?! measure)")
def _city_rank(c: Clause, p: Phrase) -> Found:
    rank, cities, tied = (claims.current(c.known, c.who, n) for n in ("rank", "cities", "tied"))
    if c.who.is_group or not (rank and cities and tied):
        return None
    c.last["measure"], reason = (
        "count",
        f"{c.who.name} ranks {rank.value:.0f} of {cities.value:.0f}",
    )
    place = p.value("ordinal") or (cities.value if p.value("superlative") == "less" else 1)
    holds = rank.value == place and bool(tied.value or not p.token("joint"))
    if (count := p.token("amount")) and not p.token("cities") and not count.lead & {"of", "among"}:
        return [Ruling(holds, reason), *(_count(c, Phrase(p[p.index(count) :])) or [Ruling(None)])]
    return [Ruling(holds and (not count or count.value.value == cities.value), reason)]


def _measures(c: Clause, p: Phrase) -> list[str]:
    """Those that a rank or a comparison is on. "Larger" alone must hold of both sizes."""
    names = [token.value for token in p.each("measure") or p.each("verb")]
    if set(names) <= {"price"} and (span := c.mark(p, "window")):
        return [span]
    if not names and re.search("beat|perf|outpac|lag|bett?|wors|earn", p.text):
        return ["revenue" if "earn" in p.text else "performance"]
    stated = c.tokens.value("measure", "verb")
    names = names or list(
        filter(None, [c.last["measure"] if c.rulings else stated or c.last["measure"]])
    )
    c.is_soft |= not names
    c.last["measure"] = names[-1] if names else ""
    return names or ["revenue", "employees"]


@phrase("""measure? joint? (ordinal? superlative | ordinal | chief)
    (firm | based? place | place based | measure | and measure (?! amount))* amount?""")
def _rank(c: Clause, p: Phrase) -> Found:
    among = subjects.described(c.known, p, c.scope)
    if not among or any(t.text.lower() not in ("leads", "led") for t in p.each("chief")):
        return None
    c.is_soft |= p.value("superlative") != "less" and p.text.split()[0].endswith("er")
    place = (p.value("ordinal") or 1) * (-1 if p.value("superlative") == "less" else 1)
    groups = among, claims.narrowed(among, c.known.evidence.is_main)
    ranked = partial(claims.ranked, c.known, c.who, place)
    found = [claims.best(ranked(name, group) for group in groups) for name in _measures(c, p)]
    if p[-1].kind == "amount" and "of" in p[-1].lead and p[-2].kind != "measure":
        return [*found, claims.counted(c.known, replace(among, count=p[-1].value))]
    del p[len(p) - (p[-1].kind == "amount") :]
    return found


@phrase(f"""verb? measure? (multiple | amount)? (comparative | move)? (measure | {_SIZE}+)? than?
    (subject | group | place) measure? amount? measure?""")
def _compare(c: Clause, p: Phrase) -> Found:
    [token] = p.each("subject", "group", "place")
    other = subjects.city(c.known, token) if token.kind == "place" else token.value
    before, after = Phrase(p[: p.index(token)]), Phrase(p[p.index(token) :]).token("amount")
    way, times, gap = p.value("comparative", "move"), p.value("multiple"), before.value("amount")
    if gap and not way and gap.unit == "%" and token.lead & {"of", "as"}:
        times, gap = gap._replace(value=gap.value / 100, step=gap.step / 100), None
    if not (other and (way or times)) or (p.token("move") and not p.token("than")):
        return None
    sign = -1 if way in ("less", "trails", "down") else 1
    gap, after = (after.value, None) if after and "by" in after.lead else (gap, after)
    is_city = not other.members or token.kind == "place"
    counts = is_city and not p.token("measure", "verb") and c.last["measure"] in ("", "count")
    names, when = ["count"] if counts and "earn" not in p.text else _measures(c, p), c.time(p)

    def test(one: float, two: float) -> bool | None:
        if times:
            return claims.fits(times, (one / two) ** sign) if one > 0 < two else None
        if not gap or (size := sign * (one - two)) <= 0:
            return sign * (one - two) > 0
        is_relative = gap.unit == "%" and names[0] not in SPANS and two
        return claims.fits(gap, 100 * size / abs(two) if is_relative else size)

    found = [claims.counted(c.known, other)] if other.count else []
    for name in names:
        judge = partial(claims.compared, c.known, test, name, when, other)
        is_each = c.who.quantifier or name in SPANS
        found.append(claims.of_each(c.known, c.who, judge) if is_each else judge(c.who))
    return found + (
        [claims.figure(c.known, names[0], after.value, None, "", other)] if after else []
    )


@phrase(f"based? group {_SIZE}* | amount {_SIZE}* (based | office) place?")
def _count(c: Clause, p: Phrase) -> Found:
    """Of a city's companies, as in "Tokyo has six banks"."""
    group = p.value("group")
    count = group.count or group.quantifier if group else p.value("amount")
    if not (c.who.owners and isinstance(count, Number)) or count.unit:
        return None
    if not group or (group.members == c.known.members and group.owners):
        place = Token("place", (c.known.city if c.who.members else c.who.owners[0],), c.who.name)
        group = subjects.described(c.known, Phrase([place, *p.each("based", "place")]))
    c.last["measure"] = "count"
    is_own = group and bool(group.members) == bool(c.who.members)
    return [claims.counted(c.known, replace(group, count=count))] if is_own else None


@phrase(
    "measure? verb? (move amount | amount (move | comparative than?) | comparative amount) measure?"
)
def _move(c: Clause, p: Phrase) -> Found:
    [token], name = p.each("amount"), p.value("measure") or c.last["measure"] or "price"
    if (stated := token.value).unit != "%" or token.lead & {"to", "from"}:
        return None
    way = p.value("move", "comparative") or c.last["way"]
    span = c.mark(p, "window") or ("year" if "annual" in c.tokens.leads else c.last["span"])
    c.last.update(way=way, span=span, measure=name)
    if way in ("down", "less"):
        stated = stated._replace(value=-stated.value, bound=_TURNED.get(stated.bound, stated.bound))
    name = (
        span if name == "price" else "revenue_growth" * (name == "revenue" and span in ("", "year"))
    )
    return _judged(c, p, name, stated) if name else None


@phrase("(verb | measure)? amount (comma amount)* comma? and amount measure?")
def _respectively(c: Clause, p: Phrase) -> Found:
    name, amounts = p.value("measure", "verb"), p.each("amount")
    if not name or len(amounts) != len(c.who.members) or c.who.is_group:
        return None
    pairs = zip(amounts, c.who.each(), strict=True)
    return [claims.figure(c.known, name, a.value, c.time(p), "", one) for a, one in pairs]


@phrase("verb? (measure+ verb? comma* amount amount? measure? | amount amount? measure+ verb?)")
def _figure(c: Clause, p: Phrase) -> Found:
    while len({token.value for token in p.each("measure")}) > 1 and p[-1].kind != "amount":
        p.pop()
    part, *whole = p.each("amount")
    name = p.value("measure")
    if len({token.value for token in p.each("measure")}) > 1 or (whole and part.value.unit != "%"):
        return None
    found = _amount(c, p, name)  # of the `whole` in "81% of the 900 staff"
    return found and found + [
        claims.figure(c.known, name, t.value, None, "", c.scope) for t in whole
    ]


@phrase("verb? (measure comma? amount | amount (?! measure amount)) | verb? amount")
def _bare_figure(c: Clause, p: Phrase) -> Found:
    stated, verb = p.value("amount"), p.value("measure", "verb")
    if verb == "net_income" and not p.token("measure"):  # "earned" is said of revenue too
        return [claims.best(r for name in (verb, "revenue") for r in _amount(c, p, name) or ())]
    if stated.unit == "%" and c.last["way"] and c.last["measure"] == "price":
        return _move(c, p)
    is_booked = p[0].lead & {"booked", "posted", "post", "reported", "logged", "did"}
    usual = (
        "revenue" * bool(is_booked) if stated.value > 1e5 else "price" if stated.unit else "count"
    )
    names = [verb] if verb else [c.last["measure"], c.tokens.value("measure", "verb"), usual]
    return next(filter(None, (_amount(c, p, name) for name in names if name)), None)


@phrase("measure")
def _founded(c: Clause, p: Phrase) -> Found:
    if p[0].value != "founded" or not (when := c.time(p)) or not when.year:
        return None
    return [
        claims.figure(
            c.known, "founded", Number(when.year, "", 0.1, "", str(when.year)), None, "", c.who
        )
    ]


def _amount(c: Clause, p: Phrase, name: str) -> Found:
    token = p.each("amount")[0]
    stated = token.value._replace(value=-token.value.value) if name == "loss" else token.value
    name = {"loss": "net_income", "jobs": "employees" if c.who.is_one else "jobs"}.get(name, name)
    measure = c.known.measures.get(name)
    is_money = name in ("price", "pay", "weekly_wage") or bool(measure and measure.is_money)
    if is_money and not stated.unit and abs(stated.value) > 1e5:
        stated = stated._replace(unit="USD")
    if stated.unit == "%" and measure and measure.adds_up:
        c.last["measure"], is_share = (
            name,
            c.tokens.marks.token("share", "sum", "known") or "of" in p[-1].lead,
        )
        return (
            [claims.share(c.known, c.who, c.scope, name, stated)]
            if is_share and not (c.who.quantifier or "its" in p.leads)
            else None
        )
    if is_money != (len(stated.unit) == 3) or "by" in token.lead:
        return None
    c.last["measure"] = name
    c.used += [m for m in c.tokens.marks if m.value == "year" and name != "price"]  # "a year"
    return _judged(c, p, name, stated)


def _judged(c: Clause, p: Phrase, name: str, stated: Number) -> Found:
    who = c.who
    is_dated_apart = name == "price" and not p.marks.token("time") and c.rulings
    when = None if is_dated_apart else c.time(p)
    c.used += (sums := Phrase(c.tokens[: c.tokens.index(p[-1]) + 1]).marks.each("sum"))
    later = [mark for mark in c.tokens.marks.each("sum") if mark.value not in AVERAGES]
    how = next((mark.value for mark in (*sums[::-1], *later)), "")
    if name == "hhi" or (who.is_one and how in AVERAGES):
        who = c.scope if who.members else who
    c.is_soft |= who.is_one and bool(how == "combined" or c.tokens.marks.token("share"))
    judge = partial(claims.figure, c.known, name, stated, when, how * (how in AVERAGES))
    each = claims.of_each(c.known, who, judge) if who.members[1:] and not how else None
    if isinstance(who.quantifier, Number) and who.is_counted:  # "two firms have…"
        is_all = claims.counted(c.known, replace(who, count=who.quantifier)).holds
        return [claims.best(filter(None, [each, judge(who) if is_all else None]))]
    if (
        who.quantifier
        and (stated.bound or who.quantifier != "all")
        and not (how and who.quantifier == "all")
    ):
        return [each or Ruling(None)]
    return [
        claims.best([judge(who), *filter(None, [each] * bool(who.quantifier or not who.is_group))])
    ]
