"""The record of how evidence was gathered, and of what could not be."""

import logging
from collections.abc import Callable
from typing import TypeVar, cast

from kgreport.core.errors import KgreportError
from kgreport.core.evidence import Evidence, GraphInfo
from kgreport.core.settings import Settings
from kgreport.kg.connection import Graph
from kgreport.reporting.advice import advise
from kgreport.reporting.appendix import table_queries

T = TypeVar("T")
E = TypeVar("E", bound=Evidence)
log = logging.getLogger(__name__)


def with_method(evidence: E, graph: Graph, settings: Settings, failed: list[str]) -> E:
    advise(evidence)
    method = {
        "graph": _credited(evidence),
        "web": not settings.no_web,
        "failed": failed,
        "queries": graph.queries_run,
        "table_queries": table_queries(graph, evidence),
    }
    return cast(E, evidence.model_copy(update=method))


def _credited(e: Evidence) -> GraphInfo:
    """Totals of more companies than are listed may rest on any source."""
    if not (e.is_whole and e.companies) or e.kind == "comparison":
        return e.graph
    return e.graph.crediting([*e.companies, *(e.dossier.peers if e.kind == "company" else ())])


def optional(part: str, failed: list[str], read: Callable[[], T], otherwise: T) -> T:
    """A query that fails costs its own part, never the report."""
    try:
        return read()
    except KgreportError as error:
        log.warning("Left out the %s: %s", part, error)
        failed.append(part)
        return otherwise
