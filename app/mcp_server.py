"""The tools as a read-only MCP server, over stdio."""

import json
import os
import sys
from collections.abc import Callable
from functools import partial
from importlib.metadata import version
from typing import Any

import anyio
from mcp import types
from mcp.server import Server
from mcp.server.stdio import stdio_server
from pydantic import BaseModel, Field

from kgreport import api, comparing
from kgreport.asking.tool import ASK
from kgreport.core.frozen import Frozen
from kgreport.core.settings import Settings
from kgreport.tools import knowledge, links, local, market, screening
from kgreport.tools.definitions import Tool

LONGEST = 40_000  # characters of a report


class IndustryArguments(BaseModel):
    industry: str = Field(description='An industry, such as "Software Companies"')
    country: str | None = Field(None, description="Only this country")


class Cities(BaseModel):
    cities: list[str] = Field(description='Two to ten, such as "Austin, TX"')
    industry: str | None = Field(None, description="In words; else the whole economy")


class Companies(BaseModel):
    companies: list[str] = Field(description="Two to ten names or tickers")


class Page(Frozen):
    markdown: str
    sources_down: list[str]
    is_cut: bool


def _report(make: Callable[..., api.Report], settings: Settings, **arguments: Any) -> Page:
    """The caller is a model itself, so the crew does not write."""
    crew = {"no_model": True} if make.__module__ == api.__name__ else {}
    report = make(**arguments, **crew, graph=settings.graph, no_web=settings.no_web)
    text = report.markdown().partition("\n### Facts cited\n")[0]
    return Page(
        markdown=text[:LONGEST], sources_down=report.sources_down, is_cut=len(text) > LONGEST
    )


def _report_tool(
    name: str, about: str, arguments: type[BaseModel], make: Callable[..., Any]
) -> Tool:
    description = (
        f"A whole, cited report in Markdown on {about}. Not for a single figure: it is slow."
    )
    return Tool(name, description, arguments, Page, partial(_report, make))


TOOLS = {
    tool.name: tool
    for tool in (
        knowledge.CITY_INFO,
        knowledge.NEWS,
        screening.SCREEN,
        links.CONNECTION,
        links.EXPOSURE,
        links.NETWORK,
        links.DEALS,
        local.LOCAL_ECONOMY,
        ASK,
        knowledge.FIND,
        knowledge.LIST_QUERIES,
        knowledge.RUN_QUERY,
        market.QUOTE,
        market.PRICE_STATISTICS,
        market.FUNDAMENTALS,
        market.WEB_NEWS,
        _report_tool(
            "GetCityReport", "a city's companies", knowledge.CityInfoArguments, api.city_report
        ),
        _report_tool(
            "GetIndustryReport", "an industry across cities", IndustryArguments, api.industry_report
        ),
        _report_tool(
            "GetCompanyReport", "one company", market.StatisticsArguments, api.company_report
        ),
        _report_tool("CompareCities", "cities side by side", Cities, comparing.compare_cities),
        _report_tool(
            "CompareCompanies", "companies side by side", Companies, comparing.compare_companies
        ),
    )
}


def serve(settings: Settings) -> None:
    # The protocol gets stdout to itself. Whatever else is printed, by any library, goes to stderr.
    protocol = os.fdopen(os.dup(sys.stdout.fileno()), "w", encoding="utf-8", newline="\n")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
    server: Server[Any, Any] = Server("kgreport", version("kgreport"))
    server.request_handlers[types.ListToolsRequest] = _list
    server.request_handlers[types.CallToolRequest] = partial(_call, settings)

    async def run() -> None:
        async with stdio_server(stdout=anyio.wrap_file(protocol)) as (reader, writer):
            await server.run(reader, writer, server.create_initialization_options())

    anyio.run(run)


async def _list(_: types.ListToolsRequest) -> types.ServerResult:
    tools = [
        types.Tool(
            name=tool.name,
            description=tool.description,
            inputSchema=tool.arguments.model_json_schema(),
            outputSchema=tool.result.model_json_schema(mode="serialization"),
            annotations=types.ToolAnnotations(readOnlyHint=True),
        )
        for tool in TOOLS.values()
    ]
    return types.ServerResult(types.ListToolsResult(tools=tools))


async def _call(settings: Settings, request: types.CallToolRequest) -> types.ServerResult:
    result: dict[str, Any] = {"error": "There is no such tool.", "candidates": list(TOOLS)}
    if tool := TOOLS.get(request.params.name):
        run = partial(tool.run, settings, **request.params.arguments or {})
        result = await anyio.to_thread.run_sync(run, abandon_on_cancel=True)
    failed = "error" in result
    text = types.TextContent(type="text", text=json.dumps(result, ensure_ascii=False))
    answer = types.CallToolResult(
        content=[text], structuredContent=None if failed else result, isError=failed
    )
    return types.ServerResult(answer)
