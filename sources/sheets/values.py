"""Amounts, counts and dates as people type them. `CellError` says why one cannot be read."""

import datetime as dt
import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any, TypeVar

from kgreport.core.text import amounts, dates
from kgreport.core.text.amounts import SIGN, SIGNS, Amount

T = TypeVar("T")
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


def amount(cell: Any, mark: str | None, likely: str | None = None, scaled: bool = False) -> Amount:
    """As `amounts.read`, for a workbook's numbers too."""
    if isinstance(cell, int | float) and not isinstance(cell, bool) and 0 <= cell < 1e80:
        return Amount(Decimal(str(cell)), None, getattr(cell, "currency", None))
    return _read(amounts.read, str(cell), mark, likely, scaled)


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
    if not (found := dates.year(str(cell))):
        raise CellError(f"{cell!s:.40} is not a year")
    return found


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
