"""What a row says of time and money: a company's figures and their dates, or a link's terms."""

import datetime as dt
import re
from collections import Counter, defaultdict
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, TypeVar

from kgreport.core import publishers
from kgreport.core.days import local_day
from kgreport.core.evidence import Terms
from kgreport.core.figures import Figure
from kgreport.core.measures import MAIN, Measure
from kgreport.core.records import series_fields
from kgreport.sources.sheets import figures, values
from kgreport.sources.sheets.figures import FigureColumn
from kgreport.sources.sheets.table import Table
from kgreport.sources.sheets.values import CellError

T = TypeVar("T")
Fields = dict[str, Any]
_STILL = ("present", "current", "now", "today", "ongoing", "9999-12-31")
_PRICE = Measure("price", "money")


@dataclass(frozen=True)
class Meaning:
    """What the user says about a file's contents. Each means what the command's option does."""

    source: str
    revenue_unit: str | None = None
    currency: str | None = None
    country: str | None = None
    as_of: dt.date | None = None
    link_type: str | None = None
    year: int | None = None
    publisher: str | None = None


class Facts:
    def __init__(self, table: Table, meaning: Meaning, doubts: Counter[str]) -> None:
        self._table, self._meaning, self._doubts = table, meaning, doubts
        given = meaning.revenue_unit, meaning.currency
        figures.check(*given)
        measures = table.figures | ({"price": _PRICE} if table.kind == "links" else {})
        self._doubt_listing_currency()
        self.columns = {f: FigureColumn(table, f, m, *given) for f, m in measures.items()}
        years = {column.year for column in self.columns.values()} - {None}
        self._year = meaning.year or (years.pop() if len(years) == 1 else None)
        is_its_end = bool(re.search(r"end|fye", "".join(table.heading("year").words)))
        self._read_year = partial(values.year, day_first=table.day_first, is_its_end=is_its_end)
        self._today = local_day()
        self._unread: dict[str, str] = {}  # by field, the doubt that has its first example

    def of_company(self, fields: Fields) -> Fields:
        """The fields of a `CompanyRecord`."""
        day, dated_in = self._date(fields)
        year = self._year
        if "year" in fields:
            year = read("year", self._read_year, fields["year"])
            if self._meaning.year not in (None, year):
                self._doubts[
                    "The file's own year is taken, and not --year, in {}. "
                    "--map year= leaves that column out."
                ] += 1
        as_of = day if dated_in else self._today
        origin = year, as_of, dated_in, self._meaning.source
        found: dict[str, list[Figure]] = defaultdict(list)
        for field, column in self.columns.items():
            if field in fields and (
                figure := self._read(field, column.figure, fields, self._doubts, origin)
            ):
                found[column.measure.name].append(figure)
        series = {name: publishers.settled(own) for name, own in found.items()}
        if dated_in:
            day = day or min(dt.date(dated_in, 12, 31), self._today)
        stated = {"as_of": day, "year": year or dated_in}
        return (
            series_fields(series)
            | stated
            | {"ceo_year": (dated_in or year) if "ceo" in fields else None}
        )

    def of_link(self, fields: Fields) -> Terms:
        times: Fields = {name: self._time(name, fields) for name in ("since", "until", "as_of")}
        since, until = times["since"], times["until"]
        if since and until and until < since[: len(until)]:
            raise CellError(f"it ends in {until}, before it begins in {since}")
        as_of = self._meaning.as_of
        times["as_of"] = times["as_of"] or (as_of.isoformat() if as_of else None)
        times["share"] = (
            self._read("share", self._share, fields["share"]) if "share" in fields else None
        )
        paid = None
        if "price" in fields:
            if "currency" in fields:  # unlike a price, it cannot be left out
                read("currency", values.currency, fields["currency"])
            paid = self._read("price", self.columns["price"].money, fields, self._doubts)
        if not paid or not paid[0]:
            return Terms.model_validate(times)
        try:
            price = figures.in_usd(*paid, int((times["since"] or "9999")[:4]))
        except CellError:
            price = None
            self._doubts[
                f"There is no rate for {paid[1]} in the year of the deal in {{}}, so the price "
                "stays as reported, with no value in dollars."
            ] += 1
        return Terms.model_validate(
            times | {"price": price, "amount": paid[0], "currency": paid[1]}
        )

    def _share(self, cell: Any) -> float:
        """As a fraction."""
        value = values.number(cell, self._table.decimal, self._table.likely_decimal)
        if not str(cell).endswith("%") and self._has_shares_in_percent:
            value /= 100
        if not 0 < value <= 1:
            raise CellError(f"{cell!s:.40} is not a share from 0 to 100%")
        return value

    @cached_property
    def _has_shares_in_percent(self) -> bool:
        """Bare numbers are fractions, as a workbook keeps percentages, unless one is above 1."""
        table = self._table
        for row in table.rows():
            with suppress(CellError, KeyError):
                if values.number(row.fields["share"], table.decimal, table.likely_decimal) > 1:
                    return True
        return False

    def _date(self, fields: Fields) -> tuple[dt.date | None, int | None]:
        """The day and the year that are stated for a row."""
        given = self._meaning.as_of
        time = self._time("as_of", fields) or (not given and self._time("updated", fields))
        if not time:
            return given, given.year if given else None
        return dt.date.fromisoformat(time) if len(time) == 10 else None, int(time[:4])

    def _time(self, field: str, fields: Fields) -> str | None:
        if field not in fields or (field == "until" and str(fields[field]).lower() in _STILL):
            return None
        time, is_open = self._read(field, values.time, fields[field], self._table.day_first) or (
            None,
            False,
        )
        if is_open:
            self._doubts[
                "A date's day and month could be swapped in {}, so only its year is used. "
                "--date-order dmy or mdy says which is which."
            ] += 1
        return time

    def _read(self, field: str, parse: Callable[..., T], *given: Any) -> T | None:
        try:
            return parse(*given)
        except CellError as error:
            if not self._table.is_optional(field):
                raise CellError(f"{field}: {error}") from None
            example = f"{field}: {error}".replace("{", "{{").replace("}", "}}")
            doubt = f"A cell cannot be read, and is left out, in {{}}. The first is {example}."
            self._doubts[self._unread.setdefault(field, doubt)] += 1
            return None

    def _doubt_listing_currency(self) -> None:
        """Beside a ticker, a column called only "currency" may be the listing's."""
        table, at = self._table, self._table.columns.at
        if "currency" not in at or "currency" in table.mapping or table.kind == "links":
            return
        is_plain = len(table.heading("currency").words) == 1
        is_stated = self._meaning.currency or table.heading(MAIN.name).currency
        has_money = any(measure.is_money for measure in table.figures.values())
        if not has_money:
            del at["currency"]
        elif is_plain and is_stated:
            header = table.header[at.pop("currency")]
            table.notes.append(
                f"The column {header!r} is not taken for the figures' currency, which is stated "
                f"otherwise. If it is theirs, add --map currency={header}."
            )
        elif is_plain and "ticker" in at:
            at[figures.DOUBTFUL_CURRENCY] = at.pop("currency")


def read(field: str, parse: Callable[..., T], *given: Any) -> T:
    try:
        return parse(*given)
    except CellError as error:
        raise CellError(f"{field}: {error}") from None
