"""The days that a question is about."""

import calendar
import datetime as dt
from typing import Any

from dateutil.relativedelta import relativedelta

from kgreport.asking.plan import Period
from kgreport.core.text.patterns import Phrase
from kgreport.core.text.tokens import Time, Token

_WHEN = "(part time? | time part?)"
SHAPE = f"""(since | before | after | between)? {_WHEN} (and? {_WHEN})?
    (onward | backward)? (last? unit)?
    | since? (last | this)? amount? unit | recent"""
_LENGTHS = {"quarters": ("months", 3), "decades": ("years", 10)}


def period(p: Phrase, today: dt.date) -> Period | None:
    """Of a phrase of that `SHAPE`. None: it names no days."""
    if (recent := p.value("recent")) == "ytd":
        return Period(start=today.replace(month=1, day=1), end=today)
    if recent:
        return Period(recent=recent)
    if not p.token("time", "part"):
        return _back(p, today)
    if p.value("unit") not in (None, "years") and not p.token("last"):
        return None
    try:
        spans = _spans(p, today)
    except ValueError:  # there is no such day
        return None
    start, end = spans[0][0], spans[-1][1]
    if p.token("since", "onward"):
        return Period(start=start, end=today if p.token("since") else None)
    if p.token("after"):
        return Period(start=end + dt.timedelta(1))
    if p.token("before", "backward"):
        return Period(end=start - dt.timedelta(1) if p.token("before") else end)
    return Period(start=start, end=min(end, today) if start <= today else end)


def _back(p: Phrase, today: dt.date) -> Period | None:
    unit, count = p.value("unit"), p.value("amount")
    is_this, is_last = "this" in p.leads, p.token("last") and "the" not in p[0].lead
    if not (is_this or count or p.token("last") or p[0].lead & {"a", "the"}) or (
        count and count.unit
    ):
        return None
    name, size = _LENGTHS.get(unit, (unit, 1))
    length: Any = {
        name: size * min(int(count.value), 100 if name == "years" else 36_500 // 31)
        if count
        else size
    }
    recent = (
        unit[:-1]
        if unit in ("weeks", "months", "years") and (not count or count.value == 1)
        else None
    )
    if (is_this or is_last) and not count and unit in ("months", "quarters", "years"):
        month = 1 if unit == "years" else (today.month - 1) // size * size + 1
        first = dt.date(today.year, month, 1)
        end = today if p.token("since") else first - dt.timedelta(1)
        days = (first, today) if is_this else (first - relativedelta(**length), end)
        return Period(start=days[0], end=days[1], recent="month" if unit == "months" else None)
    return Period(start=today - relativedelta(**length), end=today, recent=recent)


def _spans(p: Phrase, today: dt.date) -> list[tuple[dt.date, dt.date]]:
    """A date with no year takes the phrase's last year, or else its latest one so far."""
    years = [token.value.year for token in p.each("time") if token.value.year]
    years = years or [today.year - bool(p.token("last"))] * bool(p.token("unit"))
    dates = [token for token in p.each("part", "time") if not _is_a_parts_year(token, p)]
    spans = []
    for token in dates:
        beside = (
            t.value.year for t in p if _is_a_parts_year(t, p) and p.index(t) >= p.index(token) - 1
        )
        own = next(beside, None) if token.kind == "part" else token.value.year
        span = _span(token, own or (years or [today.year])[-1])
        spans.append(span if own or years or span[0] <= today else _span(token, today.year - 1))
    return spans


def _is_a_parts_year(token: Token, p: Phrase) -> bool:
    near = p[max(0, p.index(token) - 1) : p.index(token) + 2]
    return token.kind == "time" and not token.value.month and any(t.kind == "part" for t in near)


def _span(token: Token, year: int) -> tuple[dt.date, dt.date]:
    when = token.value if token.kind == "time" else Time(year)
    if when.month and when.day:
        return (dt.date(year, when.month, when.day),) * 2
    first, last = (
        map(int, token.value.split())
        if token.kind == "part"
        else (when.month or 1, when.month or 12)
    )
    return dt.date(year, first, 1), dt.date(year, last, calendar.monthrange(year, last)[1])
