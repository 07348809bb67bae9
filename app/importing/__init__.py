"""The Python API for imports and backups. Each function returns what `--format json` prints."""

import datetime as dt
from collections.abc import Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import Any, TypedDict, Unpack

from kgreport.arguments import FilePath, refuse_unknown
from kgreport.core.errors import KgreportError, UsageError
from kgreport.core.figures import CORRECTIONS
from kgreport.core.measures import checked_year
from kgreport.core.progress import progress
from kgreport.core.settings import Settings
from kgreport.core.text.names import one_line, several
from kgreport.importing.copies import copy_graph
from kgreport.importing.summary import Summary
from kgreport.importing.tables import import_table, rehearse
from kgreport.kg import graphs
from kgreport.kg.read import lookup
from kgreport.kg.server.local import STARTER
from kgreport.kg.write import backup, migration, refreshing
from kgreport.kg.write.imports import Kind
from kgreport.sources.sheets.facts import Meaning
from kgreport.sources.sheets.table import Format, Table
from kgreport.tools.graph import alone, open_graph

LONGEST_SOURCE = 200


class TableOptions(TypedDict, total=False):
    """What every import of a file takes. Each means what the command's option does."""

    graph: str | None
    source: str | None
    publisher: str | None
    mapping: Mapping[str, str]
    where: Sequence[str]
    encoding: str | None
    sheet: str | None
    decimal: str | None
    date_order: str | None
    replace: bool
    dry_run: bool


def import_companies(
    path: FilePath,
    *,
    revenue_unit: str | None = None,
    currency: str | None = None,
    country: str | None = None,
    as_of: dt.date | None = None,
    year: int | None = None,
    measures: Mapping[str, str | Sequence[str]] = {},
    **options: Unpack[TableOptions],
) -> Summary:
    """Import a table of companies. `measures` gives the columns of your own, by name."""
    meaning = {"revenue_unit": revenue_unit, "currency": currency, "country": country}
    dates = {"as_of": as_of, "year": checked_year(year)}
    return _table(Path(path), "companies", options, measures, **meaning, **dates)


def import_links(
    path: FilePath,
    *,
    type: str | None = None,
    as_of: dt.date | None = None,
    **options: Unpack[TableOptions],
) -> Summary:
    """Import a table with a link between two companies in each row."""
    return _table(Path(path), "links", options, link_type=type, as_of=as_of)


def import_news(path: FilePath, **options: Unpack[TableOptions]) -> Summary:
    """Import a table with an article in each row."""
    return _table(Path(path), "news", options)


def _table(
    path: Path,
    kind: Kind,
    options: TableOptions,
    measures: Mapping[str, str | Sequence[str]] = {},
    **meaning: Any,
) -> Summary:
    refuse_unknown(options, TableOptions)
    settings = Settings.load()
    name = graphs.target(options.get("graph"), settings)
    source = _named(options.get("source") or path.name, "--source")
    if publisher := options.get("publisher"):
        meaning["publisher"] = _named(publisher, "--publisher")
    given: dict[str, Any] = {k: v for k, v in options.items() if k in Format.__annotations__}
    table, replace = (
        Table(path, kind, Format(**given, measures=measures)),
        options.get("replace", False),
    )
    if options.get("dry_run"):
        return rehearse(table, Meaning(source, **meaning), replace=replace)
    return import_table(table, kind, Meaning(source, **meaning), name, settings, replace=replace)


def _named(typed: str, option: str) -> str:
    name = one_line(typed).replace(";", ",")
    if not 0 < len(name) <= LONGEST_SOURCE:
        raise UsageError(f"Give {option} a name of up to {LONGEST_SOURCE} characters.")
    if name.casefold() == CORRECTIONS.casefold():
        raise UsageError(f"{name!r} is the name of your corrections. Give {option} another.")
    return name


def import_corrections(
    path: FilePath,
    *,
    graph: str | None = None,
    encoding: str | None = None,
    sheet: str | None = None,
    decimal: str | None = None,
) -> Summary:
    """Merge or part companies, or set their figures, as a sheet from `graph review` says."""
    from kgreport.importing.corrections import import_sheet

    settings = Settings.load()
    table = Table(
        Path(path), "corrections", Format(encoding=encoding, sheet=sheet, decimal=decimal)
    )
    return import_sheet(table, graphs.target(graph, settings), settings)


def import_sec(
    tickers: Sequence[str] = (),
    *,
    sic: Sequence[int] = (),
    all: bool = False,
    filings: bool = False,
    user_agent: str | None = None,
    graph: str | None = None,
    no_web: bool = False,
) -> Summary:
    """Import US-listed companies from SEC EDGAR: by ticker, by SIC code, or all."""
    from kgreport.importing.filings import import_filers
    from kgreport.sources.sec import Edgar, caller

    settings = Settings.load(no_web=no_web)
    name = graphs.target(graph, settings)
    tickers = several(tickers)
    if all == bool(tickers or sic):
        raise UsageError("Say which companies: tickers, --sic CODE, or else --all.")
    if settings.no_web:
        raise UsageError("The SEC is on the web, which --no-web (or KGREPORT_NO_WEB) rules out.")
    with Edgar(user_agent or caller(settings)) as edgar:
        return import_filers(edgar, tickers, sic, name, settings, with_filings=filings)


