"""The answer to one thing that was asked, while it is being put together."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, Literal

from kgreport.asking import wording
from kgreport.asking.plan import Ask, MarketOf, NewsOf, parts_of
from kgreport.core.companies import Company
from kgreport.core.errors import KgreportError, UsageError, WebOffError
from kgreport.core.evidence import AnswerPart, Statement, Step, Table, TableQuery
from kgreport.core.figures import Figure
from kgreport.core.measures import Measure
from kgreport.core.questions import Finding
from kgreport.core.sets import CompanySet
from kgreport.core.text.injections import gives_orders
from kgreport.kg.connection import Graph
from kgreport.reports.phrases import source_name
from kgreport.reports.wording import say

MOST_SOURCES = 3  # of one statement
_OF_NEWS = ("news", "together", "sentiment")


class Part:
    def __init__(self, graph: Graph, ask: Ask | None = None) -> None:
        self.graph, self.ask = replace(graph, queries_run=[]), ask
        self.statements: list[Statement] = []
        self.table: Table | None = None
        self.table_queries: list[TableQuery] = []
        self.finding: Finding | None = None
        self.companies: list[Company] = []
        self.tools: list[str] = []  # that ran
        self.down: list[str] = []  # those whose source failed

    @property
    def of_the_graph(self) -> list[str]:
        """The sources of what no one publisher says."""
        return [f"The {self.graph.info.name} graph"]

    @property
    def has_an_answer(self) -> bool:
        return any(statement.sources and not statement.is_beside for statement in self.statements)

    def measure(self, name: str) -> Measure:
        return wording.every_measure(self.graph.info.measures)[name]

    def words(self, of: CompanySet, count: int | None = None) -> str:
        return wording.companies(of, self.graph.info.measures, count)

    def sources(self, publishers: Iterable[str | None]) -> list[str]:
        names = (name for own in publishers if own for name in own.split("; "))
        return list(dict.fromkeys(map(source_name, names)))[:MOST_SOURCES] or self.of_the_graph

    def sources_of(self, *figures: Figure | None) -> list[str]:
        return self.sources(figure.cited for figure in figures if figure)

    def state(
        self, sources: list[str], macro: str, *about: object, is_correction: bool = False
    ) -> None:
        """`macro` is one of `answers.j2`."""
        for text in say(f"asking/answers.{macro}", *about):
            self.statements.append(
                Statement(text=text, sources=sources, is_correction=is_correction)
            )

    def remark(self, macro: str, *about: object) -> None:
        """On what is missing, which needs no source."""
        self.state([], macro, *about)

    def join_statements(self) -> None:
        """Those with sources become the first, which is then the whole answer."""
        cited = [statement for statement in self.statements if statement.sources]
        sources = list(dict.fromkeys(name for statement in cited for name in statement.sources))
        joined = Statement(text=" ".join(statement.text for statement in cited), sources=sources)
        self.statements = [joined, *(s for s in self.statements if not s.sources)]

    def fail(self, tool: str, error: KgreportError, ask: Ask | None = None) -> None:
        """A web that is switched off is not down."""
        if not isinstance(error, UsageError | WebOffError):
            self.down.append(tool)
        self.remark(
            "failed", ask if isinstance(ask, MarketOf) else None, str(error).partition("\n")[0]
        )

    def told(self) -> AnswerPart:
        return AnswerPart(
            statements=[s for s in self.statements if not gives_orders(s.text)],
            table=self.table,
            finding=self.finding,
            ids=[company.id for company in self.companies],
        )

    def step(self) -> Step:
        assert self.ask
        branch: Literal["news", "graph"] = "news" if self.ask.what in _OF_NEWS else "graph"
        return Step(
            step=self.ask.what,
            branch="market" if isinstance(self.ask, MarketOf) else branch,
            tools=self.tools,
            queries=self.graph.queries_run,
            parameters=_parameters(self.ask),
        )


def _parameters(ask: Ask) -> dict[str, Any]:
    """Its main ones. The evidence has each question to the analysis core in full."""
    of = ask.of
    found: dict[str, Any] = dict(
        zip(("company", "other"), (n.name for n in of.names), strict=False)
    )
    found |= {name.kind: name.name for name in reversed(of.among)}
    found |= {"ticker": of.names[0].ticker if of.names else None, "links": list(of.links)}
    found["where"] = [test.model_dump(mode="json", exclude_defaults=True) for test in of.where]
    for part in parts_of(ask):
        if isinstance(part, NewsOf):
            found |= {"text": part.topic, "story": next(iter(part.types), None)}
        if isinstance(part, NewsOf | MarketOf):
            found |= part.period.model_dump(
                mode="json", include={"recent"} if part.period.recent else None
            )
    order = getattr(ask, "order", None)
    found |= {
        "sort": order and order.measure,
        "top": getattr(ask, "limit", None),
        "by": getattr(ask, "by", None),
    }
    return {key: value for key, value in found.items() if value}
