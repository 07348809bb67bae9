"""What a sentence can claim, each judged against the evidence."""

import datetime as dt
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from statistics import fmean, median
from typing import NamedTuple

from kgreport.core.evidence import Company
from kgreport.core.text.money import money
from kgreport.core.text.tokens import Number, Time
from kgreport.reports.checker.known import GROUP, Datum, Known, place_keys

SPANS = ("week", "month", "year")  # as measures: the change in a price
Test = Callable[[float, float], bool | None]


class Ruling(NamedTuple):
    holds: bool | None  # None: the evidence does not say
    reason: str = ""

    def negated(self, is_so: bool) -> "Ruling":
        return self._replace(holds=None if self.holds is None else self.holds != is_so)


@dataclass(frozen=True)
class Subject:
    name: str
    members: tuple[Company, ...] = ()
    owners: tuple[str, ...] = ()  # of totals that it may mean: the whole group's, a city's
    is_group: bool = False  # described, and not named
    count: Number | None = None  # how many it is said to be
    quantifier: str | Number | None = None  # of how many of them something is said
    is_counted: bool = False  # with nothing more said, its quantifier is its count

    @property
    def is_one(self) -> bool:
        return len(self.members) == 1 and not self.is_group

    def each(self) -> list["Subject"]:
        return [Subject(company.name, (company,)) for company in self.members]


def fits(stated: Number, actual: float) -> bool | None:
    """None: it is near, but further than its rounding explains."""
    gap = actual - stated.value
    part = abs(gap) / max(abs(actual), 1e-9)
    digits = f"{abs(stated.value / stated.step):.0f}"
    rounded = abs(gap) <= stated.step * 10 ** (len(digits) - len(digits.rstrip("0"))) / 2
    is_exact = abs(gap) <= stated.step * 0.5001 and (part <= 0.05 or stated.unit == "%")
    match stated.bound:
        case "over" | "under":
            return gap > 0 if stated.bound == "over" else gap < 0
        case "at least" | "at most":
            return not gap or (gap > 0) == (stated.bound == "at least")
        case "about":
            return (
                is_exact or part <= (0.12 if rounded else 0.04) or (None if part < 0.2 else False)
            )
        case "nearly" | "just over":
            is_near = (gap <= 0) == (stated.bound == "nearly") and part <= (
                0.12 if rounded else 0.05
            )
            return is_near or (None if part < 0.2 else False)
    if is_exact or (rounded and part <= 0.015):
        return True
    return None if (rounded and digits != "0") or abs(gap) < stated.step else False


def best(rulings: Iterable[Ruling], otherwise: str = "") -> Ruling:
    """Of several things that the words may mean."""
    order = {True: 0, None: 1, False: 2}
    return min(rulings, key=lambda r: order[r.holds], default=Ruling(None, otherwise))


def data(known: Known, who: Subject, name: str, how: str = "") -> list[Datum]:
    """`how` is "median" or "mean"; else several companies' figures are added."""
    key = f"median {name}" if how == "median" else name
    if how != "mean" and (own := [d for o in who.owners for d in known.data.get((o, key), ())]):
        return own
    if len(who.members) == 1:
        return known.data.get((who.members[0].id, name), [])
    found = [now for one in who.each() if (now := current(known, one, name))]
    is_whole = known.is_complete if who.is_group else len(found) == len(who.members)
    adds_up = name in known.measures and known.measures[name].adds_up
    if not (found and is_whole and (adds_up or how in ("median", "mean"))):
        return []
    values, years = [d.value for d in found], {d.year for d in found}
    value = median(values) if how == "median" else fmean(values) if how == "mean" else sum(values)
    return [Datum(value, found[0].unit, None if years - {found[0].year} else found[0].year)]


def current(known: Known, who: Subject, name: str, when: Time | None = None) -> Datum | None:
    return next((d for d in data(known, who, name) if _is_of(d, when)), None)


def _is_of(datum: Datum, when: Time | None) -> bool:
    if when and when.month == -1:  # "later than"
        return (datum.year or 0) > (when.year or 0)
    if when is None or when.year == 0:  # "undated"
        return datum.is_current and (when is None or not datum.year)
    return is_on(datum.day, when) if datum.day else when == Time(datum.year)


def is_on(day: dt.date, when: Time) -> bool:
    return all(part in (None, own) for part, own in zip(when, day.timetuple(), strict=False))


def _shown(value: float, unit: str) -> str:
    if len(unit) == 3 and abs(value) >= 1e4:
        return money(value, unit)
    return f"{value:,.{0 if abs(value) >= 1e4 else 2}f}".removesuffix(".00") + f" {unit}".rstrip()


def _stated(stated: Number, value: float, unit: str, what: str) -> Ruling:
    return Ruling(fits(stated, value), f"{what} is {_shown(value, unit)}, not {stated.text}")


def figure(
    known: Known, name: str, stated: Number, when: Time | None, how: str, who: Subject
) -> Ruling:
    noun = {"employees": "head count"}.get(name, f"change in a {name}" if name in SPANS else name)
    what = " ".join(f"the {how} {noun.replace('_', ' ')} of {who.name}".split())
    found = [d for d in data(known, who, name, how) if d.unit == stated.unit and _is_of(d, when)]
    lack = f"the evidence lacks {what}{' for that time' * bool(when)}, as {stated.text} gives it"
    return best((_stated(stated, d.value, d.unit, what) for d in found), lack)


def share(known: Known, who: Subject, of: Subject, name: str, stated: Number) -> Ruling:
    part, what = current(known, who, name), f"the share of {who.name} in {name}"
    is_inside = {c.id for c in who.members} <= {c.id for c in of.members}
    wholes = (d for d in data(known, of, name) if d.value and part and who.members and is_inside)
    found = (_stated(stated, 100 * part.value / d.value, "%", what) for d in wholes if part)
    return best(found, f"the evidence lacks {what}")


