"""The phrases that rank, compare or count."""

import re
from dataclasses import replace
from functools import partial

from kgreport.core.measures import PROFIT
from kgreport.core.text.patterns import Phrase
from kgreport.core.text.tokens import Number, Time, Token
from kgreport.reports.checker import judging, subjects
from kgreport.reports.checker.clause import Clause, Found, phrase
from kgreport.reports.checker.known import SPANS, place_key
from kgreport.reports.checker.stated import Ruling, best, fits, worst
from kgreport.reports.checker.subjects import Subject

_SIZE = "(firm | based | office | cities)"
BELOW_ZERO = Number(0, "USD", bound="under", text="a loss")
_OF_PERFORMANCE = re.compile("beat|perf|outpac|lag|bett?|wors")


def _way(p: Phrase, *kinds: str) -> tuple[str, str]:
    """Its direction, and the measure that its word settles, as "oldest" does."""
    way, _, measure = (p.value(*kinds) or "").partition(" ")
    return way, measure


def _measures(c: Clause, p: Phrase) -> list[str]:
    """Those that a rank or a comparison is on. "Larger" alone must hold of both sizes."""
    names = [token.value for token in p.each("measure") or p.each("verb")]
    if not names and "earn" in p.text:
        names = [PROFIT.name]
    if implied := _way(p, "superlative", "comparative")[1]:
        names = list(dict.fromkeys([*names, implied]))
    if set(names) <= {"price"} and (span := c.mark(p, "window")):
        return [span]
    if not names and _OF_PERFORMANCE.search(p.text):
        return ["performance"]
    nearest = c.last.measure if c.rulings else c.tokens.value("measure", "verb") or c.last.measure
    names = names or ([nearest] if nearest else [])
    c.is_soft |= not names
    c.last.measure = names[-1] if names else ""
    return names or ["revenue", "employees"]


def _place(p: Phrase) -> int:
    """A negative one counts from the lowest."""
    place: int = p.value("ordinal") or 1
    return -place if _way(p, "superlative")[0] == "less" else place


def _is_a_rank(p: Phrase) -> bool:
    """Of the words for a chief executive, only "leads" can be one."""
    return all(token.text.lower() in ("leads", "led") for token in p.each("chief"))


@phrase(f"joint? (ordinal | superlative | chief) joint? (amount? {_SIZE}+ | amount)? (?! measure)")
def recorded_rank_of_a_city(c: Clause, p: Phrase) -> Found:
    """As in "Denver ranks second of five cities"."""
    rank, cities, tied = (judging.value(c.known, c.who, n) for n in ("rank", "cities", "tied"))
    if c.who.is_group or not (rank and cities and tied):
        return None
    c.last.measure = "count"
    reason = f"{c.who.name} ranks {rank.number:.0f} of {cities.number:.0f}"
    place = _place(p) if _place(p) > 0 else cities.number
    holds = rank.number == place and bool(tied.number or not p.token("joint"))
    count = p.token("amount")
    if count and not p.token("cities") and not count.lead & {"of", "among"}:
        companies = number_of_companies.read(c, Phrase(p[p.index(count) :]))
        return [Ruling(holds, reason), *(companies or [Ruling(None)])]
    return [Ruling(holds and (not count or count.value.value == cities.number), reason)]


@phrase("measure? (ordinal? superlative | ordinal | chief) (firm | measure | based)*")
def rank_of_a_city(c: Clause, p: Phrase) -> Found:
    """As in "Houston has the highest revenue of the three"."""
    rivals = _cities(c)
    if c.who.place not in rivals or not _is_a_rank(p):
        return None
    is_by_number = p.value("firm") == "many" or p.text.endswith(("most", "fewest"))
    if not (is_by_number or p.token("measure")) or p.value("firm") == "one":
        return None
    name, place = p.value("measure") or "count", _place(p)
    c.is_soft |= "employer" in p.text
    c.last.measure = name
    every, when = list(rivals.values()), c.time(p)
    found = judging.rank_among(c.known, c.who, every, name, when, ascending=place < 0)
    reason = f"by {judging.noun(c.known, name)}, {c.who.name} is number {found} of {len(rivals)}"
    return [Ruling(found == abs(place), reason) if found else Ruling(None)]


def _cities(c: Clause) -> dict[str, Subject]:
    """Those that are compared; or else the cities, states or countries, as the subject is one."""
    known = c.known
    if not c.who.place or known.city or not known.is_whole:
        return {}
    labels = [(company.base or "").split(", ") for company in known.members]
    keys = {place_key(parts[0]) for parts in labels if parts[0]}
    if known.cities:
        keys = set(known.cities)
    elif c.who.place not in keys:
        keys = {place_key(parts[-1]) for parts in labels if len(parts) > 1}
    found = {key: subjects.city(known, Token("place", (key,), key)) for key in keys}
    return {key: city for key, city in found.items() if city}


@phrase("""(measure comma?)? place? verb? joint? (ordinal? superlative | ordinal | chief)
    (firm | based? place | place based | measure | and measure (?! amount))* amount?""")
