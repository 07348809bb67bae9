"""A whole graph as one file: gzipped JSON Lines of a header, nodes, links and their counts."""

import datetime as dt
import gzip
import json
import math
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, groupby
from pathlib import Path
from typing import Any

import neo4j.spatial
import neo4j.time
import pytz

from kgreport.core.errors import UsageError
from kgreport.core.files import replacing
from kgreport.kg.connection import Graph, Row
from kgreport.kg.read.about import describe
from kgreport.kg.write.loading import FORMAT as GRAPH_FORMAT
from kgreport.kg.write.loading import batches
from kgreport.kg.write.migration import migrate
from kgreport.kg.write.refreshing import refresh

FORMAT = 1
RESTORE = {"source": "a backup", "kind": "restore"}
LONGEST_LINE = 100_000_000
_TIMES = {
    kind.__name__: kind
    for kind in (neo4j.time.Date, neo4j.time.Time, neo4j.time.DateTime, neo4j.time.Duration)
}
Advance = Callable[[int], None]


def export(graph: Graph, path: Path, advance: Advance) -> dict[str, int]:
    counts = {"nodes": 0, "links": 0}
    with replacing(path) as file, gzip.GzipFile("", "wb", 3, file, mtime=0) as packed:

        def write(line: Row) -> None:
            packed.write(json.dumps(line, sort_keys=True).encode() + b"\n")

        write({"kgreport": "graph", "format": FORMAT, "graph_format": GRAPH_FORMAT})
        for line in _contents(graph):
            write(line)
            counts["nodes" if "labels" in line else "links"] += 1
            advance(1)
        write(counts)
    return counts


def require_whole(graph: Graph) -> None:
    """Half a restore has nodes without their links and keys, which no write may build on."""
    if graph.read("backup/state")[0]["is_restoring"]:
        raise UsageError(
            f"The graph {graph.info.name!r} is half restored. Run `kgreport graph restore` again "
            "first, or use another --graph."
        )


def check(path: Path) -> dict[str, int]:
    """Reads the whole file, so that a damaged one is refused before anything is written."""
    counts, last = {"nodes": 0, "links": 0}, None
    for last in _lines(path):
        counts["nodes"] += "labels" in last
        counts["links"] += "ends" in last
    if last != counts:
        raise UsageError(f"{path} is incomplete. Export the graph again.")
    return counts


def restore(graph: Graph, path: Path, advance: Advance) -> None:
    """Into an empty graph, or one that holds only what a killed restore of this file left."""
    [state] = graph.read("backup/state")
    if state["nodes"] and not state["is_restoring"]:
        raise UsageError(
            f"The graph {graph.info.name!r} is not empty. Restore into a new one with "
            "--graph NAME, or delete it first."
        )
    if state["is_restoring"] and (foreign := _beyond(graph, path)):
        raise UsageError(
            f"The graph {graph.info.name!r} is half restored, and holds {foreign:,} nodes or links "
            f"that {path} does not. Starting over would delete them, so nothing was changed. "
            "Restore into a new graph with --graph NAME; `kgreport import demo --from` can then "
            "copy this one's companies and news into it."
        )
    graph.write("backup/begin", **RESTORE)
    while graph.write("backup/clear")[0]["deleted"]:
        pass
    keys: list[str] = []
    for kind, lines in groupby(_lines(path), lambda line: next(iter(line))):
        for batch in batches(lines) if kind in ("labels", "ends") else ():
            rows: list[Row] = [
                line | {"properties": _restored(line["properties"])} for line in batch
            ]
            if kind == "labels":
                keys += (row["key"] for row in graph.write("backup/add_nodes", rows=rows))
            else:
                rows = [row | {"ends": [keys[n] for n in row["ends"]]} for row in rows]
                graph.write("backup/add_links", rows=rows)
            advance(len(rows))
    graph.write("backup/finish", **RESTORE)
    if describe(graph)["format"]:  # another's graph may break our constraints
        migrate(graph)
        if not graph.freshness:
            refresh(graph)


