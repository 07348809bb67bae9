"""A question and a stated value. The analysis core answers the one, and the other must fit."""

import datetime as dt
from collections.abc import Callable, Iterator
from dataclasses import replace

from kgreport.analysis import adding, ranking
from kgreport.core.measures import Measure
from kgreport.core.questions import FigureOf, Method, RankOf, ShareOf, TotalOf
from kgreport.core.text.tokens import Number, Time
from kgreport.reports.checker.known import GROUP, SPANS, Known, Value, value_of
from kgreport.reports.checker.stated import (
    Ruling,
    best,
    fits,
    is_the_count,
    ruling_on,
    shown,
    worst,
)
from kgreport.reports.checker.subjects import Subject
from kgreport.reports.records import name_of

UNDATED = Time(0)
LATER = -1  # as a time's month: any year after its own
Test = Callable[[float, float], bool | None]
_FIELDS = {"chief": "ceo", "based": "base", "listed": "public", "ticker": "ticker"}


def noun(known: Known, name: str) -> str:
    if name in known.measures:
        return known.measures[name].noun
    return f"change in a {name}" if name in SPANS else name.replace("_", " ")


def whole_year(when: Time | None) -> int | None:
    return when.year if when and not when.month and when != UNDATED else None


def is_on(day: dt.date, when: Time) -> bool:
    return all(part in (None, own) for part, own in zip(when, day.timetuple(), strict=False))


def _is_of(value: Value, when: Time | None) -> bool:
    if when is None:
        return value.is_current
    if when == UNDATED:
        return value.is_current and not value.year
    if when.month == LATER:
        return (value.year or 0) > (when.year or 0)
    return is_on(value.day, when) if value.day else when == Time(value.year)


def values(
    known: Known, who: Subject, name: str, when: Time | None = None, method: Method = "total"
) -> list[Value]:
    """Each that the words may mean, the likeliest first."""
    key = name if method == "total" else f"{method} {name}"
    found = [value for owner in who.owners for value in known.recorded.get((owner, key), ())]
    measure, year = known.measures.get(name), whole_year(when)
    if who.is_one:
        found += _of_company(known, who, measure, year) if measure else []
        found += known.recorded.get((who.members[0].id, name), ())
    elif who.is_whole and name == "count":
        found.append(Value(len(who.members)))
    elif who.is_whole and who.members and measure:
        found += _of_several(known, who, measure, year, method)
    return [value for value in found if _is_of(value, when)]


def value(known: Known, who: Subject, name: str, when: Time | None = None) -> Value | None:
    return next(iter(values(known, who, name, when)), None)


def _of_company(known: Known, who: Subject, measure: Measure, year: int | None) -> Iterator[Value]:
    for asked in dict.fromkeys([None, year]):
        found = known.find(FigureOf(of=who.as_set(asked), measure=measure.name))
        if found and found.companies and (figure := found.companies[0].figure(measure)):
            own = value_of(figure.value, measure, figure.period)
            own = own._replace(day=None if figure.period else figure.as_of, is_current=not asked)
            yield own
            if figure.currency not in (None, "USD") and figure.amount and measure.is_money:
                yield own._replace(number=figure.amount, unit=figure.currency or "")


def _of_several(
    known: Known, who: Subject, measure: Measure, year: int | None, method: Method
) -> Iterator[Value]:
    """A total of named companies needs them all. That of a year needs all that the newest has."""
    question = TotalOf(of=who.as_set(), measure=measure.name, method=method)
    if not (newest := known.find(question)):
        return
    needed = newest.covered if who.is_group or who.place else newest.count
    found = known.find(question.but(of=who.as_set(year))) if year else newest
    if found and found.value is not None and found.covered >= needed:
        yield value_of(found.value, measure, year)


def figure(
    known: Known, name: str, stated: Number, when: Time | None, method: Method, who: Subject
) -> Ruling:
    what = f"the {noun(known, name)} of {who.name}"
    what = what if method == "total" else what.replace("the", f"the {method}", 1)
    found = [own for own in values(known, who, name, when, method) if own.unit == stated.unit]
    lack = f"the evidence lacks {what}{' for that time' if when else ''}, as {stated.text} gives it"
    return best((ruling_on(stated, own.number, what) for own in found), lack)


def share(
    known: Known, who: Subject, among: Subject, name: str, stated: Number, when: Time | None
) -> Ruling:
    what = f"the share of {who.name} in {noun(known, name)}"
    found = _shares(known, who, among, name, when) if who.members and who.ids <= among.ids else ()
    return best((ruling_on(stated, own, what) for own in found), f"the evidence lacks {what}")


def _shares(
    known: Known, who: Subject, among: Subject, name: str, when: Time | None
) -> Iterator[float]:
    """In percent. The whole may also be a recorded total, such as that of a main business."""
    year = whole_year(when)
    if not (part := value(known, who, name, when)) or (when and not year):
        return
    if among.is_whole and value(known, among, name, when):
        found = known.find(ShareOf(of=among.as_set(year), part=who.as_set(), measure=name))
        if found and found.value is not None:
            yield 100 * found.value
    if not (who.is_one and _is_old(known, who, name)):
        for whole in values(known, replace(among, is_whole=False), name, when):
            yield 100 * (adding.share(part.number, whole.number) or 0)
    if who.is_one and GROUP in among.owners and not when:
        yield from (own.number for own in values(known, who, f"share of {name}"))