def rank_of_a_company(c: Clause, p: Phrase) -> Found:
    """As in "Acme is Ohio's second-largest employer"."""
    is_among_peers = c.known.peers and c.scope.members == c.known.peers
    among = subjects.described(c.known, p, None if is_among_peers else c.scope)
    if not (among and _is_a_rank(p)) or (p.token("place") and c.known.evidence.kind == "company"):
        return None
    c.is_soft |= _place(p) > 0 and p.text.split()[0].endswith("er")  # "the larger"
    groups = among, among.narrowed(c.known.evidence.is_main)
    place, when, found = _place(p), c.time(p), []
    for name in _measures(c, p):
        if name == "loss":  # the largest is the lowest net income, which must be one
            found.append(judging.figure(c.known, PROFIT.name, BELOW_ZERO, when, "total", c.who))
        own = (-place, PROFIT.name) if name == "loss" else (place, name)
        found.append(best(judging.ranked(c.known, c.who, *own, when, group) for group in groups))
    if p[-1].kind == "amount" and "of" in p[-1].lead and p[-2].kind != "measure":
        found.append(judging.counted(c.known, among, p[-1].value))
    elif p[-1].kind == "amount":
        p.pop()
    return found


@phrase(f"""verb? measure? (multiple | amount)? (comparative | move)? (measure | {_SIZE}+)? than?
    (subject | group | place) measure? amount? (measure | verb)?""")
def comparison(c: Clause, p: Phrase) -> Found:
    """As in "Acme has three times Borel's revenue" and "Acme trails Borel by $2 billion"."""
    [token] = p.each("subject", "group", "place")
    other = subjects.city(c.known, token) if token.kind == "place" else token.value
    gap, after = p.before(token).value("amount"), Phrase(p[p.index(token) :]).token("amount")
    way, times = _way(p, "comparative", "move")[0], p.value("multiple")
    if gap and not way and gap.unit == "%" and token.lead & {"of", "as"}:
        times, gap = gap._replace(value=gap.value / 100, step=gap.step / 100), None
    if not (other and (way or times)) or (p.token("move") and not p.token("than")):
        return None
    if gap and (p.token("comparative", "move") or p[0]).lead & {"is", "was", "are", "were"}:
        return None  # "its 900 staff are fewer than Borel's" states its own figure first
    if c.who.place and c.who.members and c.who.ids < other.ids:
        return None  # "Munich tops the cities" is a rank
    if after and after.lead & {"on", "from", "in"}:
        c.is_soft = True  # it may be of another measure
    if after and "by" in after.lead:
        gap, after = after.value, None
    is_of_number = (
        other.place and not p.token("measure", "verb") and c.last.measure in ("", "count")
    )
    names, when = ["count"] if is_of_number else _measures(c, p), c.time(p)
    is_lower = way in ("less", "trails", "down")
    test = partial(_is_ahead, is_lower, times, gap, names[0] in SPANS)
    found = [judging.counted(c.known, other, other.count)] if other.count else []
    for name in names:
        found.append(worst(_against(c, test, name, when, own) for own in _rivals(c, other)))
    if after:
        found.append(judging.figure(c.known, names[0], after.value, None, "total", other))
    return found


def _rivals(c: Clause, other: Subject) -> list[Subject]:
    """ "More than Acme and Borel" is more than each, unless they are said to be together."""
    is_another_place = other.place and not c.who.ids <= other.ids
    is_together = c.tokens.marks.token("sum") or is_another_place or not c.who.is_one
    if is_together or not other.is_whole:
        return [other]
    return [one for one in other.each() if one.ids != c.who.ids]


def _against(c: Clause, test: judging.Test, name: str, when: Time | None, other: Subject) -> Ruling:
    judge = partial(judging.compared, c.known, test, name, when, other)
    is_of_each = c.who.quantifier or name in SPANS
    return judging.of_each(c.who, judge) if is_of_each else judge(c.who)


def _is_ahead(
    is_lower: bool,
    times: Number | None,
    gap: Number | None,
    in_points: bool,
    own: float,
    other: float,
) -> bool | None:
    """By as many times, or by as much, as is stated."""
    high, low = (other, own) if is_lower else (own, other)
    if times:
        return fits(times, high / low) if min(high, low) > 0 else None
    if not gap or high <= low:
        return high > low
    is_relative = gap.unit == "%" and not in_points and other
    return fits(gap, 100 * (high - low) / abs(other) if is_relative else high - low)


@phrase(f"based? group {_SIZE}* | amount {_SIZE}* (based | office) place?")
def number_of_companies(c: Clause, p: Phrase) -> Found:
    """Of a city, as in "Tokyo has six banks"."""
    group = p.value("group")
    count = (group.count or group.quantifier) if group else p.value("amount")
    if not (c.who.place or c.who.owners) or not isinstance(count, Number) or count.unit:
        return None
    if not group or (group.members == c.known.members and group.owners):
        place = Token("place", (c.who.place or c.known.city or "",), c.who.name)
        group = subjects.described(c.known, Phrase([place, *p.each("based", "place")]))
    elif not c.known.city:
        group = group.narrowed(lambda company: company.id in c.who.ids)
    c.last.measure = "count"
    is_its_own = group and bool(group.members) == bool(c.who.members)
    return [judging.counted(c.known, replace(group, count=None), count)] if is_its_own else None
