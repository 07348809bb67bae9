"""The accounts that a 10-K tags in its own text: mostly three years, and two of balances."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from kgreport.core.days import local_day
from kgreport.sources import accounts


def read(facts: Iterable[Any], cited: str) -> accounts.Accounts:
    """From edgartools' facts. The document does not say when it was filed, or under what number."""
    report = accounts.Report(local_day(), "", "10-K")
    wanted = sorted((fact for fact in facts if fact.concept in accounts.TAGS), key=_precision)
    found = accounts.read(own for fact in wanted if (own := _fact(fact, report)))
    series = {
        name: [replace(figure, source=cited, filing=None) for figure in figures]
        for name, figures in found.series.items()
    }
    return found._replace(series=series)


def _fact(fact: Any, report: accounts.Report) -> accounts.Fact | None:
    """A fact with a dimension is of a segment, a product or another part."""
    period = fact.context or {}
    if period.get("dimensions") or not fact.unit or fact.numeric_value is None:
        return None
    try:
        end = dt.date.fromisoformat(period.get("end_date") or period.get("instant") or "")
        start = dt.date.fromisoformat(period["start_date"]) if period.get("start_date") else None
    except ValueError:
        return None
    return accounts.Fact(report, fact.concept, fact.unit, float(fact.numeric_value), start, end)


def _precision(fact: Any) -> float:
    """The prose may repeat a figure rounded. The last of equals is taken."""
    return float(fact.decimals or "-inf")
