"""A 10-K, or its Exhibit 21, as a company and its links. edgartools finds the parts."""

import datetime as dt
import os
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from bs4 import BeautifulSoup

from kgreport.core.companies import Profile
from kgreport.core.errors import UsageError
from kgreport.core.evidence import Terms
from kgreport.core.figures import Figure
from kgreport.core.measures import MAIN
from kgreport.core.places import country_of_region
from kgreport.core.records import CompanyRecord, LinkRecord, series_fields
from kgreport.core.relations import ROLES
from kgreport.core.text import dates
from kgreport.core.text.names import company_key, fold, legal_forms, one_line, short_name
from kgreport.core.text.securities import listed_name, yahoo_ticker
from kgreport.sources.accounts import Accounts
from kgreport.sources.filings import (
    breakdowns,
    competitors,
    items,
    signatures,
    subsidiaries,
    tagged,
    trade,
)
from kgreport.sources.filings.names import Mention
from kgreport.sources.places.gazetteer import gazetteer

SOURCE = "Annual reports"
MOST_BYTES = 50_000_000
COVER = 20_000  # characters within which a filing says what it is
_TEN_K = re.compile(r"(?i)\bform\s*10\W?K\b.{0,600}annual\s*report\s*pursuant")
_EXHIBIT = re.compile(r"(?i)\bex(?:hibit)?\W{0,2}21\b|\bsubsidiaries\b")
_REGISTRANT = re.compile(r"(?i)([^\n]{3,120})\n[\s_-]*\(\s*exact\s+name\s+of\s+registrant\s")


@dataclass(frozen=True)
class Read:
    company: CompanyRecord
    links: list[LinkRecord]
    notes: list[str]
    registrant: CompanyRecord | None  # whose the document itself says that it is


class _Document(NamedTuple):
    name: str  # the file's
    url: str | None
    source: str
    page: BeautifulSoup
    cover: str


def read(
    html: bytes, name: str, filer: CompanyRecord | None, cache: Path, url: str | None = None
) -> Read:
    """`name` is the file's. `filer` is whose it is, where the user or the SEC says."""
    for variable in ("EDGAR_LOCAL_DATA_DIR", "EDGAR_CACHE_DIR"):  # or it writes to the home folder
        os.environ.setdefault(variable, str(cache / "edgar"))
    with warnings.catch_warnings(action="ignore"):
        page = BeautifulSoup(html, "lxml", multi_valued_attributes=None)
        for hidden in page(["ix:header", "script", "style"]):
            hidden.extract()
        text, source = page.get_text(" "), html.decode(page.original_encoding or "utf-8", "replace")
        cover = one_line(text[: 5 * COVER])[:COVER]
        document = _Document(name, url, source, page, cover)
        if _TEN_K.search(cover):
            return _ten_k(document, filer)
        if _EXHIBIT.search(cover[:500]) and (found := _exhibit(document, filer)).links:
            return found
    raise UsageError(
        f"{name} is neither a 10-K nor an Exhibit 21 with a list of subsidiaries. Save the "
        "document itself from sec.gov, as HTML."
    )


def _ten_k(given: _Document, filer: CompanyRecord | None) -> Read:
    from edgar.documents import ParserConfig, parse_html

    name, url, source, page, cover = given
    document = parse_html(source, ParserConfig(form="10-K"))
    stated: dict[str, str] = {}
    for fact in document.xbrl_facts:
        stated.setdefault(fact.concept.removeprefix("dei:"), one_line(str(fact.value)))
    business, risks, results = (_paragraphs(document, item) for item in ("1", "1A", "7"))
    registrant = _registrant(stated, page)
    company = _filer(registrant, filer, name)
    company = company.model_copy(update={"name": items.as_written(company.name, business)})
    ended = re.search(r"(?i)year\s*ended:?\s*(\w+\s*\d\d?\s*,\s*\d{4})", cover)
    day = _day(stated.get("DocumentPeriodEndDate")) or _day(ended and ended[1])
    year = dates.financial_year(day) if day else None
    cited = f"{short_name(company.name)}, 10-K" + (f" for {year}" if year else "")
    if not business and not risks:
        raise UsageError(
            f"{name} has no Item 1 or Item 1A that can be read. Is it whole, and no amendment?"
        )

    staff, about = items.head_count(business), items.what_it_does(business)
    headings = items.risk_headings(risks, page)
    # One that was fetched comes with the SEC's own series, which has later corrections.
    own = tagged.read(document.xbrl_facts, cited)
    found = Accounts({}, []) if url else own
    notes = [f"{company.name}: its {note}." for note in found.notes]
    if not (url or found.series or found.notes):
        notes.append(
            f"{name} holds no tagged accounts, so it gives no revenue or profit. They may be in "
            "another document of the filing, such as Exhibit 13. "
            f"`kgreport import sec {company.ticker or 'TICKER'}` gets them."
        )
    figures = dict(found.series)
    if staff:
        figures["employees"] = [Figure(float(staff), year, source=cited)]
    report = None
    if day and year:
        revenue = next((f for f in own.series.get(MAIN.name, ()) if f.year == year), None)
        text = one_line(page.get_text(" "))
        report = breakdowns.read(document.xbrl_facts, day, year, revenue, text)
        board = signatures.directors(page.get_text("\n"))
        report = report.model_copy(update={"url": url, "directors": board})
    profile = Profile(business=about, risks=tuple(headings) or None, filing=cited, report=report)
    company = company.model_copy(
        update={
            "year": year,
            "summary": about,
            **series_fields(figures),
            "profile": profile,
        }
    )
    rivals = competitors.named([business, risks], company)
    named = {"competitor": rivals} | trade.named([business, risks, results], company)
    terms = Terms(cited=cited, url=url, as_of=day.isoformat() if day else None)
    links = [_link(company, role, own, terms) for role, each in named.items() for own in each]
    lacks = {"head count": staff, "risk heading": headings, "competitor's name": rivals}
    notes += [f"No {what} was found in {name}." for what, got in lacks.items() if not got]
    return Read(company, links, notes, registrant)


