"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])
FILE = click.Path(path_type=Path)
DAY = click.DateTime(["%Y-%m-%d"])


def graph_options(command: F) -> F:
    no_web = click.option(
        "--no-web", is_flag=True, help="Ask no public data source: demo graph, Yahoo, DuckDuckGo."
    )
    graph = click.option(
        "--graph",
        metavar="GRAPH",
        help="demo, starter, a local graph's name, or a neo4j:// or bolt:// address.",
    )
    return graph(no_web(command))


table_format = click.option(
    "--format", "format_", type=click.Choice(["table", "json"]), default="table", help="Output."
)
