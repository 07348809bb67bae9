"""Results on stdout: pretty on a terminal, plain in a pipe."""

import json
import sys
from collections.abc import Mapping, Sequence
from typing import Any

import click

from kgreport.core.text import cells


def show_markdown(text: str) -> None:
    if not sys.stdout.isatty():
        click.echo(text, nl=False)
        return
    from rich.console import Console
    from rich.markdown import Markdown

    Console().print(Markdown(text))


def show_json(value: Any) -> None:
    click.echo(json.dumps(value, indent=2, ensure_ascii=False))


def show_rows(rows: Sequence[Mapping[str, Any]], format_: str, columns: Sequence[str] = ()) -> None:
    if format_ == "json":
        show_json(rows)
    elif format_ == "csv":
        lines = (rows[0] if rows else columns, *(row.values() for row in rows))
        click.echo(cells.csv(line for line in lines if line), nl=False)
    elif not rows:
        click.echo("No rows.", err=True)
    elif sys.stdout.isatty():
        from rich.console import Console
        from rich.table import Column, Table
        from rich.text import Text

        table = Table(*(Column(Text(key), overflow="fold") for key in rows[0]), box=None)
        for row in rows:
            table.add_row(*(Text(cells.text(value)) for value in row.values()))
        Console().print(table)
    else:
        for line in (list(rows[0]), *(list(row.values()) for row in rows)):
            click.echo("\t".join(map(cells.text, line)))
