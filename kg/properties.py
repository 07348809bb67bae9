"""A company's figures as properties of its node.

The current ones are "revenue", "revenueYear" and so on; those of other years are "revenueIn2022".
The sources of those stand in the node's `claims`.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from kgreport.core import history
from kgreport.core.companies import Profile
from kgreport.core.figures import Figure, Filing
from kgreport.core.measures import MEASURES, Measure, own
from kgreport.core.records import CompanyRecord, claimed_series

_SUFFIXES = {
    "year": "Year",
    "as_of": "Date",
    "dated_in": "DatedIn",
    "source": "Source",
    "published_by": "Publisher",
}
_OF_MONEY = {"currency": "Currency", "amount": "Amount"}
_OF_FILING = {field: field.title() for field in Filing.model_fields}
_OF_DERIVED = {"year": "Year", "base": "Base"}


@cache
def names(measure: Measure) -> dict[str, str]:
    """By the fields of a `Figure` and of its `Filing`."""
    suffixes = dict(_OF_DERIVED if measure.of else _SUFFIXES)
    if measure.is_money and not measure.of:
        suffixes |= _OF_MONEY
    if measure.sec_tags:
        suffixes |= _OF_FILING
    own = {field: measure.prefix + suffix for field, suffix in suffixes.items()}
    return {"value": measure.stored_as or measure.prefix} | own


@cache
def measure_of(name: str) -> Measure:
    """Enough of it to name its properties."""
    return MEASURES.get(name) or own(name, "money")


def in_year(measure: Measure, year: int | None) -> str:
    """Where a year's value stands, unless it is the current one."""
    return _in(measure.prefix, year)


def base_in_year(measure: Measure, year: int | None) -> str:
    """Where a past year's ratio has its divisor, if that is not the figure that pages show."""
    return _in(f"{measure.prefix}Base", year)


@cache
def _in(prefix: str, year: int | None) -> str:
    return f"{prefix}In{year}"


def wanted(measures: Iterable[Measure]) -> list[str]:
    """A query's `$properties`, for `as_series`."""
    return [key for measure in measures if not measure.of for key in names(measure).values()]


def of_series(series: history.Series) -> dict[str, Any]:
    current, past = history.unfolded(series)
    properties: dict[str, Any] = {}
    for name, figure in current.items():
        measure = measure_of(name)
        keys, kind = names(measure), _kind(measure)
        for field, key in keys.items():
            value = getattr(figure.filing if field in _OF_FILING else figure, field, None)
            if value is not None:
                properties[key] = value
        properties[keys["value"]] = kind(figure.value)
        if figure.others:
            properties["hasHistory"] = True
        if figure.dated_in:
            dated = keys["year"] if measure.of else _in(measure.prefix, figure.dated_in)
            properties[dated] = figure.dated_in if measure.of else kind(figure.value)
    for name, figures in past.items():
        measure, now = measure_of(name), current.get(name)
        prefix, kind = measure.prefix, _kind(measure)
        divisors = {own.period: own.value for own in series.get(measure.over or "", ())}
        for figure in figures:
            if figure is not now:
                year = figure.year or figure.dated_in or 0
                properties[_in(prefix, year)] = kind(figure.value)
                properties["hasHistory"] = True
                if figure.base not in (None, divisors.get(year - measure.lag)):
                    properties[base_in_year(measure, year)] = figure.base
    return properties


def _kind(measure: Measure) -> type[float]:
    return int if measure.unit in ("people", "year") else float


def as_series(
    measures: Iterable[Measure],
    values: Sequence[Any],
    claims: Sequence[str] | None,
    origin: Mapping[str, Any] = {},
) -> history.Series:
    """From a query's values for `wanted`. The node has the last word, so an edit by hand holds.

    `origin` fills what a figure's properties leave open.
    """
    claimed = claimed_series(list(map(CompanyRecord.model_validate_json, claims or ())))
    rest, series = iter(values), {}
    for measure in (measure for measure in measures if not measure.of):
        pairs = zip(names(measure), rest, strict=False)
        fields = {field: value for field, value in pairs if value is not None}
        if is_known(fields.get("value"), measure):
            filing = {"filing": fields} if "accession" in fields else {}
            now = _checker().validate_python({**origin, **fields, **filing})
            others = claimed.get(measure.name, ())
            same = (f for f in others if (f.period, f.value) == (now.period, now.value))
            now.others = next(same, now).others
            series[measure.name] = [now, *(f for f in others if f.period not in (None, now.period))]
    return series


@cache
def _checker() -> TypeAdapter[Figure]:
    return TypeAdapter(Figure)


def profile(fields: Mapping[str, Any] | None) -> Profile | None:
    """A graph that is not ours may use these names for something else."""
    with suppress(ValidationError):
        return Profile.model_validate(fields) if fields and any(fields.values()) else None
    return None


def is_known(value: Any, measure: Measure) -> bool:
    """Graphs have NaN, text and negative numbers for what they do not know."""
    if type(value) not in (int, float) or not math.isfinite(value):
        return False
    return measure.is_signed or value >= 0
