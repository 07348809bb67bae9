"""Statistics of a price over some days.

Weeks and months are made from days, since Yahoo's own run on past the end of a window.
"""

import datetime as dt
from collections.abc import Callable, Sequence
from itertools import accumulate, groupby
from statistics import fmean, median, stdev

from kgreport.core.market import Bar, History, Interval, PriceStatistics

_PERIODS: dict[Interval, Callable[[Bar], object]] = {
    "1d": lambda bar: bar.day,
    "1wk": lambda bar: bar.day.isocalendar()[:2],
    "1mo": lambda bar: (bar.day.year, bar.day.month),
}
INTERVALS = tuple(_PERIODS)


def statistics(history: History, interval: Interval) -> PriceStatistics | None:
    if not (days := history.bars):
        return None
    periods = [list(bars) for _, bars in groupby(days, _PERIODS[interval])]
    closes = {bars[-1].day: bars[-1].close for bars in periods}
    opened = [(bars[0].open, bars[0], bars[-1]) for bars in periods if bars[0].open]
    opens = [price for price, _, _ in opened]
    # The ratio of the two days' adjustments puts back a dividend that was paid in between.
    changes = [
        round(last.close / price * (_kept(last) / _kept(first)) - 1, 7)
        for price, first, last in opened
    ]
    steps = [last.close - price for price, _, last in opened]
    highest, lowest = max(days, key=lambda bar: bar.high), min(days, key=lambda bar: bar.low)
    peak, trough = _drawdown(days)
    has_span, has_fallen = len(days) > 1, peak != trough
    return PriceStatistics(
        currency=history.currency,
        interval=interval,
        first_day=days[0].day,
        last_day=days[-1].day,
        periods=len(periods),
        mean_open=_of(fmean, opens),
        median_open=_of(median, opens),
        mean_close=fmean(closes.values()),
        median_close=median(closes.values()),
        highest=highest.high,
        highest_day=highest.day,
        lowest=lowest.low,
        lowest_day=lowest.day,
        mean_change=_of(fmean, changes),
        change_deviation=_of(stdev, changes, least=2),
        mean_price_change=_of(fmean, steps),
        price_change_deviation=_of(stdev, steps, least=2),
        rising_share=_of(fmean, [change > 0 for change in changes]),
        cumulative_return=days[-1].adjusted / days[0].adjusted - 1 if has_span else None,
        largest_drawdown=trough.adjusted / peak.adjusted - 1 if has_span else None,
        peak_day=peak.day if has_fallen else None,
        trough_day=trough.day if has_fallen else None,
        splits=history.splits,
        repaired=list(history.repaired),
        dividends=history.dividends,
        closes=closes,
    )


def change(history: History, first: dt.date, last: dt.date) -> float | None:
    """From one day's close to another's, if both were trading days."""
    closes = {bar.day: bar.close for bar in history.bars}
    return closes[last] / closes[first] - 1 if first < last and {first, last} <= {*closes} else None


def _kept(bar: Bar) -> float:
    return bar.adjusted / bar.close


def _drawdown(days: Sequence[Bar]) -> tuple[Bar, Bar]:
    def higher(peak: Bar, bar: Bar) -> Bar:
        return bar if bar.adjusted >= peak.adjusted else peak

    peaks = accumulate(days, higher)
    return min(zip(peaks, days, strict=True), key=lambda pair: pair[1].adjusted / pair[0].adjusted)


def _of(
    measure: Callable[[Sequence[float]], float], values: Sequence[float], least: int = 1
) -> float | None:
    return measure(values) if len(values) >= least else None
