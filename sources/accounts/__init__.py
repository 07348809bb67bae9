"""The one reader of a company's accounts: from tagged facts, a figure for each measure and year.

The facts may be the SEC's for all of a company's filings, or those of one 10-K.
"""

import datetime as dt
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from kgreport.core.figures import Figure, Filing
from kgreport.core.measures import MAIN, STORED, Measure
from kgreport.core.text.dates import financial_year
from kgreport.sources import rates
from kgreport.sources.accounts import revenue

SOURCE = "SEC EDGAR"
YEARS = 10
MEASURES = [measure for measure in STORED.values() if measure.sec_tags]
# Tags that take in minority owners' share, each with the tag of that share.
_MINORITIES = {
    "us-gaap:ProfitLoss": "us-gaap:NetIncomeLossAttributableToNoncontrollingInterest",
    "ifrs-full:ProfitLoss": "ifrs-full:ProfitLossAttributableToNoncontrollingInterests",
    "us-gaap:StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest": (
        "us-gaap:MinorityInterest"
    ),
    "ifrs-full:Equity": "ifrs-full:NoncontrollingInterests",
}
_PREFERRED_DIVIDENDS = "us-gaap:PreferredStockDividendsIncomeStatementImpact"
_AFTER_THEM = "us-gaap:NetIncomeLossAvailableToCommonStockholdersBasic"
TAGS = {
    *(tag for measure in MEASURES for tag in measure.sec_tags),
    *_MINORITIES.values(),
    _PREFERRED_DIVIDENDS,
    *revenue.TAGS,
}
# Proxy statements repeat figures at the wrong scale, and some 10-Qs tag twelve months.
ANNUAL_FORMS = ("10-K", "10-K405", "10-KT", "20-F", "40-F")
YEAR_IN_DAYS = range(350, 381)
LONGEST_YEAR = YEAR_IN_DAYS[-1]
SLIP = 100  # times. A lone figure that is this far from a whole statement's has the wrong scale
RESTATED = 0.02  # a figure that a later report moves by more than this is on a new basis


class Report(NamedTuple):
    """One filing. Of two, the later sorts last."""

    filed: dt.date
    accession: str
    form: str


class Fact(NamedTuple):
    """One tagged amount, of the whole company."""

    report: Report
    tag: str
    currency: str
    amount: float
    start: dt.date | None  # None: a balance, which is of one day
    end: dt.date


class Accounts(NamedTuple):
    series: dict[str, list[Figure]]  # by measure, the newest year first
    notes: list[str]  # what is missing, and why. Each goes on from the word "its"


@dataclass
class _Statement:
    """What one report says of one financial year, in the currency of its accounts."""

    report: Report
    end: dt.date
    currency: str
    start: dt.date | None = None
    amounts: dict[str, float] = field(default_factory=dict)  # by tag


class _Stated(NamedTuple):
    """One measure in one statement."""

    statement: _Statement
    tag: str
    amount: float
    is_usual: bool  # under the best tag that its report has for the measure, in any year


def read(facts: Iterable[Fact]) -> Accounts:
    """Of two facts that differ only in their amount, the later one is taken."""
    annual = [fact for fact in facts if _is_annual(fact)]
    statements, own_rates = _statements(annual), _own_rates(annual)
    series: dict[str, list[Figure]] = {}
    notes: list[str] = []
    for measure in MEASURES:
        stated = _revenues(statements) if measure is MAIN else _tagged(statements, measure)
        for chosen, basis in _on_newest_basis(_without_slips(stated))[:YEARS]:
            if figure := _figure(chosen, measure, basis, own_rates):
                series.setdefault(measure.name, []).append(figure)
            else:
                currency = chosen.statement.currency
                notes.append(f"figures in {currency} are left out, since no rate for it is known")
    last = max((financial_year(statement.end) for statement in statements), default=None)
    if last and not notes and last not in (figure.year for figure in series.get(MAIN.name, ())):
        notes.append(f"revenue for {last} is unknown: no figure in its report is surely the total")
    return Accounts(series, list(dict.fromkeys(notes)))


def _is_annual(fact: Fact) -> bool:
    is_whole_year = not fact.start or (fact.end - fact.start).days in YEAR_IN_DAYS
    has_ended = fact.end <= fact.report.filed
    return fact.report.form.removesuffix("/A") in ANNUAL_FORMS and is_whole_year and has_ended


def _statements(facts: list[Fact]) -> list[_Statement]:
    currencies = _currencies(facts)
    year_ends = {fact.end for fact in facts if fact.start}  # balances are given for other days too
    statements: dict[tuple[Report, dt.date], _Statement] = {}
    for fact in facts:
        if fact.currency == currencies[fact.report] and fact.end in year_ends:
            blank = _Statement(fact.report, fact.end, fact.currency)
            statement = statements.setdefault((fact.report, fact.end), blank)
            statement.start = statement.start or fact.start
            statement.amounts[fact.tag] = fact.amount
    return list(statements.values())


