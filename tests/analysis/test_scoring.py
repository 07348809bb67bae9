import pytest

from kgreport import UsageError
from kgreport.analysis.scoring import checked_weights, choice
from kgreport.reports import choosing

EVEN = checked_weights({})


def totals(values, weights=EVEN):
    return {own.name: own.total for own in choice("ABC", values, weights).scores}


def test_pay_is_a_cost():
    assert totals({"cost": [160, 100, 100]}) == {"B": 100, "C": 100, "A": pytest.approx(0)}


def test_a_city_with_no_figures_is_unscored_and_not_last_by_score():
    found = totals({"talent": [1000, 100, None], "cost": [1, 1, None], "companies": [4, 4, 9]})
    assert found["C"] is None and found["A"] > found["B"] > 0


def test_a_criterion_that_one_scored_city_lacks_counts_for_none():
    values = {"talent": [9, 9, 9], "cost": [1, 1, 1], "growth": [1.2, 1.0, None]}
    assert totals(values) == {"A": 100, "B": 100, "C": 100}


def test_a_close_choice_names_the_weight_that_would_turn_it():
    values = {"talent": [1000, 400, 100], "cost": [115, 100, 150]}
    found = choice("ABC", values, EVEN)
    assert (found.scores[0].name, *found.upset) == ("A", "B", ["cost"], [])
    assert choice("ABC", values, checked_weights({"pay": 2})).scores[0].name == "B"


def test_a_city_that_is_best_at_everything_wins_by_any_weights():
    assert choice("ABC", {"talent": [9, 5, 1], "cost": [1, 2, 3]}, EVEN).upset is None


@pytest.mark.parametrize(
    "weights", [{"sunshine": 1}, {"cost": -1}, {"cost": float("nan")}, dict.fromkeys(EVEN, 0)]
)
def test_a_mistaken_weight_is_refused(weights):
    with pytest.raises(UsageError):
        checked_weights(weights)


def test_a_headlines_reason_is_one_on_which_the_winner_leads_every_city():
    values = {"cost": [75, 101, 62], "specialisation": [1.5, 1.1, 0.6], "talent": [1195, 1267, 339]}
    found = choice(["Elm", "Oak", "Ash"], values, EVEN)
    assert found.scored[0].name == "Elm"
    assert choosing.best_at(found.scored[0], found) == "specialisation"
