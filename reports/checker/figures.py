"""Each figure must be a fact's: the number, the unit, the measure and whose it is."""

import re
from itertools import combinations

from kgreport.reports.checker import counts, order, owners, stories
from kgreport.reports.checker import words as w
from kgreport.reports.checker.labels import fits
from kgreport.reports.checker.owners import Anchor
from kgreport.reports.checker.quantities import Quantity
from kgreport.reports.checker.reading import Q, Reading
from kgreport.reports.checker.scope import Scope
from kgreport.reports.checker.setting import Setting, around
from kgreport.reports.facts.fact import Fact, Value

_NOBODYS = ("count", "hhi", "quotient", "rank", "km")  # measures that no company has
_EVERY_CITYS = ("km", "count.cities", "count.graph", "share.graph")
_EACH = r"\b(?:each|both|apiece|share|tied?|ties|level|joint)\b"


def check(reading: Reading, scope: Scope, *, only_stories: bool = False) -> None:
    for figure in re.finditer(Q, reading.masked):
        stated = reading.at(figure[0])
        if stories.states(reading, scope, figure):
            continue
        if only_stories:
            reading.reject(f"{stated.text} is not in the story")
        elif party := _party_with(reading, figure):
            reading.reject(f"the facts have no figures for {party}")
        elif (found := _Figure(reading, scope, figure).support()) is not None:
            reading.cite(figure.start(), *found)
        else:
            reading.reject(_why_not(scope, stated))


def _party_with(reading: Reading, figure: re.Match[str]) -> str | None:
    """An investor, rival or the like to whom the sentence gives the figure."""
    stated, lead = (
        reading.at(figure[0]),
        reading.masked[reading.clause(figure.start())[0] : figure.start()],
    )
    found = re.search(r"(?:^[^<]*|, and )(<o\d+>)(?!.*<c)|(<o\d+>)'s(?!.*<c)", lead)
    found = found or re.match(
        r"(?: \w+){0,2} (?:at|for) (<o\d+>)()", reading.masked[figure.end() :]
    )
    is_count = not stated.unit and w.has(
        rf"^(?: of the {Q})?(?: \w+)? {w.FIRMS}", reading.masked[figure.end() :]
    )
    return reading.at(found[1] or found[2]).text if found and not is_count else None


