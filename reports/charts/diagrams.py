"""The geometry of diagrams of links. `templates/charts.svg.j2` draws them."""

import textwrap
from collections.abc import Sequence
from typing import NamedTuple

from kgreport.core.text.names import one_line
from kgreport.reports.charts.shapes import LETTER, Chart, Layout, cut

LINE = 15  # the height of a line of text
GAP = 46  # between two boxes of a path, for the words on its link


class Stop(NamedTuple):
    """A party on a path, with the link that leads to it."""

    name: str
    is_person: bool
    link: str
    is_former: bool


class Point(NamedTuple):
    name: str
    is_person: bool
    is_member: bool


def _lines(text: str, room: float, most: int) -> list[str]:
    width = max(6, int(room / (LETTER - 0.3)))
    return textwrap.wrap(one_line(text), width, max_lines=most, placeholder="…")


def paths(title: str, told: str, start: Stop, each: Sequence[Sequence[Stop]], key: str) -> Chart:
    """One end lies across the top and the other across the bottom. Each path is a column."""

    def layout(width: int) -> Layout:
        whole = min(width, 240 * len(each))
        column = whole / len(each)
        names = [_lines(stop.name, column - 16, 3) for path in each for stop in path[:-1]]
        high = 10 + LINE * max(map(len, names), default=1)
        longest = max(map(len, each))
        top, bottom = 28, 28 + longest * GAP + (longest - 1) * high

        def box(stop: Stop, x: float, y: float, wide: float, tall: float, most: int) -> Layout:
            lines = _lines(stop.name, wide - 10, most)
            first = y + (tall - LINE * len(lines)) / 2 + 11.5
            return {"stop": stop, "at": (x, y, wide, tall), "lines": lines, "first": first}

        ends = [box(start, 1, 1, whole - 2, 27, 1), box(each[0][-1], 1, bottom, whole - 2, 27, 1)]
        boxes, links = [], []
        for n, path in enumerate(each):
            gap = (bottom - top - high * (len(path) - 1)) / len(path)
            for place, stop in enumerate(path):
                y = top + place * (gap + high)
                words = _lines(stop.link, column - 6, 2)
                links.append(
                    {"x": column * (n + 0.5), "from": y, "to": y + gap, "stop": stop}
                    | {"words": words, "top": y + (gap - 14 * len(words)) / 2 - 2}
                )
                if place < len(path) - 1:
                    boxes.append(box(stop, column * n + 3, y + gap, column - 6, high, 3))
        return {"ends": ends, "boxes": boxes, "links": links, "height": bottom + 32}

    return Chart(title, told, "paths", layout, key)


def arcs(
    title: str, told: str, points: Sequence[Point], links: Sequence[tuple[int, int, str]], key: str
) -> Chart:
    """The names stand in a list, so that none hides another, and each link is an arc beside it."""
    kinds = list(dict.fromkeys(kind for _, _, kind in links))
    step = 21

    def layout(width: int) -> Layout:
        spine = min(0.56 * width, 260)
        farthest = max(abs(one - other) for one, other, _ in links)
        rows = [
            {"point": point, "label": cut(point.name, spine - 10), "y": 8 + step * n}
            for n, point in enumerate(points)
        ]
        reach = min(width - spine - 4, 200)
        drawn = [
            {
                "from": 8 + step * min(one, other),
                "to": 8 + step * max(one, other),
                "reach": 10 + (reach - 10) * (abs(one - other) - 1) / max(8, farthest - 1),
                "colour": kinds.index(kind),
            }
            for one, other, kind in links
        ]
        across, below = max(1, width // 120), step * len(points) + 12
        legend = [
            (kind, width / across * (n % across), below + 18 * (n // across))
            for n, kind in enumerate(kinds)
        ]
        height = legend[-1][2] + 6
        return {"rows": rows, "arcs": drawn, "spine": spine, "legend": legend, "height": height}

    return Chart(title, told, "arcs", layout, key)
