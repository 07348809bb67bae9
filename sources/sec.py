"""US-listed companies from SEC EDGAR: who they are, where, and their annual figures."""

import datetime as dt
import re
from collections.abc import Iterator
from contextlib import suppress
from math import inf
from typing import TYPE_CHECKING, Any, NamedTuple, Self
from urllib.parse import quote

from kgreport.core.business import clues_of_a_code
from kgreport.core.errors import KgreportError, UsageError
from kgreport.core.places import US_STATES
from kgreport.core.records import CityRecord, CompanyRecord, series_fields
from kgreport.core.settings import Settings
from kgreport.core.text.securities import ein, listed_name
from kgreport.sources import accounts
from kgreport.sources.accounts import SOURCE, Accounts
from kgreport.sources.places.gazetteer import gazetteer

if TYPE_CHECKING:
    from kgreport.core.http import Service

SECONDS = 120  # for a whole answer, however it drips
PAUSE_SECONDS = 0.125  # the SEC allows ten requests a second


class AnnualReport(NamedTuple):
    """The addresses of a 10-K."""

    document: str
    contents: str  # the filing's index, which lists its documents


class Filer(NamedTuple):
    record: CompanyRecord
    report: AnnualReport | None  # its latest
    notes: list[str]


def caller(settings: Settings) -> str | None:
    return settings.get("SEC_USER_AGENT") or settings.get("EDGAR_IDENTITY")


def checked_caller(user_agent: str | None) -> str:
    if not user_agent or not re.fullmatch(r"[ -~]*[!-~]@[!-~]+\.[ -~]+", user_agent):
        raise UsageError(
            'The SEC asks who is calling. Add --user-agent "Your Name you@example.com", in '
            "plain letters, or set SEC_USER_AGENT."
        )
    return user_agent.strip()


def service(user_agent: str | None, seconds: float, deadline: float = inf) -> "Service":
    from kgreport.core.http import Rules, Service

    rules = Rules(
        SOURCE,
        pause=PAUSE_SECONDS,
        may_retry_refusals=False,  # that would make a block last longer
        if_refused="Check the User-Agent, wait ten minutes, and run this again to go on.",
        if_down="Check your network, and run this again to go on.",
    )
    return Service(rules, seconds, {"User-Agent": checked_caller(user_agent)}, deadline)


class Edgar:
    def __init__(
        self, user_agent: str | None, seconds: float | None = None, deadline: float = inf
    ) -> None:
        self._service = service(user_agent, seconds or SECONDS, deadline)
        self._get = self._service.json

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._service.close()

    def listings(self) -> dict[str, list[str]]:
        """Each company's tickers, by its ten-digit CIK."""
        table = self._get("https://www.sec.gov/files/company_tickers_exchange.json")
        if not table.keys() >= {"fields", "data"}:
            raise KgreportError("The SEC's list of tickers is missing. Try again later.")
        listings: dict[str, list[str]] = {}
        for row in (dict(zip(table["fields"], row, strict=False)) for row in table["data"]):
            listings.setdefault(f"{row['cik']:010}", []).append(row["ticker"])
        return listings

    def company(self, cik: str, tickers: list[str], codes: set[int]) -> Filer | None:
        """None where the SEC has no profile, or where `codes` are given and lack its SIC code."""
        profile = self._get(f"https://data.sec.gov/submissions/CIK{cik}.json")
        if not profile.get("name") or (codes and int(profile.get("sic") or 0) not in codes):
            return None
        labels = tuple(filter(None, [profile.get("sicDescription")]))
        found = self.accounts(cik)
        record = CompanyRecord(
            name=listed_name(profile["name"]),
            source=SOURCE,
            identifiers=(f"cik:{int(cik)}", *ein(profile.get("ein"))),
            tickers=tuple(tickers),
            public=True,
            headquarters=_headquarters((profile.get("addresses") or {}).get("business") or {}),
            labels=labels,
            clues=clues_of_a_code(
                "sic", str(profile.get("sic") or ""), profile.get("sicDescription")
            ),
            **series_fields(found.series),
        )
        notes = [f"{record.name}: its {note}." for note in found.notes]
        return Filer(record, _annual_report(cik, profile), notes)

    def accounts(self, cik: str) -> Accounts:
        reply = self._get(f"https://data.sec.gov/api/xbrl/companyfacts/CIK{cik}.json")
        return accounts.read(company_facts(reply))

    def document(self, url: str) -> bytes | None:
        reply = self._service.find(url)
        return reply.content if reply else None

    def exhibit_21(self, report: AnnualReport) -> str | None:
        """Its address. A filer may give it any file name, but must declare its type."""
        from bs4 import BeautifulSoup

        folder = report.contents.rpartition("/")[0]
        for row in BeautifulSoup(self.document(report.contents) or b"", "lxml")("tr"):
            cells = row("td")  # number, description, document, type, size
            kind = cells[3].get_text().strip() if len(cells) > 3 else ""
            if re.fullmatch(r"(?i)EX-21(?!\d).*", kind) and (link := cells[2].find("a", href=True)):
                return f"{folder}/{quote(str(link['href']).rpartition('/')[2], '')}"
        return None


def _annual_report(cik: str, profile: dict[str, Any]) -> AnnualReport | None:
    """Recent filings are listed newest first."""
    recent = profile.get("filings", {}).get("recent", {})
    columns = (recent.get(key, ()) for key in ("form", "accessionNumber", "primaryDocument"))
    for form, accession, name in zip(*columns, strict=False):
        if form == "10-K":
            number = quote(accession, "")
            folder = f"https://www.sec.gov/Archives/edgar/data/{int(cik)}/{number.replace('-', '')}"
            return AnnualReport(f"{folder}/{quote(name, '')}", f"{folder}/{number}-index.html")
    return None


def company_facts(reply: dict[str, Any]) -> Iterator[accounts.Fact]:
    """A period is known by its days, since `fy` and `fp` describe the filing and not the value."""
    day = dt.date.fromisoformat
    for tag in sorted(accounts.TAGS):
        taxonomy, name = tag.split(":")
        units = reply.get("facts", {}).get(taxonomy, {}).get(name, {}).get("units", {})
        for currency, facts in units.items():
            for fact in facts:
                with suppress(KeyError, TypeError, ValueError):  # filers mistype dates
                    report = accounts.Report(day(fact["filed"]), fact["accn"], str(fact["form"]))
                    start = day(fact["start"]) if fact.get("start") else None
                    amount = float(fact["val"])
                    yield accounts.Fact(report, tag, currency, amount, start, day(fact["end"]))


def _headquarters(address: dict[str, Any]) -> CityRecord | None:
    code = None if address.get("isForeignLocation") else address.get("stateOrCountry")
    place = address.get("country") or address.get("stateOrCountryDescription")
    return business_address(address.get("city") or "", code, place or "")


def business_address(city: str, code: str | None, place: str) -> CityRecord | None:
    """Abroad, the codes are the SEC's own, and `place` has their words: "ONTARIO, CANADA"."""
    if not (city := city.strip(" ,")):
        return None
    if code in US_STATES:
        return gazetteer().city(city, code, "US")
    first, _, last = place.title().partition(", ")
    region, country = (first, last) if last == "Canada" else (None, first)
    return gazetteer().city(re.sub(r"[ ,]+\S*\d.*$", "", city), region, country or None)
