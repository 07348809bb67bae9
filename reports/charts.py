"""The report's charts, as SVG. One with nothing to compare is left out."""

import datetime as dt
import math
from collections.abc import Callable
from functools import cache
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kgreport.core.evidence import Evidence
from kgreport.core.money import money
from kgreport.core.names import one_line
from kgreport.reports.phrases import FILTERS, number
from kgreport.reports.wording import TEMPLATES

BARS, LINES, HUBS, TIED = 10, 5, 8, 14  # the most of each that stays readable
Arguments = tuple[Any, ...] | None


def charts(evidence: Evidence) -> dict[str, str]:
    drawn = {"companies": _companies, "cities": _cities, "prices": _prices, "network": _network}
    return {
        name: str(getattr(_macros(), name)(*arguments))
        for name, layout in drawn.items()
        if (arguments := layout(evidence))
    }


def _bars(rows: list[tuple[str, float, bool]], write: Callable[[float], str]) -> list[Any]:
    rows = sorted(rows, key=lambda row: -row[1])[:BARS]
    return [
        {"label": label, "shown": write(value), "part": value / (rows[0][1] or 1), "strong": strong}
        for label, value, strong in rows
    ]


def _companies(evidence: Evidence) -> Arguments:
    mixed = 0 < evidence.totals.headquartered < evidence.totals.organizations
    writers: dict[str, Callable[[float], str]] = {"revenue": money, "employees": number}
    for measure, write in writers.items():
        rows = [
            (company.name, figure.value, bool(company.headquartered) or not mixed)
            for company in evidence.companies
            if (figure := getattr(company, measure))
        ]
        if len(rows) > 1:
            return (
                _bars(rows, write),
                measure,
                mixed,
                "in the area" if evidence.within_km else "in the city",
            )
    return None


def _cities(evidence: Evidence) -> Arguments:
    if not (compared := evidence.comparison):
        return None
    rows = [
        (s.city.label, float(s.totals.organizations), compared.own in (None, s))
        for s in filter(None, [compared.own, *compared.others])
    ]
    return (_bars(rows, number), compared.basis) if len(rows) > 1 else None


def _prices(evidence: Evidence) -> Arguments:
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
    values = [value for _, points, _ in series for value in points.values()]
    spread = max(values) - min(values)
    step: int = next(s * 10**e for e in range(12) for s in (1, 2, 5) if spread <= 5 * s * 10**e)
    low = math.floor(min(values) / step) * step
    high = max(math.ceil(max(values) / step) * step, low + step)

    def x(day: dt.date) -> float:
        return round(36 + 442 * (day - first).days / (last - first).days, 1)

    def y(value: float) -> float:
        return round(222 - 188 * (value - low) / (high - low), 1)

    lines = [
        {
            "label": name,
            "is_index": is_index,
            "points": " ".join(f"{x(day)},{y(value)}" for day, value in sorted(points.items())),
        }
        for name, points, is_index in series
    ]
    return lines, [(level, y(level)) for level in range(low, high + 1, step)], first, last


def _network(evidence: Evidence) -> Arguments:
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
