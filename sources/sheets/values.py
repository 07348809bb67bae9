"""Amounts, counts and dates as people type them. `CellError` says why one cannot be read."""

import datetime as dt
import math
import re
from contextlib import suppress
from decimal import Decimal
from typing import Any, NamedTuple
from unicodedata import normalize

from dateutil import parser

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
    "us$": "USD", "c$": "CAD", "ca$": "CAD", "a$": "AUD", "au$": "AUD", "hk$": "HKD", "r$": "BRL",
    "s$": "SGD", "nz$": "NZD", "$": "$", "€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR", "₩": "KRW",
    "dollars": "$", "euro": "EUR", "euros": "EUR", "yen": "JPY",
}
# fmt: on
SIGN = "|".join(map(re.escape, SIGNS))
_DIGITS = r"\d+(?:[ '’.,]\d+)*|[.,]\d+"
_AMOUNT = re.compile(
    rf"(?:~|≈|c(?:a|irca)?\. ?|(?:about|approx\.?|approximately) )?"
    rf"(?P<before>{SIGN}|[a-z]{{3}})? ?\$?\+?"
    rf"(?P<digits>{_DIGITS})(?:e(?P<power>[-+]?\d\d?))?(?:[.,]-?)? ?"
    rf"(?:(?P<scale>{'|'.join(sorted(filter(str.isalpha, SCALES), key=len, reverse=True))})"
    rf"(?![a-z])\.?)?\+? ?(?:(?:employees|people|staff|ftes?)|(?P<after>{SIGN}|[a-z]{{3}}))?"
)
_GROUPED = r"\d+|[1-9]\d{0,2}([ '’.,])(?:\d{3}\1)*\d{3}|[1-9]\d?(?:,\d\d)+,\d{3}"  # or as in India
_OPEN = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")
_DAY_AND_MONTH = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(?:\d\d|\d{4})\b")
_DAY_ZERO = dt.datetime.fromisoformat("1899-12-30")
LONGEST_NUMBER = 80  # characters
OTHER_MARK = {".": ",", ",": "."}


class CellError(ValueError):
    """One cell cannot be read, which costs its row."""


class Formatted(float):
    """A workbook's number, with the currency that its format shows."""

    currency: str

    @classmethod
    def of(cls, value: Any, number_format: str | None) -> Any:
        shown = re.sub(r"\[\$([^-\]]*)[^\]]*\]", r"\1", number_format or "").lower()
        sign = type(value) in (int, float) and re.search(SIGN, shown)
        if not sign:
            return value
        number = cls(value)
        number.currency = SIGNS[sign[0]]
        return number


class Amount(NamedTuple):
    number: Decimal  # before its scale
    scale: int | None
    currency: str | None


def amount(cell: Any, mark: str | None, likely: str | None = None, scaled: bool = False) -> Amount:
    """`mark` is the file's decimal mark, if it shows one; `likely` what its separator suggests.

    `scaled` says that the column is in thousands or more, where three decimals are plausible.
    """
    if len(str(cell)) > LONGEST_NUMBER:
        raise CellError(f"{cell!s:.40}… is too long for a number")
    if type(cell) is str and cell.isascii() and cell.isdigit():
        return Amount(Decimal(cell), None, None)
    if isinstance(cell, int | float) and not isinstance(cell, bool) and 0 <= cell < math.inf:
        return Amount(Decimal(str(cell)), None, getattr(cell, "currency", None))
    if not (found := _AMOUNT.fullmatch(normalize("NFKC", str(cell)).lower())):
        is_negative = re.match(r"\W{0,3}[-−(]\W{0,3}[\d.,]+[^-]*$", str(cell))
        raise CellError(f"{cell!s:.40} is {'negative' if is_negative else 'not a number'}")
    digits, sign = found["digits"], found["after"] or found["before"]
    scale = SCALES.get(found["scale"] or "")
    own = mark_shown(digits) or mark or ("." if found["power"] else None)
    if not own and _OPEN.fullmatch(digits):
        if not (scale or scaled):
            own = OTHER_MARK[digits[-4]]
        elif not (own := "." if SIGNS.get(found["before"]) in ("$", "USD", "GBP") else likely):
            raise CellError(f"{cell} can be read two ways: add --decimal point or --decimal comma")
    whole, _, fraction = digits.partition(own or "#")
    if not re.fullmatch(_GROUPED, whole or "0") or not (fraction or "0").isdigit():
        raise CellError(f"{cell!s:.40} is not a number")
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


