"""A 10-K, or its Exhibit 21, as a company and its links. edgartools finds the parts."""

import os
import re
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from bs4 import BeautifulSoup

from kgreport.core.errors import UsageError
from kgreport.core.evidence import Profile, Terms
from kgreport.core.figures import Figure
from kgreport.core.places import country_code, country_of_region
from kgreport.core.records import CompanyRecord, LinkRecord, series_fields
from kgreport.core.text import dates
from kgreport.core.text.names import company_key, fold, one_line, short_name
from kgreport.core.text.securities import listed_name, yahoo_ticker
from kgreport.sources.filings import accounts, competitors, items
from kgreport.sources.places.gazetteer import gazetteer

SOURCE = "Annual reports"
MOST_BYTES = 50_000_000
COVER = 20_000  # characters within which a filing says what it is
_TEN_K = re.compile(r"(?i)\bform\s*10\W?K\b.{0,600}annual\s*report\s*pursuant")
_EXHIBIT = re.compile(r"(?i)\bex(?:hibit)?\W{0,2}21\b|\bsubsidiaries\b")
_HEADER = re.compile(r"(?i)(?:(?:legal|entity|company|subsidiary|name|of)\b\W*)+")
_TITLE = re.compile(
    r"(?im)^(?:list of )?(?:significant |principal )?subsidiaries\s+of\s+(?!the (?:registrant|"
    r"company))([^*\n(]{3,80})"
)


@dataclass(frozen=True)
class Read:
    company: CompanyRecord
    links: list[LinkRecord]
    notes: list[str]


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
        page = BeautifulSoup(html, "lxml")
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
        f"{name} is neither a 10-K nor an Exhibit 21 with a table of subsidiaries. Save the "
        "document itself from sec.gov, as HTML."
    )


def _ten_k(given: _Document, filer: CompanyRecord | None) -> Read:
    from edgar.documents import ParserConfig, parse_html

    name, url, source, page, cover = given
    document = parse_html(source, ParserConfig(form="10-K"))
    tagged: dict[str, str] = {}
    for fact in document.xbrl_facts:
        tagged.setdefault(fact.concept.removeprefix("dei:"), one_line(str(fact.value)))
    business, risks = (_paragraphs(document, item) for item in ("1", "1A"))
    company = _filer(tagged, filer, name)
    company = company.model_copy(update={"name": items.as_written(company.name, business)})
    ended = re.search(r"(?i)year\s*ended:?\s*(\w+\s*\d\d?\s*,\s*\d{4})", cover)
    day = _day(tagged.get("DocumentPeriodEndDate")) or _day(ended and ended[1])
    year = int(day[:4]) - (day[5:] <= "01-10") if day else None  # 52 weeks may end in January
    cited = f"{short_name(company.name)}, 10-K" + (f" for {year}" if year else "")
    if not business and not risks:
        raise UsageError(
            f"{name} has no Item 1 or Item 1A that can be read. Is it whole, and no amendment?"
        )

    staff, about = items.head_count(business), items.what_it_does(business)
    headings = items.risk_headings(risks, page)
    # One that was fetched comes with the SEC's own series, which has later corrections.
    figures = {} if url else accounts.tagged(document.xbrl_facts, cited)
    figures |= {"employees": [Figure(float(staff), year, source=cited)]} if staff else {}
    company = company.model_copy(
        update={
            "year": year,
            "summary": about,
            **series_fields(figures),
            "profile": Profile(business=about, risks=tuple(headings) or None, filing=cited),
        }
    )
    start = _reference(company)
    links = [
        LinkRecord(
            start=start,
            kind="HAS_COMPETITOR",
            end=CompanyRecord(
                name=rival.name,
                aliases=rival.aliases,
                tickers=rival.tickers,
                source=SOURCE,
                is_reference=True,
            ),
            terms=Terms(cited=cited, quote=rival.sentence, url=url),
        )
        for rival in competitors.named([business, risks], company)
    ]
    lacks = {"head count": staff, "risk heading": headings, "competitor's name": links}
    return Read(
        company,
        links,
        [f"No {what} was found in {name}." for what, got in lacks.items() if not got],
    )


