"""Conditions on measures: "over 900 staff", "founded before 1900", "more sales than Acme"."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from kgreport.asking.plan import Test
from kgreport.asking.ratios import RATIOS
from kgreport.core.evidence import Comparator
from kgreport.core.measures import GROWTH, MAIN, MEASURES, STORED, Measure
from kgreport.core.text.patterns import Built, Phrase
from kgreport.core.text.tokens import Number, Time, Token

_COMPARATORS = {"over": ">", "just over": ">", "under": "<", "at least": ">=", "at most": "<="}
_OPPOSITES = {">": "<=", ">=": "<", "<": ">=", "<=": ">", "=": "!=", "!=": "="}


class Conditions:
    """Each public method rewrites a phrase of the question `words`. `Pieces` has their shapes."""

    def __init__(self, words: Phrase, measures: Mapping[str, Measure]) -> None:
        self._all, self._measures = words, RATIOS | MEASURES | dict(measures)

    def alternative(self, p: Phrase) -> Built:
        """As in "under 60 staff or over $1 billion", where "or over" is not of the first amount."""
        joint, *way = p[0].text.split()
        if joint not in ("or", "and") or (self._all.after(p[-1]) or p[0]).lead - {"a"}:
            return None
        bound = "over" if p[0].kind == "or_more" else "under"
        is_bound = p[1:] or way[0] in ("over", "above", "under", "below")
        return [Token("and", None, joint), Token("bound", bound, way[0])] if is_bound else None

    def growth(self, p: Phrase) -> Built:
        """As in "grew sales", "profit growth" and "people employed"."""
        names = [token.value for token in p.each("measure")]
        if len(names) == 2:
            is_same = names[0] == names[1] or set(names) == {MAIN.name, GROWTH.name}
            if is_same and not p[1].lead & {"and"}:
                return [p.joined("measure", max(names, key=len))]
            return [p[0], Token("move", "any")] if names[1] == GROWTH.name else None
        return p[::-1] if p[0].kind == "move" else None

    def _name(self, p: Phrase, amount: Number) -> str | None:
        """The measure that an amount is of. A bare sum of money is revenue."""
        names = [token.value for token in (*p.each("measure"), *p.each("verb"))]
        if amount.unit == "%" and (p.token("move") or GROWTH.name in names):
            return (
                GROWTH.name
                if set(names) <= {MAIN.name, GROWTH.name}
                and not self._all.token("price")
                and (names or not self._all.token("company"))
                else None
            )
        if not names and amount.unit == "USD" and (p.token("move") or p[0]).text.startswith("los"):
            names = [] if self._all.token("price") else ["loss"]
        if self._all.token("company") and len(said := self._all.each("measure")) == 1:
            names = names or [said[0].value] * (amount.unit == "USD")
            names += [MAIN.name] * (amount.unit == "USD" and not p.token("measure", "verb"))
        for name in names or [MAIN.name] * (amount.unit == "USD" and not self._all.token("price")):
            unit = (
                self._measures[name].unit if name in self._measures else "money" * (name == "loss")
            )
            fits = {
                "USD": ("money",),
                "%": ("fraction", "number"),
                "": ("people", "number", "fraction", *["money"] * (not 0 < amount.value < 1000)),
            }
            if unit in fits.get(amount.unit, ()):
                return str(name)
        return None

    def _made(self, name: str, comparator: str, amount: Number, p: Phrase) -> Test:
        value = amount.value / (
            100
            if amount.unit == "%" and name != "loss" and self._measures[name].unit == "fraction"
            else 1
        )
        if name == "loss" or p.value("move") == "down":
            value, comparator = -value, comparator.translate(str.maketrans("<>", "><"))
        years = p.value("period").years if p.token("period") else []
        year = years[0] if len(years) == 1 and years[0] in range(1900, 2101) else None
        return Test.model_validate(
            {
                "measure": "net_income" if name == "loss" else name,
                "comparator": comparator,
                "value": value,
                "year": year,
            }
        )

    def test(self, p: Phrase) -> Built:
        amount = p.value("amount")
        if len(measures := p.each("measure")) > 1 and measures[0].value != measures[1].value:
            # One of them belongs to something else: "by revenue with over 900 staff".
            after = p.index(measures[1])
            is_later = p.each("amount")[0].lead & {"with", "that", "have", "has"}
            if is_later or not self._name(Phrase(p[:after]), amount):
                start = p.index(measures[0]) + 1
                rest = self.test(Phrase(p[start:]))
                return rest and [*p[:start], *rest]
            rest = self.test(Phrase(p[:after]))
            return rest and [*rest, *p[after:]]
        is_of_change = amount.unit == "%" and p.value("move") in ("up", "down")
        is_of_change &= p.value("measure") in STORED and p.value("measure") != MAIN.name
        is_of_change &= not self._all.token("company")
        if not (name := GROWTH.name if is_of_change else self._name(p, amount)):
            return None
        open_ = {"or_more": ">=", "or_less": "<="}.get(
            (p.token("or_more", "or_less") or Token("")).kind
        )
        test = self._made(name, open_ or _COMPARATORS.get(amount.bound, "="), amount, p)
        if is_of_change:
            test = test.model_copy(
                update={"measure": p.value("measure"), "of_change": True, "year": None}
            )
        kept = p.each("period") * (test.year is None or not self._all.token("company"))
        return [p.joined("test", [test]), *kept]

    def range(self, p: Phrase) -> Built:
        low, high = p.each("amount")
        if not (p.token("between") or "to" in high.lead) or not (name := self._name(p, high.value)):
            return None
        scale = next(
            (
                s
                for s in (1e12, 1e9, 1e6, 1e3)
                if low.value.value < 1000 <= s <= high.value.value
                and low.value.value * s < high.value.value
            ),
            1,
        )
        told = (
            p if high.value.unit == "%" else Phrase(t for t in p if t.kind != "move")
        )  # "fell between"
        bottom = high.value._replace(value=low.value.value * scale)
        return [
            p.joined(
                "test",
                [self._made(name, ">=", bottom, told), self._made(name, "<=", high.value, told)],
            )
        ]

    def founded(self, p: Phrase) -> Built:
        if p[0].value != "founded":
            return None
        days = p.value("period")
        ends: list[tuple[Comparator, Any]] = [(">=", days.start), ("<=", days.end)]
        tests = [
            Test(measure="founded", comparator=sign, value=day.year) for sign, day in ends if day
        ]
        if len(tests) == 2 and tests[0].value == tests[1].value:
            tests = [tests[0].model_copy(update={"comparator": "="})]
        return [p.joined("test", tests)]

    def than(self, p: Phrase) -> Built:
        """As in "companies with more staff than Acme"."""
        way, _, implied = p.value("comparative").partition(" ")
        name = implied or p.value("measure") or p.value("verb") or MAIN.name
        if len(self._all.each("company")) > 1 or name not in self._measures:
            return None
        sign: Comparator = "<" if way == "less" else ">"
        test = Test(measure=name, comparator=sign, value=0, than=p.value("company")[0])
        return [p.joined("test", [test])]

    def moved(self, p: Phrase) -> Built:
        """As in "the total sales of firms whose staff fell", where the change only chooses them."""
        before, name = (
            Phrase(self._all[: self._all.index(p[-1]) if p[-1] in self._all else 0]),
            p.value("measure"),
        )
        is_chosen = before.token("sum", "superlative", "share") and name in STORED
        if not is_chosen or p.value("move") not in ("up", "down") or "s" in p.leads:
            return None
        if not (p.token("which") or p.leads & {"that", "with"}):
            return None
        return _moved(p)

    def each_moved(self, p: Phrase) -> Built:
        """As in "whose sales rose but profit fell"."""
        ways = [token.value for token in self._all.each("move")]
        is_both = len(ways) > 1 and set(ways) <= {"up", "down"} and self._all.each("measure")[1:]
        is_list = not self._all.token("company", "superlative", "amount", "grouping")
        return _moved(p) if is_both and is_list and p.value("measure") in STORED else None

    def state(self, p: Phrase) -> Built:
        if "in the red" in p.text and self._all.token("price"):
            return p[1:]
        name, comparator, _ = p[0].value.split()
        test = self._made(name, comparator, Number(0), p)
        return [p.joined("test", [test]), *p.each("period") * (test.year is None)]


def _moved(p: Phrase) -> Built:
    return [p.joined("test", [Test.of_move(p.value("measure"), p.value("move") == "up")])]


def turned(p: Phrase) -> Built:
    """As in "did not have losses"."""
    test, *others = p.value("test")
    if others or p[0].text == "after":
        return None
    turned = test.model_copy(update={"comparator": _OPPOSITES[test.comparator]})
    return [*p.each("firms"), p.joined("test", [turned])]


def early_year(p: Phrase) -> Built:
    year = p[-1].value.value
    if p[0].value != "founded" or not 1000 <= year < 1900:
        return None
    return [*p[:-1], replace(p[-1], kind="time", value=Time(int(year)))]


def of_that_much(p: Phrase) -> Built:
    """As in "made a profit of $5 billion"."""
    if not (p[0].value.startswith("net_income") and "of" in p[1].lead):
        return None
    return [
        replace(p[0], kind="measure", value="loss" if "<" in p[0].value else "net_income"),
        p[1],
    ]


def more_than(p: Phrase) -> Built:
    """ "More staff than 900" is "more than 900 staff"."""
    return [p[0], p[2], p[3], p[1]]
