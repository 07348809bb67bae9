import pytest

from kgreport.analysis import adding, ranking


@pytest.mark.parametrize(
    ("years", "old"), [({2024: 9, 2025: 3}, 2019), ({2023: 4, 2024: 4}, 2019), ({}, 0)]
)
def test_figures_are_old_from_five_years_before_the_commonest(years, old):
    assert adding.newest_old_year(years) == old


def test_a_sum_does_not_depend_on_the_order():
    values = [1e16, 1.0, -1e16, 1.0]
    assert adding.added(values) == adding.added(sorted(values)) == 2


@pytest.mark.parametrize("whole", [None, 0, -5])
def test_there_is_no_share_of_nothing_or_of_a_loss(whole):
    assert adding.share(3, whole) is None


def test_ratios_that_differ_only_in_their_last_digit_are_level():
    assert ranking.rank(0.3, [0.1 + 0.2, 0.5]) == 2
