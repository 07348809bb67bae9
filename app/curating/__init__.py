"""The Python API for a graph's sources, and for what they leave in doubt."""

import json
import logging
from pathlib import Path
from typing import Any

from kgreport.arguments import FilePath
from kgreport.core.errors import UsageError
from kgreport.core.files import write_atomically
from kgreport.core.settings import Settings
from kgreport.core.text import cells
from kgreport.curating import review
from kgreport.importing.summary import locate
from kgreport.kg import graphs
from kgreport.kg.read.origins import one_source
from kgreport.kg.server.local import STARTER, LocalGraph
from kgreport.kg.write.imports import Import
from kgreport.kg.write.migration import migrate
from kgreport.tools.graph import open_graph, writing

SHOWN = 50  # rows of a review, in the terminal
log = logging.getLogger(__name__)


def use_graph(name: str | None) -> None:
    """Make a graph the default from now on. None goes back to the demo graph, or the starter."""
    settings = Settings.load()
    if name and "@" in name:
        raise UsageError("Leave the user and password out. Set NEO4J_USERNAME and NEO4J_PASSWORD.")
    if name and graphs.is_local(name) and name.lower() != STARTER:
        name = LocalGraph.existing(name, settings).name
    settings.remember("KGREPORT_GRAPH", name)
    if name and (other := Settings.load().named_graph) != name:
        log.warning("KGREPORT_GRAPH or NEO4J_URI names %r, and comes first. Unset it.", other)


def graph_sources(*, graph: str | None = None) -> list[dict[str, Any]]:
    """A graph's sources, each with its publisher and with how much it lists."""
    settings = Settings.load()
    with open_graph(settings.on(graph or graphs.target(None, settings))) as opened:
        sizes = {(r["source"], r["what"]): r["count"] for r in opened.stream("import/source_sizes")}
        return [
            {"source": own.name, "publisher": own.publisher, "kind": ", ".join(own.kinds)}
            | {what: sizes.get((own.name, what), 0) for what in ("companies", "links", "articles")}
            | {"complete": own.name not in opened.info.incomplete}
            for own in opened.info.sources
        ]


def forget_source(source: str, *, graph: str | None = None) -> dict[str, Any]:
    """Leave a graph as if this source had never been imported."""
    settings = Settings.load()
    with writing(graphs.target(graph, settings), settings, create=False) as opened:
        migrate(opened)
        found = one_source(opened.info, source)
        Import(opened, found, "forget", locate).forget()
        return {"graph": opened.info.name, "source": found.name}


def review_graph(path: FilePath | None = None, *, graph: str | None = None) -> list[dict[str, Any]]:
    """Doubtful pairs and conflicting figures, the weightiest first. A `path` gets the sheet."""
    if path and Path(path).suffix.lower() not in (".csv", ".xlsx", ".json"):
        raise UsageError(f"Give -o a file that ends in .csv, .xlsx or .json, not {path}.")
    settings = Settings.load()
    with open_graph(settings.on(graph or graphs.target(None, settings))) as opened:
        rows = review.rows(opened)
    if path:
        _save(rows, Path(path))
    return rows


def _save(rows: list[dict[str, Any]], path: Path) -> None:
    lines = list(map(review.as_a_correction, rows))
    if path.suffix.lower() == ".json":
        write_atomically(path, json.dumps(rows, indent=2, ensure_ascii=False))
    elif path.suffix.lower() == ".csv":
        text = cells.csv([review.COLUMNS, *(line.values() for line in lines)])
        write_atomically(path, text.encode("utf-8-sig"))
    else:
        from kgreport.reports.workbook import plain

        write_atomically(path, plain("Review", lines, review.COLUMNS))
