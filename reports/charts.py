"""The report's charts, as SVG. One with nothing to compare is left out."""

import datetime as dt
import math
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kgreport.core.evidence import CompanyEvidence, Evidence, GroupEvidence, ScreenEvidence
from kgreport.core.measures import RANKING, Measure
from kgreport.core.text.names import one_line
from kgreport.reports import tables
from kgreport.reports.phrases import FILTERS, amount, number
from kgreport.reports.tables import main_stories
from kgreport.reports.wording import TEMPLATES

BARS, LINES, HUBS, TIED = 10, 5, 8, 14  # the most of each that stays readable
_SCALES = ((1e9, "billions"), (1e6, "millions"), (1e3, "thousands"))
Arguments = tuple[Any, ...] | None


class _Axes:
    """Days across, and round levels up."""

    def __init__(self, first: dt.date, last: dt.date, values: list[float]) -> None:
        self.first, self.last = first, last
        spread = max(max(values) - min(values), max(map(abs, values)) / 50) or 1
        steps = (digit * 10.0**power for power in range(-12, 32) for digit in (1, 2, 5))
        step = next(step for step in steps if spread <= 5 * step)
        lowest = math.floor(min(values) / step)
        counts = range(lowest, max(math.ceil(max(values) / step), lowest + 1) + 1)
        self.levels = [round(count * step, 12) for count in counts]
        self.left = max(36, 8 + 7 * max(len(f"{level:,.10g}") for level in self.levels))

    def x(self, day: dt.date) -> float:
        part = (day - self.first).days / (self.last - self.first).days
        return round(self.left + (470 - self.left) * part, 1)

    def y(self, value: float) -> float:
        return round(222 - 188 * (value - self.levels[0]) / (self.levels[-1] - self.levels[0]), 1)

    def line(self, points: dict[dt.date, float]) -> str:
        return " ".join(f"{self.x(day)},{self.y(value)}" for day, value in sorted(points.items()))


def charts(evidence: Evidence) -> dict[str, str]:
    if evidence.kind == "company":
        drawn = {"trend": _trend(evidence), "price": _price(evidence)}
    elif evidence.kind == "screen":
        drawn = {"groups": _groups(evidence)} if evidence.by else {"companies": _ranked(evidence)}
    else:
        layouts = {
            "companies": _companies,
            "trend": _trend,
            "cities": _cities,
            "prices": _prices,
            "network": _network,
        }
        drawn = {name: layout(evidence) for name, layout in layouts.items()}
    return {
        name: str(getattr(_macros(), name)(*arguments))
        for name, arguments in drawn.items()
        if arguments
    }


def _bars(rows: list[tuple[str, float, bool]], write: Callable[[float], str]) -> list[Any]:
    """In the order given. A bar below zero runs to the left."""
    values = [value for _, value, _ in rows[:BARS]]
    low, high = min(0, *values), max(0, *values)
    return [
        {"label": label, "shown": write(value), "strong": strong}
        | {
            "start": (min(value, 0) - low) / (high - low or 1),
            "part": abs(value) / (high - low or 1),
        }
        for label, value, strong in rows[:BARS]
    ]


def _companies(evidence: GroupEvidence) -> Arguments:
    mixed = 0 < evidence.totals.headquartered < evidence.totals.organizations
    where = "in the area" if evidence.kind == "city" and evidence.within_km else "in the city"
    firms = [company for company in evidence.companies if evidence.is_main(company)]
    firms = firms if firms[1:] else evidence.companies
    for measure in (m for m in (*tables.asked(evidence), *RANKING[::-1]) if not m.is_timeless):
        rows = [
            (company.name, figure.value, bool(company.headquartered) or not mixed)
            for company in firms
            if (figure := company.figure(measure))
        ]
        if len(rows) > 1:
            rows.sort(key=lambda row: -row[1])
            return _bars(rows, partial(amount, measure=measure)), _title(measure), mixed, where
    return None


def _title(measure: Measure) -> str:
    return f"Worldwide {measure.word}" if measure in RANKING else measure.word.capitalize()


def _ranked(evidence: ScreenEvidence) -> Arguments:
    measure = tables.asked(evidence)[0]
    rows = [(c.name, f.value, True) for c in evidence.companies[:BARS] if (f := c.figure(measure))]
    if len(rows) < 2 or measure.is_timeless:
        return None
    return _bars(rows, partial(amount, measure=measure)), _title(measure), False, ""


def _groups(evidence: ScreenEvidence) -> Arguments:
    measure = tables.asked(evidence)[0]
    if not evidence.sort or measure.is_timeless:
        rows = [(group.name, float(group.organizations), True) for group in evidence.groups]
        return (_bars(rows, number), f"Number of companies, by {evidence.by}") if rows[1:] else None
    figures = ((group.name, group.figures.get(measure.name)) for group in evidence.groups)
    rows = [(name, f.value, True) for name, f in figures if f and f.value is not None]
    title = f"{_title(measure)}, by {evidence.by}"
    return (_bars(rows, partial(amount, measure=measure)), title) if rows[1:] else None


