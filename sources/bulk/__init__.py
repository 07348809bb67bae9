"""The four public data sets of `import us`: where each is, and how its zips are read."""

import datetime as dt
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from kgreport.core.errors import UsageError
from kgreport.core.figures import FILINGS
from kgreport.core.measures import PARTICIPANTS, Measure
from kgreport.core.records import CompanyRecord
from kgreport.sources import accounts
from kgreport.sources.bulk import insiders, offerings, plans, statements
from kgreport.sources.bulk.entries import Reading, newest_first
from kgreport.sources.bulk.zips import Zip

_SEC = "https://www.sec.gov/files"
_FOLDERS = ("datastandardsinnovation", "structureddata")  # the SEC moved its files in 2026
FILLED_AFTER = 2  # years, by when nearly all of a plan year's forms are in
Edition = list[str]  # the addresses that one file may have, the likeliest first


@dataclass(frozen=True, eq=False)
class DataSet:
    source: str
    publisher: str
    credit: str
    megabytes: int  # of one file, roughly
    editions: Callable[[dt.date], Iterator[Edition]]  # the newest first
    fits: Callable[[Zip], bool]
    read: Callable[[Sequence[Zip]], Reading]
    # One record from this import's and an earlier one's, whichever of the two is the newer.
    joined: Callable[[CompanyRecord, CompanyRecord], CompanyRecord] = newest_first
    measures: Sequence[Measure] = ()
    is_the_secs: bool = True  # and so comes by the quarter


def _quarters(today: dt.date) -> Iterator[str]:
    """Those that have ended."""
    for number in count(today.year * 4 + (today.month - 1) // 3 - 1, -1):
        yield f"{number // 4}q{number % 4 + 1}"


def _statements(today: dt.date) -> Iterator[Edition]:
    folder = f"{_SEC}/dera/data/financial-statement-data-sets"
    return ([f"{folder}/{quarter}.zip"] for quarter in _quarters(today))


def _moved(folder: str, name: str) -> Callable[[dt.date], Iterator[Edition]]:
    def editions(today: dt.date) -> Iterator[Edition]:
        for quarter in _quarters(today):
            homes = _FOLDERS if quarter >= "2026q2" else _FOLDERS[::-1]
            files = (f"{quarter}_{name}.zip", f"{quarter}_{name}_0.zip")
            yield [f"{_SEC}/{home}/data/{folder}/{file}" for file in files for home in homes]

    return editions


def _plan_years(today: dt.date) -> Iterator[Edition]:
    for year in count(today.year - FILLED_AFTER, -1):
        yield [f"https://www.askebsa.dol.gov/FOIA%20Files/{year}/Latest/F_5500_{year}_Latest.zip"]


STATEMENTS = DataSet(
    statements.SOURCE,
    FILINGS,
    "Filers and their accounts: the SEC's financial statement data sets.",
    85,
    _statements,
    statements.fits,
    statements.read,
    statements.joined,
    accounts.MEASURES,
)
INSIDERS = DataSet(
    insiders.SOURCE,
    insiders.SOURCE,
    "Directors, officers and 10% owners: SEC Forms 3, 4 and 5.",
    9,
    _moved("insider-transactions-data-sets", "form345"),
    insiders.fits,
    insiders.read,
)
OFFERINGS = DataSet(
    offerings.SOURCE,
    offerings.SOURCE,
    "Money raised: SEC Form D, as each company states it.",
    4,
    _moved("form-d-data-sets", "d"),
    offerings.fits,
    offerings.read,
    offerings.joined,
    offerings.MEASURES,
)
PLANS = DataSet(
    plans.SOURCE,
    "US Department of Labor",
    "Employers and their plans: the Department of Labor's Form 5500.",
    30,
    _plan_years,
    plans.fits,
    plans.read,
    measures=(PARTICIPANTS,),
    is_the_secs=False,
)
DATA_SETS = (STATEMENTS, INSIDERS, OFFERINGS, PLANS)


def recognised(file: Zip) -> DataSet:
    """By its tables, whatever it is called."""
    for data in DATA_SETS:
        if data.fits(file):
            return data
    names = ", ".join(data.source for data in DATA_SETS)
    raise UsageError(f"{file.path.name} is none of these data sets: {names}.")
