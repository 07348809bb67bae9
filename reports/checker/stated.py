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
# By how much of the true value a stated number may be out, and still hold.
PLAIN_ROUNDED = 0.015  # "48,000" for 48,300
AT_LAST_DIGIT = 0.05  # "$2 billion" for 2.04, but not for 2.4
ABOUT, NEARLY = 0.04, 0.05
HEDGED_ROUNDED = 0.12  # "about 50,000" for 46,000
VAGUE = 0.2  # a hedged number that is out by less than this is unproven, and not false


class Ruling(NamedTuple):
    holds: bool | None  # None: the evidence does not say
    reason: str = ""

    def negated(self, is_denied: bool) -> "Ruling":
        if is_denied and self.holds is not None:
            return self._replace(holds=not self.holds)
        return self

    def softened(self) -> "Ruling":
        """Turns false into unproven, for words that may have been misread."""
        return self._replace(holds=self.holds or None)


def best(rulings: Iterable[Ruling], otherwise: str = "") -> Ruling:
    """Of several things that the words may mean, one that holds is enough."""
    return min(rulings, key=lambda r: _BEST_FIRST.index(r.holds), default=Ruling(None, otherwise))


def worst(rulings: Iterable[Ruling]) -> Ruling:
    """Of several things that must all hold, the first that does not decides."""
    return max(rulings, key=lambda r: _BEST_FIRST.index(r.holds), default=Ruling(None))


def negative(stated: Number) -> Number:
    """A loss of over 5 is a net income of under -5."""
    return stated._replace(value=-stated.value, bound=_OPPOSITE.get(stated.bound, stated.bound))


def fits(stated: Number, actual: float) -> bool | None:
    """Does the stated number hold? None: it is too far out to pass, and too near to call false."""
    gap = actual - stated.value
    match stated.bound:
        case "over":
            return gap > 0
        case "under":
            return gap < 0
        case "at least":
            return gap >= 0
        case "at most":
            return gap <= 0
        case "about" | "nearly" | "just over":
            return _fits_hedged(stated, actual)
    if _is_right_to_its_last_digit(stated, actual):
        return True
    is_rounded = _may_be_rounded_from(stated, actual)
    if is_rounded and stated.bound != "exactly" and _error(stated, actual) <= PLAIN_ROUNDED:
        return True
    is_cut_off = abs(gap) < stated.step  # as "$2 billion" may be, of 2.9
    return None if is_cut_off or (is_rounded and stated.value) else False


def _fits_hedged(stated: Number, actual: float) -> bool | None:
    error = _error(stated, actual)
    allowed = ABOUT if stated.bound == "about" else NEARLY
    is_near = error <= (HEDGED_ROUNDED if _may_be_rounded_from(stated, actual) else allowed)
    if stated.bound == "about":
        holds = is_near or _is_right_to_its_last_digit(stated, actual)
    elif stated.bound == "nearly":
        holds = is_near and actual <= stated.value
    else:
        holds = is_near and actual > stated.value
    if holds:
        return True
    return None if error < VAGUE else False


def _error(stated: Number, actual: float) -> float:
    return abs(actual - stated.value) / max(abs(actual), 1e-9)


def _is_right_to_its_last_digit(stated: Number, actual: float) -> bool:
    """`step` is what that digit counts: 0.1 billion, in "$1.6 billion".

    Percentages are usually written whole, so "2%" stands for 2.4% however far out that is.
    """
    is_nearest = abs(actual - stated.value) <= stated.step * 0.5001  # a half, past a float's error
    return is_nearest and (stated.unit == "%" or _error(stated, actual) <= AT_LAST_DIGIT)


def _may_be_rounded_from(stated: Number, actual: float) -> bool:
    """Its last zeros may only hold places: "48,000" can be anything from 47,500 to 48,500."""
    digits = f"{abs(stated.value / stated.step):.0f}"
    zeros = len(digits) - len(digits.rstrip("0"))
    return bool(abs(actual - stated.value) <= stated.step * 10**zeros / 2)


def is_the_count(stated: Number, count: float) -> bool | None:
    """A count is never rounded, unless it says so."""
    return stated.value == count if stated.bound in ("", "exactly") else fits(stated, count)


def shown(value: float, unit: str) -> str:
    if is_currency(unit) and abs(value) >= 1e4:
        return money(value, unit)
    # Small numbers get no comma, since they may be years.
    digits = f"{value:,.0f}" if abs(value) >= 1e4 else f"{value:.2f}".removesuffix(".00")
    return f"{digits} {unit}".rstrip()


def is_currency(unit: str) -> bool:
    """Currencies are the only units with three letters."""
    return len(unit) == 3


def ruling_on(stated: Number, value: float, what: str) -> Ruling:
    """`value` is in the unit that is stated."""
    said = f"minus {stated.text}" if stated.value < 0 else stated.text
    return Ruling(fits(stated, value), f"{what} is {shown(value, stated.unit)}, not {said}")
