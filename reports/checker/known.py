"""A report's evidence as `verify` needs it: companies to ask about, and what it records besides."""

import datetime as dt
from collections import defaultdict
from functools import cache
from typing import NamedTuple

from kgreport.analysis import concentration
from kgreport.analysis.evaluation import evaluate
from kgreport.analysis.records import UnanswerableError
from kgreport.core.companies import Company
from kgreport.core.evidence import (
    AnswerEvidence,
    CityEvidence,
    CompanyEvidence,
    Evidence,
    GroupEvidence,
    ScreenEvidence,
)
from kgreport.core.figures import Totals
from kgreport.core.measures import MAIN, Measure
from kgreport.core.places import country_code, us_state
from kgreport.core.questions import Finding, Question, RankOf, ShareOf, TotalOf
from kgreport.core.relations import ROLES
from kgreport.core.text.names import fold
from kgreport.reports.records import records_of

GROUP = ""  # the owner of what is true of all the report's companies together
SPANS = ("week", "month", "year")  # as the names of values: the change in a price


class Value(NamedTuple):
    number: float
    unit: str = ""  # a currency, "%" or none
    year: int | None = None
    day: dt.date | None = None
    is_current: bool = True


def value_of(number: float, measure: Measure, year: int | None = None) -> Value:
    """As a sentence would state it."""
    if measure.unit == "fraction":
        return Value(100 * number, "%", year)
    return Value(number, "USD" if measure.is_money else "", year)


@cache
def place_key(name: str) -> str:
    """One key for "U.S." and "United States", and one for "New York" and "New York City"."""
    code = None if us_state(name) else country_code(name)
    return code or fold(name).replace("new york city", "new york")


def place_keys(*parts: str | None) -> set[str]:
    """Of a city and what it lies in."""
    keys = {place_key(part) for part in parts if part}
    is_in_a_state = any(us_state(part) for part in parts[1:] if part)
    return keys | {"US"} if is_in_a_state else keys


def keys_of(label: str | None) -> set[str]:
    """Of "Austin, Texas"."""
    return place_keys(*(label or "").split(", "))


