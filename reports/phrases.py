"""Numbers, dates and lists as a reader wants them: the filters of the templates."""

import datetime as dt
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from kgreport.analysis.concentration import based_share, top_share
from kgreport.core.figures import Figure, GroupFigure, Total
from kgreport.core.local import Employment, Local
from kgreport.core.market import Moves
from kgreport.core.measures import RANKING, Measure
from kgreport.core.text.money import money, price
from kgreport.core.text.sentences import split

UNKNOWN = "unknown"
OLD_DAYS = 90


def _or_unknown(write: Callable[..., str]) -> Callable[..., str]:
    return lambda value, *rest: UNKNOWN if value is None else write(value, *rest)


def number(value: float) -> str:
    return f"{value:,.0f}"


def amount(value: float, measure: Measure) -> str:
    match measure.unit:
        case "money":
            return money(value)
        case "fraction":
            return change(value) if measure.lag else f"{value:z.1%}"
        case "year":
            return f"{value:.0f}"
    if measure.of or (measure.name == "location_quotient" and not measure.is_own):
        return f"{value:.2f}"
    return number(value) if abs(value) >= 1e5 or measure.adds_up else f"{value:,.6g}"


def exactly(value: float, measure: Measure) -> str:
    """A limit that the user has set, which rounding would change."""
    if measure.unit == "fraction":
        return f"{100 * value:.10g}%"
    if measure.is_money and float(f"{value:.3g}") != value:
        return f"-${-value:,.15g}" if value < 0 else f"${value:,.15g}"
    return amount(value, measure) if measure.unit in ("money", "year") else f"{value:,.15g}"


def scale_of(most: float) -> tuple[float, str]:
    """The unit in which a chart gives amounts up to that."""
    scales = ((1e9, "billions"), (1e6, "millions"), (1e3, "thousands"))
    return next((pair for pair in scales if most >= 2 * pair[0]), (1, ""))


def in_millions(value: float) -> str:
    """As a filing's tables have it, so that the parts can be seen to add up."""
    return f"{value / 1e6:,.{0 if value % 1e6 == 0 else 1}f}"


def opening(text: str) -> str:
    return text[:1].upper() + text[1:]


def in_ordinary_case(title: str) -> str:
    """Of one in capitals. Its short words may be abbreviations, such as "EVP"."""
    words = (w.capitalize() if len(w) > 3 and title.isupper() else w for w in title.split())
    return " ".join(words)


def heading(measure: Measure) -> str:
    word = measure.word.capitalize()
    return f"{word}, worldwide" if measure in RANKING else word


def time(iso: str) -> str:
    """A year, a month or a day."""
    if len(iso) < len("2002-07"):
        return iso
    return (
        month(dt.date.fromisoformat(f"{iso}-01")) if len(iso) == len("2002-07") else day(iso[:10])
    )


def at_least(shown: str, is_lower_bound: bool) -> str:
    """For a tile or a chart, which has no room for the words."""
    return f"{shown}+" if is_lower_bound else shown


def span_of_years(years: tuple[int, int]) -> str:
    """Either end may be open: 1900, or 2100."""
    first, last = years
    if first == last:
        return f"in {first}"
    if first > 1900 and last < 2100:
        return f"from {first} to {last}"
    return " ".join(
        [f"from {first}" if first > 1900 else "", f"up to {last}" if last < 2100 else ""]
    ).strip()


def in_words(count: int) -> str:
    """Up to ten."""
    words = "one two three four five six seven eight nine ten".split()
    return words[count - 1] if 1 <= count <= len(words) else number(count)


def with_the(country: str) -> str:
    return f"the {country}" if country.startswith(("United ", "Netherlands")) else country


def with_article(noun: str) -> str:
    return f"an {noun}" if noun[0] in "aeiou" else f"a {noun}"


def percent(fraction: float) -> str:
    """A share. It never rounds to all or to nothing."""
    if 0.9995 <= fraction < 1:
        return "over 99.9%"
    if 0 < fraction < 0.0005:
        return "under 0.1%"
    return f"{fraction:.{0 if 0.095 <= fraction < 0.99 or fraction == 1 else 1}%}"


def change(fraction: float, digits: int = 1) -> str:
    return f"{fraction:+.{digits}%}" if round(fraction, digits + 2) else f"{0:.{digits}%}"


def moved(fraction: float) -> str:
    if not round(fraction, 3):
        return "was unchanged"
    return f"{'rose' if fraction > 0 else 'fell'} {abs(fraction):,.1%}"


def changes(moves: Moves) -> str:
    spans = {"week": moves.week, "month": moves.month, "year": moves.year}
    return series(
        f"{moved(size)} over a {span}" for span, size in spans.items() if size is not None
    )


def day(date: dt.date | str) -> str:
    date = dt.date.fromisoformat(date) if isinstance(date, str) else date
    return f"{date.day} {date:%B %Y}"


def month(date: dt.date) -> str:
    return f"{date:%B %Y}"


