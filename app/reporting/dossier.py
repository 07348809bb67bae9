"""From a company's name or ticker to the evidence of its own report."""

import datetime as dt
import logging
from collections.abc import Sequence
from typing import Any

from kgreport.core.companies import Company
from kgreport.core.days import local_day
from kgreport.core.errors import KgreportError, UsageError
from kgreport.core.evidence import CompanyEvidence, Dealing, Dossier, Link, Rival, Window
from kgreport.core.figures import Figure
from kgreport.core.links import Likeness
from kgreport.core.market import Interval
from kgreport.core.settings import Settings
from kgreport.core.text.names import company_key, one_line
from kgreport.kg.connection import Graph
from kgreport.kg.read import articles, details, links, lookup
from kgreport.kg.read.peers import peers
from kgreport.news.reputation import reputation
from kgreport.news.stories import with_stories
from kgreport.reporting.method import optional, with_method
from kgreport.sources.quotes_and_news import with_current

ARTICLES = 200  # of the graph's, for each company
RIVALS = 4
Fields = dict[str, Any]
log = logging.getLogger(__name__)


def gather(
    graph: Graph,
    typed: str,
    window: Window,
    interval: Interval,
    settings: Settings,
    year: int | None,
) -> CompanyEvidence:
    today = local_day()
    failed: list[str] = []
    evidence = outline(graph, typed, window, settings, year)
    company, in_graph = evidence.company, evidence.dossier.in_graph
    log.info("Reporting on %s", company.name)

    if not settings.no_web:
        from kgreport.reporting import accounts

        filed = accounts.ask(company, settings)
    ties, firms = _from_graph(graph, company, window, failed) if in_graph else ([], [company])
    fields: Fields = {"in_graph": in_graph, "is_news_cut": len(firms[0].articles) >= ARTICLES}
    if in_graph and "links" not in failed:
        dealings: list[Dealing] = optional(
            "links", failed, lambda: links.dated(graph, company, window.end), []
        )
        fields["dealings"] = dealings
    if not settings.no_web:
        log.info("Fetching prices and web news")
        firms, market = _with_web(firms, in_graph, window, interval, today, settings)
        fields |= market

    company, *rivals = map(with_stories, firms)
    if not settings.no_web and (answer := filed()):
        company, fields["filings_outcome"] = accounts.with_accounts(company, answer, year)
    similar: list[Company] = []
    if in_graph:
        none: tuple[list[Company], list[Likeness]] = [], []
        similar, fields["likenesses"] = optional(
            "peers", failed, lambda: peers(graph, company, year), none
        )
    if window.end and window.ends_before(today):
        company, fields["withheld"] = _as_known_on(window.end, company)
        similar = [_as_known_on(window.end, peer)[0] for peer in similar]
    fields["peers"] = similar
    if "news" not in failed:
        fields |= _reputations(company, rivals, min(window.end or today, today))
    dossier = Dossier(**fields, articles=sum(len(story.articles) for story in company.news))
    evidence = evidence.model_copy(
        update={"dossier": dossier, "companies": [company], "links": ties}
    )
    return with_method(evidence, graph, settings, failed)


def outline(
    graph: Graph, typed: str, window: Window, settings: Settings, year: int | None = None
) -> CompanyEvidence:
    """The company's profile, with no news, quotes or links yet."""
    typed, today = one_line(typed), local_day()
    company, in_graph = _resolve(graph, typed, window, today, settings)
    categories: list[str] = []
    if in_graph:
        stored, categories = details.profile(graph, company.id, year)
        company = stored if stored.ticker else _with_listing(stored, company)
    return CompanyEvidence(
        made=today,
        graph=graph.info,
        typed={typed: company.name} if typed != company.name else {},
        dossier=Dossier(in_graph=in_graph),
        industries=categories,
        window=window,
        year=year,
        top=1,
        companies=[company],
    )


