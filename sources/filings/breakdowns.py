"""What a 10-K tags beyond its totals: segments, regions, backlog and large customers."""

import datetime as dt
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations
from typing import Any, NamedTuple

from kgreport.core.companies import AnnualReport, Breakdown, Portion
from kgreport.core.figures import Figure
from kgreport.core.places import country_name

SEGMENTS, REGIONS = "StatementBusinessSegmentsAxis", "StatementGeographicalAxis"
MOST_PARTS = 30
MOST_DROPPED = 3  # members that are taken for parts of others, to make the rest add up
# Segments may add up to more than the total, since they sell to each other.
MOST_OVER = {SEGMENTS: 0.3, REGIONS: 0.02}
LEAST_COVERED = 0.5
_ITEMS, _CUSTOMERS = "ConsolidationItemsAxis", "MajorCustomersAxis"
_IS_NO_PART = re.compile(r"Corporate|Eliminat|Reconcil|Intersegment|Unallocated|Consolidated|Total")
_IS_A_GROUP = re.compile(r"^No|Customers|Top|Largest(?:Two|Three|Four|Five|Ten)|Distributors|Other")
_ALL_REVENUE = re.compile(
    r"SalesRevenueNet|(?:Total|Net|Consolidated)*(?:Sales|Revenues?)(?:FromContractWithCustomer)?Member"
)
_LONG_OR_SHORT = re.compile(
    r"(?i)contracts[^.]{0,80}"
    r"(?:(?:than|exceed(?:s|ing)?|excess of) (?:one year|(?:12|twelve) months)"
    r"|(?:one year|(?:12|twelve) months) or less)"
)
_WORD = re.compile(r"[A-Z]\.|[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")


class Tagged(NamedTuple):
    """A fact of the filing's own year. Its axes are named without their prefix."""

    concept: str
    value: float
    members: dict[str, str]
    is_instant: bool


def read(
    facts: Iterable[Any], end: dt.date, year: int, revenue: Figure | None, text: str
) -> AnnualReport:
    """From edgartools' facts. `text` is the filing's, which spells the members' names."""
    tagged = list(_of_the_year(facts, end))
    found: dict[str, Any] = {"year": year, "end": end}
    if revenue and revenue.currency in (None, "USD") and revenue.value > 0:
        totals = {f.concept for f in tagged if not f.members and f.value == revenue.value}
        sales = [f for f in tagged if f.concept in totals or _is_revenue(f.concept)]
        for name, axis in (("segments", SEGMENTS), ("regions", REGIONS)):
            found[name] = _breakdown(sales, totals, axis, revenue.value, text)
        if backlog := _backlog(tagged):
            found |= {"backlog": backlog, "is_backlog_of_long_contracts": _is_of_long_ones(text)}
    return AnnualReport(**found, customers=_customers(tagged, text))


def _of_the_year(facts: Iterable[Any], end: dt.date) -> Iterator[Tagged]:
    for fact in facts:
        period = fact.context or {}
        last, first = period.get("end_date") or period.get("instant"), period.get("start_date")
        if fact.numeric_value is None or last != end.isoformat():
            continue
        if not first or first <= (end - dt.timedelta(350)).isoformat():
            axes = (period.get("dimensions") or {}).items()
            members = {axis.rpartition(":")[2]: member for axis, member in axes}
            concept = fact.concept.rpartition(":")[2]
            yield Tagged(concept, float(fact.numeric_value), members, is_instant=not first)


def _is_revenue(concept: str) -> bool:
    return concept == "Revenues" or concept.startswith("RevenueFromContractWithCustomer")


def _breakdown(
    sales: Sequence[Tagged], totals: set[str], axis: str, total: float, text: str
) -> Breakdown | None:
    """Of the tables that a filing has along one axis, the one that comes nearest to the total."""
    tables: dict[tuple[str, str], dict[str, float]] = {}
    for fact in sales:
        kind = fact.members.get(_ITEMS, "")
        is_whole = not kind or "OperatingSegments" in kind
        if fact.members.keys() - {_ITEMS} == {axis} and is_whole and not fact.is_instant:
            member = fact.members[axis]
            if fact.value > 0 and not _IS_NO_PART.search(member):
                tables.setdefault((fact.concept, kind), {}).setdefault(member, fact.value)
    ranked = sorted(tables, key=lambda key: key[0] not in totals)
    usable = (_parts(tables[key], total, MOST_OVER[axis]) for key in ranked)
    parts = min(filter(None, usable), key=lambda p: abs(sum(p.values()) - total), default=None)
    if not parts:
        return None
    named = (Portion(name=_name(m, parts, text), revenue=value) for m, value in parts.items())
    return Breakdown(total=total, parts=tuple(sorted(named, key=lambda part: -part.revenue)))


