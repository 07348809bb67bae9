"""`import filing`, and what `import sec --filings` does with each document."""

import gzip
import zlib
from pathlib import Path

from kgreport.core.errors import UsageError
from kgreport.core.figures import FILINGS
from kgreport.core.records import CompanyRecord
from kgreport.core.settings import Settings
from kgreport.core.text.names import company_key, fold, short_name, stem
from kgreport.importing.summary import Summary, built_in, finish, locate
from kgreport.kg.connection import Graph
from kgreport.kg.read import lookup
from kgreport.kg.write.imports import Import
from kgreport.kg.write.register import Refusal
from kgreport.sources import PLACES, accounts, filings
from kgreport.tools.graph import writing


def import_document(path: Path, company: str | None, name: str, settings: Settings) -> Summary:
    html = _contents(path)
    filer = (
        CompanyRecord(name=lookup.checked(company, "company"), source=filings.SOURCE)
        if company
        else None
    )
    found = filings.read(html, path.name, filer, settings.cache)  # before a graph is made for it
    with writing(name, settings) as graph:
        if filer and (named := _in_graph(graph, filer, found.registrant)) != filer:
            found = filings.read(html, path.name, named, settings.cache)
        run = Import(
            graph, built_in(filings.SOURCE, FILINGS), "filing", locate, measures=accounts.MEASURES
        )
        notes = store(run, found)
        summary = finish(run, [PLACES], ["company", found.company.ticker or found.company.name])
    return summary | {"links": run.links.count, "warnings": [*notes, *summary["warnings"]]}


def _in_graph(graph: Graph, typed: CompanyRecord, owner: CompanyRecord | None) -> CompanyRecord:
    """The company that the user means, as the graph knows it. It must be the filing's `owner`."""
    matches, similar = lookup.companies(graph, typed.name)
    if matches:
        known = lookup.one_company(typed.name, matches, similar)
        tickers = (known.ticker,) if known.ticker else ()
        stored = CompanyRecord(name=known.name, tickers=tickers, source=filings.SOURCE)
        if not owner or _is_same(owner, [known.name, *known.aliases, *tickers]):
            return stored
    if owner and not _is_same(owner, [typed.name]):
        raise UsageError(
            f"This filing is of {owner.name}, not of {typed.name}. Leave out --company, or choose "
            "another file."
        )
    return typed


def _is_same(owner: CompanyRecord, names: list[str]) -> bool:
    """By its name, with or without a last word such as "Group", its initials or its ticker."""
    words = fold(short_name(owner.name)).split()
    spellings = (owner.name, stem(owner.name), " ".join(words).removesuffix(" com"), *owner.tickers)
    keys = {*map(company_key, spellings), "".join(word[0] for word in words if len(words) > 1)}
    return any(company_key(name) in keys or company_key(stem(name)) in keys for name in names)


def store(run: Import, found: filings.Read) -> list[str]:
    """Gives what the user should know."""
    outcomes = [*run.companies([found.company]), *run.add_links(found.links)]
    refusals = dict.fromkeys(outcome for outcome in outcomes if isinstance(outcome, Refusal))
    return [*found.notes, *(f"A link or a company was left out: {why}." for why in refusals)]


def _contents(path: Path) -> bytes:
    if not path.is_file():
        raise UsageError(f"There is no file {path}.")
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            content = bytes(file.read(filings.MOST_BYTES + 1))
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise UsageError(f"{path} is damaged, or is not packed with gzip.") from error
    if len(content) > filings.MOST_BYTES:
        raise UsageError(
            f"{path} holds more than {filings.MOST_BYTES // 10**6} MB, which no 10-K does."
        )
    return content
