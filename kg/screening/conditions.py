"""`--where`, such as "revenue > 10B" or "net margin >= 12%"."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from kgreport.core import measures
from kgreport.core.errors import UsageError
from kgreport.core.measures import MEASURES, Measure
from kgreport.core.sets import Comparator, Condition
from kgreport.core.text import amounts
from kgreport.core.text.names import one_line

MOST, LONGEST = 50, 500  # conditions, and characters of one
_COMPARATORS: dict[str, Comparator] = {
    **{sign: sign for sign in (">=", "<=", "!=", ">", "<", "=")},
    **{"==": "=", "<>": "!=", "≥": ">=", "≤": "<=", "≠": "!="},
}
_SHAPE = re.compile(r"([^<>=!≥≤≠]+?) ?([<>=!≥≤≠]+) ?([^<>=!≥≤≠]+)")


class Typed(NamedTuple):
    """A condition whose measure only the graph can confirm."""

    text: str
    measure: str
    comparator: Comparator
    amount: amounts.Amount
    is_percent: bool


def parse(typed: Iterable[str]) -> list[Typed]:
    texts = list(map(one_line, typed))
    if len(texts) > MOST or any(len(text) > LONGEST for text in texts):
        raise UsageError(f"Give up to {MOST} conditions, each of up to {LONGEST} characters.")
    return [_parse(part) for text in texts for part in re.split(r"(?i) and ", text)]


def _parse(text: str) -> Typed:
    found = _SHAPE.fullmatch(text)
    if not found or found[2] not in _COMPARATORS:
        raise _malformed(text, "it is not MEASURE, a comparison and a number")
    number = found[3].removesuffix("%").rstrip()
    try:
        # "1,500" is a whole number and "1.500" is not, whatever follows them.
        amount = amounts.signed(number, ".")
    except ValueError as error:
        raise _malformed(text, str(error)) from None
    if abs(amount.value) > 1e100:
        raise _malformed(text, "its number is too large")
    return Typed(text, found[1], _COMPARATORS[found[2]], amount, number != found[3])


def resolved(typed: Typed, known: Mapping[str, Measure]) -> Condition:
    measure, amount = measures.named(typed.measure, known), typed.amount
    if amount.currency and not (measure.is_money and amount.currency in ("$", "USD")):
        unit = "in US dollars" if measure.is_money else "not money"
        raise _malformed(typed.text, f"{measure.name} is {unit}")
    if typed.is_percent and measure.unit not in ("fraction", "number"):
        raise _malformed(typed.text, f"{measure.name} is no percentage")
    value = float(amount.number / 100) if typed.is_percent else amount.value
    return Condition(measure=measure.name, comparator=typed.comparator, value=value)


def _malformed(text: str, why: str) -> UsageError:
    return UsageError(
        f'--where {text!r} cannot be read: {why}. Write it in quotes, as "revenue > 10B" or '
        '"net_margin >= 12%". The comparisons are > >= < <= = !=, and a number may end in K, M, '
        "B, T or %. The measures are your own, and:",
        MEASURES,
    )
