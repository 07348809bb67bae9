"""Amounts, counts and dates as people type them. `CellError` says why one cannot be read."""

import datetime as dt
import re
from collections.abc import Callable
from contextlib import suppress
from decimal import Decimal
from typing import Any, TypeVar
from unicodedata import normalize

from kgreport.core.text import amounts, dates
from kgreport.core.text.amounts import SIGN, SIGNS, Amount

T = TypeVar("T")
# A spreadsheet's count of days, "12/31/25", "31 Dec 2025" or "Dec. 31, 2025".
_DAY = re.compile(r"[2-6]\d{4}$|\d{1,4}([-/. ])\w{1,9}\1\d|[A-Za-z]+\.? \d\d?, \d{4}")
_CURRENCY_NAMES = {
    "dollar": "$",
    "us dollar": "USD",
    "pound sterling": "GBP",
    "british pound": "GBP",
    "japanese yen": "JPY",
    "swiss franc": "CHF",
    "canadian dollar": "CAD",
    "australian dollar": "AUD",
    "indian rupee": "INR",
    "chinese yuan": "CNY",
    "rmb": "CNY",
}
_DAY_ZERO = dt.datetime.fromisoformat("1899-12-30")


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


def amount(
    cell: Any,
    mark: str | None,
    likely: str | None = None,
    scaled: bool = False,
    *,
    is_signed: bool = False,
) -> Amount:
    """As `amounts.read`, for a workbook's numbers too."""
    is_number = isinstance(cell, int | float) and not isinstance(cell, bool)
    if is_number and abs(cell) < 1e80 and (is_signed or cell >= 0):
        return Amount(Decimal(str(cell)), None, getattr(cell, "currency", None))
    return _read(amounts.signed if is_signed else amounts.read, str(cell), mark, likely, scaled)


def currency(cell: Any) -> str:
    """Its ISO code, or "$", from a cell such as "eur", "USD.", "€" or "US Dollar"."""
    text = " ".join(normalize("NFKC", str(cell)).lower().replace(".", "").split())
    if code := SIGNS.get(text) or _CURRENCY_NAMES.get(text.removesuffix("s")):
        return code
    if not re.fullmatch("[a-z]{3}", text):
        raise CellError(f"{cell!s:.40} is not a currency. Write its code, such as EUR")
    return text.upper()


def is_money(cell: Any) -> bool:
    """Does it name a currency?"""
    try:
        currency = amount(_stripped(cell), None, ".", is_signed=True).currency
    except CellError:
        return False
    return currency in ("$", *amounts.CODES)


def number(cell: Any, mark: str | None, likely: str | None) -> float:
    """Any number, as it stands. "12%" is 0.12, as it is to a spreadsheet."""
    bare = cell.removesuffix("%").rstrip() if isinstance(cell, str) else cell
    stated = amount(bare, mark, likely, scaled=True, is_signed=True)
    if stated.currency or abs(stated.value) > 1e30:
        raise CellError(f"{cell!s:.40} is not a number")
    return float(stated.number / 100) if bare != cell else stated.value


def _stripped(cell: Any) -> Any:
    return cell.strip().lstrip("'") if isinstance(cell, str) else cell


def count(cell: Any, mark: str | None, scale: int = 1) -> int | None:
    """A head count. A band such as "51-200" is unknown."""
    if scale == 1 and type(cell) is str and len(cell) < 9 and cell.isdecimal():
        return int(cell)
    if isinstance(cell, str) and re.fullmatch(r"[\d,.]+ ?(?:[-–]|to) ?[\d,.]+( \w+)?|<.*", cell):
        return None
    stated = amount(cell, mark if scale > 1 or str(cell)[-1:].isalpha() else None, ".", scale > 1)
    if stated.currency or (number := stated.number * (stated.scale or scale)) > 10**8:
        raise CellError(f"{cell!s:.40} is not a number of people")
    return round(number)


def year(cell: Any, day_first: bool | None, *, is_its_end: bool) -> int:
    """Of "2024", "FY24", "2023/24" or a day, which may be that on which a financial year ends."""
    text = str(cell)
    if re.search(r"(?i)(?<![a-z])(?:[qh][1-4]|[1-4][qh])(?![a-z])|quarter|half", text):
        raise CellError(f"{text:.40} is only a part of a year")
    if _DAY.match(text):
        with suppress(CellError):
            day = moment(cell, day_first).date()
            return dates.financial_year(day) if is_its_end else day.year
    if not (found := dates.year(text)):
        raise CellError(f"{text:.40} is not a year")
    return found


def founding_year(cell: Any) -> int:
    """Of a year or a day. "2013 (1888)" has two, and so none."""
    if isinstance(cell, dt.date):
        return cell.year
    found = re.findall(
        r"(?<![\d.,])\d{3,4}(?![\d,])", re.sub(r"^([12])\W(\d{3})$", r"\1\2", str(cell))
    )
    if len(found) != 1 or not 500 < int(found[0]) < 2200:
        raise CellError(f"{cell!s:.40} is not one year")
    return int(found[0])


def time(cell: Any, day_first: bool | None) -> tuple[str, bool]:
    """As much as is known of a day: "2024", "2024-08" or "2024-08-05". And whether its day and
    month could be swapped, in which case it is the year."""
    if re.fullmatch(r"(?:1[89]|2[01])\d\d(?:-0[1-9]|-1[0-2])?", text := str(cell)):
        return text, False
    if found := re.fullmatch(rf"(?i)({dates.MONTH})\.?[ -]((?:19|20)\d\d)", text):
        return f"{found[2]}-{dates.month_number(found[1]):02}", False
    try:
        day, is_open = moment(cell, day_first), False
    except CellError:
        day, is_open = moment(cell, True), True
    if not 1800 < day.year < 2200:
        raise CellError(f"{cell!s:.40} is not a date")
    return (str(day.year) if is_open else day.date().isoformat()), is_open


def moment(cell: Any, day_first: bool | None) -> dt.datetime:
    """`day_first` is what the file or the user says of dates such as 01/02/2024."""
    if isinstance(cell, dt.datetime):
        return cell
    text = str(cell).removesuffix(".0")
    if re.fullmatch(r"[2-6]\d{4}(\.\d+)?", text):  # a spreadsheet's count of days
        return _DAY_ZERO + dt.timedelta(float(text))
    return _read(dates.moment, text, day_first)


def _read(parse: Callable[..., T], *given: Any) -> T:
    try:
        return parse(*given)
    except dates.AmbiguousDateError as error:
        raise CellError(f"{error}: add --date-order dmy or mdy") from None
    except ValueError as error:
        raise CellError(str(error)) from None


def yes_or_no(cell: Any, yes: str, no: str) -> bool | None:
    """`yes` and `no` are the column's own words, such as "public" and "private"."""
    text = str(cell).lower()
    if re.match(rf"(?:no?|false|0(\.0)?|falsch|nein)$|{no}", text):
        return False
    return bool(re.match(rf"(?:y|yes|true|1(\.0)?|x|wahr|ja)$|{yes}", text)) or None
