"""`kgreport compare`."""

from typing import Any

import click

from kgreport.cli.options import graph_options, together
from kgreport.cli.report import deliver, local_options, output_options, year

common = together(
    year,
    graph_options,
    output_options,
    click.option("--strict", is_flag=True, help="Exit 3 if a source was down."),
)


def _weights(_: click.Context, __: click.Parameter, typed: tuple[str, ...]) -> dict[str, float]:
    try:
        return {name: float(weight) for name, weight in (own.split("=") for own in typed)}
    except ValueError:
        raise click.BadParameter("write a criterion and a number, as in cost=2.") from None


@click.group()
def compare() -> None:
    """Set two to ten cities, or companies, side by side."""


@compare.command()
@click.argument("cities", metavar="CITY CITY...", nargs=-1, required=True)
@click.option("--industry", multiple=True, metavar="NAME", help="In this industry, or these.")
@click.option(
    "--within", type=float, metavar="KM", help="Not metro areas, but circles; 0 is cities."
)
@click.option(
    "--weight",
    "weights",
    multiple=True,
    callback=_weights,
    metavar="CRITERION=N",
    help="Of talent, specialisation, growth, cost or companies (1 each).",
)
@local_options
@common
def cities(**options: Any) -> None:
    """Score cities on talent, specialisation, growth, cost and their companies, and recommend one.

    \b
      kgreport compare cities Austin Raleigh Denver --industry software
      kgreport compare cities Austin Raleigh --industry software --weight cost=3
    """
    from kgreport import comparing

    deliver(comparing.compare_cities, **options)


@compare.command()
@click.argument("companies", metavar="NAME NAME...", nargs=-1, required=True)
@common
def companies(**options: Any) -> None:
    """Compare companies on size, profit and growth.

    \b
      kgreport compare companies Nvidia AMD Intel
    """
    from kgreport import comparing

    deliver(comparing.compare_companies, **options)
