"""The table of measures: each figure that a company can have, declared once.

Imports, the graph's properties, totals, tables, JSON, workbooks and digests all read it.
"""

import re
from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Measure:
    name: str  # its key in JSON, and its field in `--map`
    unit: Literal["money", "people"]  # money is kept in USD. Both add up
    headers: str  # its usual columns, best first, as in `sources/sheets/headers.toml`
    called: str = ""  # where `word` does not fit a phrase such as "its … is unknown"
    stored_as: str = ""  # its property in the graph, where that is not `prefix`
    sec_tags: tuple[str, ...] = ()  # a total before any that may hold only a part of it

    @property
    def word(self) -> str:
        return self.name.replace("_", " ")

    @property
    def noun(self) -> str:
        return self.called or self.word

    @property
    def prefix(self) -> str:
        """Of the graph's properties for its year, source and so on: "netIncomeYear"."""
        return re.sub("_(.)", lambda letter: letter[1].upper(), self.name)

    @property
    def is_money(self) -> bool:
        return self.unit == "money"


_TABLE = (
    Measure(
        "revenue",
        "money",
        "revenue revenues turnover sales netsales netrevenue netrevenues umsatz receita ingresos "
        "chiffredaffaires",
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
        stored_as="nbrEmployees",
    ),
)
MEASURES = {measure.name: measure for measure in _TABLE}
# Version 1 of the stored formats gave each of these a key of its own.
OWN_KEYS = ("revenue", "employees")
MAIN = MEASURES["revenue"]  # what shares and concentration are of
RANKING = (MEASURES["employees"], MAIN)  # what companies are ordered by
SHOWN = tuple(dict.fromkeys((*RANKING, *_TABLE)))  # the order of a company's columns
