"""A plan's asks, run side by side. One that fails costs only itself."""

import datetime as dt
import statistics
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial

from kgreport.asking.answers import lists, named, stories, sums
from kgreport.asking.answers.lookups import MARKET, QUERIES, Lookup
from kgreport.asking.answers.part import OfGraph, Part
from kgreport.asking.answers.premises import Premises
from kgreport.asking.plan import Ask, Period, Plan, Test
from kgreport.asking.ratios import EARNINGS_MULTIPLE, RATIOS
from kgreport.asking.selecting import Selection
from kgreport.core.background import in_background
from kgreport.core.errors import KgreportError, UsageError
from kgreport.core.measures import MAIN, MEASURES
from kgreport.core.settings import Settings
from kgreport.kg.connection import Graph
from kgreport.kg.read import reads

MOST_STEPS = 12
_QUOTED = {"market_value", "net_margin", "operating_margin", "revenue_growth"}  # by Yahoo too
_ANSWERS: dict[str, Callable[[OfGraph], None]] = {
    **dict.fromkeys(("total", "mean", "median"), sums.total),
    **{f.__name__: f for f in (sums.count, sums.share, sums.rank, sums.groups, lists.companies)},
    **{f.__name__: f for f in (named.figures, named.history, named.profile)},
}


def settled(plan: Plan, graph: Graph) -> Plan:
    """With no name left in doubt, and each company that a condition names as its figure."""
    for name in (n for a in plan.asks for n in a.named if n.candidates and n not in a.places):
        problem = f"Which is meant by {name.typed!r}? Ask again with one of:"
        raise UsageError(problem, name.candidates)

    def filled(test: Test, year: int | None) -> Test:
        if not test.than:
            return test
        firms = reads.companies(replace(graph, year=year), [test.than.key])
        if not (firms and (figure := firms[0].figures.get(test.measure))):
            raise UsageError(f"The {test.measure} of {test.than.name} is not known.")
        return test.model_copy(update={"value": figure.value})

    asks = (a.model_copy(update={"where": [filled(t, a.year) for t in a.where]}) for a in plan.asks)
    return plan.model_copy(update={"asks": [_year_by_year(ask, graph) for ask in asks]})


def _year_by_year(ask: Ask, graph: Graph) -> Ask:
    """Years in a row end with the latest one that most of the largest companies state."""
    if not ask.years_running:
        return ask
    largest = Selection(graph, Ask(what="companies", top=20))
    years = [max(c.years(MAIN), default=0) for c in largest.companies(largest.ids())]
    if not (last := ask.year or statistics.mode(years or [0])):
        raise UsageError("The figures in this graph have no years. Import them with --year.")
    span = range(last - ask.years_running + 1, last + 1)
    tests = [test.model_copy(update={"year": year}) for test in ask.where for year in span]
    return ask.model_copy(update={"where": tests, "period": Period()})


def run(plan: Plan, graph: Graph, settings: Settings, today: dt.date) -> list[tuple[Ask, Part]]:
    """What is taken for granted comes first, as a part with no tools."""
    steps = [step for ask in plan.asks for step in _steps(ask, graph, settings)]
    if len(steps) > MOST_STEPS:
        raise UsageError(f"That needs more than {MOST_STEPS} look-ups. Ask it in parts.")
    running = [in_background(partial(_answer, step, graph, settings, today)) for step in steps]
    premises = [(ask, Premises(graph, ask)) for ask in plan.asks]
    return [*premises, *zip(steps, (future.result() for future in running), strict=True)]


def _steps(ask: Ask, graph: Graph, settings: Settings) -> Iterator[Ask]:
    """Today's market figures are Yahoo's, where it can be asked."""
    is_current = ask.what in ("figures", "history") and not ask.period.years
    is_growth = ask.what == "history" and ask.is_change and ask.measures == ["revenue"]
    if is_current and (is_growth or _QUOTED & set(ask.measures)) and not settings.no_web:
        listed = [name for name in ask.names if name.ticker or not name.in_graph]
        rest = [m for m in ask.measures if m in graph.info.measures or listed != ask.names]
        if rest and any(name.in_graph for name in ask.names):
            yield ask.model_copy(update={"measures": rest})
        ask = ask.model_copy(update={"what": "fundamentals", "names": listed})
    elif "pe" in ask.measures and settings.no_web and "market_value" in graph.info.measures:
        yield ask.model_copy(update={"what": "figures", "measures": [EARNINGS_MULTIPLE.name]})
    if ask.what in (*MARKET, *QUERIES) and ask.what != "path":
        yield from (ask.model_copy(update={"names": [name]}) for name in ask.names)
    else:
        yield ask


def _answer(ask: Ask, graph: Graph, settings: Settings, today: dt.date) -> Part:
    if ask.what == "news":
        return stories.News(graph, ask, settings, today)
    if ask.what not in _ANSWERS:
        return Lookup(graph, ask, settings, today)
    try:
        if not ask.story:
            return _of_graph(OfGraph(graph, ask))
        items = [item for item in stories.stored(graph, ask, today) if stories.fits(item, ask)]
        if ask.has_every_story and ask.other_stories:
            items = stories.with_every_kind(items, ask)
        if ask.counts and items:
            return stories.most_told(OfGraph(graph, ask), items)
        ids = [item.company.id for item in items if item.company]
        part = _of_graph(OfGraph(graph, ask.model_copy(update={"period": Period()}), ids))
        shown = {company.id for company in part.companies}
        told = [item for item in items if item.company and item.company.id in shown]
        part.statements += stories.articles(told[: stories.MOST], graph, today)
    except UsageError:
        raise
    except KgreportError as error:
        part = Part(tools=["RunQuery"])
        part.fail("RunQuery", error)
    return part


def _of_graph(part: OfGraph) -> Part:
    ask = part.ask
    parts = (
        own for name in ask.used if name in RATIOS for own in (RATIOS[name].of, RATIOS[name].over)
    )
    needed = {*ask.used, *parts}
    lacking = [
        m for name, m in MEASURES.items() if name in needed - part.graph.info.measures.keys()
    ]
    if lacking and not ask.is_of_named:
        part.state(None, "no_measure", lacking)
        return part
    _ANSWERS[ask.what](part)
    if part.chosen.unlisted:
        part.state(None, "unlisted", part.chosen.unlisted)
    if part.chosen.unknown:
        part.state(None, "unjudged", part.chosen.unknown)
    return part
