"""`kgreport city`."""

import datetime as dt
from pathlib import Path
from typing import Any

import click

from kgreport.cli.options import DAY, FILE, graph_options
from kgreport.cli.output import show_markdown


@click.command()
@click.argument("city")
@click.argument("industry")
@click.option("--region", help="The state or region, where several cities share the name.")
@click.option("--country", help="The country, where several cities share the name.")
@click.option("--top", default=5, metavar="N", help="Companies with quotes and news (5; up to 50).")
@click.option("--start", type=DAY, metavar="YYYY-MM-DD", help="No news before this day.")
@click.option("--end", type=DAY, metavar="YYYY-MM-DD", help="No news or prices after this day.")
@graph_options
@click.option("--model", metavar="MODEL", help="openai/NAME, anthropic/NAME or ollama/NAME.")
@click.option("--no-model", is_flag=True, help="Write from templates, even if a model is set.")
@click.option("--explore", is_flag=True, help="Let the researcher and news analyst call tools.")
@click.option("--prompts", type=FILE, metavar="FOLDER", help="Your own roles and tasks.")
@click.option("--format", "format_", type=click.Choice(["markdown", "md", "json"]), help="Output.")
@click.option("-o", "--output", type=FILE, metavar="FILE", help="Write here; format by suffix.")
@click.option("--template", type=FILE, metavar="FILE", help="Your own Jinja template.")
@click.option("--strict", is_flag=True, help="Exit 3 if a source was down.")
def city(
    start: dt.datetime | None,
    end: dt.datetime | None,
    format_: str | None,
    output: Path | None,
    template: Path | None,
    strict: bool,
    **options: Any,
) -> None:
    """Report on an industry in a city.

    \b
      kgreport city Houston "oil and gas"
      kgreport city "Portland, OR" utilities -o report.md
    """
    from kgreport import api
    from kgreport.reports import formats, render

    # Refused now, not after minutes of writing.
    chosen = formats.choose(format_, output, bool(template))
    if template:
        render.load(template)

    report = api.city_report(start=start and start.date(), end=end and end.date(), **options)
    if output:
        report.save(output, format=chosen, template=template)
        click.echo(f"Wrote {output}", err=True)
    elif chosen == "json":
        click.echo(report.json(), nl=False)
    else:
        show_markdown(report.markdown(template=template))

    if down := report.sources_down:
        click.echo(f"Not fully available: {', '.join(down)}", err=True)
        if strict:
            raise click.exceptions.Exit(3)
