"""A stated number beside the true one: how near it must be, and the ruling on it."""

from collections.abc import Iterable
from typing import NamedTuple

from kgreport.core.text.money import money
from kgreport.core.text.tokens import Number

_OPPOSITE = {
    "over": "under",
    "under": "over",
    "at least": "at most",
    "at most": "at least",
    "nearly": "just over",
    "just over": "nearly",
}
_BEST_FIRST = (True, None, False)
VAGUE = 0.2  # "about" a number that is out by less than this is unproven, and not false


class Ruling(NamedTuple):
    holds: bool | None  # None: the evidence does not say
    reason: str = ""

    def negated(self, is_denied: bool) -> "Ruling":
        if is_denied and self.holds is not None:
            return self._replace(holds=not self.holds)
        return self

    def softened(self) -> "Ruling":
        """For words that may have been misread, and so cannot be called false."""
        return self._replace(holds=self.holds or None)


def best(rulings: Iterable[Ruling], otherwise: str = "") -> Ruling:
    """Of several things that the words may mean."""
    return min(rulings, key=lambda r: _BEST_FIRST.index(r.holds), default=Ruling(None, otherwise))


def worst(rulings: Iterable[Ruling]) -> Ruling:
    """Of several things that must all hold."""
    return max(rulings, key=lambda r: _BEST_FIRST.index(r.holds), default=Ruling(None))


def negative(stated: Number) -> Number:
    """A loss of over 5 is a net income of under -5."""
    return stated._replace(value=-stated.value, bound=_OPPOSITE.get(stated.bound, stated.bound))


def fits(stated: Number, actual: float) -> bool | None:
    """None: it is near, but further than its rounding explains."""
    gap = actual - stated.value
    error = abs(gap) / max(abs(actual), 1e-9)
    digits = f"{abs(stated.value / stated.step):.0f}"
    zeros = len(digits) - len(digits.rstrip("0"))
    is_rounded = abs(gap) <= stated.step * 10**zeros / 2
    is_exact = abs(gap) <= stated.step * 0.5001 and (error <= 0.05 or stated.unit == "%")
    otherwise = None if error < VAGUE else False
    match stated.bound:
        case "over":
            return gap > 0
        case "under":
            return gap < 0
        case "at least":
            return gap >= 0
        case "at most":
            return gap <= 0
        case "about":
            return is_exact or error <= (0.12 if is_rounded else 0.04) or otherwise
        case "nearly" | "just over":
            is_on_its_side = gap <= 0 if stated.bound == "nearly" else gap > 0
            return (is_on_its_side and error <= (0.12 if is_rounded else 0.05)) or otherwise
    if is_exact or (is_rounded and error <= 0.015):
        return True
    return None if (is_rounded and digits != "0") or abs(gap) < stated.step else False


def is_the_count(stated: Number, count: float) -> bool | None:
    """A count is never rounded, unless it says so."""
    return stated.value == count if stated.bound in ("", "exactly") else fits(stated, count)


def shown(value: float, unit: str) -> str:
    if is_currency(unit) and abs(value) >= 1e4:
        return money(value, unit)
    digits = f"{value:,.0f}" if abs(value) >= 1e4 else f"{value:,.2f}".removesuffix(".00")
    return f"{digits} {unit}".rstrip()


def is_currency(unit: str) -> bool:
    return len(unit) == len("USD")


def ruling_on(stated: Number, value: float, what: str) -> Ruling:
    """`value` is in the unit that is stated."""
    said = f"minus {stated.text}" if stated.value < 0 else stated.text
    return Ruling(fits(stated, value), f"{what} is {shown(value, stated.unit)}, not {said}")