class Known:
    def __init__(self, e: Evidence) -> None:
        self.evidence = e
        self._records = records_of(e)
        self._findings: dict[Question, Finding | None] = {}
        self.measures = self._records.measures
        # What no question to the core gives, such as a price or the total of companies that are
        # not listed. It goes by owner (a company's id, a place's key or GROUP) and by name.
        self.recorded: dict[tuple[str, str], list[Value]] = defaultdict(list)
        self.links: set[tuple[str, str, str]] = set()  # a role, who has it, and whose it is
        self.peers = tuple(e.dossier.peers) if e.kind == "company" else ()
        self.cities = {place_key(own.city.name): own for own in _compared_cities(e)}
        parts = e.items if e.kind == "comparison" else [e]
        listed = (company for part in parts for company in part.companies)
        self.members = tuple({c.id: c for c in (*listed, *self.peers)}.values())
        self.profiled = {part.company.id for part in parts if part.kind == "company"}
        self.is_whole = all(part.is_whole for part in parts)  # are those all that it is about?
        self.industries = list(e.industries)
        self.places: list[str] = []  # the names of those that all its companies are in
        self.city = place_key(e.city.name) if e.kind == "city" else None
        self.is_by_headquarters = False  # are other cities' totals of the companies based there?
        for part in parts:
            self._read(part, is_own=part is e)
        self.here = place_keys(*self.places)

    def find(self, question: Question) -> Finding | None:
        """None: the evidence cannot answer it."""
        if question not in self._findings:
            try:
                self._findings[question] = evaluate(question, self._records)
            except UnanswerableError:
                self._findings[question] = None
        return self._findings[question]

    @property
    def companies(self) -> list[Company]:
        """With the peers of those that it compares, and any that the crew looked up."""
        return self._records.companies

    def _read(self, e: Evidence, *, is_own: bool) -> None:
        self.links |= {(x.kind, x.through, name) for x in e.links for name in x.companies}
        names = {company.id: company.name for company in e.companies}
        for company in e.companies:
            owners = [company.parent, *map(names.get, company.owners[:1])]
            self.links |= {("parent", name, company.name) for name in owners if name}
            self._quote(company)
        if isinstance(e, GroupEvidence):
            self._group(e, is_own=is_own)
        elif e.kind == "company":
            self._dossier(e)
        elif e.kind == "screen":
            self._screen(e)
        elif e.kind == "answer":
            self._answer(e)

    def _add(
        self,
        owner: str,
        name: str,
        number: float | None,
        unit: str = "",
        *,
        year: int | None = None,
        day: dt.date | None = None,
    ) -> None:
        if number is not None:
            value = Value(100 * number if unit == "%" else number, unit, year, day)
            self.recorded[owner, name].append(value)

    def _add_total(
        self, owner: str, measure: str, method: str, number: float | None, year: int | None
    ) -> None:
        if number is not None:
            name = measure if method == "total" else f"{method} {measure}"
            self.recorded[owner, name].append(value_of(number, self.measures[measure], year))

    def _totals(self, owner: str, totals: Totals) -> None:
        self._add(owner, "count", totals.organizations)
        for name, total in totals.figures.items():
            is_of_one = total.first_year == total.last_year and total.dated == total.added
            year = total.last_year if is_of_one else None
            self._add_total(owner, name, "total", total.value, year)
            self._add_total(owner, name, "median", total.median, year)
        self._add(owner, "hhi", concentration.hhi(totals.of(MAIN)))

    def _group(self, e: GroupEvidence, *, is_own: bool) -> None:
        owner = place_key(e.city.name) if e.kind == "city" and not is_own else GROUP
        for totals in filter(None, [e.totals, e.main]):
            self._totals(owner, totals)
        if e.kind == "city" and (local := e.local):
            self._add(owner, "jobs", None if local.withheld else local.jobs, year=local.year)
            self._add(owner, "establishments", local.establishments, year=local.year)
            self._add(owner, "weekly_wage", local.weekly_wage, "USD", year=local.year)
            self._add(owner, "pay", local.annual_pay, "USD", year=local.year)
            self._add(owner, "quotient", local.location_quotient, year=local.year)
        if is_own:
            self.places = _places(e)
            self._standings(e)

    def _standings(self, e: GroupEvidence) -> None:
        if not (compared := e.comparison):
            return
        self.is_by_headquarters = compared.basis == "headquarters"
        for standing in compared.standings:
            if (key := place_key(standing.city.name), "rank") in self.recorded:
                continue  # a namesake
            self._totals(key, standing.totals)
            self._add(key, "count", standing.ranked_companies)
            self._add(key, "rank", standing.rank)
            self._add(key, "tied", standing.tied)
            self._add(key, "cities", compared.cities_ranked)
            self._add(key, "quotient", concentration.location_quotient(standing, compared))

    def _screen(self, e: ScreenEvidence) -> None:
        self._add(GROUP, "count", e.total)
        self.places = [
            part for names in e.places if len(names) == 1 for part in names[0].split(", ")
        ]
        self.is_by_headquarters = True
        for group in e.groups if e.by != "industry" else ():
            self._add(key := place_key(group.name), "count", group.organizations)
            for name, figure in group.figures.items():
                method = "median" if self.measures[name].is_timeless else "total"
                self._add_total(key, name, method, figure.value, figure.year)

    def _answer(self, e: AnswerEvidence) -> None:
        """Its group is the one set that its questions are about, if they have only one."""
        findings = [part.finding for part in e.parts if part.finding]
        for found in findings:
            of = found.question.of
            if len(of.links) == len(of.names) == 1:
                self._linked(of.links[0], [one.name for one in found.linked], of.names[0].name)
        if len({found.question.of for found in findings}) != 1:
            return
        of, count = findings[0].question.of, findings[0].count
        self.is_whole = count == len(self.members)
        self.industries = of.industries if len(of.industries) == 1 else []
        self.places = [place.name for place in of.places] if len(of.places) == 1 else []
        self._add(GROUP, "count", count)
        for found in findings:
            self._finding(found)

    def _finding(self, found: Finding) -> None:
        match question := found.question:
            case TotalOf():
                year = found.last_year if found.first_year == found.last_year else None
                self._add_total(GROUP, question.measure, question.method, found.value, year)
            case RankOf() if not question.ascending and not question.of.year:
                self._add(question.company.keys[0], f"rank by {question.measure}", found.value)
            case ShareOf() if question.part.is_named and len(question.part.ids) == 1:
                self._add(question.part.ids[0], f"share of {question.measure}", found.value, "%")

    def _linked(self, role_name: str, holders: list[str], whose: str) -> None:
        role = ROLES[role_name]
        if role.is_reverse:
            self.links |= {(role.opposite.name, whose, name) for name in holders}
        else:
            self.links |= {(role.name, name, whose) for name in holders}

    def _dossier(self, e: CompanyEvidence) -> None:
        key, own = e.company.id, e.dossier
        for deal in own.deals:
            self._linked(deal.relation, [deal.other], e.company.name)
        if f := own.fundamentals:
            self._add(key, "market_value", f.market_value, f.market_currency or "", day=f.as_of)
            self._add(key, "pe", f.price_to_earnings, day=f.as_of)
            self._add(key, "revenue", f.revenue, f.revenue_currency or "", day=f.quarter)
            for name in ("gross_margin", "operating_margin", "net_margin"):
                self._add(key, name, getattr(f, name), "%", day=f.quarter)
        if p := own.prices:
            self._add(key, "return", p.cumulative_return, "%", day=p.last_day)
            self._add(key, "drawdown", p.largest_drawdown and -p.largest_drawdown, "%")
        self._add(key, "reputation", own.reputation.score if own.reputation else None)

    def _quote(self, company: Company) -> None:
        if not (quote := company.quote):
            return
        self._add(company.id, "price", quote.price, quote.currency, day=quote.date)
        for span in SPANS:
            self._add(company.id, span, getattr(quote, span), "%", day=quote.date)
            if quote.index:
                self._add(quote.index.name, span, getattr(quote.index, span), "%", day=quote.date)


def _compared_cities(e: Evidence) -> list[CityEvidence]:
    return e.cities if e.kind == "comparison" else []


def _places(e: GroupEvidence) -> list[str]:
    parts = [e.city.name, e.city.region, e.city.country] if e.kind == "city" else [e.country]
    return list(filter(None, parts))