def _resolve(
    graph: Graph, typed: str, window: Window, today: dt.date, settings: Settings
) -> tuple[Company, bool]:
    """The graph's company, else Yahoo's listing; and whether the graph has it."""
    matches, similar = lookup.companies(graph, typed)
    if matches or settings.no_web:
        return lookup.one_company(typed, matches, similar), True
    from kgreport.sources.yahoo.listings import Listings, unknown

    try:
        listed, offered = Listings(settings, window, today).resolve(typed)
    except KgreportError as error:
        if len(similar) == 1:
            return similar[0], True
        problem = f"No company in the graph is called {typed!r}, and {error}"
        if similar:
            raise UsageError(f"{problem} The graph has:", lookup.with_ids(similar)) from error
        raise KgreportError(problem) from error
    if not listed and len(similar) == 1:
        return similar[0], True
    if not listed:
        where = "The graph and Yahoo Finance have"
        raise unknown(typed, where, [*lookup.with_ids(similar), *offered])
    return (known, True) if (known := _in_graph(graph, listed)) else (listed, False)


def _in_graph(graph: Graph, listed: Company) -> Company | None:
    """The graph's company of that ticker; or of that name, if it may have that ticker."""
    by_ticker, _ = lookup.companies(graph, listed.ticker or "")
    by_name, _ = lookup.companies(graph, listed.name[: lookup.NAME_LIMIT])
    same = [c for c in by_ticker if c.ticker == listed.ticker] or [
        c
        for c in by_name
        if not c.ticker
        and c.public is not False
        and listed.public
        and company_key(c.name) == company_key(listed.name)
    ]
    return _with_listing(same[0], listed) if len(same) == 1 else None


def _with_listing(company: Company, listed: Company) -> Company:
    return company.model_copy(update=listed.model_dump(include={"ticker", "ticker_from_search"}))


def _from_graph(
    graph: Graph, company: Company, window: Window, failed: list[str]
) -> tuple[list[Link], list[Company]]:
    """Its links; then itself and its main rivals, with their articles."""
    none: tuple[list[Link], list[Company]] = [], []
    ties, rivals = optional("links", failed, lambda: links.of_company(graph, company), none)
    firms = [company, *rivals[:RIVALS]]
    return ties, optional(
        "news", failed, lambda: articles.with_articles(graph, firms, window, ARTICLES), firms
    )


def _with_web(
    firms: Sequence[Company],
    in_graph: bool,
    window: Window,
    interval: Interval,
    today: dt.date,
    settings: Settings,
) -> tuple[list[Company], Fields]:
    from kgreport.sources.yahoo import profiles
    from kgreport.sources.yahoo.listings import Listings

    listings, company = Listings(settings, window, today), firms[0]
    is_past, fields = window.ends_before(today), {}

    def ask(symbol: str) -> tuple[Any, Any]:
        has_accounts = not is_past and not symbol.startswith("^")
        return listings.statistics(symbol, interval), has_accounts and listings.profile(symbol)

    asked = ask(company.ticker) if company.ticker else None
    company, *rivals = with_current(firms, window, today, settings, listings.quotes, quoted=1)
    if company.ticker:
        statistics, profile = asked or ask(company.ticker)
        answer = listings.awaited(statistics)
        fields = {"prices": answer.value, "prices_outcome": answer.outcome}
        fields["is_index"] = company.ticker.startswith("^")
        if profile:
            answer = listings.awaited(profile)
            found = answer.value and profiles.fundamentals(answer.value)
            outcome = "empty" if answer.outcome == "ok" and not found else answer.outcome
            fields |= {"fundamentals": found, "fundamentals_outcome": outcome}
            if answer.value and not in_graph:
                company = profiles.completed(company, answer.value)
    return [company, *rivals], fields


def _as_known_on(day: dt.date, company: Company) -> tuple[Company, list[str]]:
    """With the figures that were known by then; and the measures that have only later ones."""

    def is_later(figure: Figure) -> bool:
        if figure.year:
            return dt.date(figure.year, 12, 31) > day and not (figure.as_of or dt.date.max) <= day
        known = figure.as_of or (figure.dated_in and dt.date(figure.dated_in, 12, 31))
        return bool(known and known > day)

    past = {name: [f for f in own if not is_later(f)] for name, own in company.history.items()}
    kept = {name: own[-1] for name, own in past.items() if own and name in company.figures}
    kept |= {name: figure for name, figure in company.figures.items() if not is_later(figure)}
    later = [name for name in company.figures if name not in kept]
    return company.model_copy(update={"figures": kept, "history": past}), later


def _reputations(company: Company, rivals: Sequence[Company], day: dt.date) -> Fields:
    return {
        "reputation": reputation(company.news, day),
        "rivals": [
            Rival(name=r.name, reputation=reputation(r.news, day).model_copy(update={"movers": {}}))
            for r in rivals
        ],
    }