def count(cell: Any, mark: str | None, scale: int = 1) -> int | None:
    """A head count. A band such as "51-200" is unknown."""
    if isinstance(cell, str) and re.fullmatch(r"[\d,.]+ ?(?:[-–]|to) ?[\d,.]+( \w+)?|<.*", cell):
        return None
    stated = amount(cell, mark if scale > 1 or str(cell)[-1:].isalpha() else None, ".", scale > 1)
    if stated.currency or (number := stated.number * (stated.scale or scale)) > 10**8:
        raise CellError(f"{cell!s:.40} is not a number of people")
    return round(number)


def year(cell: Any) -> int:
    """Of "2024", "FY24", "2023/24" or a day."""
    if isinstance(cell, dt.date):
        return cell.year
    found = re.search(r"\b(?:19|20)\d\d[/-](?:20)?(\d\d)$|((?:19|20)\d\d)|FY ?(\d\d)$", str(cell))
    if not found:
        raise CellError(f"{cell!s:.40} is not a year")
    if found[1] and (int(found[0][:4]) + 1) % 100 != int(found[1]):
        return int(found[0][:4])  # a year and a month
    return int(found[2]) if found[2] else 2000 + int(found[1] or found[3])


def moment(cell: Any, day_first: bool | None) -> dt.datetime:
    """`day_first` is what the file or the user says of dates such as 01/02/2024."""
    if isinstance(cell, dt.datetime):
        return cell
    text = str(cell).removesuffix(".0")
    if re.fullmatch(r"\d{10}(\d{3})?", text):
        return dt.datetime.fromtimestamp(int(text[:10]), dt.UTC)
    if re.fullmatch(r"[2-6]\d{4}(\.\d+)?", text):  # a spreadsheet's count of days
        return _DAY_ZERO + dt.timedelta(float(text))
    if re.match(r"(19|20)\d\d-\d\d-\d\d", text):
        with suppress(ValueError):  # the usual case, and a hundred times quicker
            return dt.datetime.fromisoformat(text)
    is_day_first = False
    if found := _DAY_AND_MONTH.match(text):
        order = day_first_shown(text)
        if order is None and day_first is None and int(found[1]) != int(found[3]):
            raise CellError(f"{text} can be read two ways: add --date-order dmy or mdy")
        is_day_first = bool(day_first if order is None else order)
    try:
        # With two defaults, a part that the text lacks shows as a difference.
        one, other = (
            parser.parse(text, default=default, dayfirst=is_day_first, ignoretz=True)
            for default in (dt.datetime(1, 1, 1), dt.datetime(2, 2, 2))  # noqa: DTZ001
        )
    except (ValueError, OverflowError):
        raise CellError(f"{text:.40} is not a date") from None
    if one != other or not 1800 < one.year < 2200:
        raise CellError(f"{text:.40} is not a whole date")
    return one


def day_first_shown(text: str) -> bool | None:
    if not (found := _DAY_AND_MONTH.match(text)):
        return None
    return False if int(found[3]) > 12 else (int(found[1]) > 12 or found[2] == ".") or None


def yes_or_no(cell: Any, yes: str, no: str) -> bool | None:
    """`yes` and `no` are the column's own words, such as "public" and "private"."""
    text = str(cell).lower()
    if re.match(rf"(?:no?|false|0(\.0)?|falsch|nein)$|{no}", text):
        return False
    return bool(re.match(rf"(?:y|yes|true|1(\.0)?|x|wahr|ja)$|{yes}", text)) or None
