"""The graph's articles about some companies."""

from collections.abc import Sequence

from kgreport.core.companies import Company
from kgreport.core.evidence import Window
from kgreport.core.news import Article
from kgreport.kg.connection import Graph, Row
from kgreport.kg.read import stored

TEXT_LIMIT = 2000


def with_articles(
    graph: Graph, companies: Sequence[Company], window: Window, limit: int, chunks: int = 1
) -> list[Company]:
    """The companies with their latest articles, from one query."""
    rows = graph.read(
        "stored/news" if graph.freshness else "company/news",
        companies=[company.id for company in companies],
        limit=limit,
        chunks=chunks,
        **window.model_dump(mode="json"),
        **stored.news_range(window) if graph.freshness else {},
    )
    news = {
        row["id"]: {
            "articles": list(map(_article, row["articles"])),
            "undated_news": row["undated"],
        }
        for row in rows
    }
    return [company.model_copy(update=news.get(company.id)) for company in companies]


def _article(row: Row) -> Article:
    chunks = "\n".join(filter(None, row["chunks"]))
    summary = row["summary"] or ""
    text = (chunks if summary in chunks else f"{summary}\n{chunks}").strip()
    return Article(
        title=row["title"] or text[:100] or "(untitled)",
        date=row["date"] and row["date"][:10],
        url=row["url"],
        outlet=row["outlet"],
        sentiment=row["sentiment"],
        text=text[:TEXT_LIMIT] or None,
        origin="graph",
        is_summary=row["is_summary"],
    )