class _Figure:
    def __init__(self, reading: Reading, scope: Scope, mark: re.Match[str]) -> None:
        self.reading, self.scope, self.mark = reading, scope, mark
        self.setting = around(reading, mark)

    def support(self) -> list[Fact] | None:
        """None where it is wrong. A count of the sentence's own names needs no fact."""
        reading, scope, setting = self.reading, self.scope, self.setting
        if setting.stated.unit == "th" and (placed := order.places(reading, scope, self.mark)):
            return placed
        if found := self._stated() or self._ratio():
            return found
        return [] if counts.is_derived(reading, scope, setting) else None

    def _stated(self) -> list[Fact]:
        certain = owners.attached(self.reading, self.scope, self.mark)
        likely = [certain] if certain else owners.owners(self.reading, self.scope, self.mark)
        found = next(filter(None, map(self._of_anchor, likely)), [])
        if found or (not certain and (found := self._by_turn())):
            return found
        if any(anchor.kind == "cities" for anchor in likely):
            cities = owners.in_turn(self.reading, self.scope)
            return self._of([*cities, *self.scope.group], _EVERY_CITYS)
        return self._of(self.scope.group, _NOBODYS)

    def _of(
        self, keys: list[str | None], only: tuple[str, ...] = ("",), setting: Setting | None = None
    ) -> list[Fact]:
        return [
            fact
            for key in keys
            for fact in self.scope.by_owner[key]
            for value in fact.values
            if value.measure.startswith(only)
            and fits(value, fact, setting or self.setting, self.reading, self.scope)
        ][:1]

    def _of_anchor(self, anchor: Anchor) -> list[Fact]:
        if anchor.kind == "here":
            return self._of(self.scope.group)
        if len(anchor.keys) == 1:
            return self._of([*anchor.keys])
        if (key := self._respectively(anchor)) and (found := self._of([key])):
            return found
        each = [self._of([key]) for key in anchor.keys]
        if all(each) and (anchor.kind == "cities" or w.has(_EACH, self.setting.whole)):
            return [fact for found in each for fact in found]
        is_everyone = set(anchor.keys) == self.scope.companies.keys()
        return (self._of([None]) if is_everyone else []) or self._summed(anchor)

    def _alike(self, start: int, end: int) -> list[re.Match[str]]:
        """Figures of the same sort: amounts, percentages, ranks, head counts or small counts."""

        def sort(stated: Quantity) -> tuple[object, ...]:
            unit = stated.unit if stated.unit in ("", "%", "th", "km") else "money"
            return unit, unit in ("", "money") and stated.number > (1e5 if unit else 60)

        return [
            mark
            for mark in re.compile(Q).finditer(self.reading.masked, start, end)
            if sort(self.reading.at(mark[0])) == sort(self.setting.stated)
        ]

    def _respectively(self, anchor: Anchor) -> str | None:
        """In "A and B have 1 and 2", each figure is the owner's in the same place."""
        at = self.mark.start()
        alike = [mark.start() for mark in self._alike(anchor.end, self.reading.clause(at)[1])]
        if len(alike) % len(anchor.keys) or at not in alike:
            return None
        return anchor.keys[alike.index(at) % len(anchor.keys)]

    def _by_turn(self) -> list[Fact]:
        """In "A is larger than B, at 2 against 1", the figures follow the order of the names."""
        named = owners.in_turn(self.reading, self.scope)
        if not named or (not self.setting.stated.unit and self.setting.stated.number < 60):
            return []

        def own(key: str | None, mark: re.Match[str]) -> list[Fact]:
            keys = self.scope.group if key in self.scope.group else [key]
            return self._of(keys, setting=around(self.reading, mark))

        firms = [key for key in named if key in self.scope.companies]
        if len(firms) == 1 and not w.has(owners.GROUP, self.setting.before):
            return own(firms[0], self.mark)
        alike, keys = self._alike(0, len(self.reading.masked)), firms or named
        for start in range(len(alike) - len(keys) + 1):
            run = alike[start : start + len(keys)]
            found = {mark.start(): own(key, mark) for key, mark in zip(keys, run, strict=True)}
            if len(keys) > 1 and all(found.values()) and self.mark.start() in found:
                return found[self.mark.start()]
        return []

    def _summed(self, anchor: Anchor) -> list[Fact]:
        for kind in ("revenue", "employees"):
            facts = [f for key in anchor.keys if (f := self.scope.facts.get(f"{key}:{kind}"))]
            if len(facts) < len(anchor.keys) or w.has(r"\b(?:each|apiece)\b", self.setting.whole):
                continue
            values = [{(v.measure, v.unit): v.number for v in fact.values} for fact in facts]
            for measure, unit in set(values[0]).intersection(*values):
                total = Value(measure, sum(some[measure, unit] for some in values), unit)
                if fits(total, facts[0], self.setting, self.reading, self.scope):
                    return facts
        return []

    def _ratio(self) -> list[Fact]:
        """Such as "twice London's" or "half of Acme's", between two owners that are named."""
        stated, text = self.setting.stated, self.setting.whole
        if stated.unit != "times" and not (stated.unit == "%" and not stated.text[0].isdigit()):
            return []
        named = owners.in_turn(self.reading, self.scope)
        if w.has(w.MEDIAN, text):
            named.insert(0 if w.has(w.MEDIAN, self.setting.lead) else len(named), None)
        for measure in (*w.sizes_named(text), "count.ranked", "quotient"):
            sizes = filter(None, (self.scope.size(key, measure) for key in dict.fromkeys(named)))
            for (one, part), (other, whole) in combinations(sizes, 2):
                ratio = part / whole * (100 if stated.unit == "%" else 1) if whole else 0
                if stated.states(Value("ratio", ratio)):
                    return [one, other]
        return []


def _why_not(scope: Scope, stated: Quantity) -> str:
    for fact in scope.facts.values():
        for value in fact.values:
            if stated.number > 20 and stated.states(value) and stated.unit == value.unit:
                what = re.sub(r"[._]", " ", value.measure)
                whose = scope.name_of(fact.owner)
                return f"{stated.text} is not stated as the facts have it (the {what} of {whose})"
    return f"the facts have no such figure as {stated.text} here"
