"""`kgreport import`."""

import re
import shlex
import sys
from collections.abc import Iterator
from typing import Any

import click

from kgreport.cli.options import DAY, FILE, import_driver, together
from kgreport.cli.output import show_json
from kgreport.core.errors import UsageError
from kgreport.core.text.names import one_line

target_options = together(
    click.option(
        "--graph",
        metavar="GRAPH",
        callback=import_driver,
        help="A local graph's name (local), or an address.",
    ),
    click.option("--no-web", is_flag=True, help="Ask no public data source."),
    click.option("--format", "format_", type=click.Choice(["text", "json"]), help="Output."),
)
table_options = together(
    click.argument("path", metavar="FILE", type=FILE),
    click.option("--map", "mapping", multiple=True, metavar="FIELD=COLUMN", help="Name a column."),
    click.option("--where", multiple=True, metavar="COLUMN=VALUE", help="Only such rows; or !=."),
    click.option("--source", metavar="NAME", help="The source's name; the default is the file's."),
    click.option("--publisher", metavar="NAME", help="Who publishes it, and its other editions."),
    click.option("--replace", is_flag=True, help="Withdraw what the source no longer lists."),
    click.option("--dry-run", is_flag=True, help="Show the mapping and bad rows; import nothing."),
    click.option("--encoding", metavar="NAME", help="Such as cp1252, if it is not Unicode."),
    click.option("--sheet", metavar="NAME", help="The workbook's sheet."),
    click.option("--decimal", type=click.Choice(["point", "comma"]), help="For 1.234 and 1,234."),
    click.option("--date-order", type=click.Choice(["dmy", "mdy"]), help="For 01/02/2024."),
    target_options,
)


@click.group("import")
def import_() -> None:
    """Put companies, links and news into a graph of your own."""


@import_.command()
@table_options
@click.option(
    "--revenue-unit",
    type=click.Choice(["one", "thousand", "million", "billion"], case_sensitive=False),
    help="The unit of revenue, and of other money whose header or cell states none.",
)
@click.option("--currency", metavar="CODE", help="Their currency; the default is USD.")
@click.option("--country", help="The country, where a row states none.")
@click.option("--year", type=int, metavar="YEAR", help="The financial year of its figures.")
@click.option("--as-of", type=DAY, metavar="YYYY-MM-DD", help="The file's date.")
@click.option("--measure", multiple=True, metavar="NAME=COLUMN", help="Keep another number too.")
def companies(measure: tuple[str, ...], **options: Any) -> None:
    """Import companies from CSV, a workbook, JSON or Parquet.

    \b
      kgreport import companies firms.xlsx --dry-run
      kgreport import companies firms.csv --map revenue=Sales --revenue-unit million
      kgreport import companies startups.csv --year 2024 --measure valuation=Valuation
    """
    from kgreport import importing

    measures: dict[str, list[str]] = {}
    for name, _, column in (pair.partition("=") for pair in measure):
        measures.setdefault(name, []).append(column)
    _table(importing.import_companies, measures=measures, **options)


@import_.command()
@table_options
@click.option(
    "--type",
    metavar="KIND",
    help="What the target is to the source, if no column says: competitor, supplier, customer, "
    "partner, subsidiary, parent, investor, board-member or acquisition.",
)
@click.option("--as-of", type=DAY, metavar="YYYY-MM-DD", help="The file's date.")
def links(**options: Any) -> None:
    """Import competitors, suppliers, customers, subsidiaries, investors, boards and deals.

    \b
      kgreport import links rivals.csv --type competitor
    """
    from kgreport import importing

    _table(importing.import_links, **options)


@import_.command()
@table_options
def news(**options: Any) -> None:
    """Import articles, and join them to companies by ticker or name."""
    from kgreport import importing

    _table(importing.import_news, **options)


@import_.command()
@click.argument("path", metavar="FILE", type=FILE)
@click.option("--encoding", metavar="NAME", help="Such as cp1252, if it is not Unicode.")
@click.option("--sheet", metavar="NAME", help="The workbook's sheet.")
@click.option("--decimal", type=click.Choice(["point", "comma"]), help="For 1.234 and 1,234.")
@target_options
def corrections(format_: str, no_web: bool, **options: Any) -> None:
    """Merge or part companies, or set a figure, name, headquarters or industry.

    \b
      kgreport graph review -o review.xlsx
      kgreport import corrections review.xlsx
    """
    from kgreport import importing

    _show(importing.import_corrections(**options), format_)


