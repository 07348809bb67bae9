"""The accounts that a 10-K tags in its own text: mostly three years, and two of balances."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from kgreport.core.figures import Figure
from kgreport.sources import sec

_TAGS = {tag for measure in sec.MEASURES for tag in measure.sec_tags}


def tagged(facts: Iterable[Any], cited: str) -> dict[str, list[Figure]]:
    """They take the shape of the SEC's company facts, so that the same rules choose among them."""
    shaped: dict[str, Any] = {}
    for fact in sorted(filter(_is_whole, facts), key=_precision):
        period, (taxonomy, tag) = fact.context, fact.concept.split(":")
        end = period.get("end_date") or period["instant"]
        stated = {"val": fact.numeric_value, "end": end, "filed": "", "accn": ""}
        stated |= {"start": start} if (start := period.get("start_date")) else {}
        units = shaped.setdefault(taxonomy, {}).setdefault(tag, {"units": {}})["units"]
        units.setdefault(fact.unit, []).append(stated)
    return {
        measure.name: [replace(figure, source=cited, filing=None) for figure in own]
        for measure in sec.MEASURES
        if (own := sec.series({"facts": shaped}, measure))
    }


def _is_whole(fact: Any) -> bool:
    """A fact with a dimension is of a segment, a product or another part."""
    period = fact.context or {}
    return bool(
        fact.concept in _TAGS
        and (period.get("end_date") or period.get("instant"))
        and not period.get("dimensions")
        and fact.unit
        and fact.numeric_value is not None
    )


def _precision(fact: Any) -> float:
    """The prose may repeat a figure rounded. The last of equals is taken."""
    return float(fact.decimals or "-inf")
