"""The suppliers and customers that a 10-K's sentences name."""

import pytest

from kgreport.core.records import CompanyRecord
from kgreport.sources.filings import trade

RULES = trade.rules("before") | trade.rules("after")


def read(*paragraphs):
    found = trade.named([list(paragraphs)], CompanyRecord(name="Zenith Pumps, Inc.", source=""))
    return {(side, own.name) for side, mentions in found.items() for own in mentions}


@pytest.mark.parametrize("name", RULES)
def test_a_rule_reads_its_example(name):
    assert read(RULES[name].example) == {(RULES[name].side, "Acme Corp.")}


def test_one_sentence_can_name_both_and_the_filer_may_use_its_own_name():
    found = read("Zenith buys steel from Acme Corp. and Borel AG, and sells pumps to Cole Inc.")
    assert found == {
        ("supplier", "Acme Corp."),
        ("supplier", "Borel AG"),
        ("customer", "Cole Inc."),
    }


@pytest.mark.parametrize(
    "sentence",
    [
        "Until 2021, our pumps were manufactured by Acme Corp.",
        "We do not sell to Acme Corp.",
        "We intend to sell our pumps to Acme Corp.",
        "Our competitors purchase steel from Acme Corp.",
        "We sold our valve division to Acme Corp.",
        "Our Dayton plant was purchased from Acme Corp. in 2019.",
        "Our largest customer is the Department of Defense.",
        "Zorvex accounted for 40% of our revenue.",
        "We use the Black-Scholes model to value options.",
    ],
)
def test_what_is_no_present_trade_gives_no_link(sentence):
    assert read(sentence) == set()


def test_suppliers_in_a_list_of_competitors_are_not_its_own():
    assert (
        read("Our competitors include:", "• suppliers of pumps, such as Acme Corp. and Borel AG;")
        == set()
    )
