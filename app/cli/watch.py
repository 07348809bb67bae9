"""`kgreport watch`."""

import json
import re
from typing import Any

import click

from kgreport.cli.options import graph_options, model_options
from kgreport.cli.output import show_rows
from kgreport.core.errors import UsageError

_SECONDS = {"s": 1, "": 60, "m": 60, "h": 3600, "d": 86400}


@click.command()
@click.argument("companies", metavar="[NAME_OR_TICKER]...", nargs=-1)
@click.option("--ticker", "tickers", multiple=True, help="A share, index or coin; needs no graph.")
@click.option("--city", help="Follow the largest companies of this city.")
@click.option("--industry", multiple=True, help="Follow the largest companies of this industry.")
@click.option("--top", default=5, metavar="N", help="How many of those (5; to 50).")
@click.option("--topic", "topics", multiple=True, help="Follow news that has these words.")
@click.option(
    "--feed",
    "feeds",
    multiple=True,
    metavar="FEED",
    help="RSS, Atom or JSON Lines: an address, a file, or - for stdin.",
)
@click.option("--once", is_flag=True, help="Look once, and end.")
@click.option("--interval", metavar="TIME", help="Between looks, such as 90s or 1h (15m).")
@click.option("--importance", default=0.5, help="The least for an alert, to 1 (0.5).")
@click.option("--price-move", default=5.0, metavar="PERCENT", help="The least move in a day (5).")
@click.option("--send", multiple=True, metavar="ADDRESS", help="Also send alerts, through Apprise.")
@click.option("--name", default="default", help="Watches of one name share their memory.")
@click.option("--list", "is_listing", is_flag=True, help="Only print what is remembered.")
@graph_options
@model_options
@click.option(
    "--format", "format_", type=click.Choice(["text", "json"]), help="JSON is one a line."
)
def watch(
    once: bool, interval: str | None, is_listing: bool, format_: str | None, **options: Any
) -> None:
    """Alert on important news and price moves, once for each event.

    \b
      kgreport watch Nvidia --ticker BTC-USD --topic tariffs
      kgreport watch --city Houston --industry "oil and gas" --once
      kgreport watch --ticker NVDA --feed - --format json < items.jsonl
    """
    from kgreport import watching

    if is_listing:
        show_rows(watching.remembered(options["name"]), format_ or "table")
        return
    if once and interval:
        raise UsageError("Give --once or --interval, not both.")
    options["tickers"] = re.findall(r"[^,]+", ",".join(options["tickers"]))
    for alert in watching.watch(interval=None if once else _seconds(interval or "15m"), **options):
        click.echo(json.dumps(alert, ensure_ascii=False) if format_ == "json" else _text(alert))


def _seconds(typed: str) -> float:
    found = re.fullmatch(r"(\d{1,6}(?:\.\d+)?) ?(?:([smhd])[a-z]*)?", typed.strip().lower())
    if not found or (seconds := float(found[1]) * _SECONDS[found[2] or ""]) < 1:
        raise UsageError("--interval takes a second or more, such as 90s, 15m or 1h.")
    return min(seconds, 1e7)


def _text(alert: dict[str, Any]) -> str:
    source = " ".join(filter(None, [alert["outlet"], alert["url"]]))
    return "\n  ".join(
        filter(None, [f"{alert['date'] or 'undated'} {alert['title']}", alert["why"], source])
    )
