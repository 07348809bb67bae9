"""`kgreport ask` and `mcp`."""

from typing import Any

import click

from kgreport.cli.options import graph_options, model_options, own_queries
from kgreport.cli.output import show_json, show_markdown


@click.command()
@click.argument("question", nargs=-1, required=True)
@graph_options
@model_options
@click.option("--language", help="The model adds a translation, which is not proved.")
@click.option(
    "--format", "format_", type=click.Choice(["markdown", "json"]), help="JSON has the route."
)
@click.option("--strict", is_flag=True, help="Exit 3 if a source was down.")
def ask(question: tuple[str, ...], format_: str | None, strict: bool, **options: Any) -> None:
    """Answer a question from the graph, market figures and news, with its sources.

    \b
      kgreport ask "Who runs Boeing, and how has the stock done this year?"
    """
    from kgreport import asking

    result = asking.ask(" ".join(question), **options)
    if format_ == "json":
        show_json(result)
    else:
        show_markdown(result["answer"])
    if down := dict.fromkeys(result["unavailable"]):
        click.echo(f"Not fully available: {', '.join(down)}", err=True)
        if strict:
            raise click.exceptions.Exit(3)


@click.command()
@graph_options
@own_queries
def mcp(**options: Any) -> None:
    """Serve the tools to an MCP client, over stdio. They only read."""
    from kgreport import mcp_server
    from kgreport.core.settings import Settings

    mcp_server.serve(Settings.load(**options))
