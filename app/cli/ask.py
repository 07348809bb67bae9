"""`kgreport ask` and `mcp`."""

from typing import Any

import click

from kgreport.cli.options import graph_options, model_options, own_queries
from kgreport.cli.report import deliver, output_options


@click.command()
@click.argument("question", nargs=-1, required=True)
@graph_options
@model_options
@click.option("--language", help="The model adds a translation, which is not proved.")
@output_options
@click.option("--strict", is_flag=True, help="Exit 3 if a source was down.")
def ask(question: tuple[str, ...], **options: Any) -> None:
    """Answer a question from the graph, market figures and news, with its sources.

    \b
      kgreport ask "Who runs Boeing, and how has the stock done this year?"
      kgreport ask "Ten largest companies in Texas by revenue" -o answer.pdf
    """
    from kgreport import api

    deliver(api.answer_report, question=" ".join(question), **options)


@click.command()
@graph_options
@own_queries
def mcp(**options: Any) -> None:
    """Serve the tools to an MCP client, over stdio. They only read."""
    from kgreport import mcp_server
    from kgreport.core.settings import Settings

    mcp_server.serve(Settings.load(**options))
