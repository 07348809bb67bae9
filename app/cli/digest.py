"""`kgreport digest`."""

from pathlib import Path
from typing import Any

import click

from kgreport.cli.options import FILE, brand, graph_options, load_driver
from kgreport.cli.output import show_json, show_markdown

file = click.argument("file", type=FILE, default="digest.toml")


@click.group()
def digest() -> None:
    """A weekly note of what changed, written to a folder and sent."""


@digest.command()
@file
@graph_options
@click.option("--model", metavar="MODEL", help="openai/NAME, anthropic/NAME or ollama/NAME.")
def init(file: Path, **options: Any) -> None:
    """Write a commented FILE (digest.toml) that runs as it is."""
    from kgreport.core.settings import Settings
    from kgreport.digests import setup

    setup.write_first(file, Settings.load(**options))
    click.echo(f"Wrote {file}. Edit it, then try `kgreport digest run --dry-run`.", err=True)


@digest.command()
@file
@click.option("--force", is_flag=True, help="Make and send this week's digest again.")
@click.option("--dry-run", is_flag=True, help="Only print it: import, record and send nothing.")
@click.option("--no-web", is_flag=True, help="Ask no public data source.")
@click.option("--no-model", is_flag=True, help="Leave out the file's model.")
@brand
@click.option("--format", "format_", type=click.Choice(["markdown", "json"]), help="Output.")
@click.option("--strict", is_flag=True, help="Exit 3 if something could not be checked.")
def run(file: Path, format_: str | None, strict: bool, **options: Any) -> None:
    """Make this week's digest from FILE (digest.toml), and send what is owed."""
    load_driver()
    from kgreport.digests import run_digest

    result = run_digest(file, **options)
    if format_ == "json":
        show_json(result)
    else:
        show_markdown(result["markdown"])
    if strict and result["gaps"]:
        raise click.exceptions.Exit(3)


@digest.command()
@file
@click.option(
    "--for",
    "scheduler",
    required=True,
    type=click.Choice(["cron", "systemd", "launchd", "windows", "github"]),
    help="The scheduler.",
)
def schedule(file: Path, scheduler: str) -> None:
    """Print an entry that runs FILE each Monday at 07:00. It installs nothing."""
    from kgreport.digests import plans, setup

    plan = plans.load(file)
    click.echo(setup.schedule(plan, scheduler), nl=False)
    if names := ", ".join(setup.secrets(plan)):
        where = "the repository's secrets" if scheduler == "github" else plan.beside(".env")
        click.echo(f"The entry holds no secret. Put these in {where}: {names}", err=True)
