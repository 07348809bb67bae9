"""One column of figures: its unit and currency, and each cell as a `Figure`."""

import datetime as dt
import re
from collections import Counter
from contextlib import suppress
from typing import Any

from kgreport.core.errors import UsageError
from kgreport.core.figures import Figure
from kgreport.core.measures import MAIN, Measure
from kgreport.core.text import amounts
from kgreport.sources import rates
from kgreport.sources.sheets import values
from kgreport.sources.sheets.table import Table
from kgreport.sources.sheets.values import CellError

# A row's financial year, its day, the year of its stated date, and its source.
Origin = tuple[int | None, dt.date | None, int | None, str]
MOST_MONEY = 1e20  # as stated, in any currency
DOUBTFUL_CURRENCY = "listing currency"  # the field of a column that may not be the figures' own
_DOLLARS = ("USD", "CAD", "AUD", "NZD", "HKD", "SGD", "MXN")
_UNITS = {1: "units", 10**3: "thousands", 10**6: "millions", 10**9: "billions"}


def check(unit: str | None, currency: str | None) -> None:
    if unit and unit not in ("one", "thousand", "million", "billion"):
        raise UsageError("--revenue-unit is one, thousand, million or billion.")
    if (code := (currency or "$").upper()) not in ("$", "USD") and code not in rates.currencies():
        known = " ".join(sorted(rates.currencies()))
        raise UsageError(f"There is no rate for {code}. There are for: {known}")


class FigureColumn:
    def __init__(
        self, table: Table, field: str, measure: Measure, unit: str | None, currency: str | None
    ) -> None:
        """`unit` and `currency` are the user's. They hold for the main measure, and for other
        money whose header does not say. Failing both, it is as the main measure's header says."""
        self.table, self.field, self.measure = table, field, measure
        self.heading, main = table.heading(field), table.heading(MAIN.name)
        named = re.fullmatch(r".+ (\d+)", field)
        self.year = int(named[1]) if named else self.heading.year
        scales = [amounts.SCALES.get(unit, 1) if unit else None, self.heading.scale]
        currencies = [currency, self.heading.currency]
        self._borrows_scale = False
        if measure is not MAIN:
            scales, currencies = scales[::-1], currencies[::-1]
        if measure.is_money and not measure.is_own:
            self._borrows_scale = bool(main.scale) and not any(scales)
            scales, currencies = [*scales, main.scale], [*currencies, main.currency]
        self.scale = next(filter(None, scales if measure.is_money else [self.heading.scale]), 1)
        stated = next(filter(None, currencies), None) if measure.is_money else None
        self.currency = (stated or "$").upper()
        if self.currency == "$" and (currency or "").upper() in _DOLLARS:
            self.currency = (currency or "").upper()
        check(None, self.currency)
        self._has_currency = bool(stated)
        self._is_stated = bool(stated or table.layout.shows_currencies)
        # A header that names its own currency is not in that of the revenue's column.
        self._by_row = measure is MAIN or self.heading.currency in (None, "$")
        is_in_dollars = self.currency in ("$", "USD") and "currency" not in table.columns.at
        self._is_plain = is_in_dollars and not self._borrows_scale

    def reading(self) -> str:
        """How the mapping describes it."""
        has_column = "currency" in self.table.columns.at and self._by_row
        currency = "its currency" if has_column else self.currency.replace("$", "USD")
        unit = _UNITS.get(self.scale, f"{self.scale:,}s")
        if not self.measure.is_money:
            return ""
        return f" (in {unit} of {currency}, unless a cell says otherwise)"

    def figure(self, fields: dict[str, Any], doubts: Counter[str], origin: Origin) -> Figure | None:
        cell, table, unit = fields[self.field], self.table, self.measure.unit
        year, as_of, dated_in, source = origin
        if unit == "year":
            return Figure(float(values.founding_year(cell)), None, as_of, None, source)
        year = self.year or year
        origin = year, as_of, None if year else dated_in, source
        if unit == "number":
            return Figure(values.number(cell, table.decimal, table.likely_decimal), *origin)
        if unit == "people":
            if (count := values.count(cell, table.decimal, self.scale)) is None:
                doubts[f"{self._label} are a band, and so unknown, in {{}}."] += 1
            return None if count is None else Figure(float(count), *origin)

        if self._is_in_doubt(fields):
            header = table.header[table.columns.at[DOUBTFUL_CURRENCY]]
            doubts[
                f"{self._label} is left out in {{}}: which currency is it in? The column "
                f"{header!r} may give only the listing's. If it gives the figures' too, add "
                f"--map currency={header}; else name theirs with --currency."
            ] += 1
            return None
        amount, currency = self.money(fields, doubts)
        usd = in_usd(amount, currency, year or dated_in or dt.MAXYEAR)
        if self.measure is MAIN and usd and not 10_000 <= usd <= 2e12:
            size = "under $10,000" if usd < 10_000 else "over $2 trillion"
            doubts[f"{self._label} is {size} in {{}}. Check --revenue-unit."] += 1
        return Figure(usd, *origin, currency, amount)

    def money(self, fields: dict[str, Any], doubts: Counter[str]) -> tuple[float, str]:
        """As reported."""
        cell, table, is_signed = fields[self.field], self.table, self.measure.is_signed
        if self._is_plain and type(cell) is str and len(cell) < 12 and cell.isdecimal():
            return float(int(cell) * self.scale), "USD"  # the usual case, and far quicker
        marks = table.decimal, table.likely_decimal
        stated = values.amount(cell, *marks, self.scale > 1, is_signed=is_signed)
        column = self.currency
        if self._by_row and "currency" in fields:
            column = values.currency(fields["currency"])
        currency = stated.currency or column
        if currency == "$":
            currency = column if column in _DOLLARS else "USD"
        elif currency == "JPY" and column == "CNY":  # they share a sign
            currency = column
        if abs(amount := float(stated.number * (stated.scale or self.scale))) > MOST_MONEY:
            raise CellError(f"{cell!s:.40} is too large")
        if self._borrows_scale and not stated.scale:
            doubts[
                f"{self._label} states no unit in {{}}, and is taken to be in that of the "
                f"{MAIN.word}. If it is not, name the unit in its header."
            ] += 1
        if (
            not self._is_stated
            and type(cell) in (int, float)
            and "currency" not in table.columns.at
        ):
            doubts[
                f"{self._label} is taken for US dollars in {{}}: a currency in a cell's format is "
                f"not read from {table.path.suffix} files. Give --currency, or save it as .xlsx."
            ] += 1
        return amount, currency

    def _is_in_doubt(self, fields: dict[str, Any]) -> bool:
        """Is it a bare number, in a row whose listing is not in US dollars?"""
        if DOUBTFUL_CURRENCY not in fields or self._has_currency:
            return False
        with suppress(CellError):
            if values.currency(fields[DOUBTFUL_CURRENCY]) in ("USD", "$"):
                return False
        return not values.is_money(fields[self.field])

    @property
    def _label(self) -> str:
        return self.field.replace("_", " ").capitalize()


def in_usd(amount: float, currency: str, year: int) -> float:
    if currency == "USD":
        return amount
    if (usd := rates.in_usd(amount, currency, year := min(year, rates.last_year()))) is None:
        raise CellError(f"there is no rate for {currency:.20} in {year}")
    return usd
