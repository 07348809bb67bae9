"""The geometry of each kind of chart, for any width. `templates/charts.svg.j2` draws it."""

import math
import textwrap
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from typing import Any, NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from kgreport.core.text.names import one_line
from kgreport.reports.brand import Brand
from kgreport.reports.wording import TEMPLATES

# A chart is as wide as a phone, or as half of a printed page, so that its text keeps its size.
NARROW, WIDE = 360, 740
LETTER = 7.2  # the width of one, on the high side
PLOT = 150  # the height of a pair of axes
Box = tuple[float, float, float, float]
Spot = tuple[float, float]
Layout = dict[str, Any]


@dataclass(frozen=True)
class Chart:
    title: str
    told: str  # what it shows, for those who cannot see it
    shape: str
    layout: Callable[[int], Layout]
    key: str = ""  # what its colours mean

    @property
    def alt(self) -> str:
        return one_line(f"{self.title}. {self.told}")

    @property
    def is_tall(self) -> bool:
        return bool(self.layout(NARROW)["height"] >= PLOT)

    def svg(self, brand: Brand, width: int = NARROW) -> str:
        def lines(text: str, letter: float) -> list[str]:
            return textwrap.wrap(one_line(text), int(width / letter))

        drawn = _environment().get_template("charts.svg.j2")
        words = {"title": lines(self.title, 8), "key": lines(self.key, 6.8), "alt": self.alt}
        values = {
            "shape": self.shape,
            "width": width,
            "colours": brand.palette,
            "muted": brand.tint,
        }
        return drawn.render(values | self.layout(width) | words).strip()


class Bar(NamedTuple):
    label: str
    value: float
    shown: str
    is_strong: bool = True


class Line(NamedTuple):
    label: str
    points: Mapping[float, float]
    is_dashed: bool = False
    breaks: Sequence[int] = ()  # the years that do not continue the one before


class Mark(NamedTuple):
    x: float
    number: int
    tone: float


class Dot(NamedTuple):
    label: str
    x: float
    y: float
    is_strong: bool = True


class _Levels:
    """Round values up the side."""

    def __init__(self, values: Sequence[float], suffix: str = "", height: int = PLOT) -> None:
        self.height = height
        spread = max(max(values) - min(values), max(map(abs, values)) / 50) or 1
        steps = (digit * 10.0**power for power in range(-12, 32) for digit in (1, 2, 5))
        step = next(step for step in steps if spread <= 5 * step)
        lowest = math.floor(min(values) / step)
        counts = range(lowest, max(math.ceil(max(values) / step), lowest + 1) + 1)
        self._levels = [round(count * step, 12) for count in counts]
        self.labels = {f"{level:,.10g}{suffix}": self.y(level) for level in self._levels}
        self.left = 8 + 8.4 * max(map(len, self.labels)) + 4 * len(suffix)

    def y(self, value: float) -> float:
        low, high = self._levels[0], self._levels[-1]
        return 10 + self.height * (high - value) / (high - low)


def cut(label: str, room: float) -> str:
    label, most = one_line(label), int(room / LETTER)
    return label if len(label) <= most else label[: most - 1].rstrip(" ,") + "…"


def _listed(rows: Sequence[Bar]) -> str:
    return "; ".join(f"{row.label}: {row.shown}" for row in rows) + "."


def bars(title: str, rows: Sequence[Bar], key: str = "") -> Chart:
    """In the order given. A bar below zero runs to the left of a line."""
    return Chart(title, _listed(rows), "bars", partial(_bars, rows), key)


def _bars(rows: Sequence[Bar], width: int) -> Layout:
    low, high = min(0, *(r.value for r in rows)), max(0, *(r.value for r in rows))
    longest = LETTER * max(len(row.label) for row in rows) + 8
    is_beside = width > NARROW or longest < 60
    shown = LETTER * max(len(row.shown) for row in rows) + 8
    left, right = (min(230, longest), width - shown) if is_beside else (0, width)
    scale, step = (right - left) / (high - low or 1), 21 if is_beside else 31
    drawn = [
        {
            "label": cut(row.label, left if left else width - LETTER * len(row.shown) - 8),
            "row": row,
            "y": 12 + step * n,
            "top": (2 if is_beside else 17) + step * n,
            "x": left + scale * (min(row.value, 0) - low),
            "length": max(1.5, scale * abs(row.value)) if row.value else 0,
        }
        for n, row in enumerate(rows)
    ]
    zero = max(left + 0.5, left - scale * low) if low else None
    own = {"height": step * len(rows), "thick": 12 if is_beside else 9, "zero": zero}
    return {"shape": "bars", "rows": drawn} | own


