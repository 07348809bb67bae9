import pytest
from pydantic import ValidationError

from kgreport.core.measures import MEASURES
from kgreport.core.sets import CompanySet, Condition, Name, Top
from kgreport.reports.wording import say

OHIO, BANKS = Name.of("region", "Ohio"), Name.of("industry", "Banks")
LARGE = Condition(measure="revenue", comparator=">", value=5e9)


def test_a_set_words_itself_and_prints_itself_as_options():
    chosen = CompanySet(among=(BANKS, OHIO), where=(LARGE,), year=2023)
    assert say("sets.companies", chosen, MEASURES, 3) == [
        "3 companies in Banks based in Ohio with revenue over $5 billion"
    ]
    assert chosen.options() == [
        *("--industry", "Banks", "--region", "Ohio"),
        *("--where", "revenue > 5000000000", "--year", "2023"),
    ]


@pytest.mark.parametrize(
    "part", [{"outside": (OHIO,)}, {"top": Top(count=3)}, {"where": (LARGE.but(of_change=True),)}]
)
def test_a_set_that_no_options_give_has_none(part):
    assert CompanySet(**part).options() is None


@pytest.mark.parametrize("part", [{"unionised": True}, {"links": ("friend",)}, {"year": 1066}])
def test_a_part_that_a_set_cannot_have_is_an_error(part):
    with pytest.raises(ValidationError):
        CompanySet(**part)
