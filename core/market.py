"""What Yahoo Finance knows of a listing. Prices are in whole units of an ISO currency."""

import datetime as dt
from collections.abc import Sequence
from typing import Literal, NamedTuple

from pydantic import Field

from kgreport.core.frozen import Frozen

Interval = Literal["1d", "1wk", "1mo"]


class Moves(Frozen):
    """Changes in a closing price, as fractions."""

    week: float | None = None
    month: float | None = None
    year: float | None = None
    closes: dict[dt.date, float] = {}  # one a week, for a year


class Index(Moves):
    name: str


class Quote(Moves):
    """The last close."""

    price: float
    currency: str
    date: dt.date
    stale: bool = False
    index: Index | None = None  # of the listing's market, up to the same day
    repaired: list[dt.date] = []  # splits that Yahoo had not applied to its own prices
    payouts: list[dt.date] = []  # so large that the changes take them in
    # For digests and alerts. Every close is in today's terms, whatever came since.
    daily: dict[dt.date, float] = Field(default={}, exclude=True)
    splits: list[dt.date] = Field(default=[], exclude=True)


class Bar(NamedTuple):
    """One day's trading, adjusted for splits."""

    day: dt.date
    open: float | None
    high: float
    low: float
    close: float
    adjusted: float  # the close, adjusted for dividends too


class History(NamedTuple):
    currency: str
    bars: list[Bar]
    splits: list[dt.date]
    dividends: int
    repaired: Sequence[dt.date] = ()


class PriceStatistics(Frozen):
    """Changes, returns and shares are fractions, and take in dividends."""

    currency: str
    interval: Interval
    first_day: dt.date
    last_day: dt.date
    periods: int
    mean_open: float | None
    median_open: float | None
    mean_close: float
    median_close: float
    highest: float
    highest_day: dt.date
    lowest: float
    lowest_day: dt.date
    mean_change: float | None  # from open to close
    change_deviation: float | None
    mean_price_change: float | None  # the same two in the currency, without dividends
    price_change_deviation: float | None
    rising_share: float | None
    cumulative_return: float | None
    largest_drawdown: float | None  # 0 or less
    peak_day: dt.date | None
    trough_day: dt.date | None
    splits: list[dt.date] = []
    repaired: list[dt.date] = []  # those of them that Yahoo had not applied
    dividends: int = 0
    index: str | None = None
    index_change: float | None = None  # over the same days
    closes: dict[dt.date, float] = {}  # of each period's last day


class Fundamentals(Frozen):
    market_value: float | None = None
    market_currency: str | None = None
    price_to_earnings: float | None = None  # the rest is of the last twelve months
    revenue: float | None = None
    revenue_currency: str | None = None
    revenue_growth: float | None = None  # but this: the latest quarter, against a year before
    gross_margin: float | None = None
    operating_margin: float | None = None
    net_margin: float | None = None
    quarter: dt.date | None = None  # when the latest one ended
    as_of: dt.date
