"""Figures and dates as a sentence states them."""

import datetime as dt
import re
from collections.abc import Iterable
from dataclasses import dataclass

from kgreport.core.text import amounts, dates
from kgreport.reports.facts.fact import Value

# fmt: off
_CURRENCIES = {sign: code for sign, code in amounts.SIGNS.items() if not sign[-1].isalpha()} | {
    "$": "USD", "dollar": "USD", "us dollar": "USD", "u.s. dollar": "USD", "euro": "EUR",
    "pound": "GBP", "sterling": "GBP", "british pound": "GBP", "yen": "JPY", "japanese yen": "JPY",
    "franc": "CHF", "swiss franc": "CHF", "rupee": "INR", "canadian dollar": "CAD",
    "australian dollar": "AUD", "yuan": "CNY", "kronor": "SEK", "peso": "MXN",
}
_CODES = "|".join([*amounts.CODES, "RMB"])
_HUNDREDTHS = {"p": "GBP", "pence": "GBP", "cent": "USD"}
_OTHER_UNITS = {
    "%": "%", "percent": "%", "per cent": "%", "percentage point": "points",
    "basis point": "points", "time": "times", "x": "times", "km": "km", "kilometre": "km",
    "kilometer": "km", "mile": "miles",
}
_SCALES = {
    word: n for word, n in amounts.SCALES.items() if word.isalpha()
} | {"hundred": 100, "dozen": 12}
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
).split()
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()
_ORDINALS = (
    "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
).split()
_PARTS = {"half": 2, "third": 3, "quarter": 4, "fifth": 5, "sixth": 6, "eighth": 8, "tenth": 10}
_TIMES = {"twice": 2, "double": 2, "doubled": 2, "triple": 3, "tripled": 3, "halved": 0.5}
# fmt: on
_WORD_VALUES = {w: n for n, w in enumerate(_SMALL)} | {w: 20 + 10 * n for n, w in enumerate(_TENS)}


