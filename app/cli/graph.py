"""`kgreport graph`: the local graphs."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kgreport.cli.options import FILE, import_driver, table_format
from kgreport.cli.output import show_json, show_rows
from kgreport.core.errors import UsageError

if TYPE_CHECKING:
    from kgreport.kg.server.local import LocalGraph

own_graph = click.option(
    "--graph",
    metavar="GRAPH",
    callback=import_driver,
    help="A graph's name (local), or an address.",
)
named = click.option("--graph", metavar="NAME", help="Another way to give NAME.")


@click.group()
def graph() -> None:
    """Review a graph and its sources; start, stop, export, restore and delete graphs."""


@graph.command("list")
@table_format
def list_graphs(format_: str) -> None:
    """List the local graphs."""
    show_rows([_row(local) for local in _graphs(None)], format_)


@graph.command()
@click.argument("name", required=False)
@named
@table_format
def status(name: str | None, graph: str | None, format_: str) -> None:
    """Show a local graph's server, or every one's. Starts nothing."""
    show_rows([_row(local) | _server(local) for local in _graphs(name or graph)], format_)


@graph.command()
@click.argument("name", required=False)
@click.option("--clear", is_flag=True, help="Go back to the demo graph, or else the starter.")
def use(name: str | None, clear: bool) -> None:
    """Make a graph the one that commands use, or show which that is."""
    from kgreport.core.settings import Settings
    from kgreport.curating import use_graph

    if name and clear:
        raise UsageError("Give a name or --clear, and not both.")
    if name or clear:
        use_graph(name)
    now = Settings.load().named_graph
    click.echo(
        f"Commands use the graph {now!r}."
        if now
        else "Commands use the demo graph, or else the starter."
    )


@graph.command()
@click.argument("name")
def start(name: str) -> None:
    """Start a local graph, making an empty one if the name is new."""
    from kgreport.core.settings import Settings
    from kgreport.kg.server.local import LocalGraph
    from kgreport.tools.graph import open_graph

    settings = Settings.load(graph=name)
    LocalGraph.named(name, settings)
    with open_graph(settings, create=True) as opened:
        click.echo(opened.address.uri)


@graph.command()
@click.argument("name", required=False)
@named
def stop(name: str | None, graph: str | None) -> None:
    """Stop a local graph's server, or every one's. The data stays."""
    stopped = [local.name for local in _graphs(name or graph) if local.stop()]
    click.echo(f"Stopped {', '.join(stopped)}." if stopped else "Nothing was running.", err=True)


@graph.command()
@click.argument("name", required=False)
@named
@click.option("-y", "--yes", is_flag=True, help="Do not ask.")
def delete(name: str | None, graph: str | None, yes: bool) -> None:
    """Delete a local graph and its data."""
    from kgreport.core.settings import Settings

    if not (name or graph):
        raise UsageError("Name the graph to delete:", (local.name for local in _graphs(None)))
    [local] = _graphs(name or graph)
    if not yes:
        if not sys.stdin.isatty():
            raise UsageError(f"This would delete the graph {local.name!r} for good. Add --yes.")
        click.confirm(f"Delete the graph {local.name!r} for good?", abort=True, err=True)
    local.delete()
    settings = Settings.load()
    click.echo(f"Deleted {local.name}.", err=True)
    if settings.remembered().get("KGREPORT_GRAPH", "").lower() == local.name.lower():
        settings.remember("KGREPORT_GRAPH", None)
        again = f"If you make it again, run `kgreport graph use {local.name}`."
        click.echo(f"It is no longer the default graph. {again}", err=True)


@graph.command()
@click.argument("file", type=FILE, required=False)
@click.option("-o", "--output", type=FILE, metavar="FILE", help="Another way to give FILE.")
@click.option("--graph", metavar="GRAPH", help="The graph to export; the default is local.")
def export(file: Path | None, output: Path | None, graph: str | None) -> None:
    """Write a whole graph into one file."""
    from kgreport.importing import export_graph

    if not (path := file or output) or (file and output):
        raise UsageError("Name one file to write: kgreport graph export backup.jsonl.gz")
    done = export_graph(path, graph=graph)
    click.echo(f"Wrote {done['nodes']:,} nodes and {done['links']:,} links to {path}.", err=True)


@graph.command()
@click.argument("file", type=FILE)
@click.option("--graph", metavar="GRAPH", help="A new or empty graph; the default is local.")
def restore(file: Path, graph: str | None) -> None:
    """Fill a new or empty graph from an export."""
    from kgreport.importing import restore_graph

    done = restore_graph(file, graph=graph)
    counts = f"{done['nodes']:,} nodes and {done['links']:,} links"
    click.echo(f"Restored {counts} into the graph {done['graph']!r}.", err=True)


@graph.command()
@click.argument("name", required=False)
@named
def refresh(name: str | None, graph: str | None) -> None:
    """Store a graph's totals anew, so that reports are quick after an edit by hand."""
    from kgreport.importing import refresh_graph

    click.echo(f"Stored the totals of {refresh_graph(name or graph)!r}.", err=True)


