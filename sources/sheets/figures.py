"""One column of figures: its unit and currency, and each cell as a `Figure`."""

import datetime as dt
from collections import Counter
from typing import Any

from kgreport.core.errors import UsageError
from kgreport.core.figures import Figure
from kgreport.core.measures import MAIN, Measure
from kgreport.core.text import amounts
from kgreport.sources import rates
from kgreport.sources.sheets import values
from kgreport.sources.sheets.table import Table
from kgreport.sources.sheets.values import CellError

MOST_MONEY = 1e20  # as stated, in any currency
_DOLLARS = ("USD", "CAD", "AUD", "NZD", "HKD", "SGD", "MXN")
_UNITS = {1: "units", 10**3: "thousands", 10**6: "millions", 10**9: "billions"}


class FigureColumn:
    def __init__(
        self, table: Table, measure: Measure, unit: str | None, currency: str | None
    ) -> None:
        """`unit` and `currency` are the user's, and hold for money."""
        self.table, self.measure, self.heading = table, measure, table.heading(measure.name)
        if unit and unit not in ("one", "thousand", "million", "billion"):
            raise UsageError("--revenue-unit is one, thousand, million or billion.")
        is_given = unit and measure.is_money
        self.scale = amounts.SCALES.get(unit or "", 1) if is_given else self.heading.scale or 1
        self.currency = (currency or self.heading.currency or "$").upper()
        if self.currency not in ("$", "USD") and self.currency not in rates.currencies():
            known = " ".join(sorted(rates.currencies()))
            raise UsageError(f"There is no rate for {self.currency}. There are for: {known}")
        self._is_stated = bool(currency or self.heading.currency or table.layout.shows_currencies)

    def reading(self) -> str:
        """How the mapping describes it."""
        has_column = "currency" in self.table.columns.at
        currency = "its currency" if has_column else self.currency.replace("$", "USD")
        unit = _UNITS.get(self.scale, f"{self.scale:,}s")
        return f" (in {unit} of {currency}, unless a cell says otherwise)" * self.measure.is_money

    def figure(self, fields: dict[str, Any], doubts: Counter[str], **origin: Any) -> Figure | None:
        """`origin` has the row's `year`, `as_of` and `source`."""
        origin["year"], cell = self.heading.year or origin["year"], fields[self.measure.name]
        label = self.measure.word.capitalize()
        if not self.measure.is_money:
            if (count := values.count(cell, self.table.decimal, self.scale)) is None:
                doubts[f"{label} are a band, and so unknown, in {{}}."] += 1
            return None if count is None else Figure(value=count, **origin)

        amount, currency = self._money(cell, str(fields.get("currency", self.currency)))
        usd = _in_usd(amount, currency, origin["year"] or (origin["as_of"] or dt.date.max).year)
        if type(cell) in (int, float) and not (
            self._is_stated or "currency" in self.table.columns.at
        ):
            doubts[
                f"{label} is taken for US dollars in {{}}: a currency in a cell's format is not "
                f"read from {self.table.path.suffix} files. Give --currency, or save it as .xlsx."
            ] += 1
        if self.measure is MAIN and usd and not 10_000 <= usd <= 2e12:
            size = "under $10,000" if usd < 10_000 else "over $2 trillion"
            doubts[f"{label} is {size} in {{}}. Check --revenue-unit."] += 1
        return Figure(value=usd, currency=currency, amount=amount, **origin)

    def _money(self, cell: Any, column: str) -> tuple[float, str]:
        stated = values.amount(cell, self.table.decimal, self.table.likely_decimal, self.scale > 1)
        column = amounts.SIGNS.get(column.lower(), column.upper())
        currency = stated.currency or column
        if currency == "$":
            currency = column if column in _DOLLARS else "USD"
        elif currency == "JPY" and column == "CNY":  # they share a sign
            currency = column
        if (amount := float(stated.number * (stated.scale or self.scale))) > MOST_MONEY:
            raise CellError(f"{cell!s:.40} is too large")
        return amount, currency


def _in_usd(amount: float, currency: str, year: int) -> float:
    if currency == "USD":
        return amount
    if (usd := rates.in_usd(amount, currency, year := min(year, rates.last_year()))) is None:
        raise CellError(f"there is no rate for {currency:.20} in {year}")
    return usd
