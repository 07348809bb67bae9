"""The SEC's financial statement data sets: every filer, with the accounts of its annual reports."""

import datetime as dt
import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from kgreport.core.business import clues_of_a_code
from kgreport.core.figures import Figure
from kgreport.core.history import gap
from kgreport.core.places import US_STATES
from kgreport.core.records import CompanyRecord, series_fields
from kgreport.core.text.securities import ein
from kgreport.sources import accounts
from kgreport.sources.bulk.entries import (
    Entry,
    Reading,
    cik,
    company_name,
    day,
    in_order,
    newest_first,
)
from kgreport.sources.bulk.zips import Row, Zip
from kgreport.sources.places.gazetteer import gazetteer

SOURCE = "SEC financial statements"
RENAMED_WITHIN = dt.timedelta(3 * 365)  # an older name may be another company's by now
_TAXONOMIES = {"us-gaap": "us-gaap", "ifrs": "ifrs-full"}
_WITH_A_FLOAT = ("1-LAF", "2-ACC")  # accelerated filers, whose shares are traded
_FILER = "sic countryba stprba cityba ein former changed afs".split()


def fits(file: Zip) -> bool:
    return file.has("sub.txt", "num.txt")


def read(files: Sequence[Zip]) -> Reading:
    filers: dict[str, CompanyRecord] = {}
    for file in files:
        for key, record in _filers(file):
            filers[key] = joined(record, filers[key]) if key in filers else record
    return Reading(len(filers), (Entry(filers.pop(key)) for key in sorted(filers)))


def joined(one: CompanyRecord, other: CompanyRecord) -> CompanyRecord:
    """Where the later report restates a year, the years before it are on another basis."""
    new, old = in_order(one, other)
    series = dict(old.series)
    for name, figures in new.series.items():
        series[name] = _continued(figures, old.series.get(name, ()))
    return newest_first(new, old).with_series(series)


def _continued(one: Sequence[Figure], other: Sequence[Figure]) -> list[Figure]:
    new, old = sorted((one, other), key=_last_year, reverse=True)
    first = new[-1]
    before = {figure.year: figure for figure in old}.get(first.year)
    step = 0
    if before:
        is_restated = gap(first, before) > accounts.RESTATED
        step = first.basis - before.basis + (1 if is_restated else 0)
    earlier = (figure for figure in old if (figure.year or 0) < (first.year or 0))
    return [*new, *(replace(figure, basis=figure.basis + step) for figure in earlier)]


def _last_year(series: Sequence[Figure]) -> int:
    return max((figure.year or 0 for figure in series), default=0)


def _filers(file: Zip) -> Iterator[tuple[str, CompanyRecord]]:
    filings: dict[str, list[Row]] = defaultdict(list)
    reports = {}
    for row in file.rows("sub.txt", ("adsh", "cik", "name", "form", "filed"), _FILER):
        if (key := cik(row["cik"])) and (filed := day(row["filed"])) and row["name"]:
            filings[key].append(row)
            if row["form"].removesuffix("/A") in accounts.ANNUAL_FORMS:
                reports[row["adsh"]] = accounts.Report(filed, row["adsh"], row["form"])
    facts = _facts(file, reports)
    for key, rows in filings.items():
        own = [fact for row in rows for fact in facts.pop(row["adsh"], ())]
        latest = max(rows, key=lambda row: (row["filed"], row["adsh"]))
        yield key, _record(key, latest, accounts.read(own))


def _facts(file: Zip, reports: dict[str, accounts.Report]) -> dict[str, list[accounts.Fact]]:
    """Of whole companies. A row with a segment or a co-registrant is of a part."""
    only = {
        "segments": [""],
        "coreg": [""],
        "qtrs": ["0", "4"],
        "adsh": list(reports),
        "tag": [tag.partition(":")[2] for tag in accounts.TAGS],
    }
    needed = ("adsh", "tag", "version", "ddate", "qtrs", "uom", "coreg", "value")
    facts: dict[str, list[accounts.Fact]] = defaultdict(list)
    for row in file.rows("num.txt", needed, ["segments"], only):
        tag = f"{_TAXONOMIES.get(row['version'].partition('/')[0])}:{row['tag']}"
        end = day(row["ddate"])
        if end and tag in accounts.TAGS and re.fullmatch("[A-Z]{3}", row["uom"]):
            with suppress(ValueError):  # a blank value
                start = None if row["qtrs"] == "0" else _year_before(end)
                if math.isfinite(amount := float(row["value"])):
                    fact = accounts.Fact(reports[row["adsh"]], tag, row["uom"], amount, start, end)
                    facts[row["adsh"]].append(fact)
    # An amendment with one tag only repeats net income beside executives' pay, often in thousands.
    return {
        key: own
        for key, own in facts.items()
        if not reports[key].form.endswith("/A") or len({fact.tag for fact in own}) > 1
    }


def _year_before(end: dt.date) -> dt.date:
    """The data sets round a period to whole months."""
    following = end + dt.timedelta(1)
    return dt.date(following.year - 1, following.month, 1)


def _record(key: str, row: Row, found: accounts.Accounts) -> CompanyRecord:
    filed, renamed = day(row["filed"]), day(row["changed"])
    is_recent = filed and renamed and filed - renamed < RENAMED_WITHIN
    state = row["stprba"] if row["countryba"] == "US" and row["stprba"] in US_STATES else None
    city = re.sub(r"[ ,]+\S*\d.*$", "", row["cityba"]).strip(" ,")
    return CompanyRecord(
        name=company_name(row["name"]),
        source=SOURCE,
        as_of=filed,
        aliases=(company_name(row["former"]),) if row["former"] and is_recent else (),
        identifiers=(key, *ein(row["ein"])),
        public=row["afs"] in _WITH_A_FLOAT or None,
        headquarters=gazetteer().city(city, state, row["countryba"] or None) if city else None,
        clues=clues_of_a_code("sic", row["sic"]),
        **series_fields(found.series),
    )
