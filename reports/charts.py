"""The report's charts, as SVG. One with nothing to compare is left out."""

import datetime as dt
import math
from collections.abc import Callable
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kgreport.core.evidence import CompanyEvidence, Evidence, GroupEvidence
from kgreport.core.measures import MEASURES
from kgreport.core.text.money import money
from kgreport.core.text.names import one_line
from kgreport.reports.phrases import FILTERS, number
from kgreport.reports.tables import main_stories
from kgreport.reports.wording import TEMPLATES

BARS, LINES, HUBS, TIED = 10, 5, 8, 14  # the most of each that stays readable
Arguments = tuple[Any, ...] | None


class _Axes:
    """Days across, and round levels up."""

    def __init__(self, first: dt.date, last: dt.date, values: list[float]) -> None:
        self.first, self.last = first, last
        spread = max(max(values) - min(values), max(values) / 50)
        steps = (digit * 10.0**power for power in range(-12, 12) for digit in (1, 2, 5))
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
        drawn = {"price": _price(evidence)}
    else:
        layouts = {
            "companies": _companies,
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
    rows = sorted(rows, key=lambda row: -row[1])[:BARS]
    return [
        {"label": label, "shown": write(value), "part": value / (rows[0][1] or 1), "strong": strong}
        for label, value, strong in rows
    ]


def _companies(evidence: GroupEvidence) -> Arguments:
    mixed = 0 < evidence.totals.headquartered < evidence.totals.organizations
    where = "in the area" if evidence.kind == "city" and evidence.within_km else "in the city"
    for measure in MEASURES.values():
        rows = [
            (company.name, figure.value, bool(company.headquartered) or not mixed)
            for company in evidence.companies
            if (figure := company.figure(measure))
        ]
        if len(rows) > 1:
            return _bars(rows, money if measure.is_money else number), measure.word, mixed, where
    return None


def _cities(evidence: GroupEvidence) -> Arguments:
    if not (compared := evidence.comparison):
        return None
    rows = [
        (s.city.label, float(s.totals.organizations), compared.own in (None, s))
        for s in compared.standings
    ]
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
