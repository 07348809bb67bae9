"""Each figure must be a fact's: the number, the unit, the measure and whose it is."""

import re
from dataclasses import dataclass

from kgreport.reports.checker import stories
from kgreport.reports.checker import words as w
from kgreport.reports.checker.owners import Anchor, owners
from kgreport.reports.checker.quantities import Quantity
from kgreport.reports.checker.reading import COMPANIES, C, D, Q, Reading
from kgreport.reports.checker.scope import Scope
from kgreport.reports.facts import Fact, Value

PERIOD = r"\b(?:(week)|(month)|(year)|(annual)|(day|daily|quarter|today|yesterday|decade))(?:ly|s)?\b(?P<ytd>.to.date)?"
MOVE = rf"({w.RISE})|{w.FALL}"
_SUPERLATIVE = r"[- ](?:largest|biggest|highest|smallest|most)"
_ANYONE = ("count", "hhi", "quotient", "rank", "km")  # measures that no company could be given


@dataclass(frozen=True)
class Setting:
    """The words around a figure."""

    stated: Quantity
    whole: str
    lead: str  # all that comes before it
    before: str  # since the previous figure, in the same clause
    after: str  # up to the next figure
    near: str  # up to the next comma or conjunction

    @property
    def local(self) -> str:
        return f"{self.before} # {self.near}"


def check(reading: Reading, scope: Scope, *, only_stories: bool = False) -> None:
    for figure in re.finditer(Q, reading.masked):
        setting, at = _setting(reading, figure), figure.start()
        if stories.states(reading, scope, figure):
            continue
        if only_stories:
            reading.reject(f"{setting.stated.text} is not in the story")
        elif (
            setting.stated.unit == "th"
            and re.match(_SUPERLATIVE, setting.after)
            and w.has(C, setting.whole)
        ):
            continue  # a claim about a company's place in the order
        elif found := _matches(reading, scope, figure, setting):
            reading.cite(at, *found)
        elif not _counts_names(reading, scope, setting):
            reading.reject(_why_not(scope, setting.stated))


def _setting(reading: Reading, figure: re.Match[str]) -> Setting:
    text, (start, end) = reading.masked, figure.span()
    first, last = reading.clause(start)
    counts = (
        q
        for q in re.finditer(Q, text[first:start])
        if reading.at(q[0]).unit or reading.at(q[0]).number > 99
    )
    before = text[first:start][max((q.end() for q in counts), default=0) :]
    if before != text[first:start]:  # what trails the previous figure is about that one
        before = re.sub(
            r"^.*?(?:,|\band\b|\bagainst\b|\bversus\b|\bcompared\b)", "", before, count=1
        )
    after = re.split(Q, text[end:last])[0]
    near = re.split(r"[,:(]| (?:and|against|versus|compared|after)\b", after)[0]
    return Setting(reading.at(figure[0]), text, text[:start], before, after, near)


def _matches(reading: Reading, scope: Scope, figure: re.Match[str], setting: Setting) -> list[Fact]:
    def fitting(owner: str | None, only: tuple[str, ...] = ("",)) -> list[Fact]:
        return [
            fact
            for fact in scope.by_owner[owner]
            for value in fact.values
            if value.measure.startswith(only) and _fits(value, setting, reading, scope)
        ][:1]

    candidates = owners(reading, scope, figure)
    for anchor in candidates:
        keys: list[str | None] = list(scope.group if anchor.kind == "here" else anchor.keys)
        if anchor.kind == "companies" and len(keys) > 1:
            if len(keys) == scope.evidence.totals.organizations and (found := fitting(None)):
                return found
            if not (keys := _respectively(reading, anchor, figure)):
                if found := _summed(scope, anchor, setting, reading):
                    return found
                continue
        for owner in keys:
            if found := fitting(owner):
                return found
    if any(anchor.kind == "peer" for anchor in candidates):
        return fitting(None, ("km",))
    return next(filter(None, (fitting(owner, _ANYONE) for owner in scope.group)), [])


def _respectively(reading: Reading, anchor: Anchor, figure: re.Match[str]) -> list[str | None]:
    """In "A and B have 1 and 2", each figure is the company's in the same place."""
    end = reading.clause(figure.start())[1]
    stated = reading.at(figure[0])
    alike = [
        q.start()
        for q in re.compile(Q).finditer(reading.masked, anchor.end, end)
        if bool(reading.at(q[0]).unit) == bool(stated.unit)
        and (reading.at(q[0]).unit == "%") == (stated.unit == "%")
    ]
    if len(alike) % len(anchor.keys) or figure.start() not in alike:
        return []
    return [anchor.keys[alike.index(figure.start()) % len(anchor.keys)]]