def _contents(graph: Graph) -> Iterator[Row]:
    """As the lines of an export."""
    numbers: dict[str, int] = {}
    for node in graph.stream("backup/nodes"):
        numbers[node["key"]] = len(numbers)
        yield {"labels": sorted(node["labels"]), "properties": _stored(node["properties"])}
    for link in graph.stream("backup/links"):
        if not numbers.keys() >= {link["start"], link["end"]}:
            raise UsageError("The graph changed while it was read. Run this again.")
        ends = [numbers[link["start"]], numbers[link["end"]]]
        yield {"type": link["type"], "ends": ends, "properties": _stored(link["properties"])}


def _beyond(graph: Graph, path: Path) -> int:
    """How many of the graph's nodes and links a restore of the file would not bring back."""
    held = Counter(_hashes(_contents(graph)))
    mark = {"labels": ["KgreportImport"], "properties": RESTORE}
    held.subtract(key for key in _hashes(chain(_lines(path), [mark])) if key in held)
    return (+held).total()


def _hashes(lines: Iterable[Row]) -> Iterator[int]:
    nodes: list[int] = []
    for line in lines:
        ends = {"ends": [nodes[n] for n in line["ends"]]} if "ends" in line else {}
        key = hash(json.dumps(line | ends, sort_keys=True))
        if "labels" in line:
            nodes.append(key)
        yield key


def _lines(path: Path) -> Iterator[Row]:
    try:
        with gzip.open(path, "rb") as file:
            lines = map(json.loads, iter(lambda: file.readline(LONGEST_LINE), b""))
            header: Row = next(lines, {})
            if header["format"] > FORMAT or header["graph_format"] > GRAPH_FORMAT:
                raise UsageError(f"{path} was made by a newer kgreport. Upgrade to restore it.")
            yield from map(dict, lines)
    except FileNotFoundError as error:
        raise UsageError(f"There is no file {path}.") from error
    except (gzip.BadGzipFile, EOFError, zlib.error, ValueError, KeyError, TypeError) as error:
        raise UsageError(f"{path} is damaged, or is not from `kgreport graph export`.") from error


def _stored(properties: Row) -> Row:
    return {name: _tagged(value) for name, value in properties.items()}


def _restored(properties: Row) -> Row:
    return {name: _untagged(value) for name, value in properties.items()}


def _tagged(value: Any) -> Any:
    """A property is never a map, so a map can stand for each type that JSON lacks."""
    match value:
        case neo4j.time.Duration():
            return {"duration": [value.months, value.days, value.seconds, value.nanoseconds]}
        case neo4j.time.Date() | neo4j.time.Time() | neo4j.time.DateTime():
            zone = getattr(getattr(value, "tzinfo", None), "zone", None)
            return {"time": value.iso_format(), "type": type(value).__name__, "zone": zone}
        case neo4j.spatial.Point():
            return {"point": list(value), "wgs84": isinstance(value, neo4j.spatial.WGS84Point)}
        case bytes() | bytearray():
            return {"bytes": value.hex()}
        case float() if not math.isfinite(value):
            return {"float": str(value)}
        case list():
            return list(map(_tagged, value))
        case str() | int() | float():
            return value
    raise UsageError(f"The graph holds a {type(value).__name__}, which an export cannot keep.")


def _untagged(value: Any) -> Any:
    match value:
        case {"duration": [months, days, seconds, nanoseconds]}:
            return neo4j.time.Duration(
                months=months, days=days, seconds=seconds, nanoseconds=nanoseconds
            )
        case {"time": text, "type": kind, "zone": zone}:
            time: Any = _TIMES[kind].from_iso_format(text)
            if not zone or kind != "DateTime":
                return time
            # The driver reads the offset "Z" as the zone UTC, and would write it back as that.
            return time.as_timezone(dt.UTC if zone == "UTC" else pytz.timezone(zone))
        case {"point": place, "wgs84": is_on_earth}:
            return (neo4j.spatial.WGS84Point if is_on_earth else neo4j.spatial.CartesianPoint)(
                place
            )
        case {"bytes": text}:
            return bytes.fromhex(text)
        case {"float": text}:
            return float(text)
        case list():
            return list(map(_untagged, value))
    return value
