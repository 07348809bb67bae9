"""Articles and quotes for the leading companies of many subjects. Each is fetched once."""

from collections.abc import Mapping
from functools import partial

from kgreport.core.companies import Company
from kgreport.core.days import local_day
from kgreport.core.evidence import Evidence, Window
from kgreport.core.settings import Settings
from kgreport.core.text.injections import without_orders
from kgreport.kg.connection import Graph
from kgreport.kg.read import articles
from kgreport.reporting import dossier
from kgreport.reporting.method import optional
from kgreport.sources.quotes_and_news import in_rounds

_FETCHED = ("articles", "ticker", "quote", "quote_outcome", "web_news_outcome")


def with_news_and_quotes(
    graph: Graph, outlines: Mapping[str, Evidence], settings: Settings
) -> dict[str, Evidence]:
    own = {e.company.id: e.company for e in outlines.values() if e.kind == "company"}
    listed = {c.id: c for e in outlines.values() for c in e.leaders if c.id not in own}
    failed: list[str] = []

    def read(companies: list[Company]) -> list[Company]:
        """As many articles as a company's own report reads, so that its reputation is the same."""
        ask = partial(articles.with_articles, graph, companies, Window(), dossier.ARTICLES)
        return optional("news", failed, ask, companies) if companies else []

    companies = read([*own.values()]) + read([*listed.values()])
    if not settings.no_web:
        companies = in_rounds(companies, local_day(), settings)
    fetched = {
        company.id: {field: getattr(company, field) for field in _FETCHED}
        for company in map(without_orders, companies)
    }

    def completed(evidence: Evidence) -> Evidence:
        leaders = [company.model_copy(update=fetched[company.id]) for company in evidence.leaders]
        return evidence.with_companies(leaders).model_copy(
            update={"web": not settings.no_web, "failed": [*evidence.failed, *failed]}
        )

    return {key: completed(evidence) for key, evidence in outlines.items()}
