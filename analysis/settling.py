"""Conditions on a change or on another company, worked out before records are asked."""

from typing import NamedTuple

from kgreport.analysis import changes
from kgreport.analysis.records import Listing, Records, UnanswerableError
from kgreport.core import measures
from kgreport.core.companies import Company
from kgreport.core.measures import RATIOS, Measure
from kgreport.core.relations import ROLES
from kgreport.core.sets import CompanySet, Condition

MOST_HISTORIES = 20_000  # companies


class Settled(NamedTuple):
    set: CompanySet
    unjudged: int


def measure_named(name: str, records: Records) -> Measure:
    return RATIOS.get(name) or measures.named(name, records.measures)


def with_histories(of: CompanySet, measure: Measure, records: Records) -> Listing:
    if not of.is_named and (count := records.first(of, measure, False, 1).total) > MOST_HISTORIES:
        raise UnanswerableError(
            f"Changes are not worked out for as many as {count:,} companies. "
            "Name a place or an industry."
        )
    return records.first(of, measure, False, MOST_HISTORIES)


def settled(of: CompanySet, records: Records) -> Settled:
    if of.deal_years and not (of.links and "price" in ROLES[of.links[-1]].relation.attributes):
        raise UnanswerableError("Only deals can be chosen by their year.")
    if of.links and not (of.names or of.within):
        raise UnanswerableError("Links need a company or a person to start from.")
    inner = settled(of.within, records) if of.within else None
    where = tuple(_with_value(test, of, records) for test in of.where)
    of = of.but(within=inner.set if inner else None, where=where)
    unjudged = inner.unjudged if inner else 0
    if not any(test.of_change for test in where):
        return Settled(of, unjudged)
    ids, undecided = _passing(of, records)
    return Settled(CompanySet.of_ids(ids, of.year).but(top=of.top), unjudged + undecided)


def _with_value(test: Condition, of: CompanySet, records: Records) -> Condition:
    if not test.than:
        return test
    measure = measure_named(test.measure, records)
    other = CompanySet(names=(test.than,), year=test.year or of.year)
    for company in records.first(other, measure, False, 1).companies:
        if (value := company.value(measure)) is not None:
            return test.but(value=value, than=None)
    raise UnanswerableError(f"The {measure.noun} of {test.than.name} is not known.")


def _passing(of: CompanySet, records: Records) -> tuple[list[str], int]:
    """The ids of those that meet its conditions, and how many could not be judged."""
    plain = tuple(test for test in of.where if not test.of_change)
    start = of.but(where=() if of.is_either else plain, is_either=False, top=None)
    tests = [test for test in of.where if of.is_either or test.of_change]
    verdicts: dict[str, list[bool | None]] = {}
    unjudged = 0
    for name in dict.fromkeys(test.measure for test in tests):
        measure = measure_named(name, records)
        listing = with_histories(start, measure, records)
        unjudged = listing.unjudged
        for company in listing.companies:
            own = (
                _passes(company, measure, test, of.year) for test in tests if test.measure == name
            )
            verdicts.setdefault(company.id, []).extend(own)
    joined = {key: _any(own) if of.is_either else _all(own) for key, own in verdicts.items()}
    passing = [key for key, verdict in joined.items() if verdict]
    return passing, unjudged + list(joined.values()).count(None)


def _passes(company: Company, measure: Measure, test: Condition, year: int | None) -> bool | None:
    if test.of_change:
        return changes.passes(
            changes.of_company(company, measure, test.since, test.year or year), test
        )
    figure = company.years(measure).get(test.year) if test.year else company.figure(measure)
    return test.holds(figure.value) if figure else None


def _all(verdicts: list[bool | None]) -> bool | None:
    if False in verdicts:
        return False
    return None if None in verdicts else True


def _any(verdicts: list[bool | None]) -> bool | None:
    if True in verdicts:
        return True
    return None if None in verdicts else False