def _parts(members: dict[str, float], total: float, most_over: float) -> dict[str, float] | None:
    """Those of which none holds another. None: that cannot be told."""
    if len(members) > MOST_PARTS:
        return None
    slack = _unit([total, *members.values()]) * max(1, len(members) // 2)
    parts = {m: value for m, value in members.items() if not _is_a_sum(m, members, slack)}
    if sum(parts.values()) > total + slack:
        for size in (len(parts) - dropped for dropped in range(1, MOST_DROPPED + 1)):
            exact = _adding_up(parts, size, total, slack)
            if len(exact) == 1:
                return exact[0]
        if abroad := _home_and_abroad(members, total, slack):
            return abroad
    elif sum(parts.values()) < total - slack and (countries := _countries(parts)) != parts:
        # With no total to check against, a country may lie inside a region beside it.
        regions = {member: parts[member] for member in parts if member not in countries}
        if any("America" in member for member in regions):
            parts = regions
    is_near = LEAST_COVERED <= sum(parts.values()) / total <= 1 + most_over
    return parts if len(parts) > 1 and is_near else None


def _unit(values: Sequence[float]) -> float:
    """What the filing rounds to."""
    return next((unit for unit in (1e6, 1e5, 1e3) if all(v % unit == 0 for v in values)), 1)


def _is_a_sum(member: str, members: dict[str, float], slack: float) -> bool:
    """A table gives a subtotal just before or just after its parts."""
    names, values = list(members), list(members.values())
    at = names.index(member)
    sides = values[:at][::-1], values[at + 1 :]
    runs = (side[:size] for side in sides for size in range(2, len(side) + 1))
    return any(abs(sum(run) - members[member]) <= slack / 2 for run in runs)


def _adding_up(
    parts: dict[str, float], size: int, total: float, slack: float
) -> list[dict[str, float]]:
    some = combinations(parts.items(), size) if size > 1 else ()
    return [dict(own) for own in some if abs(sum(value for _, value in own) - total) <= slack]


def _countries(parts: dict[str, float]) -> dict[str, float]:
    return {member: value for member, value in parts.items() if member.startswith("country:")}


def _home_and_abroad(members: dict[str, float], total: float, slack: float) -> dict[str, float]:
    pairs = _adding_up(members, 2, total, slack)
    return next((pair for pair in pairs if "country:US" in pair), {})


def _name(member: str, beside: Iterable[str], text: str) -> str:
    """As the filing's text spells it, where it has those words."""
    prefix, _, own = member.removesuffix("Member").rpartition(":")
    if prefix == "country":
        return country_name(own).removesuffix(" of America")
    if own == "NonUs":
        return "Outside the US" if len(list(beside)) == 2 else "Other countries"
    words = [w for w in _WORD.findall(own) if w not in ("Segment", "Segments", "Reportable")]
    plain = [word for word in words if word != "And"] or [own]
    # A member may open with the company's own name, which the text leaves out.
    for some in (plain, plain[1:]) if len(plain) > 2 and plain[0] != "US" else (plain,):
        spelt = (re.escape(word).replace(r"\.", r"[a-z]+") for word in some)
        found = Counter(re.findall(r"\b" + r"(?:[ ,&/()-]|and )+".join(spelt) + r"\b", text))
        if found:
            name: str = found.most_common(1)[0][0]
            return name + ")" if name.count("(") > name.count(")") else name
    return " ".join(word.lower() if word in ("And", "Including", "Of") else word for word in words)


def _backlog(tagged: Sequence[Tagged]) -> float | None:
    """One with a start date may be only the part that falls due from then, unless it is alone."""
    owed = [f for f in tagged if f.concept == "RevenueRemainingPerformanceObligation"]
    whole = {f.value for f in owed if not f.members}
    dated = {f.value for f in owed if all("StartDate" in axis for axis in f.members)}
    values = whole or (dated if len(dated) == 1 else set())
    return max(values, default=0) or None


def _is_of_long_ones(text: str) -> bool:
    """Filers may leave out contracts of a year or less, and then say so beside the figure."""
    places = (found.start() for found in re.finditer("performance obligations", text))
    return any(_LONG_OR_SHORT.search(text[max(0, at - 200) : at + 300]) for at in places)


def _customers(tagged: Sequence[Tagged], text: str) -> dict[str, float]:
    """Each single customer's share of revenue, the largest first."""
    found: dict[str, float] = {}
    for fact in (f for f in tagged if f.concept == "ConcentrationRiskPercentage1"):
        member = fact.members.get(_CUSTOMERS, "").rpartition(":")[2]
        of = fact.members.get("ConcentrationRiskByBenchmarkAxis", "").rpartition(":")[2]
        is_of_revenue = _ALL_REVENUE.match(of)
        is_of_a_customer = "Supplier" not in fact.members.get("ConcentrationRiskByTypeAxis", "")
        is_single = member and not _IS_A_GROUP.search(member)
        if is_of_revenue and is_of_a_customer and is_single and 0 < fact.value <= 1:
            found.setdefault(_name(member, (), text), fact.value)
    return dict(sorted(found.items(), key=lambda pair: -pair[1]))
