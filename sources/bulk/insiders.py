"""Forms 3, 4 and 5: the directors, officers and 10% owners of listed companies."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from kgreport.core.evidence import Terms
from kgreport.core.records import CompanyRecord, LinkRecord, PersonRecord
from kgreport.core.text.names import fold, one_line
from kgreport.core.text.securities import yahoo_ticker
from kgreport.sources.bulk import people
from kgreport.sources.bulk.entries import Entry, Reading, cik, company_name, day
from kgreport.sources.bulk.zips import Zip

SOURCE = "SEC insider filings"
_KINDS = {
    "Director": "HAS_BOARD_MEMBER",
    "Officer": "HAS_KEY_PERSON",
    "TenPercentOwner": "HAS_INVESTOR",
}
LONGEST_SILENCE = dt.timedelta(550)  # of someone who is still taken for the chief executive
_NO_TICKER = {"NONE", "NA", "N", "NASDAQ", "NYSE"}
_CHIEF = re.compile(r"\b(?:ceo|chief executive officer)\b")
_BESIDE_CHIEF = set("and chair chairman chairwoman of the board president founder director".split())
_VAGUE = re.compile(r"\b(?:see|remarks?|footnote)\b")
_FORMER = re.compile(r"\b(?:former|fmr|retired)\b")


class _Filing(NamedTuple):
    day: dt.date
    accession: str
    issuer: str
    name: str
    symbol: str


class _Seat(NamedTuple):
    """As its last filing has it."""

    day: dt.date
    name: str
    title: str


Seats = dict[tuple[str, str], _Seat]  # of one company, by the holder's CIK and the type of link


def fits(file: Zip) -> bool:
    return file.has("submission.tsv", "reportingowner.tsv")


def read(files: Sequence[Zip]) -> Reading:
    issuers: dict[str, _Filing] = {}
    seats: dict[str, Seats] = defaultdict(dict)
    for file in files:
        filings = {filing.accession: filing for filing in _filings(file)}
        for filing in filings.values():
            issuers[filing.issuer] = max(filing, issuers.get(filing.issuer, filing))
        needed = ("ACCESSION_NUMBER", "RPTOWNERCIK", "RPTOWNERNAME", "RPTOWNER_RELATIONSHIP")
        for row in file.rows("reportingowner.tsv", needed, ["RPTOWNER_TITLE"]):
            found, owner = filings.get(row["ACCESSION_NUMBER"]), cik(row["RPTOWNERCIK"])
            if not (found and owner and fold(row["RPTOWNERNAME"])) or owner == found.issuer:
                continue
            seat = _Seat(found.day, row["RPTOWNERNAME"], row["RPTOWNER_TITLE"])
            own = seats[found.issuer]
            for word, kind in _KINDS.items():
                if word in row["RPTOWNER_RELATIONSHIP"]:
                    own[owner, kind] = max(seat, own.get((owner, kind), seat))
    return Reading(len(issuers), (_entry(issuers[key], seats[key]) for key in sorted(issuers)))


def _filings(file: Zip) -> Iterator[_Filing]:
    """One by which an insider says that they no longer are one confirms no seat."""
    needed = ("ACCESSION_NUMBER", "FILING_DATE", "ISSUERCIK", "ISSUERNAME")
    for row in file.rows("submission.tsv", needed, ["ISSUERTRADINGSYMBOL", "NOT_SUBJECT_SEC16"]):
        filed, issuer, name = day(row["FILING_DATE"]), cik(row["ISSUERCIK"]), row["ISSUERNAME"]
        if filed and issuer and name and row["NOT_SUBJECT_SEC16"] not in ("1", "true"):
            yield _Filing(filed, row["ACCESSION_NUMBER"], issuer, name, row["ISSUERTRADINGSYMBOL"])


def _entry(latest: _Filing, seats: Seats) -> Entry:
    ticker = _ticker(latest.symbol)
    chiefs = [
        (owner, seat)
        for (owner, kind), seat in seats.items()
        if kind == "HAS_KEY_PERSON" and _is_the_chief(seat.title)
        if latest.day - seat.day < LONGEST_SILENCE
    ]
    company = CompanyRecord(
        name=company_name(latest.name),
        source=SOURCE,
        as_of=latest.day,
        identifiers=(latest.issuer,),
        tickers=(ticker,) if ticker else (),
        public=bool(ticker) or None,
    )
    if len(chiefs) == 1:  # of two, the filings do not tell who followed whom
        [(owner, seat)] = chiefs
        chief = {"ceo": people.turned(seat.name), "ceo_id": f"person:{owner}"}
        company = company.model_copy(update=chief | {"ceo_year": seat.day.year, "as_of": seat.day})
    links = (_link(company, *key, seat) for key, seat in sorted(seats.items()))
    return Entry(company, list(filter(None, links)))


def _link(company: CompanyRecord, owner: str, kind: str, seat: _Seat) -> LinkRecord | None:
    """A fund that has a director on a board may tick "Director" itself."""
    end: CompanyRecord | PersonRecord
    title, is_a_firm = fold(seat.title), people.is_a_firm(seat.name)
    if (is_a_firm and kind != "HAS_INVESTOR") or (
        kind == "HAS_KEY_PERSON" and _FORMER.search(title)
    ):
        return None
    if is_a_firm:
        name = company_name(seat.name)
        end = CompanyRecord(name=name, source=SOURCE, identifiers=(owner,), is_reference=True)
    else:
        end = PersonRecord(id=f"person:{owner}", name=people.turned(seat.name))
    role = None
    if kind == "HAS_KEY_PERSON":
        role = one_line(seat.title[:100]) if title and not _VAGUE.search(title) else "officer"
    terms = Terms(as_of=seat.day.isoformat(), role=role)
    return LinkRecord(start=company, kind=kind, end=end, terms=terms)


def _is_the_chief(title: str) -> bool:
    """Not of a division, and not one of two."""
    rest, found = _CHIEF.subn("", fold(title))
    return bool(found) and set(rest.split()) <= _BESIDE_CHIEF


def _ticker(typed: str) -> str | None:
    """The first of those in "(NYSE: LEN, LEN.B)"."""
    found = re.match(r"\W*(?:(?:NYSE|NASDAQ)\W+)?([A-Z]{1,5}(?:[.-][A-C])?)\b", typed.upper())
    return yahoo_ticker(found[1]) if found and found[1] not in _NO_TICKER else None