def compared(
    known: Known, test: Test, name: str, when: Time | None, other: Subject, who: Subject
) -> Ruling:
    if not other.members:  # beside a city's totals, the report's own are those on the same basis
        who = replace(who, owners=tuple(sorted(who.owners, reverse=True)))
    one, two = current(known, who, name, when), current(known, other, name, when)
    if not (one and two and one.unit == two.unit):
        return Ruling(None, f"the evidence lacks the {name} of {(other if one else who).name}")
    shown = f"{who.name} has {_shown(*one[:2])} and {other.name} has {_shown(*two[:2])}"
    return Ruling(test(one.value, two.value), f"on {name}, {shown}")


def ranked(known: Known, who: Subject, place: int, name: str, among: Subject) -> Ruling:
    """A negative `place` counts from the lowest."""
    own = current(known, who, name)
    if not (own and known.is_complete and who.is_one and who.members[0] in among.members):
        return Ruling(None, f"the evidence does not rank {who.name} by {name}")
    values = [d.value for one in among.each() if (d := current(known, one, name))]
    found = 1 + sum(place * (value - own.value) > 0 for value in values)
    side = "top" if place > 0 else "bottom"
    return Ruling(found == abs(place), f"by {name}, {who.name} is number {found} from the {side}")


def counted(known: Known, who: Subject) -> Ruling:
    """Of a group that is said to be so many."""
    assert who.count
    counts = [d.value for owner in who.owners for d in known.data.get((owner, "count"), ())]
    counts = counts or [len(who.members)] * known.is_complete
    found = (Ruling(_is(who.count, n), f"there are {n:,.0f}, not {who.count.text}") for n in counts)
    return best(found, "the evidence does not list them all")


def _is(stated: Number, count: float) -> bool | None:
    return fits(stated, count) if stated.bound not in ("", "exactly") else stated.value == count


def of_each(known: Known, who: Subject, judge: Callable[[Subject], Ruling]) -> Ruling:
    """Of all its companies, or of as many as its quantifier says."""
    if not who.members or (who.is_group and not known.is_complete):
        return Ruling(None, f"the evidence does not list the companies of {who.name}")
    rulings = [judge(one) for one in who.each()]
    yes, open_ = (sum(r.holds is kind for r in rulings) for kind in (True, None))
    reason = f"that is known of {yes} of the {len(rulings)}"
    match who.quantifier:
        case "none":
            return Ruling(False if yes else None if open_ else True, reason)
        case "most":
            return Ruling(
                2 * yes > len(rulings) or (None if 2 * (yes + open_) > len(rulings) else False),
                reason,
            )
        case Number() as stated:
            scale = 100 / len(rulings) if stated.unit == "%" else 1
            test = fits if stated.unit else _is
            could = any(test(stated, n * scale) for n in range(yes, yes + open_ + 1))
            return Ruling(test(stated, yes * scale) or (None if could else False), reason)
    return min(rulings, key=lambda ruling: (False, None, True).index(ruling.holds))


def based(known: Known, place: tuple[str, ...], company: Company) -> Ruling:
    keys, base = set(place) - {"area"}, place_keys(*(company.base or "").split(", "))
    reason = f"{company.name} is based in {company.base or 'a place that is not known'}"
    is_here = known.city in keys and keys <= known.here
    if is_here and ("area" in place or not base):
        return Ruling(company.headquartered, reason)
    return Ruling(keys <= base if base else None, reason)


def has_office(known: Known, place: tuple[str, ...], company: Company) -> Ruling:
    keys = set(place) - {"area"}
    is_in = any(
        keys <= place_keys(*(p or "").split(", ")) for p in (company.base, *company.offices)
    )
    is_here = keys <= known.here and company in known.members
    is_wide = known.evidence.kind == "city" and known.evidence.within_km and "area" not in place
    found = is_in or (is_here and not is_wide)
    return Ruling(found or None, f"{company.name} has {'an' if found else 'no known'} office there")


def linked(known: Known, kind: str, through: str, of: str) -> Ruling:
    is_reversed = (kind, of, through) in known.links
    if (kind, through, of) in known.links or (is_reversed and kind == "competitor"):
        return Ruling(True, f"{through} is a {kind} of {of}")
    if is_reversed:
        return Ruling(False, f"it is the other way round: {of} is a {kind} of {through}")
    return Ruling(None, f"the evidence has no such link between {through} and {of}")


def is_known(known: Known, who: Subject, name: str, when: Time | None) -> Ruling:
    fields = {"chief": "ceo", "based": "base", "listed": "public", "ticker": "ticker"}
    if name in (*fields, "news", "portion") and (not who.is_one or when):
        return Ruling(None, f"that is not recorded of {who.name} as a whole")
    if name == "news":
        has = bool(who.members[0].news)
    elif name in fields:
        has = getattr(who.members[0], fields[name]) is not None
    else:
        has = name != "portion" and current(known, who, name, when) is not None
    return Ruling(has, f"for {who.name} that is {'known' if has else 'not known'}")


def whole(known: Known) -> Subject:
    owners = (GROUP, known.city) if known.city else (GROUP,)
    return Subject("the group", known.members, owners, is_group=True)


def narrowed(who: Subject, keep: Callable[[Company], object], *owners: str) -> Subject:
    """`owners` are those whose totals it may still mean."""
    members = tuple(filter(keep, who.members))
    is_same = len(members) == len(who.members)
    return replace(who, members=members, owners=who.owners if is_same else owners)
