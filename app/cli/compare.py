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


@click.group()
def compare() -> None:
    """Set two to ten cities, or companies, side by side."""


@compare.command()
@click.argument("cities", metavar="CITY CITY...", nargs=-1, required=True)
@click.option("--industry", multiple=True, metavar="NAME", help="In this industry, or these.")
@click.option(
    "--within", type=float, metavar="KM", help="Not metro areas, but circles; 0 is cities."
)
@local_options
@common
def cities(**options: Any) -> None:
    """Compare cities on local jobs, pay and specialisation, and on their companies.

    \b
      kgreport compare cities Austin Raleigh Denver --industry software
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
