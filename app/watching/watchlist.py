"""From what was typed to what a watch follows, and from that to items and quotes."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from kgreport.core.background import in_background
from kgreport.core.companies import FAILURES, Company
from kgreport.core.days import local_day
from kgreport.core.errors import KgreportError, UsageError
from kgreport.core.evidence import Window
from kgreport.core.news import Item
from kgreport.core.settings import Settings
from kgreport.kg.connection import Graph
from kgreport.kg.read import lookup
from kgreport.reporting import groups
from kgreport.reports.phrases import some
from kgreport.reports.wording import Wording
from kgreport.sources import feeds
from kgreport.sources.quotes_and_news import in_rounds, on_topic
from kgreport.sources.web import Answer
from kgreport.tools.graph import open_graph
from kgreport.watching import subjects
from kgreport.watching.items import Watched

MOST = 500  # companies and topics
log = logging.getLogger(__name__)


@dataclass
class Haul:
    items: list[Item] = field(default_factory=list)
    quoted: list[tuple[Watched, Company]] = field(default_factory=list)
    answered: set[str] = field(default_factory=set)  # the sources
    failures: list[str] = field(default_factory=list)


def resolve(
    names: Sequence[str],
    tickers: Sequence[str],
    group: groups.Request | None,
    topics: Sequence[str],
    settings: Settings,
) -> list[Watched]:
    """Only names and a group need the graph."""
    if len(names) + len(tickers) + len(topics) > MOST:
        raise UsageError(f"A watch follows at most {MOST} companies and topics.")
    watched = [subjects.of_topic(lookup.checked(topic, "topic")) for topic in topics]
    watched += [subjects.of_company(_ticker(typed, settings), typed) for typed in tickers]
    if names or group:
        with open_graph(settings) as graph:
            watched += [subjects.of_company(_company(graph, n, settings), n) for n in names]
            if group:
                evidence = groups.outline(graph, group, [])
                [among] = Wording(evidence).say("notes.subject")
                watched += [subjects.of_company(c, among=among) for c in evidence.leaders]
    return list({w.company.id if w.company else w.keys[0]: w for w in watched}.values())


def fetch(watched: Sequence[Watched], addresses: Sequence[str], settings: Settings) -> Haul:
    """A source that fails costs only its own items."""
    haul = Haul()
    reading = {a: in_background(partial(feeds.read, a, settings.web_seconds)) for a in addresses}
    if not settings.no_web:
        _from_the_web(watched, settings, haul)
    for address, read in reading.items():
        try:
            haul.items += read.result()
            haul.answered.add(feeds.source(address))
        except KgreportError as error:
            haul.failures.append(str(error))
    return haul


def _from_the_web(watched: Sequence[Watched], settings: Settings, haul: Haul) -> None:
    listed = [subject for subject in watched if subject.company]
    firms = [subject.company for subject in listed if subject.company]
    haul.quoted += zip(listed, in_rounds(firms, local_day(), settings, afresh=True), strict=True)
    searches = [(s, Answer(c.web_news_outcome or "empty", c.articles)) for s, c in haul.quoted]
    searches += [(s, on_topic(s.name, settings)) for s in watched if not s.company]
    for subject, answer in searches:
        source = f"web {subject.keys[0]}"
        haul.items += [Item(article=a, source=source) for a in answer.value or () if a.date]
        haul.answered |= set() if answer.outcome in FAILURES else {source}
    down = {
        "Web news is": [s.name for s, answer in searches if answer.outcome in FAILURES],
        "Prices are": [s.name for s, company in haul.quoted if company.quote_outcome in FAILURES],
    }
    haul.failures += [
        f"{what} unavailable for {some(who, 5)}." for what, who in down.items() if who
    ]


def _company(graph: Graph, typed: str, settings: Settings) -> Company:
    """One that neither the graph nor Yahoo knows is followed by what was typed."""
    matches, similar = lookup.companies(graph, typed)
    if matches:
        return lookup.one_company(typed, matches, similar)
    if typed.isupper() and " " not in typed and subjects.symbol(typed):
        return _ticker(typed, settings)
    if listed := _listing(typed, settings):
        return listed
    if similar:
        return lookup.one_company(typed, matches, similar)
    log.warning("No company called %r was found, so its news is followed by that name.", typed)
    return Company(id=typed, name=typed, public=False)


def _ticker(typed: str, settings: Settings) -> Company:
    if not (symbol := subjects.symbol(typed)):
        raise UsageError(f"{typed[:40]!r} is not a ticker. Write one such as NVDA or BTC-USD.")
    listed = _listing(symbol, settings)
    if listed and listed.ticker == symbol:
        name = listed.name.removesuffix(f" {symbol.rpartition('-')[2]}")  # "Bitcoin USD"
        return listed.model_copy(update={"name": name})
    if not settings.no_web:
        log.warning("Yahoo Finance gave no name for %s. Check that it is the right ticker.", symbol)
    return Company(id=f"ticker:{symbol}", name=symbol, ticker=symbol)


def _listing(typed: str, settings: Settings) -> Company | None:
    if settings.no_web:
        return None
    from kgreport.sources.yahoo.listings import Listings

    with suppress(KgreportError):  # an outage must not stop a watch from starting
        return Listings(settings, Window(), local_day()).resolve(typed)[0]
    return None