@import_.command()
@click.argument("tickers", nargs=-1)
@click.option("--tickers", "--ticker", "listed", multiple=True, metavar="A,B", help="Or so.")
@click.option("--sic", multiple=True, type=int, metavar="CODE", help="Companies with this code.")
@click.option("--all", is_flag=True, help="Every listed company.")
@click.option("--filings", is_flag=True, help="Read each one's latest 10-K and Exhibit 21 too.")
@click.option("--user-agent", metavar="TEXT", help="Your name and e-mail, which the SEC requires.")
@target_options
def sec(tickers: tuple[str, ...], listed: tuple[str, ...], format_: str, **options: Any) -> None:
    """Import US-listed companies from SEC EDGAR.

    \b
      kgreport import sec AAPL MSFT --user-agent "Your Name you@example.com"
      kgreport import sec --sic 3674
    """
    from kgreport import importing

    typed = re.findall(r"[^,\s]+", " ".join(tickers + listed))
    _show(importing.import_sec(typed, **options), format_)


@import_.command()
@click.argument("paths", metavar="[FILE]...", type=FILE, nargs=-1)
@click.option("--quarters", type=int, metavar="N", help="How many to fetch from the SEC (4).")
@click.option("--user-agent", metavar="TEXT", help="Your name and e-mail, which the SEC requires.")
@target_options
def us(format_: str, **options: Any) -> None:
    """Import American companies: filers, insiders, private fundraising, and employers.

    It fetches the newest year of four public data sets, or reads the zips that you name.

    \b
      kgreport import us
      kgreport import us 2026q1.zip 2026q1_d.zip
    """
    from kgreport import importing

    if not (options["paths"] or options["user_agent"] or options["no_web"]):
        _ask_for_contact()
    _show(importing.import_us(**options), format_)


def _ask_for_contact() -> None:
    from kgreport.core.settings import Settings
    from kgreport.sources import sec

    settings = Settings.load()
    if sys.stdin.isatty() and not (sec.caller(settings) or settings.no_web):
        question = "The SEC asks who is calling. Your name and e-mail address"
        settings.remember("SEC_USER_AGENT", sec.checked_caller(click.prompt(question, err=True)))


@import_.command()
@click.argument("path", metavar="FILE", type=FILE)
@click.option("--company", metavar="NAME", help="Whose it is, if the file does not say.")
@target_options
def filing(format_: str, no_web: bool, **options: Any) -> None:
    """Import a saved 10-K or Exhibit 21: business, staff, risks, competitors, subsidiaries.

    \b
      kgreport import filing exhibit21.html --company Acme
    """
    from kgreport import importing

    _show(importing.import_filing(**options), format_)


@import_.command()
@click.argument("companies", metavar="COMPANY...", nargs=-1, required=True)
@target_options
def gleif(format_: str, **options: Any) -> None:
    """Import a company's parent and children from GLEIF, by its legal name or its LEI.

    \b
      kgreport import gleif "Microsoft Corporation"
    """
    from kgreport import importing

    _show(importing.import_gleif(**options), format_)


@import_.command()
@click.argument("paths", metavar="FILE...", type=FILE, nargs=-1, required=True)
@target_options
def qcew(format_: str, no_web: bool, **options: Any) -> None:
    """Import US jobs and pay by area and industry, from the Bureau of Labor Statistics' files.

    \b
      kgreport import qcew 39049.csv 5415.csv.gz
    """
    from kgreport import importing

    _show(importing.import_qcew(**options), format_)


@import_.command()
@click.option("--from", "origin", default="demo", metavar="GRAPH", help="Copy this graph instead.")
@click.option("--city", help="Only the companies with an office in this city.")
@click.option("--industry", help="Only the companies of this industry.")
@target_options
def demo(format_: str, **options: Any) -> None:
    """Copy the demo graph, or another of its schema, into a graph that you can write to.

    \b
      kgreport import demo --city Seattle
    """
    from kgreport import importing

    _show(importing.import_demo(**options), format_)


