"""A company's figures as properties of its node: "revenue", "revenueYear" and so on."""

import math
from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from kgreport.core.figures import Figure, Filing
from kgreport.core.measures import MEASURES, Measure

_SUFFIXES = {"year": "Year", "as_of": "Date", "source": "Source"}
_OF_MONEY = {"currency": "Currency", "amount": "Amount"}


@cache
def names(measure: Measure) -> dict[str, str]:
    """By the fields of a `Figure` and of its `Filing`."""
    suffixes = dict(_SUFFIXES)
    if measure.is_money:
        suffixes |= _OF_MONEY | {field: field.title() for field in Filing.model_fields}
    own = {field: measure.prefix + suffix for field, suffix in suffixes.items()}
    return {"value": measure.stored_as or measure.prefix} | own


def wanted(*fields: str) -> list[str]:
    """A query's `$properties`: those of these fields, or of all, measure by measure."""
    return [names(m)[field] for m in MEASURES.values() for field in fields or names(m)]


def of_figures(figures: Mapping[str, Figure]) -> dict[str, Any]:
    properties: dict[str, Any] = {}
    for name, figure in figures.items():
        fields = vars(figure) | (vars(figure.filing) if figure.filing else {})
        fields["value"] = figure.value if MEASURES[name].is_money else int(figure.value)
        properties |= {key: fields.get(field) for field, key in names(MEASURES[name]).items()}
    return properties


def as_figures(values: Sequence[Any]) -> dict[str, dict[str, Any]]:
    """From a query's values for `wanted()`: the fields of each figure that is known."""
    stored, figures = dict(zip(wanted(), values, strict=True)), {}
    for name, measure in MEASURES.items():
        fields = {field: stored[k] for field, k in names(measure).items() if stored[k] is not None}
        if is_known(fields.get("value")):
            figures[name] = fields
    return figures


def is_known(value: object) -> bool:
    """Graphs have NaN, text and negative numbers for what they do not know."""
    return type(value) in (int, float) and 0 <= value < math.inf  # type: ignore[operator]
