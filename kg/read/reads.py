"""Catalog queries as core models."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from kgreport.core import history
from kgreport.core.evidence import City, Company, Dealing, Link, Window
from kgreport.core.figures import Totals
from kgreport.core.measures import Measure
from kgreport.core.news import Article
from kgreport.kg import properties, totals
from kgreport.kg.connection import Graph, Row
from kgreport.kg.read import screens, stored

TEXT_LIMIT = 2000
DETAILS = 20_000  # companies in one query
EVERY = 1_000_000  # as a query's limit, where its rows are to be counted
_INVERSE: dict[str, Any] = {"subsidiary": "parent", "customer": "supplier", "holding": "investor"}


class Found(NamedTuple):
    totals: Totals
    companies: list[Company]  # the largest
    nearby: list[City]  # the other cities within `km`
    main: Row | None  # as `Adder.main` gives it


def city_info(
    graph: Graph,
    city: City,
    industries: Sequence[str],
    limit: int,
    km: float = 0,
    sort: Measure | None = None,
) -> Found:
    nearby: list[City] = []
    if sort or not (kept := stored.city(graph, city, industries, km, limit)):
        row, *_ = *_city_members(graph, [city.id], industries, km), {"nearby": [], "members": []}
        nearby = list(map(City.model_validate, row["nearby"]))
        kept = _added_up(graph, row["members"], industries, limit, sort)
    area = [place.id for place in (city, *nearby)]
    return Found(Totals(**kept["offices"]), _listed(graph, kept, area), nearby, kept["main"])


def industry_info(
    graph: Graph,
    industries: Sequence[str],
    country: str | None,
    basis: str,
    limit: int,
    sort: Measure | None = None,
) -> Found:
    where = {"industries": list(industries), "country": country, "basis": basis}
    [row] = graph.read("members/industry", **where, properties=_adder(graph).properties)
    kept = _added_up(graph, row["members"], industries, limit, sort)
    return Found(Totals(**kept["offices"]), _listed(graph, kept, []), [], kept["main"])


def _adder(graph: Graph) -> totals.Adder:
    return totals.Adder(graph.info.measures.values(), graph.year)


def _added_up(
    graph: Graph, members: list[Any], industries: Sequence[str], limit: int, sort: Measure | None
) -> Row:
    """As a city's stored totals."""
    adder = _adder(graph)
    firms = adder.members(members)
    ids = screens.in_order(graph, [firm.id for firm in firms], sort, limit) if sort else None
    added = {"offices": adder.tally(firms), "main": adder.main(firms, industries)}
    return added | adder.largest(firms, limit, ids)


def city_totals(
    graph: Graph, ids: list[str], industries: Sequence[str], km: float = 0, basis: str = "offices"
) -> dict[str, Row]:
    """For each city, the fields of `Totals`, and its companies `in_any_industry`."""
    found, adder = stored.standings(graph, ids, industries, km, basis), _adder(graph)
    rest = [key for key in ids if key not in found]
    for row in _city_members(graph, rest, industries, km, counted_by=basis) if rest else ():
        firms = totals.on_basis(adder.members(row["members"]), basis)
        found[row["id"]] = adder.tally(firms, row["in_any_industry"])
    return found


def _city_members(
    graph: Graph, ids: list[str], industries: Sequence[str], km: float, **more: str
) -> list[Row]:
    where = {"cities": ids, "industries": list(industries), "km": km}
    return graph.read("members/city", **where, properties=_adder(graph).properties, **more)


def companies(graph: Graph, ids: list[str], area: Sequence[str] = ()) -> list[Company]:
    return _listed(graph, {"ids": ids, "subsidiaries": {}}, list(area))


def _listed(graph: Graph, largest: Row, area: list[str]) -> list[Company]:
    rows = {row["id"]: row for row in _details(graph, largest["ids"], area)}
    for key in rows.keys() & largest["subsidiaries"]:
        figures = rows[key]["figures"]
        rows[key]["parent"], counted = largest["subsidiaries"][key]
        for name in figures.keys() & counted:
            figures[name] = replace(figures[name], in_parent=True)
    return [company(rows[key]) for key in largest["ids"] if key in rows]


def _details(graph: Graph, ids: list[str], area: list[str] | None) -> list[Row]:
    measures = graph.info.measures
    wanted = properties.wanted(measures.values())
    rows = [
        row
        for start in range(0, len(ids), DETAILS)
        for row in graph.read(
            "members/details", ids=ids[start : start + DETAILS], area=area, properties=wanted
        )
    ]
    for row in rows:
        series = properties.as_series(measures.values(), row["figures"], row.pop("claims"))
        row["figures"], row["history"] = history.shown(series, graph.year)
        row["profile"] = properties.profile(row["profile"])
    return rows


def city_industries(graph: Graph, city: City, nearby: Sequence[City] = ()) -> dict[str, int]:
    rows = graph.read("city/industries", city=city.id, nearby=[near.id for near in nearby])
    return {row["industry"]: row["organizations"] for row in rows}


def links(graph: Graph, companies: Sequence[Company]) -> list[Link]:
    rows = graph.read("company/links", companies=[company.id for company in companies])
    return list(map(Link.model_validate, rows))


def profile(graph: Graph, key: str) -> tuple[Company, list[str]]:
    """A company, and its categories."""
    row, *_ = _details(graph, [key], None)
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


def dealings(graph: Graph, subject: Company) -> list[Dealing]:
    return list(map(Dealing.model_validate, graph.read("company/dealings", company=subject.id)))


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
