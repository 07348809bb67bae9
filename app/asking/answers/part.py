"""The answer to one thing that was asked."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field

from kgreport.asking import readings
from kgreport.asking.plan import Ask, Statement, Table
from kgreport.asking.selecting import Selection
from kgreport.core.errors import KgreportError, UsageError, WebOffError
from kgreport.core.evidence import Company
from kgreport.core.figures import Figure
from kgreport.kg.connection import Graph
from kgreport.reports.phrases import source_name
from kgreport.reports.wording import say


def source_of(graph: Graph) -> str:
    return f"The {graph.info.name} graph"


@dataclass
class Part:
    statements: list[Statement] = field(default_factory=list)
    table: Table | None = None
    companies: list[Company] = field(default_factory=list)
    tools: list[str] = field(default_factory=list)
    down: list[str] = field(default_factory=list)  # those of the tools whose source failed

    def state(self, source: str | None, macro: str, *about: object) -> None:
        """With no `source`, it is a remark on what is missing."""
        texts = say(f"asking/answers.{macro}", *about)
        self.statements += [Statement(text=text, source=source) for text in texts]

    def fail(self, tool: str, error: KgreportError, ask: Ask | None = None) -> None:
        """A web that is switched off is not down."""
        self.down += [tool] * (not isinstance(error, UsageError | WebOffError))
        self.state(None, "failed", ask, str(error).partition("\n")[0])


class OfGraph(Part):
    """A part that the graph's companies answer. `within` has the only ids that it may use."""

    def __init__(self, graph: Graph, ask: Ask, within: list[str] | None = None) -> None:
        super().__init__(tools=["RunQuery" if ask.names else "ScreenCompanies"])
        self.graph, self.ask, self.chosen = graph, ask, Selection(graph, ask, within)
        self.source, self.which = source_of(graph), readings.which(ask)

    def sources(self, figures: Iterable[Figure | None]) -> str:
        names = Counter(source_name(f.source) for f in figures if f and f.source)
        return "; ".join(name for name, _ in names.most_common(3)) or self.source

    def named(self) -> list[Company]:
        for named in (named for named in self.ask.names if not named.in_graph):
            self.state(None, "stranger", named.name)
        self.companies = self.chosen.companies([n.key for n in self.ask.names if n.in_graph])
        return self.companies
