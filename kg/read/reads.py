"""Catalog queries as core models."""

from collections.abc import Sequence
from typing import Any

from kgreport.core.evidence import City, Company, Link, Totals, Window
from kgreport.core.news import Article
from kgreport.kg.connection import Graph, Row
from kgreport.kg.read import stored

TEXT_LIMIT = 2000
EVERY = 1_000_000  # as a query's limit, where its rows are to be counted
_INVERSE: dict[str, Any] = {"subsidiary": "parent", "customer": "supplier", "holding": "investor"}


def city_info(
    graph: Graph, city: City, industries: Sequence[str], limit: int, km: float = 0
) -> tuple[Totals, list[Company], list[City]]:
    """The totals, the largest companies, and the other cities within `km`."""
    row = (
        stored.city_info(graph, city, industries, limit)
        if stored.covers(graph, industries, km) and limit <= stored.LISTED
        else None
    )
    if not row:
        [row] = graph.read(
            "city/info", city=[city.id], industries=list(industries), km=km, limit=limit
        )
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


def profile(graph: Graph, key: str) -> tuple[Company, list[str]]:
    """A company, and its categories."""
    [row] = graph.read("company/profile", company=key, limit=1)
    return company(row), row["categories"]


def relations(graph: Graph, subject: Company) -> tuple[list[Link], list[Company]]:
    """Its links, and its largest competitors."""
    links, rivals = [], []
    for row in graph.read("company/relations", company=subject.id, limit=EVERY):
        names = [other["name"] for other in row["others"]]
        count = {"of_this_kind": row["total"]}
        if kind := _INVERSE.get(row["relation"]):
            links.append(Link(kind=kind, through=subject.name, companies=names, **count))
        else:
            own = {"kind": row["relation"], "companies": [subject.name], **count}
            links += [Link(through=name, **own) for name in names]
        if row["relation"] == "competitor":
            rivals = list(map(company, row["others"]))
    return links, rivals


def company(row: Row) -> Company:
    known = {key: value for key, value in row.items() if value not in (None, "")}
    return Company.model_validate({"name": row["id"]} | known)


def with_articles(
    graph: Graph, companies: Sequence[Company], window: Window, limit: int, chunks: int = 1
) -> list[Company]:
    """The companies with their latest articles, from one query."""
    rows = graph.read(
        "stored/news" if graph.seal else "company/news",
        companies=[company.id for company in companies],
        limit=limit,
        chunks=chunks,
        **window.model_dump(mode="json"),
        **stored.news_range(window) if graph.seal else {},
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