def _summed(scope: Scope, anchor: Anchor, setting: Setting, reading: Reading) -> list[Fact]:
    """The sum of the named companies' figures, or a figure that is true of each."""
    for kind in ("revenue", "employees"):
        facts = [fact for key in anchor.keys if (fact := scope.facts.get(f"{key}:{kind}"))]
        if len(facts) < len(anchor.keys):
            continue
        for first in facts[0].values:
            parts = [
                v
                for f in facts
                for v in f.values
                if (v.measure, v.unit) == (first.measure, first.unit)
            ]
            parts = parts[:: max(1, len(parts) // len(facts))]
            is_each = w.has(r"\b(?:each|both|apiece)\b", setting.whole)
            values = parts if is_each else [first._replace(number=sum(v.number for v in parts))]
            if all(_fits(value, setting, reading, scope) for value in values):
                return facts
    return []


def _counts_names(reading: Reading, scope: Scope, setting: Setting) -> bool:
    """ "Two companies, A and B" counts the names that the sentence gives."""
    stated = setting.stated
    sizes = {len(reading.keys(found[0])) for found in re.finditer(COMPANIES, setting.whole)}
    sizes.add(len(set(reading.keys(setting.whole))))
    if w.has(r"<o\d+>", setting.whole):
        sizes |= {len(link.companies) for link in scope.evidence.links}
    is_exclusive = w.has(r"\b(?:only|just|all|of(?: the| \S+'s)?) $", setting.lead)
    return (
        not stated.unit
        and not is_exclusive
        and stated.number in sizes
        and not w.has(w.EMPLOYEES, setting.near[:12])
    )


def _fits(value: Value, s: Setting, reading: Reading, scope: Scope) -> bool:
    kind, *qualifiers = value.measure.split(".")
    unit = {"rank": "th", "km": "km"}.get(kind, value.unit)
    is_bare_money = kind == "revenue" and not s.stated.unit and w.has(w.REVENUE, s.local)
    is_ratio = kind == "quotient" and s.stated.unit == "times"
    if not (
        s.stated.unit == unit or (is_bare_money and unit == "USD") or is_ratio
    ) or not s.stated.states(value):
        return False
    match kind:
        case "revenue" | "employees":
            return _is_size(kind, s) and _is_part(qualifiers, s, reading, scope)
        case "share":
            return _is_share(qualifiers, s)
        case "change":
            return _is_change(qualifiers[0], value.number, s)
        case "count":
            return _is_count(qualifiers, s)
        case "price":
            other = rf"{w.REVENUE}|\b(?:open\w*|high|low|peak\w*|by $)"
            return (
                w.has(w.PRICE, s.whole)
                and not w.has(other, s.local)
                and not s.before.endswith(" by ")
            )
        case "quotient":
            return w.has(r"quotient|\blq\b|concentrat|speciali[sz]", s.whole) and not w.has(
                "hhi|herfindahl", s.local
            )
        case "hhi":
            return (
                w.has(r"\bhhi\b|herfindahl|concentration (?:index|score)", s.whole)
                and "quotient" not in s.local
            )
        case "sentiment":
            return "sentiment" in s.whole and (s.stated.sign or 1) * value.number >= 0
        case "rank":
            return not w.has(rf"\b(?:by|in|for) (?:\w+ )?(?:{w.REVENUE}|{w.EMPLOYEES})", s.near)
    return True


def _is_size(kind: str, s: Setting) -> bool:
    if w.has(r"\bper (?!year)|\ba (?:share|day|week|month|quarter)\b", s.near[:25]):
        return False
    if kind == "revenue":
        is_other = re.match(rf" (?:{w.EMPLOYEES})", s.near) or w.has(
            rf"(?:{w.PRICE}|payroll|{w.EMPLOYEES}|worth|value) (?:(?:of|at|is|was|stands|totals|about|roughly) )*$",
            s.before,
        )
        return w.has(w.REVENUE, s.whole) and not (is_other and not w.has(w.REVENUE, s.near))
    noun = re.match(r"[- ](?:(?:full.time|total|global|worldwide)[- ])*([a-z]+)", s.near)
    if noun and re.fullmatch(rf"{w.EMPLOYEES}|strong", noun[1]):
        return True
    is_open = (
        not noun
        or w.stem(noun[1]) in w.GRAMMAR
        or re.fullmatch(rf"{w.WORLDWIDE}|respectively|work\w*|\w+ed", noun[1])
    )
    return (
        bool(is_open)
        and w.has(w.EMPLOYEES, s.whole)
        and not w.has(rf"{w.REVENUE} (?:of|is|was)  ?#|#  ?in {w.REVENUE}", s.local)
    )


def _is_part(qualifiers: list[str], s: Setting, reading: Reading, scope: Scope) -> bool:
    """Is it the whole, the median, the part based there or the rest, as the fact is?"""
    plain = re.sub(r", [^,]*,|\([^)]*\)", "", s.before) + " # " + s.near
    is_median = w.has(w.MEDIAN, s.local)
    is_rest = w.has(w.WITHOUT, s.local) and not s.before.endswith("from ")
    if "median" in qualifiers:
        return is_median or (w.has(w.MEDIAN, s.lead) and not w.has(rf"{w.TOGETHER}|total", s.local))
    if "rest" in qualifiers:
        leader = scope.evidence.totals.revenue.leader
        left_out = re.search(
            rf"{w.WITHOUT} (?:\w+ ){{0,3}}?({C})|({C})(?: is| were)? {w.WITHOUT}", s.whole
        )
        named = reading.at(left_out[1] or left_out[2]).text if left_out else leader
        return w.has(w.WITHOUT, s.whole) and named == leader and not is_median
    if "based" in qualifiers:
        is_based = w.has(rf"{w.HEADQUARTERS}|\blocal", s.lead + s.after) and not w.has(
            w.ELSEWHERE, s.local
        )
        return is_based and not is_median
    is_group = not w.has(C, s.before) and not w.has(C, s.lead)
    totals = scope.evidence.totals
    is_narrowed = (
        is_group
        and 0 < totals.headquartered < totals.organizations
        and w.has(
            rf"{w.HEADQUARTERS}(?: \S+){{0,2}}? {w.FIRMS}(?<=s)|{w.FIRMS}(?<=s)(?: \w+){{0,2}} {w.HEADQUARTERS}",
            plain,
        )
        and not any(place in scope.peers for place in reading.keys(s.whole, "p"))
    )
    is_without = is_rest and w.has(rf"{w.WITHOUT} (?:\w+ )?{C}", s.local)
    return not (is_median or is_narrowed or is_without)


def _is_share(qualifiers: list[str], s: Setting) -> bool:
    if (
        s.stated.sign
        or w.has(rf"(?:{MOVE})(?: by| of)?(?: \w+)? $", s.before)
        or w.has(r"\bmarket\b", s.near)
    ):
        return False
    of_revenue, of_staff = (w.has(cue, s.near) for cue in (w.REVENUE, w.EMPLOYEES))
    if not of_revenue and not of_staff:
        cues = re.findall(rf"({w.REVENUE})|{w.EMPLOYEES}", s.lead or s.whole)
        of_revenue, of_staff = bool(cues and cues[-1]), bool(cues and not cues[-1])
    if qualifiers[0] in ("city", "graph"):
        in_graph = w.has(r"graph|overall|dataset", s.near)
        return not w.has(rf"{w.REVENUE}|{w.EMPLOYEES}", s.near) and (
            in_graph or qualifiers[0] == "city" or "graph" in s.local
        )
    if w.has(rf"^ of (?:\S+ ){{0,2}}{w.FIRMS}(?<=s)(?!')", s.near) or (
        of_staff if qualifiers[0] == "revenue" else not of_staff
    ):
        return False
    match qualifiers[1:]:
        case ["top_four"]:
            return "topfour" in s.whole
        case ["based"]:
            return w.has(rf"{w.HEADQUARTERS}|\blocal", s.local) and not w.has(w.ELSEWHERE, s.local)
        case ["largest"]:
            return w.has(r"largest|biggest|leading|top\b|leader|single", s.local) and not w.has(
                rf"topfour|{C}", s.local
            )
    return "topfour" not in s.before


def _is_change(period: str, change: float, s: Setting) -> bool:
    if w.has(rf"(?:{w.REVENUE}|{w.EMPLOYEES})(?!.*{w.PRICE})", s.before) or w.has(
        rf"{w.REVENUE}|{w.EMPLOYEES}", s.near
    ):
        return False
    trailing = re.match(rf" (?:\S+ )?(?:{MOVE})", s.near)
    leading = [*re.finditer(MOVE, s.lead)][-1:]
    word = trailing or next(iter(leading), None)
    direction = s.stated.sign or (0 if not word else 1 if word[1] else -1)
    if not direction and w.has(r"\b(?:return|change|move)", s.whole):
        direction = 1
    periods = [*re.finditer(PERIOD, s.near)][:1] or [*re.finditer(PERIOD, s.before)][-1:]
    periods = periods or [*re.finditer(PERIOD, s.lead)][-1:] or [*re.finditer(PERIOD, s.whole)][:1]
    return (
        direction * change >= 0 and direction != 0 and all(period_of(p) == period for p in periods)
    )


def period_of(found: re.Match[str]) -> str | None:
    return None if found["ytd"] else found[1] or found[2] or (found[3] or found[4]) and "year"


def _is_count(qualifiers: list[str], s: Setting) -> bool:
    if re.match(rf" {w.EMPLOYEES}", s.near):
        return False
    is_cities = w.has(r"^(?: \w+){0,2}? (?:cities|locations|hubs|places)\b", s.near)
    if qualifiers == ["cities"]:
        return is_cities or (
            s.lead.endswith((" of ", " among ")) and not w.has(w.FIRMS, s.near[:25])
        )
    if is_cities:
        return False
    if w.has(r"\b(?:of|among|across)(?: the| its| all| these| their)?(?: \S+'s)? $", s.lead):
        wide = qualifiers[:1] in (["city"], ["graph"]) and w.has(
            rf"{Q} (?:\w+ ){{0,4}}of |^of |quotient", s.lead + " " + s.whole
        )
        if wide or not qualifiers or (qualifiers == ["based"] and w.has(w.HEADQUARTERS, s.near)):
            return True
        if qualifiers[:1] != ["known"]:
            return False
    # What is counted may come after "of the 7 companies".
    rest = re.sub(
        rf"^((?: \w+){{0,2}} of (?:\S+ ){{0,2}}){Q}",
        r"\1",
        s.whole[len(s.lead) :].partition(">")[2],
    )
    what = re.split(rf"[,;:(]| (?:and|but|while|against|versus|compared)\b|{Q}|{C}|{D}", rest)[0]
    if not w.has(rf"[a-z]{{3}}", re.sub(r"\b(?:in|for|the|with|each)\b", "", what)):
        what = s.lead  # "…, against 10 in Austin"
    is_away = w.has(rf"{w.ELSEWHERE}|{w.NEGATION} {w.HEADQUARTERS}", what)
    is_private = w.has(rf"{w.PRIVATE}|{w.NEGATION} {w.PUBLIC}", what)
    said = {
        "elsewhere": is_away,
        "based": w.has(w.HEADQUARTERS, what) and not is_away,
        "private": is_private,
        "public": w.has(w.PUBLIC, what) and not is_private,
        "dissolved": "dissolved" in what,
    }
    match qualifiers:
        case []:
            return not any(said.values()) or (said["based"] and what is s.lead)
        case ["known", kind]:
            cue = w.REVENUE if kind == "revenue" else w.EMPLOYEES
            return w.has(w.KNOWN, s.whole) and w.has(cue, s.whole) and not any(said.values())
        case ["ranked"]:
            return not any(said[k] for k in said.keys() - {"based"}) and w.has(
                rf"{w.HEADQUARTERS}|rank|cities|lead", s.whole
            )
        case ["unplaced"]:
            return w.has(r"unknown|not (?:say|known|recorded)|no known", s.whole)
        case ["city"] | ["graph", *_]:
            return w.has(r"graph|quotient|overall", s.whole) and (
                qualifiers != ["graph", "industry"] or " of " in s.near + s.after
            )
    return said[qualifiers[0]] or (
        qualifiers == ["based"] and not any(said.values()) and w.has(r"quotient|rank", s.whole)
    )


def _why_not(scope: Scope, stated: Quantity) -> str:
    for fact in scope.facts.values():
        for value in fact.values:
            if stated.number > 20 and stated.states(value) and stated.unit == value.unit:
                company = scope.companies.get(fact.owner or "")
                whose = (
                    company.name
                    if company
                    else "another city"
                    if fact.owner not in scope.group and fact.kind != "index"
                    else "the whole group"
                    if fact.kind != "index"
                    else fact.owner
                )
                what = value.measure.replace(".", " ").replace("_", " ")
                return f"{stated.text} is not stated as the facts have it (the {what} of {whose})"
    return f"the facts have no such figure as {stated.text} here"
