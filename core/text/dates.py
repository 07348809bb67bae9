"""The one reader of dates. No part of a date is ever taken from today."""

import datetime as dt
import re
from contextlib import suppress
from functools import cache, lru_cache
from typing import Any

MONTHS = (
    "January February March April May June July August September October November December"
).split()
SHORT_MONTH = "|".join(["Sept", *(name[:3] for name in MONTHS)])
MONTH = "|".join([*MONTHS, SHORT_MONTH])
_DAY_AND_MONTH = re.compile(r"(\d\d?)([-/.])(\d\d?)\2(?:\d\d|\d{4})\b")
_YEAR = re.compile(
    r"(?<!\d)(?:19|20)\d\d(?:[/-]|\D+until\D+)(?:20)?(\d\d)\b(?![/-]\d)"
    r"|(?<!\d)(?<!\d,)((?:19|20)\d\d)(?!,\d\d)|FY ?(\d\d)\b"
)


class AmbiguousDateError(ValueError):
    """Its day and its month could be swapped."""


def month_number(name: str) -> int:
    return [month[:3] for month in MONTHS].index(name[:3].title()) + 1


def year(text: str) -> int | None:
    """In which the first period named ends: "FY25", "2024/25" and "Mar. 2025" are 2025."""
    if not (found := _YEAR.search(text)):
        return None
    if found[1] and (int(found[0][:4]) + 1) % 100 != int(found[1]):
        return int(found[0][:4])  # a year and a month
    return int(found[2]) if found[2] else 2000 + int(found[1] or found[3])


def financial_year(end: dt.date) -> int:
    """Of the year that ends on that day. One of 52 weeks can end in the first days of January."""
    is_just_after = end.month == 1 and end.day <= 10
    return end.year - 1 if is_just_after else end.year


def moment(text: str, day_first: bool | None = None, *, any_language: bool = False) -> dt.datetime:
    """`day_first` is what is known of dates such as 01/02/2024. Other languages are slow."""
    if re.fullmatch(r"\d{10}(\d{3})?(\.\d+)?", text):  # seconds or milliseconds since 1970
        return dt.datetime.fromtimestamp(int(text[:10]), dt.UTC)
    if re.match(r"(19|20)\d\d-\d\d-\d\d", text):
        with suppress(ValueError):  # the usual case, and a hundred times quicker
            return dt.datetime.fromisoformat(text)
    order = day_first_shown(text)
    if order is None and (found := _DAY_AND_MONTH.match(text)):
        if day_first is None and int(found[1]) != int(found[3]):
            raise AmbiguousDateError(f"{text} can be read two ways")
        order = day_first
    from dateutil import parser

    try:
        # With two defaults, a part that the text lacks shows as a difference.
        one, other = (
            parser.parse(text, default=default, dayfirst=bool(order), ignoretz=True)
            for default in (dt.datetime(1, 1, 1), dt.datetime(2, 2, 2))  # noqa: DTZ001
        )
    except (ValueError, OverflowError):
        if not (any_language and (foreign := _in_any_language(text))):
            raise ValueError(f"{text:.40} is not a date") from None
        one = other = foreign
    if one != other or not 1800 < one.year < 2200:
        raise ValueError(f"{text:.40} is not a whole date")
    return one


def day_first_shown(text: str) -> bool | None:
    if not (found := _DAY_AND_MONTH.match(text)):
        return None
    return False if int(found[3]) > 12 else (int(found[1]) > 12 or found[2] == ".") or None


@lru_cache(maxsize=1024)
def _in_any_language(text: str) -> dt.datetime | None:
    found: dt.datetime | None = (
        _parser().get_date_data(text).date_obj if re.search(r"\d", text) else None
    )
    return found


@cache
def _parser() -> Any:
    from dateparser.date import DateDataParser

    return DateDataParser(settings={"STRICT_PARSING": True, "PARSERS": ["absolute-time"]})
