"""Amounts in US dollars, at the European Central Bank's average rate for a year."""

import datetime as dt
from functools import cache
from statistics import fmean
from typing import Any


def in_usd(amount: float, currency: str, year: int | None) -> float | None:
    """Unknown where the year or its rate is."""
    if currency == "USD":
        return amount
    rate = _average_rate(currency, year) if year else None
    return round(amount * rate, 2) if rate else None


def currencies() -> set[str]:
    return set(_converter().currencies)


def last_year() -> int:
    """The newest year that has rates."""
    return int(_converter().bounds["USD"].last_date.year)


@cache
def _average_rate(currency: str, year: int) -> float | None:
    from currency_converter import RateNotFoundError

    if currency not in _converter().currencies:
        return None
    rates = []
    for day in range(dt.date(year, 1, 1).toordinal(), dt.date(year, 12, 31).toordinal() + 1):
        try:
            rates.append(_converter().convert(1, currency, "USD", dt.date.fromordinal(day)))
        except RateNotFoundError:
            continue  # a weekend, a holiday, or a day beyond the table
    return fmean(rates) if rates else None


@cache
def _converter() -> Any:
    from currency_converter import CurrencyConverter

    return CurrencyConverter()