def _table(run: Any, mapping: tuple[str, ...], format_: str, no_web: bool, **options: Any) -> None:
    for pair in (pair for pair in mapping if "=" not in pair):
        raise UsageError(f"Write --map FIELD=COLUMN, not {pair!r}.")
    if options.get("as_of"):
        options["as_of"] = options["as_of"].date()
    _show(run(mapping=dict(pair.split("=", 1) for pair in mapping), **options), format_)


def _show(summary: dict[str, Any], format_: str) -> None:
    for warning in summary["warnings"]:
        click.echo(f"Warning: {one_line(warning)}", err=True)
    for note in summary.get("notes", ()):
        click.echo(one_line(note), err=True)
    if format_ == "json":
        show_json(summary)
        return
    for line in _trouble(summary):
        click.echo(line, err=True)
    for line in _result(summary):
        click.echo(line)


def _trouble(summary: dict[str, Any]) -> Iterator[str]:
    yield from (f"Line {bad['line']}: {bad['problem']}" for bad in summary.get("bad_rows", []))
    if saved := summary.get("bad_rows_file"):
        yield (
            f"The bad rows are in {saved}. Mend them there, and import that file with the same "
            f"options (but no --replace or --sheet) and --source {summary['source']!r}."
        )


def _result(summary: dict[str, Any]) -> Iterator[str]:
    from kgreport.reports.phrases import count, series, some

    def counted(**nouns: tuple[str, str]) -> list[str]:
        return [count(summary[key], *noun) for key, noun in nouns.items() if key in summary]

    if "graph" not in summary:
        yield from (f"{name:15} <- {column}" for name, column in summary["mapping"].items())
        yield f"{count(summary['rows'], 'row')} can be imported. Nothing was written."
    else:
        stored = counted(
            corrections=("correction", "corrections"),
            links=("link", "links"),
            articles=("article", "articles"),
        )
        if "areas" in summary:
            figures, areas = counted(figures=("figure", "figures"), areas=("area", "areas"))
            stored = [f"{figures} of {areas} ({some(summary['periods'], 6)})"]
        if summary["companies"] or not stored:
            changes = f"{summary['added']:,} new, {summary['updated']:,} changed"
            stored.insert(0, f"{counted(companies=('company', 'companies'))[0]} ({changes})")
        yield f"Imported {series(stored)} into the graph {summary['graph']!r}."
    asides = {
        "merged": "Companies merged into others",
        "withdrawn": "Withdrawn",
        "left_out": "Rows left out by --where",
        "unmatched": "Rows about no company in the graph, and so left out",
        "bad": "Bad rows",
    }
    examples = summary.get("examples", {})
    for own in (own for own in summary.get("sources", ()) if own["files"]):
        links = f" and {count(own['links'], 'link')}" if own["links"] else ""
        yield f"  {own['source']}: {count(own['companies'], 'company', 'companies')}{links}"
    if "links" in summary and "added" in examples:
        yield f"New companies: {some(examples['added'], 10, summary['added'])}"
    for key, what in asides.items():
        if summary.get(key):
            such = f" (such as {series(examples[key])})" if key in examples else ""
            yield one_line(f"{what}: {summary[key]:,}{such}")
    if unused := summary.get("unused"):
        yield f"Columns not used: {some(unused, 12)}"
    if skipped := summary.get("skipped"):
        kinds = ", ".join(f"{kind} ({n:,})" for kind, n in list(skipped.items())[:10])
        yield f"Other kinds of link, skipped: {kinds}"
    if summary.get("doubtful") or summary.get("conflicts"):
        yield (
            f"The graph has {count(summary['doubtful'], 'doubtful pair')} of companies, and "
            f"{count(summary['conflicts'], 'figure')} on which sources conflict. "
            f"To see them: kgreport graph review --graph {summary['graph']}"
        )
    if "next" in summary:
        yield from _offer_as_default(summary["graph"])
        yield f"Try: {summary['next']}"


def _offer_as_default(graph: str) -> Iterator[str]:
    from kgreport.core.settings import Settings

    if (Settings.load().named_graph or "").lower() != graph.lower():
        yield f"To make it the graph that commands use: kgreport graph use {shlex.quote(graph)}"
