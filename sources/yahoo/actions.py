"""Splits and large payouts that Yahoo lists, but that its prices do not reflect.

yfinance's own repair needs scipy and scikit-learn, and asks Yahoo for more bars.
"""

import math
from bisect import bisect_left
from itertools import pairwise
from typing import Any

Bars = dict[str, list[float | None]]  # by day: open, high, low, close, and close with dividends
CLOSE, ADJUSTED = 3, 4
# A smaller split cannot be told from a day's trading: on its own day, or on one near it.
LEAST_SPLIT, LEAST_MISDATED = math.log(1.1), math.log(1.5)
NEAR = 30  # trading days
LEAST_PAYOUT = 0.1  # of the price


def applied(bars: Bars, splits: dict[str, float], dividends: dict[str, float]) -> dict[str, Any]:
    """A history's bars and events. A payout has the share of the price that it left."""
    days = sorted(bars)
    repaired = [day for day, ratio in splits.items() if _split(bars, days, day, ratio)]
    payouts = {
        day: left for day, amount in dividends.items() if (left := _payout(bars, days, day, amount))
    }
    events = {"splits": list(splits), "dividends": list(dividends)}
    return {"bars": bars, **events, "repaired": repaired, "payouts": payouts}


def _split(bars: Bars, days: list[str], day: str, ratio: float) -> bool:
    """Undo each jump of the split's size. Yahoo may apply one to some days only, or twice."""
    size, own = math.log(ratio), bisect_left(days, day)
    jumps = [0.0, *(_change(bars, *pair, CLOSE) for pair in pairwise(days))]
    times, is_repaired = 0, False
    for at in reversed(range(1, len(days))):
        doubt = abs(abs(jumps[at]) - abs(size))
        if at == own:
            is_jump = abs(size) >= LEAST_SPLIT and doubt < abs(size) / 2.5
        else:
            is_near = bool(times) or abs(at - own) <= NEAR
            is_jump = is_near and abs(size) >= LEAST_MISDATED and doubt < abs(size) / 4
        if is_jump:
            times, is_repaired = times + (1 if jumps[at] * size > 0 else -1), True
        bars[days[at - 1]] = [price and price * ratio**times for price in bars[days[at - 1]]]
    return is_repaired


def _payout(bars: Bars, days: list[str], day: str, amount: float) -> float | None:
    """Only where the price fell to match, since Yahoo also has dividends in the wrong unit."""
    if not 0 < (at := bisect_left(days, day)) < len(days):
        return None
    pair = days[at - 1], days[at]
    left = 1 - amount / (bars[pair[0]][CLOSE] or amount)
    if not 0 < left <= 1 - LEAST_PAYOUT or _change(bars, *pair, CLOSE) > math.log(left) / 2:
        return None
    if _change(bars, *pair, ADJUSTED) - _change(bars, *pair, CLOSE) < -math.log(left) / 2:
        for bar in (bars[earlier] for earlier in days[:at]):
            bar[ADJUSTED] = (bar[ADJUSTED] or bar[CLOSE] or 0) * left
    return left


def without_payouts(history: dict[str, Any]) -> dict[str, float]:
    """The closes, so scaled that money handed to shareholders is no fall."""
    payouts = history.get("payouts", {})
    return {
        day: bar[CLOSE] * math.prod(left for paid, left in payouts.items() if day < paid)
        for day, bar in history["bars"].items()
    }


def _change(bars: Bars, before: str, after: str, price: int) -> float:
    old, new = (bars[day][price] or bars[day][CLOSE] or 1 for day in (before, after))
    return math.log(new / old)
