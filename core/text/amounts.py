"""The one reader of amounts: "$1.2B", "1.234,5", "€3 mln". A ValueError says why one is none."""

import re
from collections.abc import Iterator
from contextlib import suppress
from decimal import Decimal
from typing import NamedTuple
from unicodedata import normalize

# fmt: off
SCALES = {
    **dict.fromkeys(("thousand", "thousands", "k", "tsd", "000s", "000"), 10**3),
    **dict.fromkeys(("million", "millions", "m", "mm", "mn", "mio", "mln", "mil"), 10**6),
    **dict.fromkeys(("billion", "billions", "b", "bn", "bln", "mrd", "md"), 10**9),
    **dict.fromkeys(("trillion", "trillions", "t", "tn"), 10**12),
    **dict.fromkeys(("lakh", "lakhs"), 10**5), **dict.fromkeys(("crore", "crores", "cr"), 10**7),
}
# "$" is left open: it is whichever dollar the column is in.
SIGNS = {
    "us $": "USD", "$us": "USD",
    "us$": "USD", "c$": "CAD", "ca$": "CAD", "a$": "AUD", "au$": "AUD", "hk$": "HKD", "r$": "BRL",
    "s$": "SGD", "nz$": "NZD", "$": "$", "€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR", "₩": "KRW",
    "dollars": "$", "euros": "EUR", "euro": "EUR", "yen": "JPY", "jp¥": "JPY", "sfr": "CHF",
    "rmb": "CNY", "yuan": "CNY",
    "united states dollars": "USD", "united states dollar": "USD",
}
# fmt: on
CODES = (
    "USD EUR GBP JPY CHF SEK NOK DKK CAD AUD NZD INR CNY HKD SGD KRW BRL MXN ZAR ILS PLN TWD"
).split()
SIGN = "|".join(map(re.escape, SIGNS))
_DIGITS = r"\d+(?:[ '’.,]\d+)*|[.,]\d+"


def _pattern(code: str) -> re.Pattern[str]:
    scale = "|".join(sorted(filter(str.isalpha, SCALES), key=len, reverse=True))
    return re.compile(
        rf"(?<![a-z])(?:~|≈|c(?:a|irca)?\. ?|(?:about|approx\.?|approximately) )?"
        rf"(?P<before>{SIGN}|{code})? ?[$¥]? ?\+?"
        rf"(?P<digits>{_DIGITS})(?:e(?P<power>[-+]?\d\d?))?(?:[.,]-?)? ?"
        rf"(?:(?P<scale>{scale})(?![a-z])\.?)?\+? ?"
        rf"(?:employees|people|staff|ftes?|(?P<after>{SIGN}|{code})(?![a-z]| ?\d))?"
    )


_ALONE = _pattern("[a-z]{3}")
_IN_PROSE = _pattern("|".join([*map(str.lower, CODES), "kr"]))  # where "900 men" is no money
_GROUPED = r"\d+|[1-9]\d{0,2}([ '’.,])(?:\d{3}\1)*\d{3}|[1-9]\d?(?:,\d\d)+,\d{3}"  # or as in India
_OPEN = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_NEGATIVE = re.compile(r"([^\d(−–-]{0,4})(?:[-−–] ?(.+)|\( ?(.+?) ?\)(\D{0,12}))|(.*\d)-")
LONGEST_NUMBER = 80  # characters
OTHER_MARK = {".": ",", ",": "."}


class Amount(NamedTuple):
    number: Decimal  # before its scale
    scale: int | None = None
    currency: str | None = None  # an ISO code, or a sign that several countries use

    @property
    def value(self) -> float:
        return float(self.number * (self.scale or 1))


def read(
    text: str, mark: str | None = None, likely: str | None = ".", scaled: bool = False
) -> Amount:
    """`mark` is the decimal mark that the file shows, and `likely` what its separator suggests.

    `scaled` says that the column is in thousands or more, where three decimals are plausible.
    """
    if len(text) > LONGEST_NUMBER:
        raise ValueError(f"{text:.40}… is too long for a number")
    if text.isascii() and text.isdigit():
        return Amount(Decimal(text))
    if not (found := _ALONE.fullmatch(normalize("NFKC", text).lower())):
        is_negative = re.match(r"\W{0,3}[-−(]\W{0,3}[\d.,]+[^-]*$", text)
        raise ValueError(f"{text:.40} is {'negative' if is_negative else 'not a number'}")
    return _amount(found, text, mark, likely, scaled)


def signed(
    text: str, mark: str | None = None, likely: str | None = ".", scaled: bool = False
) -> Amount:
    """As `read`, with losses as accounts write them: "-$2,722", "(2,722)", "2,722-"."""
    if len(text) > LONGEST_NUMBER or not (found := _NEGATIVE.fullmatch(text)):
        return read(text, mark, likely, scaled)
    try:
        size = read("".join(found.groups("")), mark, likely, scaled)
    except ValueError as error:
        raise ValueError(str(error).replace("".join(found.groups("")), text)) from None
    return size._replace(number=-size.number)


def in_prose(text: str) -> Iterator[tuple[Amount, int, int]]:
    """Each amount in an English text, with where it starts and ends."""
    for found in _IN_PROSE.finditer(text.lower()):
        with suppress(ValueError):
            yield _amount(found, text, None, ".", False), *found.span()


def at(text: str, start: int) -> tuple[Amount, int] | None:
    """The amount that begins there in an English text in lower case, and where it ends."""
    with suppress(ValueError):
        if found := _IN_PROSE.match(text, start):
            end = max(found.end(part) for part in ("digits", "power", "scale", "after"))
            return _amount(found, text, None, ".", False), end
    return None


def _amount(
    found: re.Match[str], text: str, mark: str | None, likely: str | None, scaled: bool
) -> Amount:
    digits, sign = found["digits"], found["after"] or found["before"]
    if len(digits) > LONGEST_NUMBER:
        raise ValueError(f"{digits:.40}… is too long for a number")
    scale = SCALES.get(found["scale"] or "")
    own = mark_shown(digits) or mark or ("." if found["power"] else None)
    if not own and _OPEN.fullmatch(digits):
        if not (scale or scaled):
            own = OTHER_MARK[digits[-4]]
        elif not (own := "." if SIGNS.get(found["before"]) in ("$", "USD", "GBP") else likely):
            raise ValueError(f"{text} can be read two ways: add --decimal point or --decimal comma")
    whole, _, fraction = digits.partition(own or "#")
    if not re.fullmatch(_GROUPED, whole or "0") or not (fraction or "0").isdigit():
        raise ValueError(f"{text:.40} is not a number")
    number = Decimal(re.sub(r"\D", "", whole) + f".{fraction}e{found['power'] or 0}")
    return Amount(number, scale, sign and SIGNS.get(sign, sign.upper()))


def mark_shown(text: str, is_count: bool = False) -> str | None:
    """The decimal mark that a number's shape proves. "1,234" proves one only as a count."""
    found = re.search(_DIGITS, text)
    if not found or not (marks := re.findall(r"[.,]", found[0])):
        return None
    if _OPEN.fullmatch(found[0]):
        return OTHER_MARK[marks[0]] if is_count and text == found[0] else None
    return OTHER_MARK[marks[0]] if len(marks) > 1 and len(set(marks)) == 1 else marks[-1]
