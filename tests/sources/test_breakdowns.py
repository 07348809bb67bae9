"""Segments, regions and backlog, from what a filing tags."""

import datetime as dt
from types import SimpleNamespace

import pytest

from kgreport.core.figures import Figure
from kgreport.sources.filings import breakdowns

END = dt.date(2024, 12, 31)


def fact(millions, **axes):
    dimensions = {f"us-gaap:{axis}": member for axis, member in axes.items()}
    context = {"start_date": "2024-01-01", "end_date": END.isoformat(), "dimensions": dimensions}
    return SimpleNamespace(
        concept="us-gaap:Revenues", numeric_value=millions * 1e6, context=context
    )


def segments(members, *others):
    own = (fact(v, **{breakdowns.SEGMENTS: f"x:{name}Member"}) for name, v in members.items())
    found = breakdowns.read([fact(1000), *own, *others], END, 2024, Figure(value=1e9), "").segments
    return found and ({p.name: p.revenue / 1e6 for p in found.parts}, found.remainder / 1e6)


@pytest.mark.parametrize(
    "members, expected",
    [
        ({"Cars": 700, "Vans": 300}, ({"Cars": 700, "Vans": 300}, 0)),
        ({"Cars": 700, "Vans": 240}, ({"Cars": 700, "Vans": 240}, 60)),
        ({"Cars": 700, "Vans": 350}, ({"Cars": 700, "Vans": 350}, -50)),
        ({"Cars": 700, "Sedans": 420, "Vans": 300}, ({"Cars": 700, "Vans": 300}, 0)),
        (
            {"Cars": 450, "Vans": 250, "Vehicles": 700, "Loans": 300},
            ({"Cars": 450, "Vans": 250, "Loans": 300}, 0),
        ),
        ({"Cars": 900, "Vans": 800}, None),
    ],
    ids=["whole", "remainder", "sales between them", "part of a part", "subtotal", "unclear"],
)
def test_segments_add_up_or_show_their_remainder(members, expected):
    assert segments(members) == expected


def test_a_segments_sales_in_one_region_are_not_added():
    within = fact(200, **{breakdowns.SEGMENTS: "x:TrucksMember", breakdowns.REGIONS: "country:US"})
    assert segments({"Cars": 700, "Vans": 240}, within) == ({"Cars": 700, "Vans": 240}, 60)


@pytest.mark.parametrize(
    ("text", "is_of_long_ones"),
    [
        ("Our remaining performance obligations were $5 million. Half is due in a year.", False),
        ("Remaining performance obligations from contracts longer than one year were $5.", True),
        ("We omit performance obligations of contracts with a term of 12 months or less.", True),
    ],
)
def test_a_backlog_that_leaves_out_short_contracts_is_marked(text, is_of_long_ones):
    owed = fact(5)
    owed.concept = "us-gaap:RevenueRemainingPerformanceObligation"
    found = breakdowns.read([fact(1000), owed], END, 2024, Figure(value=1e9), text)
    assert (found.backlog, found.is_backlog_of_long_contracts) == (5e6, is_of_long_ones)
