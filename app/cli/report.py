"""`kgreport city`, `industry`, `company`, `screen`, `render` and `verify`."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from kgreport.cli.options import DAY, FILE, brand, graph_options, model_options, together
from kgreport.cli.output import show_json, show_markdown

if TYPE_CHECKING:
    from kgreport.api import Report

FORMATS = click.Choice(["markdown", "md", "json", "html", "pdf", "docx", "xlsx", "csv"])


output_options = together(
    click.option("--format", "format_", type=FORMATS, help="The default is markdown."),
    click.option("-o", "--output", type=FILE, metavar="FILE", help="Write here; format by suffix."),
    click.option("--template", type=FILE, metavar="FILE", help="Your own Jinja template."),
    brand,
    click.option(
        "--appendix/--no-appendix",
        default=None,
        help="Method and queries (not in PDF, Word or a terminal).",
    ),
)
year = click.option("--year", type=int, metavar="YEAR", help="That year's figures, not the newest.")
top = together(
    click.option("--sort", metavar="MEASURE", help="Rank by this, such as net_income."),
    click.option(
        "--top", default=5, metavar="N", help="Companies with quotes and news (5; to 50)."
    ),
    click.option("--all-companies", is_flag=True, help="List over 5,000 too, as a workbook does."),
)
set_options = together(
    click.option("--industry", multiple=True, metavar="NAME", help="In this industry, or these."),
    click.option("--city", multiple=True, metavar="NAME", help="Based in this city, or these."),
    click.option("--region", multiple=True, metavar="NAME", help="Based in this state or region."),
    click.option("--country", multiple=True, metavar="NAME", help="Based in this country."),
    click.option("--source", multiple=True, metavar="NAME", help="Listed by this source."),
    click.option("--publisher", multiple=True, metavar="NAME", help="Listed by this publisher."),
    click.option("--metro", multiple=True, metavar="CITY", help="Based in this city's metro area."),
    click.option("--where", multiple=True, metavar="CONDITION", help='Such as "revenue > 10B".'),
)
local_options = together(
    click.option("--naics", multiple=True, metavar="CODE", help="Local jobs of this NAICS code."),
    click.option(
        "--area", type=click.Choice(["county", "metro"]), help="Of local jobs (metro, if at hand)."
    ),
)
report_options = together(
    click.option(
        "--start", type=DAY, metavar="YYYY-MM-DD", help="The first day of news and statistics."
    ),
    click.option("--end", type=DAY, metavar="YYYY-MM-DD", help="No news or prices after this day."),
    year,
    graph_options,
    model_options,
    click.option("--language", help="The model translates the paragraphs into it."),
    click.option("--explore", is_flag=True, help="Give any model's agents all the tools."),
    click.option("--analysis/--no-analysis", help="Add the model's opinion, which is not proved."),
    click.option("--prompts", type=FILE, metavar="FOLDER", help="Your own roles and tasks."),
    click.option("--save-news", is_flag=True, help="Keep the web news in your own graph."),
    output_options,
    click.option("--strict", is_flag=True, help="Exit 3 if a source was down."),
)


@click.command()
@click.argument("city")
@click.argument("industry", nargs=-1)
@click.option("--region", help="The state or region, where several cities share the name.")
@click.option("--country", help="The country, where several cities share the name.")
@click.option(
    "--within", type=float, metavar="KM", help="Not the metro area, but this circle; 0 is the city."
)
@click.option("--peer", "peers", multiple=True, metavar="CITY", help="Compare with this city.")
@local_options
@top
@report_options
def city(**options: Any) -> None:
    """Report on a city: one industry, several, or its whole economy.

    \b
      kgreport city Houston "oil and gas"
      kgreport city Boston biotech pharma --within 40 -o report.html
      kgreport city "Portland, OR" --peer Denver --peer Phoenix
      kgreport city "Columbus, OH" --naics 5415 --area county
    """
    from kgreport import api

    deliver(api.city_report, **options)


@click.command()
@click.argument("industry", nargs=-1, required=True)
@click.option("--country", help="Only this country.")
@click.option("--within", type=float, metavar="0", help="Rank cities alone, and not metro areas.")
@top
@report_options
def industry(**options: Any) -> None:
    """Report on an industry across cities.

    \b
      kgreport industry semiconductors
      kgreport industry automotive --country Germany -o report.pdf
    """
    from kgreport import api

    deliver(api.industry_report, **options)


@click.command()
@click.argument("company", metavar="NAME_OR_TICKER")
@click.option(
    "--interval",
    type=click.Choice(["1d", "1wk", "1mo"]),
    default="1d",
    help="The period of the price statistics (1d).",
)
@report_options
def company(**options: Any) -> None:
    """Report on one company: profile, prices, fundamentals, stories and reputation.

    \b
      kgreport company Nvidia
      kgreport company PETR4.SA --start 2025-01-01 --end 2025-06-30 --interval 1wk
    """
    from kgreport import api

    deliver(api.company_report, **options)


@click.command()
@set_options
@click.option("--like", metavar="COMPANY", help="List its look-alikes, each with the reason.")
@click.option("--sort", metavar="MEASURE", help="Rank by this (revenue; groups by their size).")
@click.option("--ascending", is_flag=True, help="The lowest first.")
@click.option("--top", type=int, metavar="N", help="List only the first (25 on a page).")
@year
@click.option(
    "--by", type=click.Choice(["city", "region", "country", "industry"]), help="Group them."
)
@graph_options
@output_options
def screen(graph: str | None, no_web: bool, **options: Any) -> None:
    """List the companies that meet some conditions: sorted, cut to the top, or grouped.

    \b
      kgreport screen --region Texas --where "revenue > 10B" --sort net_income --top 3
      kgreport screen --where "revenue_growth > 20%" --by industry -o growth.csv
      kgreport screen --like Nvidia --country US
    """
    from kgreport.core.sets import MOST_LISTED
    from kgreport.core.settings import Settings
    from kgreport.kg import screening
    from kgreport.reports import formats, tables
    from kgreport.screening import report

    chosen = formats.choose(options["format_"], options["output"], bool(options["template"]))
    listed = MOST_LISTED if chosen in ("csv", "xlsx") else tables.SCREENED
    if chosen == "json" or options["template"]:
        listed = screening.WHOLE

    def make(**wanted: Any) -> "Report":
        settings = Settings.load(graph=graph, no_web=no_web)
        return report(screening.Screen(**wanted), listed, settings)

    deliver(make, **options)


@click.command()
@click.argument("path", metavar="JSON", type=FILE)
@output_options
def render(**options: Any) -> None:
    """Lay out a saved report again, with no graph, network or model.

    \b
      kgreport render report.json -o report.pdf
    """
    from kgreport import api

    deliver(api.load_report, **options)


@click.command()
@click.argument("file", type=FILE)
@click.option("--evidence", type=FILE, required=True, metavar="JSON", help="The report's JSON.")
@click.option("--format", "format_", type=click.Choice(["text", "json"]), help="Output.")
@click.option("--model", metavar="NAME", help="Restates what code cannot read; code still judges.")
def verify(file: Path, evidence: Path, format_: str | None, model: str | None) -> None:
    """List the sentences of FILE that a report's evidence does not support, and exit 1 on any.

    FILE is plain text, Markdown, HTML or Word. Each sentence listed is contradicted or unproven.
    """
    from kgreport import api
    from kgreport.reports.checker import documents

    text = documents.read(file)
    found = api.load_report(evidence).verify(text, model=model)
    if format_ == "json":
        show_json(found)
    else:
        for fault in found:
            click.echo(
                "\n  - ".join(
                    [fault["sentence"], *(f"{fault['verdict']}: {r}" for r in fault["reasons"])]
                )
            )
    click.echo(f"Unsupported sentences: {len(found)}", err=True)
    if found:
        raise click.exceptions.Exit(1)


def deliver(
    make: Callable[..., "Report"],
    format_: str | None,
    output: Path | None,
    template: Path | None,
    brand: Path | None,
    appendix: bool | None,
    strict: bool = False,
    **options: Any,
) -> None:
    from kgreport.reports import formats
    from kgreport.reports import render as pages
    from kgreport.reports.brand import load as load_brand

    # Refused now, not after minutes of writing.
    chosen = formats.choose(format_, output, bool(template))
    if template:
        pages.load(template)
    load_brand(brand)
    if brand and chosen not in formats.BRANDED:
        click.echo("--brand shows only in HTML, PDF and Word.", err=True)

    if chosen in ("xlsx", "csv") and "all_companies" in options:
        options["all_companies"] = True
    days = {name: options[name].date() for name in ("start", "end") if options.get(name)}
    report = make(**options | days)
    if output:
        report.save(output, format=chosen, template=template, brand=brand, appendix=appendix)
        click.echo(f"Wrote {output}", err=True)
    elif chosen == "markdown":
        if appendix is None and sys.stdout.isatty():
            appendix = False  # its queries would scroll the report off the screen
        show_markdown(report.markdown(template=template, appendix=appendix))
    elif chosen == "csv":
        click.echo(report.csv(), nl=False)
    elif chosen == "json":
        click.echo(report.json(), nl=False)
    else:
        click.echo(report.html(template=template, brand=brand, appendix=appendix), nl=False)

    if down := report.sources_down:
        click.echo(f"Not fully available: {', '.join(down)}", err=True)
        if strict:
            raise click.exceptions.Exit(3)
