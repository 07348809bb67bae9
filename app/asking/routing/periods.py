"""The days that a question is about."""

import calendar
import datetime as dt
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from dateutil.relativedelta import relativedelta

from kgreport.asking.questions import Period
from kgreport.core.text.dates import MONTH, month_number

_MONTH = MONTH.lower()
_NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split()
_NTH = {"first": 1, "second": 2, "third": 3, "fourth": 4}
_YEAR = r"(?:19|20)\d\d"
_DATE = re.compile(
    rf"(?<![\w$.])(?:(?P<iso>{_YEAR}-\d\d-\d\d)"
    rf"|(?:(?P<day>\d\d?)(?:st|nd|rd|th)? (?:of )?)?(?P<month>{_MONTH})\b\.?"
    rf"(?: (?P<day2>\d\d?)(?:st|nd|rd|th)?\b)?(?:,? (?:of )?(?P<year>{_YEAR}))?"
    rf"|(?:(?P<part>[qh])(?P<n>[1-4])|(?P<nth>{'|'.join(_NTH)}) (?P<span>quarter|half))"
    rf"(?:,? (?:of )?(?P<year2>{_YEAR}))?"
    rf"|(?P<year3>{_YEAR})(?:년)?(?: ?(?:q(?P<n2>[1-4])|(?P<n3>[1-4])분기))?)(?![\d%])"
)
_BACK = re.compile(
    rf"(?:(?:last|past|previous|over|in|ultimos|letzten) )?\b(\d{{1,3}}|{'|'.join(_NUMBERS)})"
    r"[ -](?:trading )?(day|week|month|year|dia|tag|semana|woche|mes|monat|ano|jahr)"
)
_UNITS = {"d": "days", "t": "days", "w": "weeks", "s": "weeks", "m": "months"}
_THIS_YEAR = (
    r"\bytd\b|year[ -]to[ -]date|this year|(start|beginning) of the year|jahresbeginn|este ano|올해"
)
_RECENT: dict[Any, str] = {
    "yesterday": r"yesterday|ontem|gestern|어제",
    "week": r"\bweek|semana|woche|이번 주",
    "month": r"\bmonth\b|\bmes\b|monat|이번 달",
    "year": r"(the last|past|a|over the) year\b|ultimo ano",
    "day": r"today|this morning|hoje|heute|오늘",
}


def period(text: str, today: dt.date) -> Period | None:
    if spans := list(_spans(text, today)):
        (start, _), (_, end) = spans[0], spans[-1]
        is_open = re.search(r"\b(since|seit|desde)\b|to (now|today|date)", text) and len(spans) == 1
        return Period(start=start, end=today if is_open or start <= today < end else end)
    if re.search(_THIS_YEAR, text):
        return Period(start=today.replace(month=1, day=1), end=today)
    if back := _BACK.search(text):
        count = int(back[1]) if back[1].isdigit() else _NUMBERS.index(back[1]) + 1
        length: Any = {_UNITS.get(back[2][0], "years"): count}
        if count > 1:
            return Period(start=today - relativedelta(**length), end=today)
    if "decade" in text:
        return Period(start=today - relativedelta(years=10), end=today)
    if re.search(r"(?<!the )last year\b", text):
        return Period(start=dt.date(today.year - 1, 1, 1), end=dt.date(today.year - 1, 12, 31))
    if found := re.search(r"(last|this) quarter", text):
        start = dt.date(today.year, (today.month - 1) // 3 * 3 + 1, 1)
        before = Period(start=start - relativedelta(months=3), end=start - dt.timedelta(1))
        return before if found[1] == "last" else Period(start=start, end=today)
    return next(
        (Period(recent=name) for name, cue in _RECENT.items() if re.search(cue, text)), None
    )


def _spans(text: str, today: dt.date) -> Iterator[tuple[dt.date, dt.date]]:
    """A date with no year takes the question's last year, or else its latest one so far."""
    found = [
        date
        for date in _DATE.finditer(text)
        if date[0] != "may" or re.search(r"(in|since|to|and|from) may", text)
    ]
    years = [int(year) for year in re.findall(rf"\b{_YEAR}", text)]
    years = years or ([today.year - 1] if "last year" in text else [])
    for date in found:
        stated = date["year"] or date["year2"] or date["year3"]
        with suppress(ValueError):  # no such day
            span = _span(date, int(stated or (years or [today.year])[-1]))
            yield span if stated or years or span[0] <= today else _span(date, today.year - 1)


def _span(date: re.Match[str], year: int) -> tuple[dt.date, dt.date]:
    if date["iso"]:
        return (dt.date.fromisoformat(date["iso"]),) * 2
    first, last = 1, 12
    if date["month"]:
        first = last = month_number(date["month"])
        if day := date["day"] or date["day2"]:
            return (dt.date(year, first, int(day)),) * 2
    elif nth := int(date["n"] or date["n2"] or date["n3"] or _NTH.get(date["nth"], 0)):
        months = 6 if (date["part"] or date["span"] or "q")[0] == "h" else 3
        first, last = (nth - 1) * months + 1, nth * months
    return dt.date(year, first, 1), dt.date(year, last, calendar.monthrange(year, last)[1])
