import math
import random

import pytest

from kgreport.reports.charts import shapes
from kgreport.reports.charts.shapes import Bar, Dot


@pytest.mark.parametrize("width", [shapes.NARROW, 640])
def test_a_loss_lies_left_of_a_zero_line(width):
    layout = shapes.bars("Profit", [Bar("A", 90, "90"), Bar("B", -10, "-10")]).layout(width)
    profit, loss = layout["rows"]
    assert profit["x"] == pytest.approx(layout["zero"])
    assert loss["x"] + loss["length"] == pytest.approx(layout["zero"])


@pytest.mark.parametrize("width", [shapes.NARROW, 640])
@pytest.mark.parametrize("seed", range(5))
def test_every_dot_has_a_name_that_is_nearest_to_it_or_a_line_to_it(seed, width):
    chance = random.Random(seed)
    dots = [Dot(f"Firm {n}", chance.uniform(1e9, 9e9), chance.gauss(8, 3)) for n in range(12)]

    drawn = shapes.scatter("Margins", "", dots, str).layout(width)["dots"]

    assert [own["label"] for own in drawn] == [dot.label for dot in dots]
    for own in (own for own in drawn if not own["line"] and own["name"][2] != "middle"):
        assert min(drawn, key=lambda other: math.dist(other["at"], own["name"][:2])) is own
