"""Which publisher's figure is shown, and between which figures a change is worked out."""

import datetime as dt

import pytest

from kgreport.core import history, publishers
from kgreport.core.figures import CORRECTIONS, Figure
from kgreport.core.provenance import Source, with_publishers


def series(source, **years):
    return [Figure(value, int(year[1:]), source=source) for year, value in reversed(years.items())]


def unfolded(*revenues, profits=()):
    parts = [{"revenue": own} for own in revenues] + [{"net_income": own} for own in profits]
    return history.unfolded(publishers.joined(*publishers.aligned(parts)))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    ("winner", "loser"),
    [
        (series(CORRECTIONS, y2024=1), series("SEC EDGAR, 10-K 1", y2024=2)),
        (series("Acme, 10-K for 2024", y2024=1), series("list", y2023=3, y2024=2)),
        (series("list", y2023=3, y2024=1), series("other", y2024=2)),
        (series("list", y2020=1), [Figure(2, as_of=dt.date(2026, 1, 1), source="undated")]),
    ],
)
def test_which_figure_is_shown(winner, loser, order):
    assert unfolded(*[winner, loser][::order])[0]["revenue"].value == 1


def test_no_change_is_worked_out_between_two_publishers():
    now, past = unfolded(series("gross", y2023=160), series("net", y2024=80))
    assert "revenue_growth" not in now
    assert history.breaks({figure.year: figure for figure in past["revenue"]}) == [2024]


def test_publishers_that_agree_on_a_year_make_one_series():
    now, _ = unfolded(
        series("a", y2021=100, y2022=110, y2023=120), series("b", y2021=101, y2024=132)
    )
    assert now["revenue_growth"].value == pytest.approx(0.1)


def test_after_a_break_growth_is_that_of_the_last_year_that_has_one():
    now, _ = unfolded(series("gross", y2023=160, y2024=168), series("net", y2025=85))
    growth = now["revenue_growth"]
    assert (growth.year, growth.value) == (2024, pytest.approx(0.05))
    assert [part.value for part in growth.parts] == [160, 168]


def test_a_margin_is_of_one_publishers_figures():
    gross, net = series("gross", y2023=150, y2024=160), series("net", y2024=80)
    assert unfolded(gross, net, profits=[series("net", y2024=8)])[0]["net_margin"].value == 0.1
    assert "net_margin" not in unfolded(gross, profits=[series("net", y2024=8)])[0]


@pytest.mark.parametrize(
    ("columns", "stated", "expected"),
    [
        ("x", "", ["top500_*.csv"] * 2),
        ("y", "", ["top500_2023.csv", "top500_2024.csv"]),
        ("x", "Top", ["Top", "Top"]),
    ],
)
def test_editions_share_a_publisher(columns, stated, expected):
    first = Source(name="top500_2023.csv", columns="x", publisher=stated, is_stated=bool(stated))
    table = with_publishers([Source(name="top500_2024.csv", columns=columns), first])
    assert [source.publisher for source in table] == expected
