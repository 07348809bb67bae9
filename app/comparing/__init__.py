"""`compare`: two to ten cities or companies, side by side."""

from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from kgreport.analysis.scoring import checked_weights
from kgreport.api import Report
from kgreport.core.errors import UsageError
from kgreport.core.evidence import CityEvidence, CompanyEvidence, SideBySide, Window
from kgreport.core.local import AreaKind
from kgreport.core.measures import checked_year
from kgreport.core.settings import Settings
from kgreport.core.text.names import several
from kgreport.kg.connection import Graph
from kgreport.kg.read import lookup
from kgreport.reporting import dossier, groups
from kgreport.reporting.advice import advise
from kgreport.reporting.appendix import table_queries
from kgreport.sources.jobs import naics as codes
from kgreport.tools import local
from kgreport.tools.graph import open_graph

MOST = 10
AT_ONCE = 4  # companies, which keeps within the SEC's ten requests a second


def compare_cities(
    cities: Sequence[str],
    industry: str | Sequence[str] | None = None,
    *,
    naics: str | Sequence[str] = (),
    area: AreaKind | None = None,
    within: float | None = None,
    year: int | None = None,
    graph: str | None = None,
    no_web: bool = False,
    weights: Mapping[str, float] | None = None,
) -> Report:
    """Compare and score cities, on official local jobs and pay and on the companies that they have.

    `weights` has any of "talent", "specialisation", "growth", "cost" and "companies". Each is 1
    unless it is given.
    """
    weighed = checked_weights(weights or {})
    wanted = codes.checked(several(naics))
    requests = [
        groups.Request(
            city,
            several(industry),
            5,
            Window(),
            naics=wanted,
            area=area,
            within=within,
            year=checked_year(year),
            is_outline=True,
        )
        for city in _names(cities, "city")
    ]
    settings = Settings.load(graph=graph, no_web=no_web)
    with open_graph(settings) as source:
        found = _side_by_side("cities", _cities(source, requests, settings), source)
    return Report(found.model_copy(update={"weights": weighed}))


def compare_companies(
    companies: Sequence[str],
    *,
    year: int | None = None,
    graph: str | None = None,
    no_web: bool = False,
) -> Report:
    """Compare companies, each given by its name or ticker, on every known measure."""
    checked_year(year)
    names, settings = _names(companies, "company"), Settings.load(graph=graph, no_web=no_web)
    with open_graph(settings) as source, ThreadPoolExecutor(AT_ONCE) as pool:
        items = list(
            pool.map(lambda n: dossier.gather(source, n, Window(), "1d", settings, year), names)
        )
        _refuse_repeats({name: item.company.id for name, item in zip(names, items, strict=True)})
        return Report(_side_by_side("companies", items, source))


def _names(typed: Sequence[str], what: str) -> list[str]:
    if not 2 <= len(names := several(typed)) <= MOST:
        raise UsageError(f"Give from 2 to {MOST} names to compare, not {len(names)}.")
    if len(set(names)) < len(names):
        raise UsageError(f"{max(names, key=names.count)!r} is given twice. Leave one out.")
    return [lookup.checked(name, what) for name in names]


def _refuse_repeats(ids: dict[str, str]) -> None:
    seen: dict[str, str] = {}
    for typed, key in ids.items():
        if seen.setdefault(key, typed) != typed:
            raise UsageError(f"{seen[key]!r} and {typed!r} are the same. Leave one out.")


def _cities(graph: Graph, requests: list[groups.Request], settings: Settings) -> list[CityEvidence]:
    """The official figures are on their way while the companies are counted."""
    first = requests[0]
    meant = {typed: local.any_industry(graph, typed) for typed in first.industries}
    known = [name for name in meant.values() if _is_in(graph, name)]
    cities = [local.any_city(graph, r.city or "", industries=known) for r in requests]
    _refuse_repeats({r.city or "": city.id for r, city in zip(requests, cities, strict=True)})
    asked = local.inquiry(
        graph, settings, list(meant.values()), first.naics, first.area, year=first.year
    )
    pictured = local.pictures(cities, asked)
    items = []
    for request, city in zip(requests, cities, strict=True):
        failed: list[str] = []
        outline = groups.of_city(graph, request, city, meant, failed)
        items.append(outline.model_copy(update={"failed": failed}))
    for item in items:
        advise(item)
    return [groups.with_local(item, own, None) for item, own in zip(items, pictured(), strict=True)]


def _is_in(graph: Graph, industry: str) -> bool:
    try:
        return lookup.industry(graph, industry) == industry
    except UsageError:
        return False


def _side_by_side(
    of: Any, items: Sequence[CityEvidence | CompanyEvidence], graph: Graph
) -> SideBySide:
    firms = [item.company for item in items if item.kind == "company"]
    found = SideBySide(
        of=of,
        items=list(items),
        made=items[0].made,
        graph=graph.info,
        typed={typed: meant for item in items for typed, meant in item.typed.items()},
        industries=[] if firms else items[0].industries,
        year=items[0].year,
        top=len(firms),
        companies=firms,
        web=items[0].web,
        failed=sorted({part for item in items for part in item.failed}),
        queries=sorted(graph.queries_run),
    )
    return found.model_copy(update={"table_queries": table_queries(graph, found)})