def _link(filer: CompanyRecord, role: str, named: Mention, terms: Terms) -> LinkRecord:
    known = {"name": named.name, "aliases": named.aliases, "tickers": named.tickers}
    other = CompanyRecord.model_validate(known | {"source": SOURCE, "is_reference": True})
    ends = [_reference(filer), other]
    start, end = reversed(ends) if ROLES[role].direction == "in" else ends
    quoted = terms.model_copy(update={"quote": named.sentence})
    return LinkRecord(start=start, kind=ROLES[role].relation.type, end=end, terms=quoted)


def _paragraphs(document: Any, item: str) -> list[str]:
    section = document.sections.get_item(item)
    return items.paragraphs(section.text()) if section else []


def _day(text: str | None) -> dt.date | None:
    try:
        return dates.moment(text).date() if text else None
    except ValueError:
        return None


def _filer(own: CompanyRecord | None, given: CompanyRecord | None, name: str) -> CompanyRecord:
    if given:
        return (given.merged(own) if own else given).model_copy(update={"source": SOURCE})
    if not own:
        raise UsageError(f"{name} does not say whose it is. Add --company NAME.")
    return own


def _registrant(stated: dict[str, str], page: BeautifulSoup) -> CompanyRecord | None:
    """By the tags of the cover page, or else by its text."""
    own = stated.get("EntityRegistrantName")
    if not own and (line := _REGISTRANT.search(page.get_text("\n", strip=True)[:COVER])):
        own = one_line(line[1]) if legal_forms(line[1]) else None
    if not own:
        return None
    cik, ticker = stated.get("EntityCentralIndexKey", "").lstrip("0"), stated.get("TradingSymbol")
    city, region = (
        stated.get(f"EntityAddress{part}", "").strip(" ,")
        for part in ("CityOrTown", "StateOrProvince")
    )
    country = stated.get("EntityAddressCountry") or country_of_region(region)
    return CompanyRecord(
        name=listed_name(own),
        source=SOURCE,
        identifiers=(f"cik:{cik}",) if cik else (),
        tickers=tuple(
            filter(None, [yahoo_ticker(ticker) if ticker and ticker.isupper() else None])
        ),
        headquarters=gazetteer().city(city, region or None, country) if fold(city) else None,
    )


def _reference(company: CompanyRecord, *more: str) -> CompanyRecord:
    known = company.model_dump(include={"name", "tickers"})
    return CompanyRecord(
        **known, identifiers=(*company.identifiers, *more), source=SOURCE, is_reference=True
    )


def _exhibit(given: _Document, filer: CompanyRecord | None) -> Read:
    name, url, _, page, cover = given
    owner = subsidiaries.owner(page)
    titled = CompanyRecord(name=owner, source=SOURCE) if owner else None
    listed = subsidiaries.listed(page)
    if not (filer := filer or titled):
        if listed:
            raise UsageError(
                f"{name} does not say whose subsidiaries these are. Add --company NAME."
            )
        filer = CompanyRecord(name="", source=SOURCE)
    year = dates.year(cover[:200])
    cited = f"{short_name(filer.name)}, Exhibit 21" + (f" for {year}" if year else "")
    # Subsidiaries may differ from each other, and from their parent, only by their legal form.
    scheme = f"id@exhibit of {company_key(filer.name)}"
    parent = _reference(filer, f"{scheme}:")
    listed = [row for row in listed if fold(row.name) not in (fold(filer.name), fold(owner or ""))]
    links = list(_subsidiaries(parent, listed, scheme, Terms(cited=cited, url=url)))
    # Without a legal form, a title's words may be no name at all.
    return Read(parent, links, [], titled if titled and legal_forms(titled.name) else None)


def _subsidiaries(
    parent: CompanyRecord, rows: list[subsidiaries.Subsidiary], scheme: str, terms: Terms
) -> Iterator[LinkRecord]:
    for row in rows:
        child = CompanyRecord(
            name=row.name,
            source=SOURCE,
            identifiers=(f"{scheme}:{fold(row.name)} {fold(row.place)}",),
            country=subsidiaries.country(row.place),
            is_reference=True,
        )
        alias = f"doing business as {row.trade_name}" if row.trade_name else None
        owned = f"{row.share:g}% owned" if row.share else None
        quote = ", ".join(filter(None, [row.name, alias, owned, row.place]))
        yield LinkRecord(
            start=parent,
            kind="HAS_SUBSIDIARY",
            end=child,
            terms=terms.model_copy(update={"quote": quote, "share": row.share and row.share / 100}),
        )