def columns(title: str, rows: Sequence[Bar], key: str = "") -> Chart:
    """Years across. Where their figures would run together, they are bars instead."""
    low, high = min(0, *(r.value for r in rows)), max(0, *(r.value for r in rows))

    def layout(width: int) -> Layout:
        step, scale = min(width / len(rows), 140), (PLOT - 30) / (high - low or 1)
        if LETTER * max(len(t) for r in rows for t in (r.label, r.shown)) > step - 2:
            return _bars(rows[::-1], width)
        drawn = [
            {
                "row": row,
                "x": step * (n + 0.5),
                "top": 20 + scale * (high - max(row.value, 0)),
                "length": scale * abs(row.value),
            }
            for n, row in enumerate(rows)
        ]
        zero, end = 20 + scale * high, step * len(rows)
        return {"rows": drawn, "height": PLOT + 12, "thick": 0.66 * step, "zero": zero, "end": end}

    return Chart(title, _listed(rows), "columns", layout, key)


def lines(
    title: str,
    told: str,
    series: Sequence[Line],
    ticks: Mapping[float, str],
    *,
    yearly: bool = False,
    marks: Sequence[Mark] = (),
    key: str = "",
) -> Chart:
    """A `yearly` line starts from zero, and breaks off where a year is missing."""
    heights = [y for line in series for y in line.points.values()]
    levels = _Levels([0.0, *heights] if yearly else heights)
    first, last = min(ticks), max(ticks)

    def layout(width: int) -> Layout:
        def x(at: float) -> float:
            left, right = levels.left + 18 * yearly, width - 9 - 9 * yearly
            return left + (right - left) * (at - first) / (last - first)

        def path(line: Line) -> str:
            joined = (
                n > 0 and (not yearly or (at - 1 in line.points and at not in line.breaks))
                for n, at in enumerate(line.points)
            )
            steps = zip(joined, line.points.items(), strict=True)
            return "".join(f"{'ML'[on]}{x(at):.1f} {levels.y(y):.1f}" for on, (at, y) in steps)

        across = width // 180
        drawn = [
            {
                "label": cut(line.label, width / across - 26),
                "at": (width / across * (n % across), PLOT + 50 + 18 * (n // across)),
                "path": path(line),
                "is_dashed": line.is_dashed,
                "dots": [(x(at), levels.y(y)) for at, y in line.points.items() if yearly],
            }
            for n, line in enumerate(series)
        ]
        every = math.ceil(len(ticks) * 40 / (width - levels.left)) if yearly else 1
        written = [
            (x(at), text, "middle" if yearly else "start" if at == first else "end")
            for at, text in list(ticks.items())[::-every]
        ]
        flags: list[dict[str, Any]] = []
        for mark in marks:
            on = x(mark.x), levels.y(series[0].points[mark.x])
            up = 21 if on[1] < PLOT / 2 else -21  # towards the side that has room
            spots = [
                (on[0] + 21 * c, on[1] + up * r) for c in (0, -1, 1, -2, -3) for r in (1, 2, 3)
            ]
            spots = [spot for spot in spots if levels.left < spot[0] <= width - 9]
            at = max(spots, key=lambda spot: all(math.dist(spot, f["at"]) > 19 for f in flags))
            flags.append({"mark": mark, "on": on, "at": at})
        legend = 18 * math.ceil(len(series) / across) + 4 if len(series) > 1 else 0
        return {"levels": levels, "lines": drawn, "ticks": written, "flags": flags} | {
            "height": PLOT + 34 + legend
        }

    return Chart(title, told, "lines", layout, key)


def scatter(title: str, told: str, dots: Sequence[Dot], write: Callable[[float], str]) -> Chart:
    """Sizes across, on a scale of powers; percent up. A name that is in doubt gets a line."""
    levels = _Levels([0, *(dot.y for dot in dots)], "%", PLOT + 9 * max(0, len(dots) - 4))
    low, high = (
        math.log10(end(dot.x for dot in dots)) + pad for end, pad in ((min, -0.15), (max, 0.15))
    )
    powers = range(math.floor(low), math.ceil(high) + 1)

    def layout(width: int) -> Layout:
        def x(power: float) -> float:
            return levels.left + 8 + (width - levels.left - 16) * (power - low) / (high - low)

        spots = [(x(math.log10(dot.x)), levels.y(dot.y)) for dot in dots]
        taken: list[Box] = [(0, levels.y(0) - 0.5, width, levels.y(0) + 0.5)]
        frame = levels.left, -4, width, levels.height + 8
        drawn = []
        for dot, spot in zip(dots, spots, strict=True):
            label = cut(dot.label, 125)
            others = [other for other in spots if other is not spot]
            box = _place(spot, LETTER * len(label), others, taken, frame)
            taken.append(box)
            near = min(max(spot[0], box[0]), box[2]), min(max(spot[1], box[1]), box[3])
            side = "start" if box[0] > spot[0] else "end" if box[2] < spot[0] else "middle"
            at = {"start": box[0], "end": box[2]}.get(side, (box[0] + box[2]) / 2)
            is_led = math.dist(spot, near) > 9 or any(_gap(box, own) < 12 for own in others)
            name = {"label": label, "name": (at, box[3] - 3, side)}
            drawn.append({"dot": dot, "at": spot, "line": near if is_led else None} | name)
        ticks: list[tuple[float, str, str]] = []
        for size in (digit * 10.0**power for digit in (1, 5, 2, 3) for power in powers):
            left = x(math.log10(size))
            if levels.left + 10 < left < width - 42 and all(abs(left - t[0]) > 84 for t in ticks):
                ticks.append((left, write(size), "middle"))
        return {"levels": levels, "dots": drawn, "ticks": ticks, "height": levels.height + 34}

    return Chart(title, told, "scatter", layout)


def _place(
    spot: Spot, size: float, others: Sequence[Spot], taken: Sequence[Box], frame: Box
) -> Box:
    """The nearest place for a name that covers nothing, or else the one that covers the least."""

    def boxes() -> Iterator[Box]:
        for away in range(7, 120, 9):
            for turn in (0, 6, 3, 9, 1, 5, 7, 11, 2, 4, 8, 10):
                across, up = math.cos(turn * math.pi / 6), math.sin(turn * math.pi / 6)
                sideways = 0 if abs(across) < 0.1 else math.copysign(1, across)
                left = spot[0] + away * across + size * (sideways - 1) / 2
                top = spot[1] - (away + 7) * up - 7
                yield left, top, left + size, top + 14

    def faults(box: Box) -> int:
        is_inside = frame[0] <= box[0] and box[2] <= frame[2]
        is_inside = is_inside and frame[1] <= box[1] and box[3] <= frame[3]
        covered = len([own for own in taken if _overlap(box, own)])
        nearest = min(12, _gap(box, spot) + 2)
        return (
            (0 if is_inside else 100) + covered + len([o for o in others if _gap(box, o) < nearest])
        )

    return min(boxes(), key=faults)


def _gap(box: Box, spot: Spot) -> float:
    across = max(box[0] - spot[0], 0, spot[0] - box[2])
    return math.hypot(across, max(box[1] - spot[1], 0, spot[1] - box[3]))


def _overlap(one: Box, other: Box) -> bool:
    return one[0] < other[2] and other[0] < one[2] and one[1] < other[3] and other[1] < one[3]


def network(title: str, hubs: Sequence[tuple[str, str, Sequence[str]]]) -> Chart:
    """Each hub is a name, what it is to some companies, and their names."""
    names = list(dict.fromkeys(name for _, _, tied in hubs for name in tied))
    kinds = list(dict.fromkeys(kind for _, kind, _ in hubs))
    room = max(22 * len(names), 34 * len(hubs))

    def layout(width: int) -> Layout:
        left = min(0.37 * width, 16 + LETTER * max(map(len, names)))
        right = left + 0.2 * width
        firms = {name: room * (n + 0.5) / len(names) for n, name in enumerate(names)}
        drawn = [
            {"name": cut(name, width - right - 9), "kind": kind, "colour": kinds.index(kind)}
            | {"y": room * (n + 0.5) / len(hubs), "ends": [firms[firm] for firm in tied]}
            for n, (name, kind, tied) in enumerate(hubs)
        ]
        labels = [(cut(name, left - 8), y) for name, y in firms.items()]
        return {"firms": labels, "hubs": drawn, "left": left, "right": right, "height": room}

    told = "; ".join(f"{name} ({kind}): {', '.join(tied)}" for name, kind, tied in hubs)
    return Chart(title, f"{told}.", "network", layout)


@cache
def _environment() -> Environment:
    return Environment(
        loader=FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        finalize=lambda value: round(value, 1) if type(value) is float else value,
    )