def _is_old(known: Known, who: Subject, name: str) -> bool:
    own = who.members[0].figures.get(name)
    return bool(own and own.is_old)


def compared(
    known: Known, test: Test, name: str, when: Time | None, other: Subject, who: Subject
) -> Ruling:
    if not other.members:  # beside a city's totals, the report's own are those on the same basis
        who = replace(who, owners=tuple(sorted(who.owners, reverse=True)))
    one, two = value(known, who, name, when), value(known, other, name, when)
    if not (one and two and one.unit == two.unit):
        return Ruling(None, f"the evidence lacks the {name} of {(other if one else who).name}")
    if not when and any(own.is_one and _is_old(known, own, name) for own in (who, other)):
        return Ruling(None, f"a {noun(known, name)} in it is old")
    first, second = shown(one.number, one.unit), shown(two.number, two.unit)
    reason = f"on {noun(known, name)}, {who.name} has {first} and {other.name} has {second}"
    return Ruling(test(one.number, two.number), reason)


def ranked(
    known: Known, who: Subject, place: int, name: str, when: Time | None, among: Subject
) -> Ruling:
    """A negative `place` counts from the lowest."""
    if not (found := _rank(known, who, name, when, among, ascending=place < 0)):
        return Ruling(None, f"the evidence does not rank {who.name} by {noun(known, name)}")
    side = "top" if place > 0 else "bottom"
    reason = f"by {noun(known, name)}, {who.name} is number {found:.0f} from the {side}"
    return Ruling(found == abs(place), reason)


def _rank(
    known: Known, who: Subject, name: str, when: Time | None, among: Subject, *, ascending: bool
) -> float | None:
    if not (who.is_one and who.ids <= among.ids):
        return None
    if not among.is_whole:
        is_recorded = GROUP in among.owners and not (ascending or when)
        own = value(known, who, f"rank by {name}") if is_recorded else None
        return own.number if own else None
    if len(among.members) < 2 or (when and not whole_year(when)):
        return None
    if name not in known.measures:  # a price, or its change
        return rank_among(known, who, among.each(), name, when, ascending=ascending)
    of, company = among.as_set(whole_year(when)), name_of(who.members[0])
    found = known.find(RankOf(of=of, company=company, measure=name, ascending=ascending))
    # A company that is ranked alone is neither the highest nor the lowest.
    return found.value if found and found.covered > 1 else None


def rank_among(
    known: Known,
    who: Subject,
    rivals: list[Subject],
    name: str,
    when: Time | None,
    *,
    ascending: bool,
) -> int | None:
    every = filter(None, (value(known, rival, name, when) for rival in rivals))
    own = value(known, who, name, when)
    return own and ranking.rank(own.number, (one.number for one in every), ascending=ascending)


def counted(known: Known, who: Subject, stated: Number) -> Ruling:
    """Of a group that is said to be so many."""
    counts = [own.number for own in values(known, who, "count")]
    found = (
        Ruling(is_the_count(stated, n), f"there are {n:,.0f}, not {stated.text}") for n in counts
    )
    return best(found, "the evidence does not list them all")


def of_each(who: Subject, judge: Callable[[Subject], Ruling]) -> Ruling:
    """Of all its companies, or of as many as its quantifier says."""
    if not (who.members and who.is_whole):
        return Ruling(None, f"the evidence does not list the companies of {who.name}")
    rulings = [judge(one) for one in who.each()]
    verdicts = [ruling.holds for ruling in rulings]
    sure, unsure, count = verdicts.count(True), verdicts.count(None), len(verdicts)
    reason = f"that is known of {sure} of the {count}"

    def ruling(test: Callable[[int], bool | None]) -> Ruling:
        could_hold = any(map(test, range(sure, sure + unsure + 1)))
        return Ruling(test(sure) or (None if could_hold or test(sure) is None else False), reason)

    match who.quantifier:
        case "none":
            return Ruling(False if sure else None if unsure else True, reason)
        case "most":
            return ruling(lambda n: 2 * n > count)
        case Number(unit="%") as part:
            return ruling(lambda n: fits(part, 100 * n / count))
        case Number() as stated:
            return ruling(lambda n: is_the_count(stated, n))
    return worst(rulings)


def is_known(known: Known, who: Subject, name: str, when: Time | None) -> Ruling:
    """A "portion" is a company's figure for one place, which never is."""
    if name in (*_FIELDS, "news", "portion") and (not who.is_one or when):
        return Ruling(None, f"that is not recorded of {who.name} as a whole")
    if name == "news":
        has = bool(who.members[0].news)
    elif name in _FIELDS:
        has = getattr(who.members[0], _FIELDS[name]) is not None
    else:
        has = name != "portion" and value(known, who, name, when) is not None
    return Ruling(has, f"for {who.name} that is {'known' if has else 'not known'}")
