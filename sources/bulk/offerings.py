"""Form D: private companies, the money that they raised, and their directors and officers."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from kgreport.core.evidence import Terms
from kgreport.core.figures import Figure
from kgreport.core.measures import FOUNDED, RAISED
from kgreport.core.records import CompanyRecord, LinkRecord, Offering, PersonRecord
from kgreport.core.shipped import beside
from kgreport.core.text.names import fold
from kgreport.sources.bulk import people
from kgreport.sources.bulk.entries import Entry, Reading, cik, company_name, day, newest_first
from kgreport.sources.bulk.zips import Row, Zip
from kgreport.sources.sec import business_address

SOURCE = "SEC Form D"
MEASURES = (RAISED, FOUNDED)
MOST_SOLD = 1e12
_KEY = "ACCESSIONNUMBER"
_KINDS = {"Director": "HAS_BOARD_MEMBER", "Executive Officer": "HAS_KEY_PERSON"}
_ISSUER = "CITY STATEORCOUNTRY STATEORCOUNTRYDESCRIPTION ENTITYTYPE YEAROFINC_VALUE_ENTERED".split()
_OFFERING = """ISPOOLEDINVESTMENTFUNDTYPE ISBUSINESSCOMBINATIONTRANS FEDERALEXEMPTIONS_ITEMS_LIST
AGGREGATENETASSETVALUERANGE ISTENANTINCOMMONTYPE ISMINERALPROPERTYTYPE SALE_DATE""".split()
_PERSON = "MIDDLENAME CITY STATEORCOUNTRY RELATIONSHIP_1 RELATIONSHIP_2 RELATIONSHIP_3".split()


class _Filing(NamedTuple):
    day: dt.date
    row: Row  # of the submission, its primary issuer and its offering
    people: list[Row]


def fits(file: Zip) -> bool:
    return file.has("formdsubmission.tsv", "issuers.tsv", "offering.tsv")


def read(files: Sequence[Zip]) -> Reading:
    filings: dict[str, list[_Filing]] = defaultdict(list)
    for file in files:
        for filing in _filings(file):
            if key := cik(filing.row["CIK"]):
                filings[key].append(filing)
    return Reading(len(filings), (_entry(key, filings[key]) for key in sorted(filings)))


def joined(one: CompanyRecord, other: CompanyRecord) -> CompanyRecord:
    return _with_raised(newest_first(one, other), [*one.offerings, *other.offerings])


def _filings(file: Zip) -> Iterator[_Filing]:
    """But for those of pooled funds."""
    rows = {
        row[_KEY]: row
        for row in file.rows(
            "offering.tsv", (_KEY, "INDUSTRYGROUPTYPE", "TOTALAMOUNTSOLD"), _OFFERING
        )
        if row["INDUSTRYGROUPTYPE"] != "Pooled Investment Fund"
        and not _is_set(row["ISPOOLEDINVESTMENTFUNDTYPE"])
    }
    kept = {_KEY: list(rows)}
    primary = kept | {"IS_PRIMARYISSUER_FLAG": ["YES"]}
    for row in file.rows("formdsubmission.tsv", (_KEY, "FILE_NUM", "FILING_DATE"), (), kept):
        rows[row[_KEY]] |= row
    for row in file.rows("issuers.tsv", (*primary, "CIK", "ENTITYNAME"), _ISSUER, primary):
        rows[row[_KEY]] |= row
    related = defaultdict(list)
    if file.has("relatedpersons.tsv"):
        for row in file.rows("relatedpersons.tsv", (_KEY, "FIRSTNAME", "LASTNAME"), _PERSON, kept):
            related[row[_KEY]].append(row)
    for key, row in rows.items():
        if (filed := day(row.get("FILING_DATE", ""))) and row.get("ENTITYNAME"):
            yield _Filing(filed, row, related[key])


def _entry(key: str, filings: list[_Filing]) -> Entry:
    """A vehicle is only named and placed: its money and its people are those of others."""
    latest = max(filings, key=lambda filing: (filing.day, filing.row[_KEY]))
    row, is_a_vehicle = latest.row, _is_a_vehicle(latest.row)
    industry = None if is_a_vehicle else beside(__file__)["groups"].get(row["INDUSTRYGROUPTYPE"])
    founded = row["YEAROFINC_VALUE_ENTERED"]
    figures = {}
    if re.fullmatch(r"(19|20)\d\d", founded) and int(founded) <= latest.day.year:
        figures[FOUNDED.name] = Figure(float(founded), as_of=latest.day, source=SOURCE)
    company = CompanyRecord(
        name=company_name(row["ENTITYNAME"]),
        source=SOURCE,
        as_of=latest.day,
        identifiers=(key,),
        headquarters=business_address(
            row["CITY"], row["STATEORCOUNTRY"], row["STATEORCOUNTRYDESCRIPTION"]
        ),
        clues=(f"category:{industry}",) if industry else (),
        figures=figures,
    )
    if is_a_vehicle:
        return Entry(company)
    company = _with_raised(company, map(_offering, filings))
    return Entry(company, [link for row in latest.people for link in _links(company, row)])


def _is_a_vehicle(row: Row) -> bool:
    """A fund that does not call itself one, the owner of one property, or a shell."""
    rules, name = beside(__file__), fold(row["ENTITYNAME"].replace(".", ""))
    is_a_corporation = row["ENTITYTYPE"] == "Corporation"
    return bool(
        row["INDUSTRYGROUPTYPE"] in rules["vehicles"]
        or "3C" in row["FEDERALEXEMPTIONS_ITEMS_LIST"]  # it is exempt as an investment company
        or row["AGGREGATENETASSETVALUERANGE"]
        or _is_set(row["ISTENANTINCOMMONTYPE"])
        or _is_set(row["ISMINERALPROPERTYTYPE"])
        or row["ENTITYTYPE"] in ("Limited Partnership", "Business Trust")
        or re.search(rules["any_vehicle"], name)
        or (not is_a_corporation and re.search(rules["unincorporated_vehicle"], name))
    )


def _offering(filing: _Filing) -> Offering:
    """Shares that are issued in a merger bring no money."""
    row, sold = filing.row, filing.row["TOTALAMOUNTSOLD"]
    is_money = re.fullmatch(r"\d+(\.\d*)?", sold) and not _is_set(row["ISBUSINESSCOMBINATIONTRANS"])
    first_sale = day(row["SALE_DATE"])
    return Offering(
        number=row["FILE_NUM"] or row[_KEY],
        filed=filing.day,
        accession=row[_KEY],
        year=min(first_sale or filing.day, filing.day).year,
        sold=float(sold) if is_money and float(sold) < MOST_SOLD else 0,
    )


def _with_raised(company: CompanyRecord, offerings: Iterable[Offering]) -> CompanyRecord:
    """An amendment repeats what was sold, so only the last filing of each offering counts."""
    in_time = sorted(offerings, key=lambda own: (own.filed, own.accession))
    last = tuple(sorted({own.number: own for own in in_time}.values()))
    years: dict[int, float] = defaultdict(float)
    for offering in last:
        years[offering.year] += offering.sold
    raised = [
        Figure(years[year], year, company.as_of, source=SOURCE)
        for year in sorted(years, reverse=True)
        if years[year]
    ]
    return company.with_series({**company.series, RAISED.name: raised}, offerings=last)


def _links(company: CompanyRecord, row: Row) -> Iterator[LinkRecord]:
    """The form gives people no id, so two of one name are one only if they are in one city."""
    first, last = row["FIRSTNAME"], row["LASTNAME"]
    if (
        len(fold(last)) < 2
        or fold(first) in ("", "n a", "na", "none")
        or people.is_a_firm(f"{first} {last}")
    ):
        return
    middle = "" if fold(row["MIDDLENAME"]) in ("n a", "na", "none") else row["MIDDLENAME"]
    name = people.as_written(" ".join([first, middle if fold(middle) else "", last]))
    place = fold(f"{row['CITY']} {row['STATEORCOUNTRY']}")
    key = f"person:{fold(f'{first} {fold(middle)[:1]} {last}')}:{place}" if row["CITY"] else ""
    for word, kind in _KINDS.items():
        if word in (row["RELATIONSHIP_1"], row["RELATIONSHIP_2"], row["RELATIONSHIP_3"]):
            role = "executive officer" if kind == "HAS_KEY_PERSON" else None
            terms = Terms(as_of=str(company.as_of), role=role)
            yield LinkRecord(
                start=company, kind=kind, end=PersonRecord(id=key, name=name), terms=terms
            )


def _is_set(flag: str) -> bool:
    return flag.lower() in ("1", "true")
