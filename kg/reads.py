"""Catalog queries as core models."""

from collections.abc import Sequence

from kgreport.core.evidence import Article, City, Company, Link, Totals, Window
from kgreport.kg.connection import Graph, Row

ARTICLES = 5
TEXT_LIMIT = 2000


def city_info(
    graph: Graph, city: City, industries: Sequence[str], limit: int, km: float = 0
) -> tuple[Totals, list[Company], list[City]]:
    """The totals, the largest companies, and the other cities within `km`."""
    [row] = graph.read("city/info", city=[city.id], industries=list(industries), km=km, limit=limit)
    nearby = list(map(City.model_validate, row["nearby"]))
    return Totals.model_validate(row), list(map(company, row["companies"])), nearby


def industry_info(
    graph: Graph, industries: Sequence[str], country: str | None, basis: str, limit: int
) -> tuple[Totals, list[Company]]:
    [row] = graph.read(
        "industry/info", industries=list(industries), country=country, basis=basis, limit=limit
    )
    return Totals.model_validate(row), list(map(company, row["companies"]))


def city_industries(graph: Graph, city: City, nearby: Sequence[City] = ()) -> dict[str, int]:
    rows = graph.read("city/industries", city=city.id, nearby=[near.id for near in nearby])
    return {row["industry"]: row["organizations"] for row in rows}


def links(graph: Graph, companies: Sequence[Company]) -> list[Link]:
    rows = graph.read("company/links", companies=[company.id for company in companies])
    return list(map(Link.model_validate, rows))


def company(row: Row) -> Company:
    known = {key: value for key, value in row.items() if value not in (None, "")}
    return Company.model_validate({"name": row["id"]} | known)


def with_news(graph: Graph, companies: Sequence[Company], window: Window) -> list[Company]:
    """The companies with their latest articles, from one query."""
    rows = graph.read(
        "company/news",
        companies=[company.id for company in companies],
        limit=ARTICLES,
        **window.model_dump(mode="json"),
    )
    news = {
        row["id"]: {"news": list(map(_article, row["articles"])), "undated_news": row["undated"]}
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
