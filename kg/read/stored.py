"""Reads that stored totals and indexes answer at any size. None: the live query must."""

import datetime as dt
import json
from collections.abc import Sequence

from kgreport.core.evidence import City, Window
from kgreport.core.places import SHORT_FORMS
from kgreport.core.text.names import company_key, fold
from kgreport.core.text.securities import yahoo_ticker
from kgreport.kg.connection import Graph, Row

LISTED = 1000  # companies, in the stored totals of a city
UNDATED = -(10**15)
_DAY = 86_400_000  # milliseconds


def totals_key(city: str, industry: str | None) -> str:
    return f"city|{city}|{industry or ''}"


def ranking_key(industry: str | None) -> str:
    return f"ranking|{industry or ''}"


def name_key(city: str) -> str:
    return "name|" + "".join(SHORT_FORMS.get(word, word) for word in fold(city).split())


def covers(graph: Graph, industries: Sequence[str], km: float = 0) -> bool:
    return bool(graph.seal) and len(industries) < 2 and not km and not graph.year


def city(graph: Graph, place: City, industries: Sequence[str], km: float, limit: int) -> Row | None:
    """Its totals on each basis, and its largest companies."""
    if limit <= LISTED and covers(graph, industries, km):
        key = totals_key(place.id, next(iter(industries), None))
        for row in graph.read("stored/totals", keys=[key], limit=limit):
            return dict(json.loads(row["value"]), ids=row["ids"])
    return None


def standings(
    graph: Graph, ids: list[str], industries: Sequence[str], km: float, basis: str
) -> dict[str, Row]:
    """Of those cities that are large enough to have stored totals."""
    keys = {totals_key(city, next(iter(industries), None)): city for city in ids}
    rows = graph.read("stored/totals", keys=list(keys)) if covers(graph, industries, km) else []
    return {keys[row["key"]]: json.loads(row["value"])[basis] for row in rows}


def ranking(graph: Graph, industries: Sequence[str]) -> tuple[Row, dict[str, int]] | None:
    """The row of industry/share, and the counts of industry/cities by id."""
    for row in graph.read("stored/totals", keys=[ranking_key(next(iter(industries), None))]):
        value = json.loads(row["value"])
        return value["share"], value["cities"]
    return None


def cities_named(graph: Graph, name: str) -> list[Row]:
    return graph.read("stored/cities", ids=[name], key=name_key(name)) if graph.seal else []


def companies_named(graph: Graph, typed: str) -> list[Row]:
    tickers = (f"ticker:{ticker}" for ticker in {yahoo_ticker(typed), typed.upper()})
    keys = [typed, f"name:{company_key(typed)}", *tickers]
    return graph.read("stored/companies", keys=keys) if graph.seal and graph.seal.is_keyed else []


def news_range(window: Window) -> dict[str, int]:
    """A day wider, since an article's day is that of its own time zone."""

    def time(day: dt.date) -> int:
        return (day - dt.date(1970, 1, 1)).days * _DAY

    return {
        "earliest": time(window.start) - _DAY if window.start else UNDATED + window.is_set,
        "latest": time(window.end) + 2 * _DAY if window.end else -UNDATED,
        "undated": UNDATED,
    }