@graph.command()
@own_graph
@table_format
def sources(graph: str | None, format_: str) -> None:
    """List a graph's sources, each with its publisher and what it holds."""
    from kgreport.curating import graph_sources

    show_rows(graph_sources(graph=graph), format_)


@graph.command()
@click.argument("source")
@own_graph
@click.option("--format", "format_", type=click.Choice(["text", "json"]), help="Output.")
def forget(source: str, graph: str | None, format_: str | None) -> None:
    """Leave a graph as if SOURCE had never been imported. `graph sources` lists their names."""
    from kgreport.curating import forget_source

    done = forget_source(source, graph=graph)
    if format_ == "json":
        show_json(done)
    else:
        click.echo(f"The graph {done['graph']!r} has forgotten {done['source']}.", err=True)


@graph.command()
@click.option("-o", "--output", type=FILE, metavar="FILE", help="A .csv or .xlsx sheet to fill in.")
@own_graph
@table_format
def review(output: Path | None, graph: str | None, format_: str) -> None:
    """List doubtful pairs of companies and conflicting figures, the weightiest first.

    \b
      kgreport graph review -o review.xlsx
      kgreport import corrections review.xlsx
    """
    from kgreport.curating import SHOWN, review_graph

    rows = review_graph(output, graph=graph)
    if output:
        click.echo(f"Wrote {len(rows):,} rows to {output}.", err=True)
    elif format_ == "table":
        columns = ("kind", "company", "other", "field", "year", "why")
        show_rows([{name: row[name] for name in columns} for row in rows[:SHOWN]], format_)
        if len(rows) > SHOWN:
            click.echo(f"These are the first {SHOWN} of {len(rows):,}.", err=True)
    else:
        show_rows(rows, format_)
    if rows and format_ == "table":
        then = "Fill in" if output else "-o review.xlsx writes a sheet. Fill in"
        click.echo(
            f"{then} its column `action` with same, different or set, and run "
            "`kgreport import corrections` on it.",
            err=True,
        )


def _graphs(name: str | None) -> list["LocalGraph"]:
    from kgreport.core.settings import Settings
    from kgreport.kg.server.local import LocalGraph

    settings = Settings.load()
    return [LocalGraph.existing(name, settings)] if name else LocalGraph.all(settings)


def _row(local: "LocalGraph") -> dict[str, Any]:
    return {
        "name": local.name,
        "state": "running" if local.server.running() else "stopped",
        "megabytes": round(local.size() / 1e6, 1),
    }


def _server(local: "LocalGraph") -> dict[str, Any]:
    state = local.server.running()
    return {
        "pid": state and state.pid,
        "address": state and local.address(state).uri,
        "folder": str(local.folder),
    }