def import_us(
    paths: FilePath | Sequence[FilePath] = (),
    *,
    quarters: int | None = None,
    user_agent: str | None = None,
    graph: str | None = None,
    no_web: bool = False,
) -> Summary:
    """Import American companies and their people from four public data sets, or from their zips."""
    from kgreport.importing import american
    from kgreport.sources.sec import caller

    settings = Settings.load(no_web=no_web)
    name = graphs.target(graph, settings)
    if files := _paths(paths):
        if quarters is not None:
            raise UsageError("--quarters says how much to fetch. Leave it out, or give no files.")
        return american.import_files(files, name, settings)
    if settings.no_web:
        raise UsageError(
            "The data sets are on the web, which --no-web (or KGREPORT_NO_WEB) rules out. "
            "If you have their zips, name them."
        )
    wanted = american.QUARTERS if quarters is None else quarters
    return american.import_newest(wanted, user_agent or caller(settings), name, settings)


def _paths(given: FilePath | Sequence[FilePath]) -> list[Path]:
    return [Path(given)] if isinstance(given, str | PathLike) else list(map(Path, given))


def import_filing(
    path: FilePath, *, company: str | None = None, graph: str | None = None
) -> Summary:
    """Import a saved 10-K or Exhibit 21. `company` says whose it is, if the file does not."""
    from kgreport.importing.annual import import_document

    settings = Settings.load()
    return import_document(Path(path), company, graphs.target(graph, settings), settings)


def import_gleif(
    companies: str | Sequence[str], *, graph: str | None = None, no_web: bool = False
) -> Summary:
    """Import the parents and the children of companies, each given by its legal name or LEI."""
    from kgreport.importing.ownership import import_owners

    settings = Settings.load(no_web=no_web)
    if not (typed := [lookup.checked(name, "company") for name in several(companies)]):
        raise UsageError("Name a company, or give its LEI.")
    if settings.no_web:
        raise UsageError("GLEIF is on the web, which --no-web (or KGREPORT_NO_WEB) rules out.")
    return import_owners(typed, graphs.target(graph, settings), settings)


def import_qcew(paths: FilePath | Sequence[FilePath], *, graph: str | None = None) -> Summary:
    """Import the BLS's files of local jobs and pay, by area or by industry."""
    from kgreport.importing.jobs import import_slices

    if not (files := _paths(paths)):
        raise UsageError("Name a file.")
    settings = Settings.load()
    return import_slices(files, graphs.target(graph, settings), settings)


def import_demo(
    *,
    origin: str = "demo",
    city: str | None = None,
    industry: str | None = None,
    graph: str | None = None,
    no_web: bool = False,
) -> Summary:
    """Copy the demo graph, or the graph `origin` (`--from`), whole or in part."""
    settings = Settings.load(no_web=no_web)
    return copy_graph(origin, city, industry, graphs.target(graph, settings), settings)


def export_graph(path: FilePath, *, graph: str | None = None) -> Summary:
    """Write a whole graph into one file."""
    settings = Settings.load()
    name, path = graph or graphs.target(None, settings), Path(path)
    if path.is_dir() or not path.parent.is_dir():
        raise UsageError(f"Cannot write {path}. Give a file's name, in a folder that exists.")
    with alone(name, settings), open_graph(settings.on(name)) as opened:
        backup.require_whole(opened)
        [state] = opened.read("backup/state")
        with progress("Exporting", state["nodes"] + state["links"]) as advance:
            return {"graph": name} | backup.export(opened, path, advance)


def restore_graph(path: FilePath, *, graph: str | None = None) -> Summary:
    """Fill a new or empty graph from an export."""
    settings = Settings.load()
    name = graphs.target(graph, settings)
    counts = backup.check(Path(path))
    with (
        alone(name, settings),
        open_graph(settings.on(name), create=True) as opened,
        progress("Restoring", sum(counts.values())) as advance,
    ):
        backup.restore(opened, Path(path), advance)
    return {"graph": name} | counts


def refresh_graph(name: str | None = None) -> str:
    """Store a graph's totals anew, and give its name."""
    settings = Settings.load()
    name = name if name and name.lower() == STARTER else graphs.target(name, settings)
    with alone(name, settings), open_graph(settings.on(name)) as opened:
        backup.require_whole(opened)
        migration.migrate(opened)
        refreshing.refresh(opened)
        if not opened.freshness:
            raise KgreportError(f"The totals of {name!r} could not be stored.")
    return name