def _trend(evidence: Evidence) -> Arguments:
    """A line for each leading company, which breaks off where a year is missing."""
    for measure in (*tables.asked(evidence), *evidence.measures.values()):
        past = [(c.name, own) for c in evidence.leaders if len(own := c.years(measure)) > 1][:LINES]
        if past:
            break
    else:
        return None
    most = max(abs(f.value) for _, own in past for f in own.values())
    scale, unit = next((pair for pair in _SCALES if most >= 2 * pair[0]), (1, ""))
    unit = (
        "US dollars" * measure.is_money
        if not unit
        else f"{unit}{' of US dollars' * measure.is_money}"
    )
    scale, unit = (0.01, "percent") if measure.unit == "fraction" else (scale, unit)
    years = range(min(min(own) for _, own in past), max(max(own) for _, own in past) + 1)
    values = [f.value / scale for _, own in past for f in own.values()]
    axes = _Axes(dt.date(years[0] - 1, 8, 1), dt.date(years[-1], 6, 1), [0, *values])
    at = {year: axes.x(dt.date(year, 1, 1)) for year in years}
    lines = []
    for name, own in past:
        dots = {year: (at[year], axes.y(figure.value / scale)) for year, figure in own.items()}
        steps = (f"{'L' if year - 1 in dots else 'M'}{x} {y}" for year, (x, y) in dots.items())
        lines.append({"label": name, "dots": list(dots.values()), "path": "".join(steps)})
    labels = {year: at[year] for year in years[:: -math.ceil(len(years) / 10)]}
    return _title(measure) + f", in {unit}" * bool(unit), lines, axes, labels


def _cities(evidence: GroupEvidence) -> Arguments:
    if not (compared := evidence.comparison):
        return None
    rows = [
        (s.city.label, float(s.totals.organizations), compared.own in (None, s))
        for s in compared.standings
    ]
    rows.sort(key=lambda row: -row[1])
    return (_bars(rows, number), compared.basis) if len(rows) > 1 else None


def _prices(evidence: GroupEvidence) -> Arguments:
    """Lines that start on one day. A share with a shorter history would distort the others."""
    quotes = [(c.name, c.quote) for c in evidence.leaders if c.quote and len(c.quote.closes) > 1]
    if not quotes:
        return None
    last = max(quote.date for _, quote in quotes)
    current = [(name, quote) for name, quote in quotes if (last - quote.date).days < 8]
    first = min(min(quote.closes) for _, quote in current)
    shares = [(name, quote.closes, False) for name, quote in current][:LINES]
    indices = {q.index.name: q.index.closes for _, q in current[:LINES] if q.index}
    series = [
        (name, {day: 100 * close / closes[min(closes)] for day, close in closes.items()}, is_index)
        for name, closes, is_index in (*shares, *((n, c, True) for n, c in indices.items()))
        if closes and abs((min(closes) - first).days) < 8
    ]
    if not series:
        return None
    axes = _Axes(first, last, [value for _, points, _ in series for value in points.values()])
    lines = [
        {
            "label": name,
            "is_index": is_index,
            "points": axes.line(points),
        }
        for name, points, is_index in series
    ]
    return lines, axes


def _price(evidence: CompanyEvidence) -> Arguments:
    """The company's closes, with the numbers that its main stories have on the page."""
    prices = evidence.dossier.prices
    if not prices or len(prices.closes) < 2:
        return None
    axes = _Axes(prices.first_day, prices.last_day, list(prices.closes.values()))
    marks: list[dict[str, Any]] = []
    for place, story in enumerate(main_stories(evidence), 1):
        if not story.date or not prices.first_day <= story.date <= prices.last_day:
            continue
        day = min(day for day in prices.closes if day >= story.date)
        x, y = axes.x(day), axes.y(prices.closes[day])
        step = 17 if y < 128 else -17  # towards the side that has room
        spots = [(x - 17 * column, y + step * row) for column in range(3) for row in range(1, 6)]
        left, top = max(
            spots, key=lambda spot: all(math.dist(spot, mark["at"]) > 15 for mark in marks)
        )
        marks.append({"number": place, "x": x, "y": y, "at": (left, top), "tone": story.tone or 0})
    unit = "points" if evidence.dossier.is_index else prices.currency
    return axes.line(prices.closes), axes, marks, unit


def _network(evidence: GroupEvidence) -> Arguments:
    links = evidence.links[:HUBS]
    names = list(dict.fromkeys(name for link in links for name in link.companies))[:TIED]
    links = [link for link in links if set(link.companies) & set(names)]
    if not links:
        return None
    room = max(28 * len(names), 40 * len(links))

    def spread(count: int) -> list[int]:
        return [round(28 + room * (n + 0.5) / count) for n in range(count)]

    companies = dict(zip(names, spread(len(names)), strict=True))
    hubs = list(zip(links, spread(len(links)), strict=True))
    edges = [
        (companies[name], y, n)
        for n, (link, y) in enumerate(hubs)
        for name in link.companies
        if name in companies
    ]
    return companies, hubs, edges, room + 36


@cache
def _macros() -> Any:
    environment = Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        finalize=lambda value: one_line(value) if type(value) is str else value,
    )
    environment.filters |= FILTERS
    return environment.get_template("charts.svg.j2").module
