"""US-listed companies from SEC EDGAR: who they are, where, and their annual figures."""

import datetime as dt
import re
from collections.abc import Iterator
from typing import Any, NamedTuple, Self
from urllib.parse import quote

from kgreport.core.errors import KgreportError, UsageError
from kgreport.core.figures import Figure, Filing
from kgreport.core.measures import STORED, Measure
from kgreport.core.places import US_STATES
from kgreport.core.records import CityRecord, CompanyRecord, series_fields
from kgreport.core.settings import Settings
from kgreport.core.text.securities import listed_name
from kgreport.sources import primary, rates
from kgreport.sources.categories import categories, with_wider
from kgreport.sources.places.gazetteer import gazetteer
from kgreport.sources.service import Service

SOURCE = "SEC EDGAR"
SECONDS = 120  # for a whole answer, however it drips
PAUSE_SECONDS = 0.125  # the SEC allows ten requests a second
YEARS = 10
_EXHIBIT_21 = re.compile(r"(?i)ex(?:hibit|h|x)?[-_]?21(?![\d]\d).*\.html?$")
_YEAR_IN_DAYS = range(350, 381)
MEASURES = [measure for measure in STORED.values() if measure.sec_tags]
_YEARLY = [measure for measure in MEASURES if not measure.is_instant]


class Filer(NamedTuple):
    record: CompanyRecord
    report: str | None  # the address of its latest 10-K


def caller(settings: Settings) -> str | None:
    return settings.get("SEC_USER_AGENT") or settings.get("EDGAR_IDENTITY")


class Edgar:
    def __init__(self, user_agent: str | None, seconds: float | None = None) -> None:
        if not user_agent or not re.fullmatch(r"[ -~]*[!-~]@[!-~]+\.[ -~]+", user_agent):
            raise UsageError(
                'The SEC asks who is calling. Add --user-agent "Your Name you@example.com", in '
                "plain letters, or set SEC_USER_AGENT."
            )
        headers = {"User-Agent": user_agent.strip()}
        refusal = "Check the User-Agent, wait ten minutes, and run this again to go on."
        self._service = Service("The SEC", headers, PAUSE_SECONDS, seconds or SECONDS, refusal)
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
        main = primary.by_code(int(profile.get("sic") or 0), profile.get("sicDescription") or "")
        labels = tuple(filter(None, [profile.get("sicDescription")]))
        record = CompanyRecord(
            name=listed_name(profile["name"]),
            source=SOURCE,
            identifiers=(f"cik:{int(cik)}",),
            tickers=tuple(tickers),
            public=True,
            headquarters=_headquarters((profile.get("addresses") or {}).get("business") or {}),
            labels=labels,
            categories=tuple(
                sorted({*categories(labels), *(with_wider(main.name) if main else ())})
            ),
            primary=main,
            **series_fields(self.accounts(cik)),
        )
        return Filer(record, _annual_report(cik, profile))

    def accounts(self, cik: str) -> dict[str, list[Figure]]:
        facts = self._get(f"https://data.sec.gov/api/xbrl/companyfacts/CIK{cik}.json")
        return {measure.name: own for measure in MEASURES if (own := series(facts, measure))}

    def documents(self, report: str) -> Iterator[tuple[str, bytes]]:
        """An annual report by its address, and then its Exhibit 21, which lies beside it."""
        folder = report.rpartition("/")[0]
        files = self._get(f"{folder}/index.json").get("directory", {}).get("item", [])
        exhibits = [file["name"] for file in files if _EXHIBIT_21.search(file["name"])]
        for url in (report, *(f"{folder}/{quote(name, '')}" for name in exhibits[:1])):
            if content := self._service.content(url):
                yield url, content


def _annual_report(cik: str, profile: dict[str, Any]) -> str | None:
    """Recent filings are listed newest first."""
    recent = profile.get("filings", {}).get("recent", {})
    columns = (recent.get(key, ()) for key in ("form", "accessionNumber", "primaryDocument"))
    for form, accession, name in zip(*columns, strict=False):
        if form == "10-K":
            folder = f"{int(cik)}/{quote(accession.replace('-', ''), '')}"
            return f"https://www.sec.gov/Archives/edgar/data/{folder}/{quote(name, '')}"
    return None


def series(facts: dict[str, Any], measure: Measure) -> list[Figure]:
    """The latest years, newest first. For each: the total, and then the latest filing of it."""
    ends = {fact["end"] for *_, fact in _stated(facts, *_YEARLY)}
    # A balance is given for each quarter's end too.
    stated = (found for found in _stated(facts, measure) if found[-1]["end"] in ends)
    best = {_year(found[-1]): found for found in sorted(stated, key=lambda found: found[:4])}
    figures: list[Figure] = []
    for year in sorted(best, reverse=True)[:YEARS]:
        *_, tag, currency, fact = best[year]
        if not (figure := _figure(tag, currency, fact, measure)):
            break
        figures.append(figure)
    return figures


def _figure(tag: str, currency: str, fact: dict[str, Any], measure: Measure) -> Figure | None:
    usd = rates.in_usd(fact["val"], currency, _year(fact))
    if usd is None or (usd < 0 and not measure.is_signed):
        return None
    return Figure(
        value=float(usd),
        year=_year(fact),
        currency=currency,
        amount=float(fact["val"]),
        source=f"{SOURCE}, {fact.get('form', 'filing')} {fact['accn']}, year to {fact['end']}",
        filing=Filing(accession=fact["accn"], tag=tag, start=fact.get("start"), end=fact["end"]),
    )


def _year(fact: dict[str, Any]) -> int:
    """A year of 52 weeks can end in the first days of January."""
    return (dt.date.fromisoformat(fact["end"]) - dt.timedelta(days=10)).year


def _stated(facts: dict[str, Any], *measures: Measure) -> Iterator[tuple[Any, ...]]:
    """Whole years by their days, since `fy` and `fp` describe the filing and not the value."""
    for measure in measures:
        for rank, name in enumerate(measure.sec_tags):
            taxonomy, tag = name.split(":")
            units = facts.get("facts", {}).get(taxonomy, {}).get(tag, {}).get("units", {})
            for currency, stated in units.items():
                for fact in stated:
                    if measure.is_instant or _is_a_year(fact):
                        order = (fact["end"], -rank, fact["filed"], currency == "USD")
                        yield *order, name, currency, fact


def _is_a_year(fact: dict[str, Any]) -> bool:
    start, end = (dt.date.fromisoformat(fact.get(day, fact["end"])) for day in ("start", "end"))
    return (end - start).days in _YEAR_IN_DAYS


def _headquarters(address: dict[str, Any]) -> CityRecord | None:
    if not (city := (address.get("city") or "").strip(" ,")):
        return None
    code = address.get("stateOrCountry")
    if code in US_STATES and not address.get("isForeignLocation"):
        return gazetteer().city(city, code, "US")
    # Abroad, the codes are the SEC's own: "ONTARIO, CANADA", "Korea, Republic of".
    place = (address.get("country") or address.get("stateOrCountryDescription") or "").title()
    first, _, last = place.partition(", ")
    region, country = (first, last) if last == "Canada" else (None, first)
    return gazetteer().city(re.sub(r"[ ,]+\S*\d.*$", "", city), region, country or None)
