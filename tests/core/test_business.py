"""A company's main business, from its labels and codes."""

import pytest

from kgreport.core import industries
from kgreport.core.business import business, part_in


@pytest.mark.parametrize(
    ("clues", "path"),
    [
        (["label:Pipelines"], ("Energy", "Oil and Gas Companies", "Oil and Gas Pipeline Companies")),
        (["sic:1381"], ("Energy", "Oil and Gas Companies", "Oilfield Service Companies")),
        (["naics:324110"], ("Energy", "Oil and Gas Companies", "Oil Refiners")),
        (["label:Mining, Crude-Oil Production"], ()),
        (["label:Mining, Crude-Oil Production", "sector:Energy"], ("Energy", "Oil and Gas Companies", "Oil and Gas Producers")),
        (["label:Mining, Crude-Oil Production", "sector:Materials"], ("Materials", "Metals and Mining Companies", "Miners")),
        (["label:Consumer Durables", "tag:Automotive"], ("Consumer Discretionary", "Automotive Companies")),
        (["label:Financials", "label:Diversified Financials", "tag:Insurance"], ("Financials", "Insurance Companies")),
        (["label:Health Care REITs"], ("Real Estate", "Real Estate Companies", "Property Trusts")),
        (["label:Chemicals", "index:Health Care"], ("Health Care",)),
        (["sic:6021", "corrected:Insurance Companies"], ("Financials", "Insurance Companies")),
    ],
)  # fmt: skip
def test_the_finest_branch_that_the_clues_agree_on(clues, path):
    assert business(frozenset(clues)).path == path


def test_a_spanning_label_adds_no_industry_once_another_has_decided():
    found = business(frozenset(["label:Mining, Crude-Oil Production", "sic:1311"]))
    assert "Metals and Mining Companies" not in found.categories


@pytest.mark.parametrize(
    ("clue", "part"),
    [("label:Software", "main"), ("label:Technology", "unknown"), ("label:Banking", "other")],
)
def test_a_sector_shows_neither_that_it_is_this_business_nor_another(clue, part):
    assert part_in(business(frozenset([clue])).main, ["Software Companies"]) == part


@pytest.mark.parametrize("name", industries.tree())
def test_every_category_is_its_own_clue(name):
    assert business(frozenset([f"corrected:{name}"])).main[0] == name


@pytest.mark.parametrize(
    ("label", "industry"),
    [
        ("Intellectual Property", "Real Estate Companies"),
        ("Data Mining", "Metals and Mining Companies"),
        ("Electronic Health Records", "Electronic Products Manufacturers"),
        ("Independent Pharmacies", "Pharmaceutical Companies"),
        ("Dental", "Medical Device Companies"),
    ],
)
def test_a_label_that_only_borrows_a_word_is_not_of_that_industry(label, industry):
    assert industry not in business(frozenset([f"tag:{label}"])).categories
