"""The key figures at the top of a page."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from kgreport.analysis import concentration
from kgreport.analysis.evaluation import evaluate
from kgreport.core.companies import Company
from kgreport.core.evidence import (
    CompanyEvidence,
    Evidence,
    GroupEvidence,
    ScreenEvidence,
    SideBySide,
)
from kgreport.core.figures import Total
from kgreport.core.links import Deals, Network
from kgreport.core.local import Local
from kgreport.core.measures import GROWTH, MAIN, MARGIN, MEASURES, PROFIT, RANKING, Measure
from kgreport.core.questions import TotalOf
from kgreport.core.text.money import money, price
from kgreport.reports import choosing, sides, tables
from kgreport.reports.phrases import (
    amount,
    at_least,
    change,
    day,
    number,
    percent,
    period,
    span,
    when,
)
from kgreport.reports.records import records_of, set_of

MOST = 6


class Key(NamedTuple):
    label: str
    shown: str
    note: str = ""


def key_figures(evidence: Evidence, headline: str) -> list[Key]:
    """None repeats the headline, and one alone is no panel."""
    match evidence.kind:
        case "company":
            found = _sheet(evidence)
        case "screen":
            found = _screen(evidence)
        case "comparison":
            found = _leaders(evidence)
        case "deals":
            found = _deals(evidence.found)
        case "network":
            found = _network(evidence.found)
        case "answer" | "connection" | "exposure":
            return []
        case _:
            found = _group(evidence)
    keys = list(islice((key for key in found if not _is_in(headline, key.shown)), MOST))
    return keys if len(keys) > 1 else []


def _is_in(text: str, figure: str) -> bool:
    return bool(re.search(rf"(?<![\w$.,]){re.escape(figure.strip('+-'))}(?!\w|[.,]\d|%)", text))


def _deals(found: Deals) -> Iterator[Key]:
    if found.total > 1:
        yield Key("Announced deals", number(found.total), "on record")
        if found.buyers > 1:
            yield Key("Buyers", number(found.buyers))
        if found.value and found.median and found.priced > 1:
            yield Key(
                "Announced value", money(found.value), f"of the {found.priced:,} with a price"
            )
            yield Key("Median price", money(found.median))


def _network(found: Network) -> Iterator[Key]:
    if found.linked:
        yield Key("Companies", number(found.companies), f"{found.linked:,} of them linked")
        yield Key("Links", number(found.links), "on record")
        yield Key("Clusters", number(len(found.clusters)))


def _local(own: Local) -> Iterator[Key]:
    jobs = "withheld" if own.jobs is None else at_least(number(own.jobs), own.withheld)
    yield Key("Local jobs", jobs, period(own))
    if own.pay:
        yield Key("Average pay", money(own.pay), "a year" if own.annual_pay else "a week")
    if own.naics and own.location_quotient:
        yield Key("Location quotient", f"{own.location_quotient:.2f}", "US average is 1")
    if own.trend or own.change is not None:
        moved = own.trend.change if own.trend else own.change or 0
        yield Key(
            "Change in jobs",
            change(moved),
            f"since {own.trend.since}" if own.trend else "in a year",
        )
    yield Key("Establishments", number(own.establishments), period(own))


def _group(e: GroupEvidence) -> Iterator[Key]:
    if e.kind == "city" and e.local:
        yield from _local(e.local)
    if not e.companies or (e.kind == "city" and e.is_of_jobs_alone):
        return
    if e.totals.organizations == 1:
        yield from _figures(e.companies[0], named=e.kind == "city" and bool(e.local))
        return
    totals, main = e.focus, e.focus.of(MAIN)
    count, note = totals.organizations, "covered here"
    if totals is not e.totals:
        which = (
            "with no other known business"
            if e.of_unknown_business is None
            else "mainly in this business"
        )
        note = f"{which}, of {number(e.totals.organizations)}"
    yield Key("Companies", number(count), note)
    for measure in (MAIN, GROWTH, MARGIN, RANKING[0]):
        total = totals.of(measure)
        if measure is GROWTH and total.median is not None and not total.is_typical:
            yield Key("Median growth", amount(total.median, measure), _scope(total, measure, count))
        elif (value := total.value) is not None:
            yield Key(
                measure.word.capitalize(), amount(value, measure), _scope(total, measure, count)
            )
    if e.kind == "industry" and e.hubs and (jobs := e.hubs.nation.jobs):
        yield Key("US jobs", number(jobs), period(e.hubs.nation))
    if main.added > 1 and (share := concentration.top_share(main)):
        yield Key("Leader's share", percent(share), "of their revenue")


def _scope(total: Total, measure: Measure, count: int) -> str:
    scope = span(total) if measure.of and total.dated else "worldwide"
    counted = total.added if measure.of else total.known
    return f"{scope}, {number(counted)} of the {number(count)}" if counted < count else scope


def _figures(company: Company, *, named: bool = False) -> Iterator[Key]:
    for measure in (MAIN, GROWTH, PROFIT, MARGIN, RANKING[0]):
        if (figure := company.figure(measure)) and not tables.is_behind(company, measure):
            scope = [
                company.name if named else "",
                "worldwide" if measure in RANKING else "",
                when(figure).partition(",")[0],
            ]
            yield Key(
                measure.word.capitalize(),
                amount(figure.value, measure),
                ", ".join(filter(None, scope)),
            )


def _sheet(e: CompanyEvidence) -> Iterator[Key]:
    company, accounts = e.company, e.dossier.fundamentals
    market: list[Key] = []
    if accounts and accounts.market_value:
        value = money(accounts.market_value, accounts.market_currency or "USD")
        market.append(Key("Market value", value, day(accounts.as_of)))
    elif (stored := company.figure(MEASURES["market_value"])) and not stored.year:
        market.append(Key("Market value", money(stored.value), when(stored)))  # of a known day
    if quote := company.quote:
        unit = "points" if e.dossier.is_index else quote.currency
        market.append(Key("Last close", price(quote.price, unit), day(quote.date)))
    own = list(_figures(company))
    is_crowded = len(own) + len(market) > MOST
    yield from (key for key in own if not is_crowded or key.label.lower() != PROFIT.word)
    yield from market
    if quote and quote.year is not None:
        yield Key("Change in price", change(quote.year), "in a year")
    if accounts and accounts.price_to_earnings:
        yield Key("P/E", f"{accounts.price_to_earnings:.1f}", "last twelve months")


def _screen(e: ScreenEvidence) -> Iterator[Key]:
    if not e.total or e.like:
        return
    yield Key("Companies", number(e.total), "that match")
    if e.by:
        yield Key(f"By {e.by}", number(e.group_count), "groups")
    firms, records = tables.listed(e), records_of(e)
    for measure in tables.columns(e):
        question = TotalOf(of=set_of(firms), measure=measure.name, method="median")
        if (found := evaluate(question, records)).covered > 2 and found.value is not None:
            scope = "median" if len(firms) == e.total else f"median of the first {len(firms):,}"
            if found.covered < len(firms):
                scope += f", from {number(found.covered)}"
            yield Key(measure.word.capitalize(), amount(found.value, measure), scope)


def _leaders(e: SideBySide) -> Iterator[Key]:
    if choosing.choice(e).scored:
        return  # its table of scores says it all
    for row in sides.contests(e)[: MOST - 1]:
        first, second, *_ = row.ranked
        shown = at_least(amount(first.value or 0, row.measure), first.is_withheld)
        leads = (
            "is lowest" if row.is_a_cost else "is highest" if (first.value or 0) < 0 else "leads"
        )
        notes = [
            "shared lead" if first.value == second.value else f"{first.name} {leads}",
            first.when,
        ]
        if first.total and first.total.known < first.companies:
            notes.append(f"{number(first.total.known)} of its {number(first.companies)} companies")
        yield Key(row.measure.word.capitalize(), shown, ", ".join(filter(None, notes)))
