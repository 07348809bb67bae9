"""The table of measures: each figure that a company can have, declared once.

Imports, the graph's properties, totals, tables, JSON, workbooks, digests and screens all read it.
"""

import difflib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from kgreport.core.errors import UsageError
from kgreport.core.text.names import fold

Unit = Literal["money", "people", "fraction", "year", "number"]  # money is kept in USD


@dataclass(frozen=True)
class Measure:
    name: str  # its key in JSON, and its field in `--map`
    unit: Unit
    headers: str = ""  # its usual columns, best first, as in `sources/sheets/headers.toml`
    called: str = ""  # where `word` does not fit a phrase such as "its … is unknown"
    words: str = ""  # what else a sentence or a question calls it, parted by commas
    stored_as: str = ""  # its property in the graph, where that is not `prefix`
    sec_tags: tuple[str, ...] = ()  # in annual reports, the best first
    is_signed: bool = False
    is_instant: bool = False  # of a day, and not of a whole year
    is_listed: bool = False  # a page's list of companies has a column for it, where it is known
    is_own: bool = False  # the user's
    has_own_list: bool = False  # few have it, so a page lists those apart, and totals it nowhere
    of: str = ""  # a derived measure is this one
    over: str = ""  # divided by this one
    lag: int = 0  # of so many years before, which makes it a change

    def __hash__(self) -> int:
        return hash(self.name)

    @property
    def word(self) -> str:
        return self.name.replace("_", " ")

    @property
    def noun(self) -> str:
        return self.called or self.word

    @property
    def spellings(self) -> list[str]:
        return [self.word, self.noun, *filter(None, map(str.strip, self.words.split(",")))]

    @cached_property
    def prefix(self) -> str:
        """Of the graph's properties for its year, source and so on: "netIncomeYear"."""
        camel = re.sub("_(.)", lambda letter: letter[1].upper(), self.name)
        return f"own_{self.name}" if self.is_own else camel

    @property
    def is_money(self) -> bool:
        return self.unit == "money"

    @property
    def is_timeless(self) -> bool:
        return self.unit == "year"

    @property
    def parts(self) -> list["Measure"]:
        """The stored measures that it is worked out from."""
        return [STORED[name] for name in dict.fromkeys((self.of, self.over)) if name]

    @property
    def is_a_margin(self) -> bool:
        """Publishers differ on what revenue is, so a margin's two figures must be one's own."""
        return self.over == "revenue" and self.unit == "fraction" and not self.lag

    @property
    def adds_up(self) -> bool:
        return self.unit in ("money", "people") and not self.of


_TABLE = (
    Measure(
        "revenue",
        "money",
        "revenue revenues turnover sales netsales netrevenue netrevenues umsatz receita ingresos "
        "chiffredaffaires rev",
        words="revenues, sales, turnover, top line, net sales, net revenue, net revenues",
        sec_tags=(
            "us-gaap:Revenues",
            "us-gaap:RevenuesNetOfInterestExpense",
            "us-gaap:RegulatedAndUnregulatedOperatingRevenue",
            "ifrs-full:Revenue",
            "us-gaap:RevenueFromContractWithCustomerExcludingAssessedTax",
            "us-gaap:RevenueFromContractWithCustomerIncludingAssessedTax",
            "us-gaap:SalesRevenueNet",
            "ifrs-full:RevenueFromContractsWithCustomers",
        ),
    ),
    Measure(
        "employees",
        "people",
        "employees employeecount headcount staff fulltimeemployees workforce employee fte ftes "
        "workers mitarbeiter",
        called="head count",
        words="employee, people, persons, staff, workers, workforce, workforces, work force, "
        "headcount, headcounts, head counts, employee count, employee counts, staff members, "
        "employment, personnel, payroll, staffing, staffers, employee base, staff count",
        stored_as="nbrEmployees",
    ),
    Measure(
        "net_income",
        "money",
        "netincome netincomeloss netprofit netprofits netprofitloss netearnings profitaftertax "
        "profit profits profitloss netresult jahresuberschuss gewinn resultatnet lucroliquido",
        words="profit, profits, net profit, net profits, earnings, net earnings, bottom line",
        sec_tags=(
            "us-gaap:NetIncomeLoss",
            "ifrs-full:ProfitLossAttributableToOwnersOfParent",
            "us-gaap:ProfitLoss",
            "ifrs-full:ProfitLoss",
            "us-gaap:NetIncomeLossAvailableToCommonStockholdersBasic",
        ),
        is_signed=True,
        is_listed=True,
    ),
    Measure(
        "operating_income",
        "money",
        "operatingincome operatingincomeloss operatingprofit operatingprofitloss operatingresult "
        "incomefromoperations ebit betriebsergebnis",
        words="operating profit, ebit",
        sec_tags=("us-gaap:OperatingIncomeLoss", "ifrs-full:ProfitLossFromOperatingActivities"),
        is_signed=True,
    ),
    Measure(
        "assets",
        "money",
        "assets bilanzsumme",
        words="asset base, balance sheet",
        sec_tags=("us-gaap:Assets", "ifrs-full:Assets"),
        is_instant=True,
    ),
    Measure(
        "equity",
        "money",
        "stockholdersequity shareholdersequity stockholderequity shareholderequity equity "
        "shareholdersfunds eigenkapital",
        words="shareholders' equity, stockholders' equity, book value",
        sec_tags=(
            "us-gaap:StockholdersEquity",
            "ifrs-full:EquityAttributableToOwnersOfParent",
            "us-gaap:PartnersCapital",
            "us-gaap:MembersEquity",
            "us-gaap:StockholdersEquityIncludingPortionAttributableToNoncontrollingInterest",
            "ifrs-full:Equity",
        ),
        is_signed=True,
        is_instant=True,
    ),
    Measure(
        "market_value",
        "money",
        "marketvalue marketcap marketcapitalization marketcapitalisation mktcap mcap "
        "marktkapitalisierung",
        words="market cap, market caps, market capitalisation, market capitalization, valuation, "
        "market values, mkt cap",
        is_instant=True,
    ),
    Measure(
        "founded",
        "year",
        "founded yearfounded foundedyear foundingyear foundedon foundedat established "
        "yearestablished grundungsjahr",
        called="founding year",
        words="established, year founded, founding date",
    ),
    Measure("raised", "money", called="money raised", words="funding raised", has_own_list=True),
    Measure("plan_participants", "people", called="number of plan participants", has_own_list=True),
    Measure(
        "net_margin",
        "fraction",
        words="margin, margins, net margins, profit margin, profit margins, net profit margin, "
        "profitability",
        of="net_income",
        over="revenue",
        is_signed=True,
        is_listed=True,
    ),
    Measure(
        "operating_margin",
        "fraction",
        words="operating margins",
        of="operating_income",
        over="revenue",
        is_signed=True,
    ),
    Measure(
        "revenue_per_employee",
        "money",
        words="revenue per head, sales per employee, sales per head, revenue per worker, "
        "sales per worker, turnover per employee, revenue per person",
        of="revenue",
        over="employees",
    ),
    Measure(
        "revenue_growth",
        "fraction",
        words="growth, sales growth, growth rate",
        of="revenue",
        over="revenue",
        lag=1,
        is_signed=True,
        is_listed=True,
    ),
)
MEASURES = {measure.name: measure for measure in _TABLE}
STORED = {measure.name: measure for measure in _TABLE if not measure.of}
DERIVED = tuple(measure for measure in _TABLE if measure.of)
# Version 1 of the stored formats gave each of these a key of its own.
OWN_KEYS = ("revenue", "employees")
MAIN = MEASURES["revenue"]  # what shares and concentration are of
RANKING = (MEASURES["employees"], MAIN)  # what companies are ordered by
PROFIT, MARGIN, GROWTH = (MEASURES[n] for n in ("net_income", "net_margin", "revenue_growth"))
FOUNDED, RAISED, PARTICIPANTS = (MEASURES[n] for n in ("founded", "raised", "plan_participants"))
OLD_AFTER = 5  # years before a graph's commonest one for a measure

