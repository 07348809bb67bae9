"""Questions on ratios, on changes over the years, and on a list's sectors and industries."""

import pytest

from kgreport import ask, import_companies

LIST = """name,city,region,sector,industry,year,revenue,net income,assets,employees
Borel Air,Dayton,Ohio,Transport,Air Freight,2022,100000000,-5000000,50000000,500
Borel Air,Dayton,Ohio,Transport,Air Freight,2023,90000000,-4000000,50000000,450
Borel Air,Dayton,Ohio,Transport,Air Freight,2024,80000000,-2000000,40000000,400
Corvin Rail,Dayton,Ohio,Transport,Rail Lines,2022,200000000,10000000,900000000,1000
Corvin Rail,Dayton,Ohio,Transport,Rail Lines,2023,260000000,-1000000,900000000,1000
Corvin Rail,Dayton,Ohio,Transport,Rail Lines,2024,250000000,20000000,1000000000,950
Dunmow Track,Provo,Utah,Transport,Rail Lines,2022,50000000,5000000,20000000,100
Dunmow Track,Provo,Utah,Transport,Rail Lines,2023,80000000,6000000,30000000,150
Dunmow Track,Provo,Utah,Transport,Rail Lines,2024,110000000,8000000,40000000,200
Elmet Cargo,Dayton,Ohio,Transport,Sea Freight,2024,500000000,1000000,100000000,2000
"""


@pytest.fixture
def listed(own, tmp_path):
    (tmp_path / "list.csv").write_text(LIST)
    import_companies(tmp_path / "list.csv", graph=own)


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("Which companies have a return on assets above 5%?", ["Dunmow Track"]),
        ("Top two by profit per employee", ["Dunmow Track", "Corvin Rail"]),
        ("Who has more assets than revenue?", ["Corvin Rail"]),
        ("Whose revenue has fallen two years in a row?", ["Borel Air"]),
        ("Which companies made a loss in both 2022 and 2023?", ["Borel Air"]),
        ("Whose head count fell by more than 10% from 2022 to 2024?", ["Borel Air"]),
        ("Which of Borel Air and Corvin Rail made a profit?", ["Corvin Rail"]),
        ("Companies whose revenue fell but profit rose", ["Borel Air", "Corvin Rail"]),
        ("Whose head count fell two years running?", ["Borel Air"]),
        ("Who has doubled revenue since 2022?", ["Dunmow Track"]),
        ("Which company comes third by revenue?", ["Dunmow Track"]),
        ("Who made the smallest loss in 2023?", ["Corvin Rail"]),
        ("Leaving Ohio aside, which companies did not make a loss?", ["Dunmow Track"]),
        ("Other companies in the same industry as Corvin Rail", ["Dunmow Track"]),
    ],
)
def test_ratios_and_changes_choose_companies(listed, question, expected):
    result = ask(question)
    found = [company["name"] for company in result["companies"]]
    assert (found, result["answered"]) == (expected, True)


@pytest.mark.parametrize(
    ("question", "stated"),
    [
        ("Corvin Rail's profit as a percentage of assets", "a return on assets of 2.0% (2024)"),
        ("Dunmow Track's revenue CAGR from 2022 to 2024", "(48.3% a year)"),
        ("Borel Air's cumulative net income from 2022 to 2024", "-$11 million over 3 years"),
        ("How much did combined revenue in Ohio grow from 2022 to 2024?", "rose 10.0%"),
        ("Which state grew its head count fastest from 2022 to 2024?", "Utah has the highest"),
        ("Total revenue of companies whose head count fell", "is $330 million"),
        ("Which state has the most companies whose head count rose?", "Utah has the most"),
        ("Which sector has the most companies?", "Transport has the most companies: 4"),
        ("Which industry has the most companies?", "Rail Lines has the most companies: 2"),
    ],
)
def test_ratios_changes_and_sectors_are_stated_first(listed, question, stated):
    result = ask(question)
    assert result["answered"] and stated in result["answer"].partition("\n")[0]


def test_a_loss_that_is_a_profit_is_corrected(listed):
    assert ask("How large was Dunmow Track's loss?")["corrected"]
    assert not ask("How large was Borel Air's loss?")["corrected"]


@pytest.mark.parametrize(
    ("question", "word"),
    [
        ("Which state has the 2nd most companies?", "2nd"),
        ("Total revenue in Rail Lines less Corvin Rail", "Rail"),
        ("Corvin Rail's cumulative net income", "cumulative"),
        ("How many work in Ohio, I mean at companies based there?", "mean"),
        ("Which company is the largest? Use the Air Freight industry.", "Freight"),
    ],
)
def test_a_word_that_would_change_the_answer_is_not_passed_over(listed, question, word):
    assert word in ask(question)["unused"]