def _currencies(facts: list[Fact]) -> dict[Report, str]:
    """A foreign filer may repeat its last year in dollars, for its readers' convenience."""
    uses: dict[Report, Counter[str]] = defaultdict(Counter)
    for fact in facts:
        uses[fact.report][fact.currency] += 1
    return {
        report: max(counts, key=lambda currency: (counts[currency], currency != "USD"))
        for report, counts in uses.items()
    }


def _own_rates(facts: list[Fact]) -> dict[tuple[str, int], float]:
    """Dollars for one of a currency in a year, where a report gives a figure in both."""
    dollars = {(f.report, f.tag, f.end): f.amount for f in facts if f.currency == "USD"}
    own_rates = {}
    for fact in sorted(facts, key=lambda fact: abs(fact.amount)):  # the largest is the most exact
        usd = dollars.get((fact.report, fact.tag, fact.end))
        if usd and fact.amount and fact.currency != "USD":
            own_rates[fact.currency, financial_year(fact.end)] = usd / fact.amount
    return own_rates


def _revenues(statements: list[_Statement]) -> list[_Stated]:
    totals = ((statement, revenue.total(statement.amounts)) for statement in statements)
    return [_Stated(statement, *total, is_usual=True) for statement, total in totals if total]


def _tagged(statements: list[_Statement], measure: Measure) -> list[_Stated]:
    """A measure's later tags take in more than its first, such as minority owners' share."""
    first_tags: dict[Report, set[int]] = defaultdict(set)
    found = []
    for statement in statements:
        for rank, tag in enumerate(measure.sec_tags):
            amount = statement.amounts.get(tag)
            if amount is not None and (measure.is_signed or amount >= 0):
                first_tags[statement.report].add(rank)
                found.append((statement, *_owners_share(statement, tag), rank))
                break
    return [
        _Stated(statement, tag, amount, is_usual=rank == min(first_tags[statement.report]))
        for statement, tag, amount, rank in found
    ]


def _owners_share(statement: _Statement, tag: str) -> tuple[str, float]:
    """The tags and the amount of what belongs to the company's own shareholders."""
    amounts = statement.amounts
    if amounts.get(minority := _MINORITIES.get(tag, "")):
        return f"{tag} - {minority}", amounts[tag] - amounts[minority]
    if tag == _AFTER_THEM and amounts.get(_PREFERRED_DIVIDENDS):
        return f"{tag} + {_PREFERRED_DIVIDENDS}", amounts[tag] + amounts[_PREFERRED_DIVIDENDS]
    return tag, amounts[tag]


def _without_slips(stated: list[_Stated]) -> list[_Stated]:
    """An amendment that adds the table of executives' pay repeats net income, as proxies do."""
    whole = {one.statement.end: abs(one.amount) for one in stated if len(one.statement.amounts) > 1}

    def is_slip(one: _Stated) -> bool:
        is_alone, known = len(one.statement.amounts) == 1, whole.get(one.statement.end)
        return (
            is_alone and known is not None and not known / SLIP <= abs(one.amount) <= known * SLIP
        )

    return [one for one in stated if not is_slip(one)]


def _on_newest_basis(stated: list[_Stated]) -> list[tuple[_Stated, int]]:
    """Each year as it was last reported, the newest year first, with its `Figure.basis`."""

    def weight(one: _Stated) -> tuple[bool, Report, int, dt.date]:
        statement = one.statement
        return one.is_usual, statement.report, len(statement.amounts), statement.end

    ordered = sorted(stated, key=weight)
    years = {financial_year(one.statement.end): one for one in ordered}
    chosen, basis = [], 0
    for year in sorted(years, reverse=True):
        # A report restates only the years that it shows, so those before stay as they were.
        since = (one for one in stated if one.statement.report >= years[year].statement.report)
        following = years.get(year + 1)
        if following and year + 2 in years and any(_is_restated(one, following) for one in since):
            basis += 1
        elif (
            following and (following.statement.end - years[year].statement.end).days > LONGEST_YEAR
        ):
            basis += 1  # its year's end has moved
        chosen.append((years[year], basis))
    return chosen


def _is_restated(old: _Stated, new: _Stated) -> bool:
    if old.statement.end != new.statement.end or not old.is_usual:
        return False
    return abs(new.amount - old.amount) > RESTATED * abs(old.amount)


def _figure(
    stated: _Stated, measure: Measure, basis: int, own_rates: dict[tuple[str, int], float]
) -> Figure | None:
    statement, report = stated.statement, stated.statement.report
    year, currency = financial_year(statement.end), statement.currency
    usd = stated.amount
    if currency != "USD":
        converted = rates.in_usd(stated.amount, currency, min(year, rates.last_year()))
        if converted is None and (currency, year) not in own_rates:
            return None
        usd = stated.amount * own_rates[currency, year] if converted is None else converted
    return Figure(
        value=usd,
        year=year,
        currency=currency,
        amount=stated.amount,
        source=f"{SOURCE}, {report.form} {report.accession}, year to {statement.end}",
        filing=Filing(
            accession=report.accession,
            tag=stated.tag,
            start=None if measure.is_instant else statement.start,
            end=statement.end,
        ),
        basis=basis,
    )
