"""From the names that were typed to the evidence of a report."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, get_args

from kgreport.analysis.evaluation import evaluate
from kgreport.analysis.links.records import TooLargeError
from kgreport.core import measures
from kgreport.core.companies import Company
from kgreport.core.days import local_day
from kgreport.core.errors import NotInGraphError, UsageError
from kgreport.core.evidence import (
    City,
    CityEvidence,
    Evidence,
    GroupEvidence,
    IndustryEvidence,
    Link,
    Window,
)
from kgreport.core.figures import Totals
from kgreport.core.local import AreaKind
from kgreport.core.measures import Measure
from kgreport.core.questions import DealsOf, NetworkOf
from kgreport.core.sets import MOST_LISTED, CompanySet, Name
from kgreport.core.settings import Settings
from kgreport.core.text.names import one_line
from kgreport.kg.connection import Graph
from kgreport.kg.read import articles, comparing, links, lookup, overviews
from kgreport.kg.read.records import GraphRecords
from kgreport.kg.read.stored import LISTED
from kgreport.news.stories import with_stories
from kgreport.reporting.method import optional, with_method
from kgreport.sources.jobs import LocalResult
from kgreport.sources.quotes_and_news import with_current
from kgreport.tools import local

WHOLE = 5000  # a report with no more companies than this lists them all, unasked
ARTICLES = 25  # of the graph's, for each of the top companies
STORIES = 8
IN_A_NETWORK = 1000  # of the largest companies
LINKS_LISTED = 25  # central parties, deals and buyers
MOST_TOP = 50
MOST_KM = 500
MOST_NAMES = 20  # industries, or peers
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Request:
    """Without a city, it asks for an industry across cities."""

    city: str | None
    industries: Sequence[str]
    top: int
    window: Window
    country: str | None = None
    region: str | None = None
    within: float | None = None  # None: a city stands for its metro area
    peers: Sequence[str] = ()
    all_companies: bool = False
    sort: str | None = None
    naics: Sequence[str] = ()
    area: AreaKind | None = None
    year: int | None = None
    is_outline: bool = False  # no more companies are listed than stored totals hold
    with_peers: bool = True  # else the city has only its rank

    def __post_init__(self) -> None:
        if self.city is None and not self.industries:
            raise UsageError("Name an industry. `kgreport find TEXT` looks for one.")
        if max(len(self.industries), len(self.peers)) > MOST_NAMES:
            raise UsageError(f"Give at most {MOST_NAMES} industries and {MOST_NAMES} peers.")
        for name in (*([] if self.city is None else [self.city]), *self.peers):
            lookup.checked(name, "city")
        for name in self.industries:
            lookup.checked(name, "industry")
        if not 1 <= self.top <= MOST_TOP:
            raise UsageError(f"--top is {self.top}. Choose from 1 to {MOST_TOP}.")
        if self.area not in (None, *get_args(AreaKind)):
            raise UsageError(f"--area is {self.area!r}. Choose county or metro.")
        if self.city is None and self.within:
            raise UsageError("An industry's report takes only --within 0, for cities alone.")
        if self.within and not 0 <= self.within <= MOST_KM:
            raise UsageError(f"--within is {self.within:g}. Choose from 0 to {MOST_KM} km.")


def gather(graph: Graph, request: Request, settings: Settings) -> Evidence:
    failed: list[str] = []
    evidence, lack = wide_outline(graph, request, failed)
    asked = local.inquiry(
        graph,
        settings,
        evidence.industries,
        request.naics,
        request.area,
        request.window,
        request.year,
    )
    if evidence.kind == "city":
        result = local.pictures([evidence.city], asked)
    else:
        hubs = local.hubs(evidence.country, asked)
    top = evidence.leaders
    largest = evidence.companies[:WHOLE]
    ties: list[Link] = optional("links", failed, lambda: links.between(graph, largest), [])
    leaders = optional(
        "news", failed, lambda: articles.with_articles(graph, top, request.window, ARTICLES), top
    )
    if not settings.no_web:
        log.info("Fetching quotes and web news")
        leaders = with_current(leaders, request.window, evidence.made, settings)
    if evidence.kind == "city":
        evidence = with_local(evidence, result()[0], lack)
    else:
        evidence = evidence.model_copy(
            update=dict(zip(("hubs", "local_outcome"), hubs(), strict=True))
        )
    evidence = evidence.with_companies(with_stories(company, STORIES) for company in leaders)
    linked = {"links": ties, "linked": len(largest)}
    linked |= _network_and_deals(graph, evidence, largest if ties else [], failed)
    evidence = evidence.model_copy(update=linked)
    return with_method(evidence, graph, settings, failed)


def _network_and_deals(
    graph: Graph, e: GroupEvidence, tied: Sequence[Company], failed: list[str]
) -> dict[str, Any]:
    """One that is too large to work out is left out, and is no failure."""
    records = GraphRecords(graph)

    def found(question: NetworkOf | DealsOf) -> object:
        try:
            return evaluate(question, records).of_links
        except TooLargeError:
            return None

    fields = {}
    if tied:
        of = CompanySet.of_ids([company.id for company in tied[:IN_A_NETWORK]])
        network = NetworkOf(of=of, with_clusters=False, limit=LINKS_LISTED)
        fields["network"] = optional("links", failed, partial(found, network), None)
    if e.chosen:
        deals = DealsOf(of=e.chosen, end=e.window.end, limit=LINKS_LISTED)
        fields["deals"] = optional("deals", failed, partial(found, deals), None)
    return fields


def wide_outline(
    graph: Graph, request: Request, failed: list[str]
) -> tuple[GroupEvidence, NotInGraphError | None]:
    """Where the graph has no company, official figures and the nearest places may still tell."""
    try:
        return outline(graph, request, failed), None
    except NotInGraphError as lack:
        if request.city is None:
            raise
        city = local.any_city(graph, request.city, request.region, request.country)
        meant = {typed: local.any_industry(graph, typed) for typed in request.industries}
        evidence = of_city(graph, request, city, meant, failed)
        if evidence.companies:  # in its suburbs
            return evidence, None
        nearest = comparing.nearest(graph, city, evidence.industries)
        return evidence.model_copy(update={"nearest": nearest}), lack


def with_local(e: CityEvidence, result: LocalResult, lack: NotInGraphError | None) -> CityEvidence:
    found, outcome = result
    if lack and not e.nearest and outcome in ("off", "abroad", "unplaced", "unmatched"):
        raise lack
    if lack:
        log.warning("%s", str(lack).partition(". ")[0].removesuffix(".") + ".")
    if not found and outcome != "abroad":
        log.info("%s: %s", e.city.label, local.ADVICE[outcome])
    return e.model_copy(update={"local": found, "local_outcome": outcome})


def _companies(graph: Graph, of: CompanySet, request: Request) -> dict[str, Any]:
    """The evidence's fields for a set's companies, in the page's order, and for their totals."""
    sort = _sort(graph, request)
    most = MOST_LISTED if request.all_companies else WHOLE
    found = overviews.read(graph, of, LISTED, sort)
    if LISTED < found.totals.organizations <= most and not request.is_outline:
        found = overviews.read(graph, of, most, sort)
    shortlisted = (key for own in found.shortlists.values() for key in own.ids)
    ids = list(dict.fromkeys([*found.ids, *shortlisted]))
    return {
        "chosen": of,
        "shortlists": found.shortlists,
        "totals": found.totals,
        "main": found.main,
        "of_unknown_business": found.of_unknown_business,
        "sub_industries": found.sub_industries,
        "companies": overviews.listed(graph, of, found, ids),
        "featured": found.ids[: request.top] if found.is_by_main_business else [],
    }


