"""Form 5500: the employers that have a benefit plan, and how many people take part in it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from kgreport.core.business import clues_of_a_code
from kgreport.core.figures import Figure
from kgreport.core.measures import PARTICIPANTS
from kgreport.core.records import CompanyRecord, series_fields
from kgreport.core.text.names import fold
from kgreport.core.text.securities import ein
from kgreport.sources.bulk.entries import Entry, Reading, company_name, day
from kgreport.sources.bulk.zips import Row, Zip
from kgreport.sources.places.gazetteer import gazetteer

SOURCE = "Form 5500"
_NEEDED = ("SPONS_DFE_EIN", "SPONSOR_DFE_NAME", "FORM_PLAN_YEAR_BEGIN_DATE")
_OPTIONAL = """TYPE_PLAN_ENTITY_CD TYPE_DFE_PLAN_ENTITY_CD TOT_ACTIVE_PARTCP_CNT BUSINESS_CODE
SPONS_DFE_MAIL_US_CITY SPONS_DFE_MAIL_US_STATE""".split()
_NO_EMPLOYER = ("1", "4")  # a union's plan for many employers, and an investment vehicle
_MASTER_TRUST = "M"  # the one vehicle that an employer keeps, for its own plans
_NOT_ITS_STAFF = ("3", "4")  # a plan that takes in other employers' too, and that trust
_BESIDE_THE_NAME = re.compile(
    r"(?i),? (?:c/o\b.*|(?:and|&) (?:its )?(?:subsidiar|affiliate|participating).*)"
)


class _Plan(NamedTuple):
    """Of one sponsor's plans, the newest year's largest sorts last."""

    year: int
    participants: int  # -1: they are unknown, or not all its own
    name: str
    city: str
    state: str
    code: str


def fits(file: Zip) -> bool:
    return bool(_table(file))


def read(files: Sequence[Zip]) -> Reading:
    """One person can be in several plans, so a sponsor's largest counts, and never their sum."""
    largest: dict[str, dict[int, _Plan]] = {}
    for file in files:
        for row in file.rows(_table(file) or "", _NEEDED, _OPTIONAL):
            if (key := ein(row["SPONS_DFE_EIN"])) and (plan := _plan(row)):
                years = largest.setdefault(key[0], {})
                years[plan.year] = max(plan, years.get(plan.year, plan))
    return Reading(len(largest), (_entry(key, largest.pop(key)) for key in sorted(largest)))


def _table(file: Zip) -> str | None:
    tables = (name for name in file.names if name.endswith(".csv"))
    return next((name for name in tables if "SPONSOR_DFE_NAME" in file.header(name)), None)


def _plan(row: Row) -> _Plan | None:
    begun, kind = day(row["FORM_PLAN_YEAR_BEGIN_DATE"]), row["TYPE_PLAN_ENTITY_CD"]
    is_an_employer = kind not in _NO_EMPLOYER or row["TYPE_DFE_PLAN_ENTITY_CD"] == _MASTER_TRUST
    if not begun or not is_an_employer or not fold(row["SPONSOR_DFE_NAME"]):
        return None
    active = re.fullmatch(r"([0-9]{1,8})(?:\.0*)?", row["TOT_ACTIVE_PARTCP_CNT"])
    return _Plan(
        begun.year,
        int(active[1]) if active and kind not in _NOT_ITS_STAFF else -1,
        row["SPONSOR_DFE_NAME"],
        row["SPONS_DFE_MAIL_US_CITY"].strip(" ,"),
        row["SPONS_DFE_MAIL_US_STATE"],
        row["BUSINESS_CODE"],
    )


def _entry(key: str, years: dict[int, _Plan]) -> Entry:
    plans = sorted(years.values(), reverse=True)
    last = plans[0]
    counted = [
        Figure(float(p.participants), p.year, source=SOURCE) for p in plans if p.participants > 0
    ]
    return Entry(
        CompanyRecord(
            name=company_name(_BESIDE_THE_NAME.sub("", last.name)),
            source=SOURCE,
            year=last.year,
            identifiers=(key,),
            headquarters=gazetteer().city(last.city, last.state or None, "US")
            if last.city
            else None,
            is_mailing_address=True,
            clues=clues_of_a_code("naics", last.code),
            **series_fields({PARTICIPANTS.name: counted}),
        )
    )
