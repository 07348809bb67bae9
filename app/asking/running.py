"""A plan's asks, run side by side. One that fails costs only itself."""

import datetime as dt
from collections.abc import Iterator
from functools import partial

from kgreport.asking.answers import lookups, of_sets, premises, profiles, stories
from kgreport.asking.answers.part import Part
from kgreport.asking.plan import (
    MOST_ASKS,
    Ask,
    CatalogLookup,
    InTheNews,
    LocalJobs,
    MarketOf,
    NewsOf,
    Plan,
    ProfileOf,
)
from kgreport.core.background import in_background
from kgreport.core.errors import KgreportError, UsageError
from kgreport.core.measures import EARNINGS_MULTIPLE, MAIN
from kgreport.core.questions import ChangeOf, DealsOf, FigureOf, LinksOf
from kgreport.core.sets import CompanySet
from kgreport.core.settings import Settings
from kgreport.kg.connection import Graph

_QUOTED = {"market_value", "net_margin", "operating_margin", "revenue_growth"}  # by Yahoo too


def run(
    plan: Plan, graph: Graph, settings: Settings, today: dt.date
) -> tuple[list[Part], list[Part]]:
    """The parts that check its premises, and those that answer it."""
    steps = list(dict.fromkeys(step for ask in plan.asks for step in _steps(ask, graph, settings)))
    if len(steps) > MOST_ASKS:
        raise UsageError(f"That needs more than {MOST_ASKS} look-ups. Ask it in parts.")
    running = [in_background(partial(_answer, step, graph, settings, today)) for step in steps]
    checked = Part(graph)
    premises.check(checked, plan)
    return [checked], [future.result() for future in running]


def _steps(ask: Ask, graph: Graph, settings: Settings) -> Iterator[Ask]:
    """Today's market figures are Yahoo's, where it can be asked. Deals are links, and news."""
    of = ask.of
    if isinstance(ask, MarketOf | CatalogLookup):
        wants_multiple = ask.what == "fundamentals" and ask.wants_multiple
        if wants_multiple and settings.no_web and "market_value" in graph.info.measures:
            yield FigureOf(of=of, measure=EARNINGS_MULTIPLE.name)
        yield from (ask.but(of=of.but(names=(name,))) for name in of.names)
    elif isinstance(ask, FigureOf | ChangeOf) and _is_quoted(ask) and not settings.no_web:
        listed = [name for name in of.names if name.ticker or not name.keys]
        is_held = ask.measure in graph.info.measures or len(listed) < len(of.names)
        if is_held and of.ids:
            yield ask
        yield from (MarketOf(what="fundamentals", of=of.but(names=(name,))) for name in listed)
    else:
        yield ask
    if isinstance(ask, DealsOf) and ask.acquirer and not (ask.start or ask.end or of.is_chosen):
        if ask.focus == "count":
            yield NewsOf(of=CompanySet(names=(ask.acquirer,)), types=("deal",))
    elif (
        isinstance(ask, LinksOf)
        and of.links in (("acquirer",), ("acquisition",))
        and not of.deal_years
    ):
        yield NewsOf(of=of.but(links=()), types=("deal",))


def _is_quoted(ask: FigureOf | ChangeOf) -> bool:
    if not ask.of.is_named or ask.of.year:
        return False
    if isinstance(ask, ChangeOf):
        return ask.measure == MAIN.name and not ask.since
    return ask.measure in _QUOTED


def _answer(ask: Ask, graph: Graph, settings: Settings, today: dt.date) -> Part:
    part = Part(graph, ask)
    try:
        match ask:
            case NewsOf():
                stories.news(part, ask, settings, today)
            case InTheNews():
                stories.in_the_news(part, ask, today)
            case MarketOf():
                lookups.market(part, ask, settings, today)
            case LocalJobs():
                lookups.local_jobs(part, ask, settings)
            case CatalogLookup():
                lookups.from_the_catalog(part, ask)
            case ProfileOf():
                profiles.profile(part, ask)
            case _:
                of_sets.answer(part, ask)
    except KgreportError as error:
        part.fail(next(iter(part.tools), "RunQuery"), error, ask if part.tools else None)
    return part
