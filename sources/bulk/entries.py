"""What the readers of the data sets give, and the cells that several of them share."""

import datetime as dt
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from kgreport.core.records import CompanyRecord, LinkRecord
from kgreport.core.text.dates import month_number
from kgreport.core.text.names import one_line
from kgreport.core.text.securities import listed_name

LONGEST_NAME = 300


class Entry(NamedTuple):
    company: CompanyRecord
    links: Sequence[LinkRecord] = ()  # that start at it


class Reading(NamedTuple):
    """The files have been read whole. Their entries are made as they are needed, in one order."""

    size: int
    entries: Iterator[Entry]


def newest_first(one: CompanyRecord, other: CompanyRecord) -> CompanyRecord:
    """Two records of one company in one data set. The older only fills gaps and adds years."""
    new, old = in_order(one, other)
    stale = {"tickers": new.tickers or old.tickers, "clues": new.clues or old.clues}
    return new.merged(old).model_copy(update=stale)


def in_order(one: CompanyRecord, other: CompanyRecord) -> tuple[CompanyRecord, CompanyRecord]:
    def time(record: CompanyRecord) -> tuple[int, dt.date]:
        return record.year or 0, record.as_of or dt.date.min

    return (one, other) if time(one) >= time(other) else (other, one)


@lru_cache(maxsize=10_000)
def day(text: str) -> dt.date | None:
    """Of "20260331", "2026-03-31" or "31-MAR-2026"."""
    try:
        if found := re.fullmatch(r"(\d\d?)-([A-Za-z]{3})-(\d{4})", text):
            return dt.date(int(found[3]), month_number(found[2]), int(found[1]))
        return dt.date.fromisoformat(text[:10])
    except (ValueError, KeyError):
        return None


def cik(text: str) -> str | None:
    """As an identifier."""
    return f"cik:{int(text)}" if re.fullmatch(r"0*[1-9][0-9]{0,9}", text) else None


def company_name(text: str) -> str:
    return listed_name(one_line(text[:LONGEST_NAME])).strip(" ,")
