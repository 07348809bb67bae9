"""Options that several commands share."""

import sys
from collections.abc import Callable
from functools import reduce
from pathlib import Path
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])
FILE = click.Path(path_type=Path)
DAY = click.DateTime(["%Y-%m-%d"])


def together(*options: Callable[[Any], Any]) -> Callable[[F], F]:
    return lambda command: reduce(lambda made, option: option(made), reversed(options), command)


def load_driver() -> None:
    """The driver imports these for data frames that no command uses, which doubles its start."""
    unused = [name for name in ("numpy", "pandas", "pyarrow") if name not in sys.modules]
    sys.modules.update(dict.fromkeys(unused))  # type: ignore[arg-type]
    try:
        import neo4j  # noqa: F401
    finally:
        for name in unused:
            del sys.modules[name]


def import_driver(_: click.Context, __: click.Parameter, graph: str | None) -> str | None:
    load_driver()
    return graph


def graph_options(command: F) -> F:
    no_web = click.option(
        "--no-web", is_flag=True, help="Ask no public data source: demo graph, Yahoo, web news."
    )
    graph = click.option(
        "--graph",
        metavar="GRAPH",
        callback=import_driver,
        help="demo, starter, a local graph's name, or a neo4j:// or bolt:// address.",
    )
    return graph(no_web(command))


table_format = click.option(
    "--format",
    "format_",
    type=click.Choice(["table", "csv", "json"]),
    default="table",
    help="Output.",
)
model_options = together(
    click.option("--model", metavar="MODEL", help="openai/NAME, anthropic/NAME or ollama/NAME."),
    click.option("--no-model", is_flag=True, help="Use no model, even if one is set."),
)
own_queries = click.option(
    "--queries", type=FILE, metavar="FOLDER", help="Your own .cypher files, beside the catalog."
)
brand = click.option(
    "--brand", type=FILE, metavar="FILE", help="Your name, logo, colour and footer, in TOML."
)