def outline(graph: Graph, request: Request, failed: list[str]) -> GroupEvidence:
    """The companies and their totals, with no news, quotes or links yet."""
    if request.city is None:
        return _industry(graph, request)
    city = lookup.city(graph, request.city, request.region, request.country, request.industries)
    city = local.as_typed(city, request.city, request.region)
    evidence = of_city(graph, request, city, _industries(graph, request), failed)
    if not evidence.companies:
        raise lookup.nothing_there(graph, city, evidence.industries)
    return evidence


def of_city(
    graph: Graph, request: Request, city: City, meant: dict[str, str], failed: list[str]
) -> CityEvidence:
    typed, km = request.city or "", request.within
    if km and city.latitude is None:
        raise UsageError(f"The graph has no coordinates for {city.label}. Leave out --within.")
    peers = [lookup.city(graph, name, industries=request.industries) for name in request.peers]
    industries = list(dict.fromkeys(meant.values()))
    metro, nearby = overviews.around(graph, city, km)
    area = [place.id for place in (city, *nearby)]
    found = _companies(graph, overviews.set_of_cities(area, industries, year=request.year), request)
    if typed != city.name:
        meant = {typed: city.label} | meant
    subject: dict[str, Any] = {"city": city, "industries": industries}
    subject |= {"within_km": km or 0, "metro": metro and metro.name, "nearby": nearby}
    subject |= _header(graph, request, meant)
    if not found["companies"]:
        return CityEvidence(**subject, companies=[], totals=Totals())
    topic = ", ".join(industries or [f"NAICS {code}" for code in request.naics])
    log.info("Reporting on %s in %s", topic or "all industries", city.label)
    mix: dict[str, int] = {}
    if not industries:
        mix = optional(
            "industries", failed, lambda: overviews.industries_of(graph, city, nearby), {}
        )
    compare = partial(comparing.with_peers, graph, city, metro, industries, km, peers, request.year)
    if not request.with_peers:
        compare = partial(comparing.alone, graph, city, metro, industries, km)
    comparison = optional("comparison", failed, compare, None)
    return CityEvidence(**subject, **found, city_industries=mix, comparison=comparison)


def _industry(graph: Graph, request: Request) -> IndustryEvidence:
    meant = _industries(graph, request)
    industries = list(dict.fromkeys(meant.values()))
    country = None
    if request.country:
        country = meant[request.country] = lookup.country(graph, request.country)
    where = f" in {country}" if country else ""
    log.info("Reporting on %s%s", ", ".join(industries), where)

    comparison = comparing.leading_cities(graph, industries, country, request.within, request.year)
    place = Name.of("country", country) if country else None
    found = _companies(graph, overviews.set_of(industries, place, year=request.year), request)
    if not found["companies"]:
        raise UsageError(
            f"The graph has no active company{where} under {' or '.join(industries)}."
            + (" Leave out --country to see where it has some." if country else "")
        )
    return IndustryEvidence(
        **_header(graph, request, meant),
        country=country,
        industries=industries,
        **found,
        comparison=comparison,
    )


def _industries(graph: Graph, request: Request) -> dict[str, str]:
    return {typed: lookup.industry(graph, typed) for typed in request.industries}


def _sort(graph: Graph, request: Request) -> Measure | None:
    return None if request.sort is None else measures.named(request.sort, graph.info.measures)


def _header(graph: Graph, request: Request, meant: dict[str, str]) -> dict[str, Any]:
    return {
        "made": local_day(),
        "graph": graph.info,
        "typed": {one_line(typed): name for typed, name in meant.items() if typed != name},
        "window": request.window,
        "year": request.year,
        "sort": sort.name if (sort := _sort(graph, request)) else None,
        "top": request.top,
    }
