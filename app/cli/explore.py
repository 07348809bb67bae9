"""`kgreport find`, `query` and `browser`."""

from typing import TYPE_CHECKING, Any

import click

from kgreport.cli.options import graph_options, table_format
from kgreport.cli.output import show_rows
from kgreport.core.errors import UsageError

if TYPE_CHECKING:
    from kgreport.kg.catalog import Query

parameters = click.option(
    "-p", "--param", "pairs", multiple=True, metavar="KEY=VALUE", help="A parameter's value."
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
@table_format
def list_queries(format_: str) -> None:
    """List the queries that you can run."""
    from kgreport.kg.catalog import catalog

    rows = [
        {"name": q.name, "version": q.version, "parameters": list(q.parameters), "about": q.doc}
        for q in catalog().newest()
        if not q.writes
    ]
    show_rows(rows, format_)


@query.command()
@click.argument("name")
@parameters
@click.option("--browser", is_flag=True, help="As two blocks to paste into any Neo4j Browser.")
def show(name: str, pairs: tuple[str, ...], browser: bool) -> None:
    """Print a query. NAME@1 pins a version."""
    from kgreport.kg.catalog import catalog

    found = catalog().get(name)
    values = _values(found, pairs)
    if not browser:
        click.echo(found.text, nl=False)
    elif found.parameters:
        click.echo("Run these one after the other; as one block Browser shows no rows.", err=True)
        click.echo(f"{found.param_line(values)}\n\n{found.statement}")
    else:
        click.echo(found.statement)


@query.command()
@click.argument("name")
@parameters
@graph_options
@table_format
def run(name: str, pairs: tuple[str, ...], graph: str | None, no_web: bool, format_: str) -> None:
    """Run a query. NAME@1 pins a version.

    \b
      kgreport query run city/industries -p city=Chicago
    """
    from kgreport import api
    from kgreport.kg.catalog import catalog

    values = _values(catalog().get(name), pairs)
    show_rows(api.run_query(name, values, graph=graph, no_web=no_web), format_)


@click.command()
@graph_options
@click.option("--no-open", is_flag=True, help="Only print the address and how to sign in.")
def browser(graph: str | None, no_web: bool, no_open: bool) -> None:
    """Open Neo4j Browser on a graph, starting it if need be."""
    import webbrowser
    from urllib.parse import urlencode

    from kgreport.core.settings import Settings
    from kgreport.tools.graph import open_graph

    with open_graph(Settings.load(graph=graph, no_web=no_web)) as opened:
        address = opened.address
    # A graph that has no Browser of its own that we know is opened in the one that Neo4j hosts.
    page = address.browser or f"https://browser.neo4j.io/?{urlencode({'connectURL': address.uri})}"
    click.echo(f"Browser:   {page}")
    click.echo(f"Address:   {address.uri}")
    click.echo(f"User:      {address.user}")
    click.echo(f"Password:  {address.password if address.browser else '(your NEO4J_PASSWORD)'}")
    click.echo("Get a query to paste with: kgreport query show city/info --browser", err=True)
    if not no_open:
        webbrowser.open(page)


def _values(found: "Query", pairs: tuple[str, ...]) -> dict[str, Any]:
    values = {}
    for pair in pairs:
        name, equals, typed = pair.partition("=")
        if not equals:
            raise UsageError(f"Write -p {pair}=VALUE.")
        values[name] = found.parameter(name).parse(typed)
    return values
