"""`kgreport connect`, `exposure`, `network` and `deals`."""

from typing import Any

import click

from kgreport.cli.options import DAY, graph_options, together
from kgreport.cli.report import deliver, output_options, set_options, year

common = together(graph_options, output_options)


@click.command()
@click.argument("one", metavar="A")
@click.argument("other", metavar="B")
@click.option("--steps", type=int, metavar="N", help="The longest path (6).")
@click.option("--via", multiple=True, metavar="RELATION", help="Follow only this kind of link.")
@common
def connect(**options: Any) -> None:
    """Show how two companies or people are connected.

    \b
      kgreport connect Nike Apple
      kgreport connect Microsoft Nvidia --via board-member --via supplier --steps 4
    """
    from kgreport import linking

    deliver(linking.connect, **options)


@click.command()
@click.argument("company")
@click.option("--steps", type=int, metavar="N", help="How far to follow the links (4).")
@set_options
@year
@click.option("--top", type=int, metavar="N", help="List only the nearest (25 on a page).")
@common
def exposure(**options: Any) -> None:
    """Show who depends on a company, and what it depends on.

    \b
      kgreport exposure Intel
      kgreport exposure Nvidia --country US --steps 2
    """
    from kgreport import linking

    deliver(linking.exposure, **_whole_in_a_sheet(options))


@click.command()
@set_options
@year
@click.option("--top", type=int, metavar="N", help="List only the most central (10 on a page).")
@common
def network(**options: Any) -> None:
    """Show who is central among some companies, their clusters, and what they share.

    \b
      kgreport network --industry banks
      kgreport network --country Germany -o network.html
    """
    from kgreport import linking

    deliver(linking.network, **_whole_in_a_sheet(options))


@click.command()
@set_options
@click.option("--acquirer", metavar="NAME", help="Only this buyer's deals.")
@click.option("--without", multiple=True, metavar="COMPANY", help="Leave out this target.")
@click.option("--start", type=DAY, metavar="YYYY-MM-DD", help="The first day of the deals.")
@click.option("--end", type=DAY, metavar="YYYY-MM-DD", help="Their last day.")
@click.option(
    "--year", type=int, metavar="YEAR", help="Of the deals; or with --where, of its figures."
)
@click.option("--top", type=int, metavar="N", help="List only the first (10 on a page).")
@common
def deals(**options: Any) -> None:
    """Sum up the acquisitions of some companies, or those by one buyer.

    \b
      kgreport deals --industry software --start 2014-01-01 --end 2014-12-31
      kgreport deals --acquirer Oracle -o oracle.xlsx
    """
    from kgreport import linking

    deliver(linking.deals, **_whole_in_a_sheet(options))


def _whole_in_a_sheet(options: dict[str, Any]) -> dict[str, Any]:
    from kgreport.core.sets import MOST_LISTED
    from kgreport.reports import formats

    chosen = formats.choose(options["format_"], options["output"], bool(options["template"]))
    is_whole = chosen in ("csv", "xlsx") and options["top"] is None
    return options | {"top": MOST_LISTED} if is_whole else options
