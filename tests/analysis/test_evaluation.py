"""`evaluate` on companies in memory."""

import pytest
from pytest import approx

from kgreport.analysis.evaluation import evaluate
from kgreport.analysis.records import UnanswerableError
from kgreport.analysis.saved import SavedRecords
from kgreport.core import history
from kgreport.core.companies import Company
from kgreport.core.figures import Figure
from kgreport.core.measures import MEASURES, RATIOS
from kgreport.core.questions import (
    ChangeOf,
    CountOf,
    FigureOf,
    GroupsOf,
    HistoryOf,
    ListOf,
    Order,
    PlaceOf,
    RankOf,
    ShareOf,
    TotalOf,
)
from kgreport.core.sets import CompanySet, Condition, Name, Top


def firm(name, owners=(), old=False, **measures):
    """Each measure is given by year."""
    series = {
        measure: [
            Figure(years[year], year, source="A list") for year in sorted(years, reverse=True)
        ]
        for measure, years in measures.items()
    }
    figures, past = history.unfolded(series)
    for figure in figures.values():
        figure.is_old = old
    return Company(id=name, name=name, owners=list(owners), figures=figures, history=past)


FIRMS = [
    firm(
        "Acme", revenue={2023: 80, 2024: 100}, net_income={2023: -10, 2024: 20}, employees={2024: 4}
    ),
    firm("Borel", ["Acme"], revenue={2023: 10, 2024: 30}, net_income={2024: 9}),
    firm("Corvin", revenue={2023: 50, 2024: 40}, net_income={2023: 2, 2024: -6}),
    firm("Dunmow", old=True, revenue={2012: 900}),
    firm("Elmet", ["Dunmow"], revenue={2022: 40}),
    firm("Fescue"),
]


def found(question, firms=FIRMS):
    return evaluate(question, SavedRecords(firms, RATIOS | MEASURES))


def named(*names, year=None):
    return CompanySet.of_ids(list(names), year)


def test_a_total_says_whom_it_covers_and_why_it_leaves_out_the_rest():
    total = found(TotalOf(measure="revenue"))
    assert (total.value, total.count, total.covered) == (180, 6, 4)
    assert total.left_out == {"unknown": 1, "old": 1, "in_parent": 1}
    assert (total.first_year, total.last_year, total.sources) == (2022, 2024, ["A list"])


@pytest.mark.parametrize(
    ("names", "total"),
    [
        (["Acme", "Borel"], 100),
        (["Borel", "Corvin"], 70),
        (["Dunmow", "Elmet"], 40),
        (["Fescue"], None),
    ],
)
def test_a_subsidiary_counts_unless_its_parents_own_figure_does(names, total):
    assert found(TotalOf(of=named(*names), measure="revenue")).value == total


def test_of_two_that_own_each_other_one_counts():
    firms = [firm("Acme", ["Borel"], revenue={2024: 5}), firm("Borel", ["Acme"], revenue={2024: 7})]
    assert found(TotalOf(measure="revenue"), firms).value == 5


def test_a_year_that_is_asked_for_is_never_old():
    assert found(TotalOf(of=CompanySet(year=2012), measure="revenue")).value == 900


def test_a_margin_is_of_the_companies_in_the_totals():
    assert found(TotalOf(measure="net_margin")).value == approx((20 - 6) / (100 + 40))


@pytest.mark.parametrize(("method", "value"), [("mean", 60), ("median", 40)])
def test_averages_follow_the_same_rules(method, value):
    assert found(TotalOf(measure="revenue", method=method)).value == value


def test_equal_figures_share_a_rank_and_an_old_one_has_none():
    ranks = {c.name: found(RankOf(company=Name.of("company", c.name))) for c in FIRMS}
    assert [rank.value for rank in ranks.values()] == [1, 4, 2, None, 2, None]
    assert ranks["Corvin"].is_tied and not ranks["Acme"].is_tied
    assert [company.name for company in found(PlaceOf(place=2)).companies] == ["Corvin", "Elmet"]


def test_a_list_has_old_figures_too_and_unknown_ones_last():
    names = [company.name for company in found(ListOf()).companies]
    assert (names[0], names[-1]) == ("Dunmow", "Fescue")


def test_a_share_tells_of_the_losses_in_its_whole():
    share = found(ShareOf(part=named("Acme"), measure="net_income"))
    assert (share.part, share.whole, share.losses) == (20, 14, 1)
    assert found(ShareOf(part=named("Acme"), measure="revenue")).value == approx(100 / 180)


def test_a_change_in_a_total_is_of_those_known_in_both_years():
    change = found(ChangeOf(measure="revenue"))
    assert change.value == approx(140 / 130 - 1) and change.covered == 2


@pytest.mark.parametrize(
    ("by", "first", "left_out"), [("amount", "Acme", 0), ("rate", "Corvin", 1)]
)
def test_a_change_from_a_loss_has_an_amount_but_no_rate(by, first, left_out):
    ranked = found(PlaceOf(order=Order(measure="net_income", change=by)))
    assert (ranked.companies[0].name, ranked.left_out.get("no_rate", 0)) == (first, left_out)


@pytest.mark.parametrize(
    ("test", "count", "unjudged"),
    [
        (Condition(measure="net_income", comparator="<", value=0), 1, 3),
        (Condition(measure="revenue", comparator="<", value=0, of_change=True), 1, 3),
        (
            Condition(
                measure="revenue", comparator=">", value=0, than=Name.of("company", "Corvin")
            ),
            2,
            1,
        ),
    ],
)
def test_those_that_a_condition_cannot_judge_are_counted(test, count, unjudged):
    counted = found(CountOf(of=CompanySet(where=(test,))))
    assert (counted.value, counted.left_out["unjudged"]) == (count, unjudged)


def test_a_ratio_that_is_not_stored_is_worked_out():
    assert found(FigureOf(of=named("Acme"), measure="net_income_per_employee")).value == 5


def test_the_first_of_a_set_can_be_added_up():
    top = CompanySet(top=Top(count=2, measure="net_income"))
    assert found(TotalOf(of=top, measure="revenue")).value == 100


def test_years_of_revenue_add_up():
    assert found(HistoryOf(of=named("Acme"), measure="revenue", pick="sum")).value == 180


@pytest.mark.parametrize(
    "question",
    [
        TotalOf(measure="founded"),
        ShareOf(part=named("Acme"), measure="net_margin"),
        HistoryOf(of=named("Acme"), measure="employees", pick="sum"),
        HistoryOf(measure="revenue"),
        CountOf(of=CompanySet(among=(Name.of("city", "Dayton"),))),
        CountOf(of=CompanySet(deal_years=(2019, 2019))),
        GroupsOf(by="city"),
    ],
    ids=lambda question: question.what,
)
def test_a_part_that_cannot_be_carried_out_is_refused(question):
    with pytest.raises(UnanswerableError):
        found(question)