def _paragraphs(document: Any, item: str) -> list[str]:
    section = document.sections.get_item(item)
    return items.paragraphs(section.text()) if section else []


def _day(text: str | None) -> str | None:
    try:
        return dates.moment(text).date().isoformat() if text else None
    except ValueError:
        return None


def _filer(tagged: dict[str, str], given: CompanyRecord | None, name: str) -> CompanyRecord:
    own = listed_name(tagged.get("EntityRegistrantName", ""))
    if not own and not given:
        raise UsageError(f"{name} does not say whose it is. Add --company NAME.")
    cik, ticker = tagged.get("EntityCentralIndexKey", "").lstrip("0"), tagged.get("TradingSymbol")
    city, region = (
        tagged.get(f"EntityAddress{part}", "").strip(" ,")
        for part in ("CityOrTown", "StateOrProvince")
    )
    country = tagged.get("EntityAddressCountry") or country_of_region(region)
    found = CompanyRecord(
        name=own,
        source=SOURCE,
        identifiers=(f"cik:{cik}",) if cik else (),
        tickers=tuple(
            filter(None, [yahoo_ticker(ticker) if ticker and ticker.isupper() else None])
        ),
        headquarters=gazetteer().city(city, region or None, country) if fold(city) else None,
    )
    return (
        (given.merged(found) if own else given).model_copy(update={"source": SOURCE})
        if given
        else found
    )


def _reference(company: CompanyRecord, *more: str) -> CompanyRecord:
    known = company.model_dump(include={"name", "tickers"})
    return CompanyRecord(
        **known, identifiers=(*company.identifiers, *more), source=SOURCE, is_reference=True
    )


def _exhibit(given: _Document, filer: CompanyRecord | None) -> Read:
    from edgar.company_reports.subsidiaries import parse_subsidiaries

    name, url, source, page, cover = given
    listed = [
        row for row in parse_subsidiaries(source) if company_key(row.name) and len(row.name) < 300
    ]
    listed = [row for row in listed if not _HEADER.fullmatch(row.name)]
    if not filer:
        title = _TITLE.search(page.get_text("\n")[:2000])
        if listed and not title:
            raise UsageError(
                f"{name} does not say whose subsidiaries these are. Add --company NAME."
            )
        filer = CompanyRecord(name=one_line(title[1]) if title else "", source=SOURCE)
    year = dates.year(cover[:200])
    cited = f"{short_name(filer.name)}, Exhibit 21" + (f" for {year}" if year else "")
    # Subsidiaries may differ from each other, and from their parent, only by their legal form.
    scheme = f"id@exhibit of {company_key(filer.name)}"
    parent = _reference(filer, f"{scheme}:")
    return Read(
        parent, list(_subsidiaries(parent, listed, scheme, Terms(cited=cited, url=url))), []
    )


def _subsidiaries(
    parent: CompanyRecord, rows: list[Any], scheme: str, terms: Terms
) -> Iterator[LinkRecord]:
    for row in rows:
        place, share = one_line(row.jurisdiction or ""), row.ownership_pct
        land = place.rpartition(", ")[2]
        child = CompanyRecord(
            name=one_line(row.name),
            source=SOURCE,
            identifiers=(f"{scheme}:{fold(row.name)} {fold(place)}",),
            country=country_of_region(land) or country_code(land),
            is_reference=True,
        )
        quote = ", ".join(filter(None, [child.name, share and f"{share:g}% owned", place]))
        yield LinkRecord(
            start=parent,
            kind="HAS_SUBSIDIARY",
            end=child,
            terms=terms.model_copy(update={"quote": quote}),
        )
