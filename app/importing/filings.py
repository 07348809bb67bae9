"""`import sec`."""

import logging
from collections.abc import Sequence

from kgreport.core.errors import UsageError
from kgreport.core.figures import FILINGS
from kgreport.core.progress import progress
from kgreport.core.records import CompanyRecord
from kgreport.core.settings import Settings
from kgreport.core.text.securities import yahoo_ticker
from kgreport.importing.summary import WARNINGS, Summary, built_in, finish, locate
from kgreport.kg.write.imports import Import
from kgreport.kg.write.loading import batches
from kgreport.sources import PLACES
from kgreport.sources.accounts import MEASURES, SOURCE
from kgreport.sources.sec import Edgar, Filer
from kgreport.tools.graph import writing

AT_A_TIME = 20  # companies, and so the most that a killed import fetches again
CREDIT = "Filings: SEC EDGAR. A company's headquarters is its business address there."
log = logging.getLogger(__name__)


def import_filers(
    edgar: Edgar,
    tickers: Sequence[str],
    codes: Sequence[int],
    name: str,
    settings: Settings,
    *,
    with_filings: bool,
) -> Summary:
    """With no tickers, all listed companies; with `codes`, only those of these SIC codes."""
    listings = edgar.listings()
    ciks = {ticker: cik for cik, own in listings.items() for ticker in own}
    wanted = {typed: ciks.get(yahoo_ticker(typed) or "") for typed in tickers}
    unknown = [typed for typed, cik in wanted.items() if not cik]
    if tickers and len(unknown) == len(wanted):
        raise UsageError("The SEC lists no company with these tickers:", unknown)
    chosen = sorted(set(filter(None, wanted.values())) if tickers else listings)

    with writing(name, settings) as graph:
        selection = f"{chosen if tickers else 'all'} {sorted(codes)}"
        if with_filings:
            selection += " filings"
        run = Import(
            graph, built_in(SOURCE, FILINGS), "sec", locate, selection=selection, measures=MEASURES
        )
        notes: list[str] = []
        left = [cik for cik in chosen if cik > run.cursor]
        if run.cursor:
            log.info("Going on, with %d of %d companies left", len(left), len(chosen))
        with progress("Reading filings", len(left)) as advance:
            for some in batches(left, AT_A_TIME):
                found, done = [], ""
                try:
                    for cik in some:
                        if filer := edgar.company(cik, listings[cik], set(codes)):
                            found.append(filer.record)
                            notes += filer.notes
                            if with_filings:
                                run.companies([found.pop()])
                                notes += _annual_report(edgar, filer, run, settings)
                        done = cik
                        advance(1)
                finally:  # what was fetched before a refusal is not asked for again
                    if done:
                        run.companies(found)
                        run.save(done)
        summary = finish(run, [CREDIT, PLACES])
    if len(notes) > WARNINGS:
        notes[WARNINGS:] = [f"There are {len(notes) - WARNINGS:,} more such warnings."]
    summary["warnings"] = [*notes, *summary["warnings"]]
    if with_filings:
        summary["links"] = run.links.count
    if unknown:
        summary["warnings"].append(f"The SEC lists no company with: {', '.join(unknown)}.")
    return summary


def _annual_report(edgar: Edgar, filer: Filer, run: Import, settings: Settings) -> list[str]:
    from kgreport.importing.annual import store
    from kgreport.sources import filings

    name, notes = filer.record.name, []
    if not filer.report:
        return [f"The SEC has no recent 10-K of {name}."]
    known = CompanyRecord(
        **filer.record.model_dump(include={"name", "identifiers", "tickers", "source"})
    )
    addresses = {"10-K": filer.report.document, "Exhibit 21": edgar.exhibit_21(filer.report)}
    for kind, url in addresses.items():
        if not (url and (html := edgar.document(url))):
            notes.append(f"No {kind} was found in the latest annual filing of {name}.")
            continue
        try:
            label = f"{name}'s {url.rpartition('/')[2]}"
            notes += store(run, filings.read(html, label, known, settings.cache, url))
        except UsageError as error:
            notes.append(str(error).partition(". Save")[0].removesuffix(".") + ".")
    return notes
