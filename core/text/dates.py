"""The day on which a feed's item was published. No part of it is ever taken from today."""

import datetime as dt
import re
from contextlib import suppress
from email.utils import parsedate_to_datetime
from functools import cache, lru_cache
from typing import Any

_YEAR_FIRST = re.compile(r"\s*\d{4}")


def stated(value: object) -> dt.date:
    """A JSON line's date. Its writer can mend one that is unclear, so that is a ValueError."""
    if isinstance(value, int | float):  # seconds or milliseconds since 1970
        return dt.datetime.fromtimestamp(value / (1000 if value > 1e11 else 1), dt.UTC).date()
    text = str(value)[:100]
    days = {time.date() for time in _readings(text)}
    if len(days) != 1:
        fault = "is ambiguous" if days else "names no day"
        raise ValueError(f"its date {text!r} {fault}; write YYYY-MM-DD")
    return days.pop()


def in_feed(text: str) -> dt.date | None:
    """In UTC. None where it is unclear, or a placeholder such as the first second of 1970."""
    times = _readings(text[:100])
    if len(times) != 1 or not 1970 < (time := next(iter(times))).year < 9999:
        return None
    return (time.astimezone(dt.UTC) if time.tzinfo else time).date()


@lru_cache(maxsize=1024)
def _readings(text: str) -> frozenset[dt.datetime]:
    """The standard forms first, since they are most dates and far quicker to read."""
    with suppress(ValueError):
        return frozenset([dt.datetime.fromisoformat(text.strip())])
    with suppress(ValueError, OverflowError):
        return frozenset([parsedate_to_datetime(text)])
    if not re.search(r"\d", text):
        return frozenset()
    orders = ("YMD",) if _YEAR_FIRST.match(text) else ("MDY", "DMY")
    return frozenset(filter(None, (_parser(o).get_date_data(text).date_obj for o in orders)))


@cache
def _parser(order: str) -> Any:
    from dateparser.date import DateDataParser

    whole = {"STRICT_PARSING": True, "PARSERS": ["timestamp", "absolute-time"]}
    return DateDataParser(settings=whole | {"DATE_ORDER": order})
