"""Running a query that the user chose or wrote, under the limits."""

import logging
from collections.abc import Mapping
from typing import Any

from kgreport.core.errors import UsageError
from kgreport.core.settings import Settings
from kgreport.kg.catalog import Query
from kgreport.kg.connection import Graph, Table
from kgreport.tools.graph import open_graph

ROWS, MOST_ROWS = 1000, 1_000_000
log = logging.getLogger(__name__)


def run(query: Query, values: Mapping[str, Any], limit: int, settings: Settings) -> Table:
    if not 1 <= limit <= MOST_ROWS:
        raise UsageError(f"--limit is {limit}. Choose from 1 to {MOST_ROWS:,}.")
    bound = query.bind(values)  # a mistake is refused before a graph is started
    with open_graph(settings) as graph:
        table = graph.table(query, bound, limit)
        is_short = not table.is_cut and stops_short(graph, query, values, table)
    if table.is_cut:
        log.warning("Only the first %s rows are given. --limit allows more.", f"{limit:,}")
    if is_short:
        log.warning("The query stops at its limit of %s. -p limit=N gives more.", bound["limit"])
    return table


def stops_short(graph: Graph, query: Query, values: Mapping[str, Any], table: Table) -> bool:
    """Does the default of the query's own limit leave rows out?"""
    bound, count = query.bind(values), len(table.rows)
    if "limit" in values or type(own := bound.get("limit")) is not int or count < own:
        return False
    return graph.table(query, bound | {"limit": own + 1}, count).is_cut
