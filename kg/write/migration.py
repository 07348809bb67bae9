"""Bringing the contents of an older graph up to today's format.

It only adds, and the format is set last, so one that was killed is simply done again.
"""

import logging

from kgreport.core.records import CompanyRecord
from kgreport.kg.connection import Graph, Row
from kgreport.kg.write import loading
from kgreport.kg.write.identity import Registered
from kgreport.kg.write.refreshing import refresh

log = logging.getLogger(__name__)


def migrate(graph: Graph) -> None:
    """Format 1 has no properties for other years, for derived measures, or for a country alone."""
    if (graph.read("graph/about")[0]["format"] or loading.FORMAT) >= loading.FORMAT:
        return
    if graph.read("backup/state")[0]["is_restoring"]:
        return
    log.info("Bringing the graph %r up to date (once)", graph.info.name)
    for found in loading.batches(graph.stream("import/claimed")):
        rows = [row | {"properties": new} for row in found if (new := _lacking(row))]
        graph.write("import/complete", rows=rows)
    graph.write("import/note", fields={"format": loading.FORMAT})
    graph.freshness = None
    refresh(graph)


def _lacking(row: Row) -> Row:
    claims = list(map(CompanyRecord.model_validate_json, row["claims"]))
    record = Registered(row["id"], claims, name=row["name"]).claimed
    added = loading.company_row(row["id"], record)["properties"]
    return {key: added[key] for key in added.keys() - row["has"] if loading.is_of_format_2(key)}
