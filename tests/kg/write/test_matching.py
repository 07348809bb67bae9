"""The score of two records, and how records are grouped. No graph is needed."""

import random

import pytest

from kgreport.core.companies import Profile
from kgreport.core.figures import Figure
from kgreport.core.records import CityRecord, CompanyRecord
from kgreport.core.text.capitals import as_a_name
from kgreport.kg.write.matching import keys
from kgreport.kg.write.matching.groups import grouped
from kgreport.kg.write.matching.score import DOUBTFUL, SURE, Traits, score

CITIES = {
    name: CityRecord(id=name, name=name, country=country, latitude=north, longitude=east)
    for name, country, north, east in (
        ("Akron", "US", 41.1, -81.5), ("Kent", "US", 41.15, -81.36),
        ("Tampa", "US", 28, -82.5), ("Cairo", "Egypt", 30, 31.2),
    )
}  # fmt: skip


def record(name, city=None, revenue=None, site=None, source=None, **fields):
    return CompanyRecord(
        name=name,
        source=source or f"{name} {city} {fields}",
        headquarters=CITIES.get(city),
        figures={"revenue": Figure(revenue, 2024)} if revenue else {},
        profile=Profile(website=site),
        **fields,
    )


@pytest.mark.parametrize(
    ("one", "other", "verdict"),
    [
        (record("Zorbo Tire & Rubber", "Akron", 20e9), record("Zorbo", "Kent", 19e9), "sure"),
        (record("ZORBO J B TRANSPORT INC", "Akron"), record("J.B. Zorbo Transport", "Akron"), "sure"),
        (record("Zorbo Bancorp", "Akron"), record("Zorbo Bank", "Akron"), "sure"),
        (record("Zorbo", "Akron", 5e9), record("Zorbo Inc.", "Tampa"), "sure"),
        (record("Zorbo Labs", site="zorbo.com"), record("Zorbo", site="https://www.zorbo.com/en"), "sure"),
        (record("Royal Zorbo N.V.", "Akron", 40e9), record("Zorbo Group", "Akron", 38e9), "sure"),
        (record("Zorbo Precision Industry Co., Ltd.", is_reference=True), record("Zorbo Precision", "Akron", 9e9), "sure"),
        (record("Zorbo Precision Software Ltd.", is_reference=True), record("Zorbo Precision", "Akron", 9e9), "doubtful"),
        (record("Zorbo Precision Manufacturing Company", is_reference=True, tickers=("ZP",), country="US"), record("Zorbo Precision", "Akron", 9e9), "sure"),
        (record("Zorbo & Quill (Z&Q)", "Akron"), record("Zorbo & Quill", "Akron"), "sure"),
        (record("Zorbo", "Akron", 26e9, ceo="Ann B. Lee", tickers=("ZRB",)), record("Quill", "Akron", 24e9, ceo="Ann Lee", tickers=("QL",)), "sure"),
        (record("Zorbo", "Akron", 26e9, ceo="Ann Lee"), record("Quill", "Tampa", 24e9, ceo="Ann Lee"), "doubtful"),
        (record("Zorbo", "Akron", 26e9, ceo="Ann Lee"), record("Quill", "Akron", 4e9, ceo="Ann Lee"), "two"),
        (record("Zorbo", "Akron", 26e9, ceo="Ann Lee", source="list"), record("Quill", "Akron", 24e9, ceo="Ann Lee", source="list"), "two"),
        (record("Zorbo Plastics Lda", "Akron"), record("Zorbo Plastics", is_reference=True), "sure"),
        (record("Royal Zorbo", "Akron"), record("Zorbo", "Tampa"), "two"),
        (record("Zorbo", "Akron"), record("Zorbo", "Tampa"), "doubtful"),
        (record("Zorbo Energy", "Akron"), record("Zorbo", "Akron"), "doubtful"),
        (record("Zorbo Roofing", "Akron"), record("Zorbo Dental", "Akron"), "two"),
        (record("United Bank", "Akron", 1.2e9), record("United Bank", "Cairo", 1.9e9), "doubtful"),
        (record("Zorbo", "Akron", identifiers=("cik:1",)), record("Zorbo", "Akron", identifiers=("cik:2",)), "two"),
    ],
)  # fmt: skip
def test_the_verdict_on_two_records(one, other, verdict):
    points = score(Traits.of(one), Traits.of(other)).points
    assert points == score(Traits.of(other), Traits.of(one)).points
    assert verdict == ("sure" if points >= SURE else "doubtful" if points >= DOUBTFUL else "two")
    for seeker, stored in ((one, other), (other, one)) if verdict != "two" else ():
        assert (keys.exact(seeker) | keys.loose(seeker)) & keys.stored(stored)


def companies(records, **corrections):
    found = grouped({key: Traits.of(own) for key, own in records.items()}, **corrections)
    return ["".join(sorted(company)) for company in found.companies]


def test_identifiers_keep_two_apart_even_through_a_third_record():
    records = {
        "a": record("Zorbo", "Akron", identifiers=("cik:1",)),
        "b": record("Zorbo", "Akron", identifiers=("cik:2", "lei:X")),
        "c": record("Zorbo", "Akron", identifiers=("cik:1", "lei:X")),
    }
    assert companies(records) == ["ac", "b"]


def test_the_end_of_a_link_does_not_part_two_rows_that_match():
    rows = {
        "a": record("Bright Holdings", "Tampa", 12e9, ceo="Ann Lee"),
        "b": record("Bright Holdings", "Akron", 11e9, ceo="Ann Lee"),
    }
    end = record("Bright Holdings", "Akron", is_reference=True)
    assert companies(rows) == ["ab"]
    assert companies(rows | {"c": end}) == ["abc"]


def test_a_bare_name_between_two_namesakes_joins_neither():
    records = {"a": record("Zorbo", "Akron"), "b": record("Zorbo", "Tampa"), "c": record("Zorbo")}
    assert companies(records) == ["a", "b", "c"]
    assert companies(records, same=[("c", "b")]) == ["a", "bc"]


@pytest.mark.parametrize("seed", range(5))
def test_the_order_of_records_means_nothing(seed):
    draw = random.Random(seed)
    names, cities = ["Zorbo", "Zorbo Group", "Zorbo Energy"], [None, *CITIES]
    pairs = [
        (key, record(draw.choice(names), draw.choice(cities), source=key)) for key in "abcdefg"
    ]
    assert companies(dict(pairs)) == companies(dict(draw.sample(pairs, len(pairs))))


@pytest.mark.parametrize(
    ("capitals", "name"),
    [
        ("BANK OF THE OZARKS INC", "Bank of the Ozarks Inc"),
        ("AT&T SERVICES LLC", "AT&T Services LLC"),
        ("MCDONALD'S CORP", "McDonald's Corp"),
        ("CVS HEALTH CORP", "CVS Health Corp"),
        ("BASF", "BASF"),
    ],
)
def test_names_in_capitals_are_set_as_names(capitals, name):
    assert as_a_name(capitals) == name
