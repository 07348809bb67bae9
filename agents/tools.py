"""Our tools in CrewAI's form."""

import json
import re
from collections.abc import Callable
from itertools import takewhile
from typing import Any, ClassVar

from crewai.tools import BaseTool
from pydantic import Field, PrivateAttr

from kgreport.agents.roles import Assignment
from kgreport.core.evidence import Evidence, ToolResult
from kgreport.core.settings import Settings
from kgreport.core.text.injections import gives_orders
from kgreport.tools import links, market
from kgreport.tools.definitions import Tool
from kgreport.tools.knowledge import CITY_INFO, NEWS
from kgreport.tools.local import LOCAL_ECONOMY
from kgreport.tools.screening import SCREEN

RESULT_LIMIT = 50_000  # characters that are kept


class _Ours(BaseTool):
    definition: ClassVar[Tool]
    name: str = ""
    description: str = ""
    _given: Settings | None = PrivateAttr(None)  # a report's own

    def __init__(self, **fields: Any) -> None:
        tool = self.definition
        fields.setdefault("name", tool.name)
        fields.setdefault("description", tool.description)
        fields.setdefault("args_schema", tool.arguments)
        super().__init__(**fields)

    def _settings(self) -> Settings:
        return Settings.load()

    def _run(self, *given: Any, **named: Any) -> str:
        arguments = dict(zip(self.definition.arguments.model_fields, given, strict=False)) | named
        return json.dumps(
            self.definition.run(self._given or self._settings(), **arguments), ensure_ascii=False
        )


class GraphTool(_Ours):
    graph: str | None = Field(None, description="As --graph; the default is the command's")

    def _settings(self) -> Settings:
        return Settings.load(graph=self.graph)


class GetCityInfo(GraphTool):
    """A city's companies in an industry: `GetCityInfo().run(city=..., industry=...)`."""

    definition: ClassVar[Tool] = CITY_INFO


class GetNews(GraphTool):
    """A company's latest articles in the graph: `GetNews().run(company=...)`."""

    definition: ClassVar[Tool] = NEWS


class ScreenCompanies(GraphTool):
    """`ScreenCompanies().run(region="Texas", where=["revenue > 10B"], sort="net_income")`."""

    definition: ClassVar[Tool] = SCREEN


class GetConnection(GraphTool):
    """How two are connected: `GetConnection().run(one="Nike", other="Apple")`."""

    definition: ClassVar[Tool] = links.CONNECTION


class GetExposure(GraphTool):
    """Who depends on a company, and on what it does: `GetExposure().run(company="TSMC")`."""

    definition: ClassVar[Tool] = links.EXPOSURE


class GetNetwork(GraphTool):
    """Who is central among some companies: `GetNetwork().run(industry="banks")`."""

    definition: ClassVar[Tool] = links.NETWORK


class GetDeals(GraphTool):
    """Announced acquisitions: `GetDeals().run(acquirer="Oracle")`."""

    definition: ClassVar[Tool] = links.DEALS


class GetLocalEconomy(GraphTool):
    """Official jobs and pay: `GetLocalEconomy().run(city="Austin, TX", industry="software")`."""

    definition: ClassVar[Tool] = LOCAL_ECONOMY


class GetQuote(_Ours):
    """A listing's last close: `GetQuote().run(company=...)`."""

    definition: ClassVar[Tool] = market.QUOTE


class GetPriceStatistics(_Ours):
    """`GetPriceStatistics().run(company=..., start=..., end=..., interval=...)`."""

    definition: ClassVar[Tool] = market.PRICE_STATISTICS


class GetFundamentals(_Ours):
    """Market value, P/E, growth and margins: `GetFundamentals().run(company=...)`."""

    definition: ClassVar[Tool] = market.FUNDAMENTALS


class GetWebNews(_Ours):
    """A company's recent stories on the web: `GetWebNews().run(company=...)`."""

    definition: ClassVar[Tool] = market.WEB_NEWS


def for_agent(
    role: str, evidence: Evidence, settings: Settings, assignment: Assignment
) -> list[BaseTool]:
    """A report on the past gets none that would tell of a later day."""
    research: list[type[_Ours]] = [GetCityInfo, ScreenCompanies, GetLocalEconomy]
    research += [GetConnection, GetExposure, GetNetwork, GetDeals]
    news: list[type[_Ours]] = [GetNews]
    if evidence.web:
        research += [GetQuote, GetPriceStatistics, GetFundamentals]
        news.append(GetWebNews)
    research += [
        type(tool.name, (_Ours,), {"definition": tool, "__module__": __name__})
        for tool in assignment.app_tools
    ]
    if evidence.is_past:
        research = [] if evidence.kind == "company" else [GetCityInfo]
        news = []
    if assignment.explores:
        kinds = research + news
    elif role == "researcher":
        kinds = research
    else:
        kinds = news
    tools = [kind() for kind in kinds]
    for tool in tools:
        tool._given = settings
    return list(tools)


def recorded(tool: BaseTool, take: Callable[[ToolResult, bool], str]) -> BaseTool:
    """`take` gets each real result, and whether the tool is ours, and gives what the agent sees."""

    class Recorded(BaseTool):
        def _run(self, **arguments: Any) -> str:
            pieces = re.split(r"(?<=[.!?] )|(?<=\n)", str(tool.run(**arguments)))
            result = "".join(takewhile(lambda piece: not gives_orders(piece), pieces))
            given = json.dumps(arguments, ensure_ascii=False, default=str)
            found = ToolResult(tool=tool.name, arguments=given, result=result[:RESULT_LIMIT])
            return take(found, isinstance(tool, _Ours))

    return Recorded(name=tool.name, description=tool.description, args_schema=tool.args_schema)