def age(date: dt.date | None, today: dt.date) -> str:
    """Empty for what is recent; else such as "9 months old"."""
    if date is None or (days := (today - date).days) < OLD_DAYS:
        return ""
    return f"{round(days / 30.44)} months old" if days < 730 else f"over {days // 365} years old"


def count(value: int, one: str, many: str | None = None) -> str:
    return f"{value:,} {one if value == 1 else many or one + 's'}"


def series(items: Iterable[str], last_word: str = "and") -> str:
    *rest, last = list(items) or [""]
    if len(rest) > 1 and any(", " in item for item in rest):
        return f"{'; '.join(rest)}; {last_word} {last}"
    return f"{', '.join(rest)} {last_word} {last}" if rest else last


def some(items: Sequence[str], most: int, total: int | None = None) -> str:
    """Such as "A, B and 12 more"."""
    more = (total or len(items)) - len(items[:most])
    return series([*items[:most], *([f"{more:,} more"] if more else [])])


def ordinal(value: int) -> str:
    ending = "th" if value % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(value % 10)
    return f"{value:,}{ending or 'th'}"


def period(local: Local) -> str:
    """A quarter's jobs are those of its last month."""
    return month(dt.date(local.year, 3 * local.quarter, 1)) if local.quarter else str(local.year)


def naics_titles(some: Employment) -> str:
    """An official title, inside a sentence."""
    titles = [title[0].lower() + title[1:] for title in some.naics.values()]
    return series(titles) if len(titles) == 1 or sum(map(len, titles)) < 70 else "this industry"


def times(ratio: float) -> str:
    return f"{ratio:,.{0 if ratio >= 100 else 1 if ratio >= 1.95 else 2}f} times"


def against(fraction: float) -> str:
    """Such as "12% above" or "2.4 times"."""
    if fraction >= 1:
        return times(1 + fraction)
    if abs(fraction) < 0.005:
        return "level with"
    return f"{abs(fraction):.0%} {'above' if fraction > 0 else 'below'}"


def when(figure: Figure) -> str:
    """The time that a figure is of, or empty where nothing says."""
    if figure.year:
        return str(figure.year)
    if figure.dated_in:
        return f"as of {month(figure.as_of) if figure.as_of else figure.dated_in}"
    return f"undated, recorded {month(figure.as_of)}" if figure.as_of else ""


def source_name(stored: str) -> str:
    """As a reader would know it."""
    return "Diffbot" if stored == "Neo4j demo graph" else stored


def span(total: Total) -> str:
    """Of the years of a total's dated figures."""
    return " to ".join(dict.fromkeys(map(str, (total.first_year, total.last_year))))


def years(total: Total) -> str:
    if not total.dated:
        return "undated"
    undated = total.added - total.dated
    return f"{span(total)}, {undated:,} undated" if undated else span(total)


def coverage(total: Total | GroupFigure, companies: int) -> str:
    """Such as "known for 28 of 46". Empty if it covers them all."""
    if total.known >= companies:
        return ""
    if total.old:
        return (
            f"{total.known:,} of {companies:,} counted; {count(total.old, 'old figure')} left out"
        )
    return f"known for {total.known:,} of {companies:,}"


def _possessive(name: str) -> str:
    return name if name.endswith(("'s", "’s")) else name + ("’" if name.endswith("s") else "’s")


FILTERS: dict[str, Callable[..., Any]] = {
    "possessive": _possessive,
    "money": _or_unknown(money),
    "price": _or_unknown(price),
    "number": _or_unknown(number),
    "amount": _or_unknown(amount),
    "exactly": exactly,
    "heading": heading,
    "time": time,
    "moved": moved,
    "changes": changes,
    "percent": _or_unknown(percent),
    "change": _or_unknown(change),
    "rate": _or_unknown(lambda fraction, digits=1: f"{fraction:z.{digits}%}"),
    "day": _or_unknown(day),
    "month": month,
    "age": age,
    "counted": count,
    "series": series,
    "some": some,
    "ordinal": ordinal,
    "decimal": _or_unknown(lambda value: f"{value:.{2 if value < 10 else 1}f}"),
    "period": period,
    "naics_titles": naics_titles,
    "sentences": split,
    "opening": opening,
    "in_ordinary_case": in_ordinary_case,
    "in_millions": in_millions,
    "quoted": lambda word: f"“{word}”",
    "source_name": source_name,
    "times": times,
    "against": against,
    "when": when,
    "span_of_years": span_of_years,
    "in_words": in_words,
    "with_the": with_the,
    "with_article": with_article,
    "coverage": coverage,
    "lower_bound": lambda shown, is_one: f"at least {shown}" if is_one else shown,
    "span": span,
    "in_brackets": lambda text: f"({text})" if text else "",
    "top_share": top_share,
    "based_share": based_share,
    "dated": lambda figure: f"({time})" if figure and (time := when(figure)) else "",
    "briefly": lambda f: f"({when(f).partition(',')[0]})",
    "with_base": lambda company: f"{company.name} ({company.base})",
    "years": years,
}