_PARTS = ("net_income", "operating_income", "equity")  # a fraction of what they are divided by
_CALLED = {
    ("net_income", "assets"): "return on assets",
    ("net_income", "equity"): "return on equity",
}


def ratio_of(top: str, bottom: str) -> Measure | None:
    """A sum of money divided by another, or by the head count."""
    for measure in DERIVED:
        if (measure.of, measure.over, measure.lag) == (top, bottom, 0):
            return measure
    of, over = STORED.get(top), STORED.get(bottom)
    if not (of and over and of.is_money and over.adds_up) or of == over:
        return None
    if of.has_own_list or over.has_own_list:
        return None
    unit: Unit = "fraction" if top in _PARTS else "number"
    called = _CALLED.get((top, bottom), f"ratio of {of.noun} to {over.noun}")
    if not over.is_money:
        unit, called = "money", f"{of.noun} per employee"
    return Measure(called.replace(" ", "_"), unit, is_signed=True, of=top, over=bottom)


# Those that the table has no row for. They are not stored, and only questions use them.
RATIOS = {
    ratio.name: ratio
    for top in STORED
    for bottom in STORED
    if (ratio := ratio_of(top, bottom)) and ratio not in DERIVED
}
EARNINGS_MULTIPLE = RATIOS["ratio_of_market_value_to_net_income"]


def own(name: str, unit: Unit) -> Measure:
    return Measure(name, unit, is_signed=True, is_listed=True, is_own=True)


def table(units: Mapping[str, Unit]) -> dict[str, Measure]:
    """The measures of a graph that has these, with those that follow from them."""
    has = {*units, *OWN_KEYS}
    ours = {m.name: m for m in _TABLE if ({m.of, m.over} if m.of else {m.name}) <= has}
    return ours | {name: own(name, units[name]) for name in sorted(has - MEASURES.keys())}


def key(typed: str) -> str:
    """Of "Net income" or "net-income"."""
    return "_".join(fold(typed).split())


def named(typed: str, known: Mapping[str, Measure]) -> Measure:
    """One of ours, or of the user's own among `known`."""
    allowed = MEASURES | dict(known)
    if found := allowed.get(key(typed)):
        return found
    usual = {word: m.name for m in allowed.values() for word in (*m.headers.split(), m.name)}
    close = [name for name in allowed if key(typed) in name.split("_")[1:]][:1]
    close += [usual[word] for word in difflib.get_close_matches(key(typed), usual, 1, 0.75)]
    guess = f" Did you mean {close[0]}?" if close else ""
    raise UsageError(f"There is no measure {typed[:60]!r}.{guess} The measures are:", allowed)


def checked_year(year: int | None) -> int | None:
    if year is not None and not (type(year) is int and 1900 <= year <= 2100):
        raise UsageError(f"--year is {year!r}. Give a financial year such as 2023.")
    return year
