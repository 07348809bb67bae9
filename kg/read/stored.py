"""Reads that stored totals and indexes answer at any size. None: the live query must."""

import datetime as dt
import json
from collections.abc import Mapping, Sequence

from kgreport.analysis.overview import Overview
from kgreport.core.evidence import Window
from kgreport.core.figures import Totals
from kgreport.core.places import SHORT_FORMS
from kgreport.core.sets import CompanySet
from kgreport.core.text.names import company_key, fingerprint, fold
from kgreport.core.text.securities import yahoo_ticker
from kgreport.kg.connection import Graph, Row

LISTED = 1000  # companies, in the stored totals of a city
UNDATED = -(10**15)
_DAY = 86_400_000  # milliseconds


def totals_key(cities: Sequence[str], industry: str | None) -> str:
    """Of one city, or of a metro area's."""
    place = cities[0] if len(cities) == 1 else fingerprint(" ".join(sorted(cities)))
    return f"city|{place}|{industry or ''}"


def ranking_key(industry: str | None, *, is_by_area: bool = False) -> str:
    return f"{'areas' if is_by_area else 'ranking'}|{industry or ''}"


def name_key(city: str) -> str:
    return "name|" + "".join(SHORT_FORMS.get(word, word) for word in fold(city).split())


def overview(graph: Graph, of: CompanySet, limit: int) -> Overview | None:
    """Of a large city's or metro area's companies, in one industry or in all."""
    cities = [key for place in of.places for key in place.keys]
    is_stored = of.parts == {"among", "basis"} and of.basis == "offices" and limit <= LISTED
    if not (graph.freshness and is_stored and cities and len(of.industries) < 2):
        return None
    key = totals_key(cities, next(iter(of.industries), None))
    for row in graph.read("stored/totals", keys=[key], limit=limit):
        return Overview(**json.loads(row["value"])["overview"], ids=row["ids"])
    return None


def sizes(
    graph: Graph, areas: Mapping[str, Sequence[str]], industries: Sequence[str], basis: str
) -> dict[str, tuple[Totals, int]]:
    """As `overviews.sizes`, of those cities that are large enough to have stored totals."""
    if not (graph.freshness and areas and len(industries) < 2):
        return {}
    keys = {totals_key(ids, next(iter(industries), None)): city for city, ids in areas.items()}
    rows = graph.read("stored/totals", keys=list(keys))
    found = {keys[row["key"]]: json.loads(row["value"])[basis] for row in rows}
    return {key: (Totals(**totals), count) for key, (totals, count) in found.items()}


def ranking(
    graph: Graph, industries: Sequence[str], *, is_by_area: bool = False
) -> tuple[Row, dict[str, int]] | None:
    """The row of industry/share, and the counts of industry/cities by id."""
    key = ranking_key(next(iter(industries), None), is_by_area=is_by_area)
    for row in graph.read("stored/totals", keys=[key]):
        value = json.loads(row["value"])
        return value["share"], value["cities"]
    return None


def cities_named(graph: Graph, name: str) -> list[Row]:
    return graph.read("stored/cities", ids=[name], key=name_key(name)) if graph.freshness else []


def companies_named(graph: Graph, typed: str) -> list[Row]:
    tickers = (f"ticker:{ticker}" for ticker in {yahoo_ticker(typed), typed.upper()})
    keys = [typed, f"name:{company_key(typed)}", *tickers]
    return (
        graph.read("stored/companies", keys=keys)
        if graph.freshness and graph.freshness.is_keyed
        else []
    )


def news_range(window: Window) -> dict[str, int]:
    """A day wider, since an article's day is that of its own time zone."""

    def time(day: dt.date) -> int:
        return (day - dt.date(1970, 1, 1)).days * _DAY

    before_all = UNDATED + 1 if window.is_set else UNDATED  # a window has no undated articles
    return {
        "earliest": time(window.start) - _DAY if window.start else before_all,
        "latest": time(window.end) + 2 * _DAY if window.end else -UNDATED,
        "undated": UNDATED,
    }
