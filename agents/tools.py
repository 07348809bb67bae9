"""Our tools in CrewAI's form."""

import json
import re
from itertools import takewhile
from typing import Any, ClassVar

from crewai.tools import BaseTool
from pydantic import BaseModel, Field

from kgreport.core.evidence import ToolResult
from kgreport.core.orders import gives_orders
from kgreport.core.settings import Settings
from kgreport.tools.definitions import CITY_INFO, NEWS, Tool

RESULT_LIMIT = 1500  # characters of a result that an exploring agent is shown


class _GraphTool(BaseTool):
    definition: ClassVar[Tool]
    graph: str | None = Field(None, description="As --graph; the default is the command's")

    def _answer(self, **arguments: str) -> str:
        answer = self.definition.run(Settings.load(graph=self.graph), **arguments)
        return json.dumps(answer, ensure_ascii=False)


class GetCityInfo(_GraphTool):
    """A city's companies in an industry: `GetCityInfo().run(city=..., industry=...)`."""

    definition: ClassVar[Tool] = CITY_INFO
    name: str = CITY_INFO.name
    description: str = CITY_INFO.description
    args_schema: type[BaseModel] = CITY_INFO.arguments

    def _run(self, city: str, industry: str) -> str:
        return self._answer(city=city, industry=industry)


class GetNews(_GraphTool):
    """A company's latest articles in the graph: `GetNews().run(company=...)`."""

    definition: ClassVar[Tool] = NEWS
    name: str = NEWS.name
    description: str = NEWS.description
    args_schema: type[BaseModel] = NEWS.arguments

    def _run(self, company: str) -> str:
        return self._answer(company=company)


def recorded(tool: BaseTool, results: list[ToolResult]) -> BaseTool:
    """The tool, with each real result added to `results`. A made-up one never gets there."""

    class Recorded(BaseTool):
        def _run(self, **arguments: Any) -> str:
            pieces = re.split(r"(?<=[.!?] )|(?<=\n)", str(tool.run(**arguments)))
            result = "".join(takewhile(lambda piece: not gives_orders(piece), pieces))
            given = json.dumps(arguments, ensure_ascii=False, default=str)
            results.append(ToolResult(tool=tool.name, arguments=given, result=result[:20_000]))
            return result[:RESULT_LIMIT]

    return Recorded(name=tool.name, description=tool.description, args_schema=tool.args_schema)
