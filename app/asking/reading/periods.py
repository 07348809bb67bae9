"""Rules for the days and years that a question is about."""

import calendar
import datetime as dt

from dateutil.relativedelta import relativedelta

from kgreport.asking.plan import Period
from kgreport.asking.reading.rules import Context, rule
from kgreport.core.text.patterns import Built, Phrase
from kgreport.core.text.tokens import Time, Token

_WHEN = "(part time? | time part?)"
_LENGTHS = {
    "days": relativedelta(days=1),
    "weeks": relativedelta(weeks=1),
    "months": relativedelta(months=1),
    "quarters": relativedelta(months=3),
    "years": relativedelta(years=1),
    "decades": relativedelta(years=10),
}
_MONTHS = {"months": 1, "quarters": 3, "years": 12}  # of the units that the calendar has
_MOST_UNITS = {"years": 100, "decades": 10}  # and a thousand of any other


@rule("last? amount running? unit (running | link)?", "Who made a loss two years in a row?")
def years_in_a_row(p: Phrase, c: Context) -> Built:
    count, rest = p.value("amount").value, [t for t in p.each("link") if t.text != "running"]
    is_each = p[0].lead & {"each", "every", "all"} or p.token("running") or "running" in p.text
    if not (is_each and p.value("unit") == "years" and count in range(2, 11)):
        return None
    is_of_one = c.words.token("company") and not c.words.token("noun")
    return [p.joined("history" if is_of_one else "years_running", int(count)), *rest]


@rule(
    f"""(since | before | after | between)? {_WHEN} (and? {_WHEN})?
      (onward | backward)? (last? unit)?
    | since? last? amount? unit | recent""",
    "News of Acme since March",
)
def days_or_years(p: Phrase, c: Context) -> Built:
    if not (found := _period(p, c.today)):
        return None
    if found.years and p[0].lead & {"both", "each"} and not c.words.token("company"):
        first, last = found.years[0], found.years[-1]
        if last - first + 1 == len(p.each("time")) > 1:  # "in both 2023 and 2024"
            days = found.model_copy(update={"start": dt.date(last, 1, 1)})
            return [p.joined("years_running", last - first + 1), p.joined("period", days)]
    return [p.joined("period", found)]


@rule(
    "(comparative measure | measure comparative) period than period",
    "Which companies had fewer staff in 2025 than in 2024?",
)
def one_year_against_another(p: Phrase, c: Context) -> Built:
    one, other = p.each("period")
    if not (one.value.years and other.value.years):
        return None
    is_more = not p.value("comparative").startswith("less")
    if one.value.years > other.value.years:
        return [*p.each("measure"), Token("move", "up" if is_more else "down"), other, one]
    return [*p.each("measure"), Token("move", "down" if is_more else "up"), one, other]


def _period(p: Phrase, today: dt.date) -> Period | None:
    """None: the words name no days."""
    if (recent := p.value("recent")) == "ytd":
        return Period(start=today.replace(month=1, day=1), end=today)
    if recent:
        return Period(recent=recent)
    if not p.token("time", "part"):
        return _back_from(today, p)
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


def _back_from(today: dt.date, p: Phrase) -> Period | None:
    """ "Last month" is the calendar's, and "the last month" ends today."""
    unit, count, is_this = p.value("unit"), p.value("amount"), "this" in p.leads
    if count and count.unit:
        return None
    if not (is_this or count or p.token("last") or p[0].lead & {"a", "the"}):
        return None
    is_last = p.token("last") and "the" not in p[0].lead
    if (is_this or is_last) and not count and unit in _MONTHS:
        first = today.replace(month=(today.month - 1) // _MONTHS[unit] * _MONTHS[unit] + 1, day=1)
        start = first if is_this else first - _LENGTHS[unit]
        end = today if is_this or p.token("since") else first - dt.timedelta(1)
        return Period(start=start, end=end, recent="month" if unit == "months" else None)
    units = min(int(count.value), _MOST_UNITS.get(unit, 1000)) if count else 1
    is_of_a_quote = unit in ("weeks", "months", "years") and units == 1
    recent = unit.removesuffix("s") if is_of_a_quote else None
    return Period(start=today - _LENGTHS[unit] * units, end=today, recent=recent)


def _spans(p: Phrase, today: dt.date) -> list[tuple[dt.date, dt.date]]:
    """A date with no year takes the phrase's last year, or else its latest one so far."""
    years = [token.value.year for token in p.each("time") if token.value.year]
    if not years and p.token("unit"):  # "in March last year"
        years = [today.year - 1 if p.token("last") else today.year]
    spans = []
    for token in p.each("part", "time"):
        if _is_a_parts_year(token, p):
            continue
        own = _year_of_part(token, p) if token.kind == "part" else token.value.year
        span = _span(token, own or (years[-1] if years else today.year))
        spans.append(span if own or years or span[0] <= today else _span(token, today.year - 1))
    return spans


def _year_of_part(part: Token, p: Phrase) -> int | None:
    near = p[max(0, p.index(part) - 1) :]
    return next((token.value.year for token in near if _is_a_parts_year(token, p)), None)


def _is_a_parts_year(token: Token, p: Phrase) -> bool:
    """As in "Q2 2024"."""
    near = p[max(0, p.index(token) - 1) : p.index(token) + 2]
    return token.kind == "time" and not token.value.month and any(t.kind == "part" for t in near)


def _span(token: Token, year: int) -> tuple[dt.date, dt.date]:
    when = token.value if token.kind == "time" else Time(year)
    if when.month and when.day:
        return dt.date(year, when.month, when.day), dt.date(year, when.month, when.day)
    first, last = when.month or 1, when.month or 12
    if token.kind == "part":
        first, last = map(int, token.value.split())
    return dt.date(year, first, 1), dt.date(year, last, calendar.monthrange(year, last)[1])