def _any(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


_SIGNS = _any(sign for sign in _CURRENCIES if not sign[-1].isalpha())
_UNITS = _any([*_CURRENCIES, *_HUNDREDTHS, *_OTHER_UNITS])
_IN_WORDS = rf"(?:{_any(_TENS)})(?:[- ](?:{_any(_SMALL[1:10])})\b)?|{_any(_SMALL)}"
# "One" is mostly a pronoun: it counts only where a count must be meant.
_ONE_COUNTS = re.compile(
    r"(?i)(only|just) one|one (compan|firm|such|is\b|has\b|of them|in\b|\w+ (is|has)\b)"
)
_HEDGES = {
    "about": r"about|around|approximately|approx\.|roughly|some|circa|close to|near|an estimated|~",
    "over": r"(?<!turned )(?<!turns )(?<!turning )(?<!turn )over|more than|above|at least"
    r"|exceed\w*|in excess of|upwards of|topp\w+|tops|surpass\w*",
    "nearly": r"nearly|almost|(?:just|slightly|little) (?:under|below)|sh(?:y|ort) of|approaching",
    "under": r"under|less than|fewer than|below",
}
QUANTITY = re.compile(
    rf"""(?<![\w<.,])(?:
      (?P<parts>(?:(?:an?|one|two|three|four|nine)[- ])(?:{_any(_PARTS)})s?(?=\ of|[.,;)]|$)
        |(?:one-)?half(?!\ a\ |[- ]year)(?<!first\ half)(?<!second\ half))
     |(?P<times>{_any(_TIMES)})
     |(?:No\.\ ?|number\ |\#)(?P<place>\d+|{_IN_WORDS})
     |(?P<nth>\d+(?=st|nd|rd|th)|{_any(_ORDINALS)})(?:st|nd|rd|th)?
     |(?P<sign>(?<![\w%>])[-+−])?(?P<before>{_SIGNS}|(?-i:{_CODES}))?\ ?
      (?P<number>\d{{1,3}}(?:,\d{{3}})+(?:\.\d+)?|\d+(?:\.\d+)?|{_IN_WORDS}
        |(?:half\ )?a(?=\ (?:trillion|billion|million|thousand|dozen)))
      (?:[- ]?(?P<scale>{_any(_SCALES)})(?!\w))?
      (?:[- ]?(?P<after>(?:{_UNITS})s?|(?-i:{_CODES})))?(?P<plus>\+)?
    )(?![\w]|[.,]\d)""",
    re.IGNORECASE | re.VERBOSE,
)
_MONTH = rf"(?:{'|'.join(dates.MONTHS)})\b|(?:{dates.SHORT_MONTH})\b\.?"
_DAY, _YEAR = r"(\d\d?)(?:st|nd|rd|th)?", r"((?:19|20)\d\d)"
DATE = re.compile(
    rf"(?<![\w$€£¥,.<])(?:(?P<iso>\d{{4}}-\d\d-\d\d)"
    rf"|(?:{_DAY} (?:of )?)?(?P<month>{_MONTH})(?: {_DAY}(?![\d,.]\d|%))?(?:,? (?:of )?{_YEAR})?"
    rf"|(?:FY ?)?{_YEAR}(?! (?:employees|people|staff|workers|companies|firms)))(?![\w%]|[.,]\d)"
)


@dataclass(frozen=True)
class Quantity:
    text: str
    number: float
    unit: str  # a currency, "%", "times", "th" (an ordinal), or none
    step: float = 1  # the value of its last digit
    round_step: float = 1  # the value of its last digit that is not a zero
    hedge: str = ""
    sign: int = 0

    def states(self, value: Value) -> bool:
        """Is this the value, exactly or fairly rounded? The unit is checked apart."""
        true, stated = abs(value.number), self.number
        error = abs(true - stated)
        if value.measure.startswith(("count", "rank")) and not self.hedge:
            return not error
        if self.hedge == "over":
            return stated <= true <= max(1.12 * stated, min(stated + self.round_step, 1.5 * stated))
        if self.hedge in ("nearly", "under"):
            least = 0.925 if self.hedge == "nearly" else 0.85
            return least * stated <= true <= stated + self.step / 20
        if self.hedge == "about" and (
            error <= 0.015 * true or error <= min(0.55 * self.round_step, 0.1 * true)
        ):
            return True
        exact = error <= 0.5001 * self.step and (
            error <= 0.05 * true or self.step < 1 or self.unit == "%"
        )
        return exact or error <= min(0.5001 * self.round_step, 0.01 * true)


@dataclass(frozen=True)
class Date:
    text: str
    year: int | None
    month: int | None = None
    day: int | None = None

    def names(self, date: dt.date) -> bool:
        pairs = zip((self.year, self.month, self.day), date.timetuple(), strict=False)
        return all(stated in (None, true) for stated, true in pairs)


def quantity(found: re.Match[str]) -> Quantity | None:
    text, before = found[0].strip(), found.string[: found.start()].lower()
    hedge = next(
        (h for h, cue in _HEDGES.items() if re.search(rf"(?:^|\W)(?:{cue}) ?$", before)), ""
    )
    if parts := (found["parts"] or "").lower():
        count, _, part = parts.replace("-", " ").rpartition(" ")
        share = 100 * _WORD_VALUES.get(count, 1) / _PARTS[part.rstrip("s")]
        return Quantity(text, share, "%", step=share / 8, round_step=share / 4, hedge=hedge)
    if found["times"]:
        return Quantity(text, _TIMES[text.lower()], "times", hedge=hedge)
    if nth := (found["nth"] or found["place"] or "").lower():
        return Quantity(text, _ORDINALS.index(nth) + 1 if nth in _ORDINALS else _whole(nth), "th")

    digits = found["number"].lower().replace(",", "")
    if text.lower() == "one" and not any(
        _ONE_COUNTS.match(found.string, start)
        for start in (found.start(), max(0, found.start() - 5))
    ):
        return None
    number = float(digits) if digits[0].isdigit() else _whole(digits)
    step = 10.0 ** -len(digits.partition(".")[2])
    zeros = 0 if "." in digits else len(digits) - len(digits.rstrip("0"))
    scale: float = _SCALES.get((found["scale"] or "").lower(), 1)
    units = []
    for word in filter(None, (found["before"], found["after"])):
        key = word.lower().removesuffix("s")
        scale /= 100 if key in _HUNDREDTHS else 1
        units.append((_CURRENCIES | _HUNDREDTHS | _OTHER_UNITS).get(key, word.upper()))
    return Quantity(
        text,
        number * scale,
        # "$5 billion CAD" names its dollar last.
        units[-1] if units else "",
        step * scale,
        step * scale * 10**zeros,
        "over" if found["plus"] else hedge,
        {"+": 1, "-": -1, "−": -1}.get(found["sign"] or "", 0),
    )


def currency_named(text: str) -> str:
    """The currency that "in yen" gives to the figures after it; else the dollar."""
    named = re.search(rf"\bin ({_any(_CURRENCIES)})s?\b", text)
    return _CURRENCIES[named[1]] if named else "USD"


def date(found: re.Match[str]) -> Date | None:
    if found["iso"]:
        return Date(found[0], *map(int, found["iso"].split("-")))
    _, day_before, month, day_after, year, bare_year = found.groups()
    if not month:
        return Date(found[0], int(bare_year))
    if found[0].rstrip(".") == "May" and not found.start():
        return None
    day = day_before or day_after
    return Date(
        found[0], int(year) if year else None, dates.month_number(month), int(day) if day else None
    )


def _whole(words: str) -> float:
    if words.isdigit():
        return int(words)
    return {"a": 1, "half a": 0.5}.get(words) or sum(
        _WORD_VALUES[w] for w in re.split("[- ]", words)
    )
