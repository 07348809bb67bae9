"""The tools that ask the graph."""

import json
from itertools import accumulate
from typing import Any

from pydantic import BaseModel, Field

from kgreport.core.companies import Company
from kgreport.core.evidence import Window
from kgreport.core.measures import MEASURES
from kgreport.core.settings import Settings
from kgreport.core.text.injections import without_orders
from kgreport.core.text.names import several
from kgreport.kg.catalog import with_own
from kgreport.kg.read import articles, lookup, overviews
from kgreport.tools import querying, results
from kgreport.tools.definitions import CompanyArguments, Tool
from kgreport.tools.graph import open_graph

MOST_ROWS, MOST_CHARACTERS = 200, 40_000


class CityInfoArguments(BaseModel):
    city: str = Field(description='A city, with its state or country if needed: "Portland, OR"')
    industry: str | None = Field(None, description='Such as "Software Companies"; else all')
    within: float | None = Field(None, ge=0, le=500, description="Km; else its metro area")


class FindArguments(BaseModel):
    text: str = Field(description="The start of a word in the name")


class NoArguments(BaseModel):
    pass


class QueryArguments(BaseModel):
    name: str = Field(description='As ListQueries gives it, such as "company/competitors"')
    parameters: dict[str, Any] = Field({}, description="Names must be as Find gives them")
    limit: int = Field(50, ge=1, le=MOST_ROWS, description="The most rows")


def _city_info(
    settings: Settings, city: str, industry: str | None, within: float | None
) -> results.CityInfo:
    with open_graph(settings) as graph:
        place = lookup.city(graph, city, industries=several(industry))
        categories = [] if industry is None else [lookup.industry(graph, industry)]
        metro, near = overviews.around(graph, place, within)
        of = overviews.set_of_cities([city.id for city in (place, *near)], categories)
        found = overviews.read_employers(graph, of)
        totals, top = found.totals, overviews.listed(graph, of, found, found.employers)
        if not top:
            raise lookup.nothing_there(graph, place, categories)
    revenue, staff = (totals.of(MEASURES[name]) for name in ("revenue", "employees"))
    return results.CityInfo(
        city=place.label,
        metro=metro.name if metro else None,
        industry=next(iter(categories), None),
        **totals.model_dump(include={"organizations", "public", "dissolved"}),
        headquartered=totals.headquartered if totals.knows_headquarters else None,
        revenue_usd=revenue.sum,
        revenue_known=revenue.known,
        revenue_leader=revenue.leader,
        revenue_leader_usd=next(iter(revenue.largest), None),
        employees=None if staff.sum is None else round(staff.sum),
        employees_known=staff.known,
        top=list(map(_firm, top)),
    )


def _firm(company: Company) -> results.Firm:
    revenue, staff = company.figures.get("revenue"), company.figures.get("employees")
    return results.Firm(
        **company.model_dump(include={"name", "ticker", "public", "headquartered"}),
        employees=int(staff.value) if staff else None,
        revenue_usd=revenue.value if revenue else None,
        revenue_year=revenue.year if revenue else None,
        summary=company.summary and company.summary[:1000],
    )


def _news(settings: Settings, company: str) -> results.News:
    with open_graph(settings) as graph:
        [found] = articles.with_articles(graph, [lookup.company(graph, company)], Window(), 5, 3)
    pieces = [results.Piece(**dict(article)) for article in without_orders(found).articles]
    return results.News(company=found.name, articles=pieces)


def _find(settings: Settings, text: str) -> results.Matches:
    with open_graph(settings) as graph:
        return results.Matches.model_validate({"matches": lookup.find(graph, text)})


def _queries(settings: Settings) -> results.Queries:
    listed = [
        results.Listed(
            name=query.name,
            about=query.doc,
            parameters={name: parameter.help for name, parameter in query.parameters.items()},
        )
        for query in with_own(settings).for_users()
    ]
    return results.Queries(queries=listed)


def _rows(settings: Settings, name: str, parameters: dict[str, Any], limit: int) -> results.Rows:
    query = with_own(settings).reading(name)
    bound = query.bind(parameters)
    with open_graph(settings) as graph:
        table = graph.table(query, bound, limit)
        is_cut = table.is_cut or querying.stops_short(graph, query, parameters, table)
    sizes = accumulate(len(json.dumps(row)) for row in table.rows)
    rows = [row for row, size in zip(table.rows, sizes, strict=True) if size <= MOST_CHARACTERS]
    return results.Rows(query=query.id, rows=rows, is_cut=is_cut or rows != table.rows)


CITY_INFO = Tool(
    name="GetCityInfo",
    description="Counts a city's companies in an industry, from the knowledge graph: how many, how "
    "many are public, their combined worldwide revenue, and the five with the most employees. "
    "Not for share prices or news.",
    arguments=CityInfoArguments,
    result=results.CityInfo,
    answer=_city_info,
)
NEWS = Tool(
    name="GetNews",
    description="The five latest articles about one company in the knowledge graph, with title, "
    "date, sentiment (-1 to 1) and text. They may be old: check the dates. Not for today's news.",
    arguments=CompanyArguments,
    result=results.News,
    answer=_news,
)
FIND = Tool(
    name="Find",
    description="The graph's cities, industries and companies with a word that starts as given, "
    "with their exact names and ids. Not for facts about them, or for searching news.",
    arguments=FindArguments,
    result=results.Matches,
    answer=_find,
)
LIST_QUERIES = Tool(
    name="ListQueries",
    description="The named queries that RunQuery takes, with their parameters: competitors, supply "
    "chains, ownership, boards, paths, news search and more. Not for data: it runs none.",
    arguments=NoArguments,
    result=results.Queries,
    answer=_queries,
)
RUN_QUERY = Tool(
    name="RunQuery",
    description="The rows of a named, read-only query on the knowledge graph. No rows means that "
    "the graph does not record it. Not for your own Cypher, share prices or today's news.",
    arguments=QueryArguments,
    result=results.Rows,
    answer=_rows,
)
