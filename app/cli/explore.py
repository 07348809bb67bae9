"""`kgreport find`, `query` and `browser`."""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kgreport.cli.options import graph_options, own_queries, table_format, together
from kgreport.cli.output import show_rows
from kgreport.core.errors import UsageError

if TYPE_CHECKING:
    from kgreport.kg.catalog import Catalog, Query

parameters = click.option(
    "-p", "--param", "pairs", multiple=True, metavar="KEY=VALUE", help="A parameter's value."
)
running = together(
    parameters,
    click.option(
        "--limit", default=1000, metavar="ROWS", help="The most rows (1,000; to 1,000,000)."
    ),
    graph_options,
    table_format,
)


@click.command()
@click.argument("text")
@graph_options
@table_format
def find(text: str, graph: str | None, no_web: bool, format_: str) -> None:
    """Look for cities, industries and companies by name."""
    from kgreport import api

    if not (found := api.find(text, graph=graph, no_web=no_web)):
        raise UsageError(f"Nothing in the graph is called {text!r}. Try the start of a word.")
    show_rows(found, format_)


@click.group()
def query() -> None:
    """List, show and run the catalog's Cypher queries."""


@query.command("list")
@own_queries
@table_format
def list_queries(queries: Path | None, format_: str) -> None:
    """List the queries that you can run."""
    rows = [
        {"name": q.name, "version": q.version, "parameters": list(q.parameters), "about": q.doc}
        for q in _catalog(queries).for_users()
    ]
    show_rows(rows, format_)


@query.command()
@click.argument("name")
@parameters
@own_queries
@click.option("--browser", is_flag=True, help="As two blocks to paste into any Neo4j Browser.")
def show(name: str, pairs: tuple[str, ...], queries: Path | None, browser: bool) -> None:
    """Print a query. NAME@1 pins a version."""
    found = _catalog(queries).get(name)
    values = {key: found.parameter(key).parse(typed) for key, typed in _split(pairs)}
    if not browser:
        click.echo(found.text, nl=False)
    elif found.parameters:
        click.echo("Run these one after the other; as one block Browser shows no rows.", err=True)
        click.echo(f"{found.param_line(values)}\n\n{found.statement}")
    else:
        click.echo(found.statement)


@query.command()
@click.argument("name")
@own_queries
@running
def run(name: str, pairs: tuple[str, ...], queries: Path | None, **options: Any) -> None:
    """Run a query. NAME@1 pins a version.

    \b
      kgreport query run city/industries -p city=Chicago
    """
    found = _catalog(queries).reading(name)
    _print(found, {key: found.parameter(key).parse(text) for key, text in _split(pairs)}, **options)


@query.command()
@click.argument("text")
@running
def cypher(text: str, pairs: tuple[str, ...], **options: Any) -> None:
    """Run your own Cypher, if it only reads. A parameter's value is JSON, or else text.

    \b
      kgreport query cypher "MATCH (c:City) RETURN c.name AS city LIMIT 5" --format csv
    """
    from kgreport.kg.catalog import typed

    values: dict[str, Any] = dict(_split(pairs))
    for key in values:
        with suppress(ValueError):
            values[key] = json.loads(values[key])
    _print(typed(text, values), values, **options)


@click.command()
@graph_options
@own_queries
@click.option("--no-open", is_flag=True, help="Only print the address and how to sign in.")
@click.option(
    "--serve/--no-serve",
    default=None,
    help="For a remote graph: serve Browser and the guide until Ctrl-C. On in a terminal.",
)
def browser(no_open: bool, serve: bool | None, **options: Any) -> None:
    """Open Neo4j Browser on a graph, with the catalog there to click."""
    import webbrowser

    from kgreport import browsing
    from kgreport.core.settings import Settings
    from kgreport.tools.graph import open_graph

    settings = Settings.load(**options)
    serve = sys.stdout.isatty() and not no_open if serve is None else serve
    with (
        open_graph(settings) as graph,
        browsing.page(graph, settings, serve=serve) as (page, stays),
    ):
        address = graph.address
        click.echo(f"Browser:   {page}")
        click.echo(f"Address:   {address.uri}")
        click.echo(f"User:      {address.user}")
        click.echo(f"Password:  {address.password if address.browser else '(your NEO4J_PASSWORD)'}")
        if not no_open:
            webbrowser.open(page)
        if stays:
            click.echo("The guide opens once you sign in. Ctrl-C ends this.", err=True)
        elif page.startswith("https"):
            click.echo("That Browser lacks the catalog. Add --serve for one that has it.", err=True)
        while stays:
            time.sleep(60)


def _catalog(queries: Path | None) -> "Catalog":
    from kgreport.core.settings import Settings
    from kgreport.kg.catalog import with_own

    return with_own(Settings.load(queries=queries))


def _split(pairs: tuple[str, ...]) -> Iterator[tuple[str, str]]:
    for pair in pairs:
        name, equals, typed = pair.partition("=")
        if not equals:
            raise UsageError(f"Write -p {pair}=VALUE.")
        yield name, typed


def _print(found: "Query", values: dict[str, Any], limit: int, format_: str, **where: Any) -> None:
    from kgreport.core.settings import Settings
    from kgreport.tools import querying

    table = querying.run(found, values, limit, Settings.load(**where))
    show_rows(table.rows, format_, table.columns)
