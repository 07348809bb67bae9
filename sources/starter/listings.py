"""The members of twenty stock indices, from `pytickersymbols`, as company records."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from kgreport.core.figures import Figure
from kgreport.core.places import country_code
from kgreport.core.records import CityRecord, CompanyRecord
from kgreport.core.shipped import beside
from kgreport.core.text.names import company_key
from kgreport.sources.categories import categories
from kgreport.sources.places.gazetteer import gazetteer
from kgreport.sources.rates import in_usd
from kgreport.sources.starter import infobox

Row = dict[str, Any]
SOURCE = "Wikipedia"
AS_OF = dt.date(2026, 3, 9)  # when the pinned release was made
_US_INDICES = ("DOW JONES", "NASDAQ 100", "S&P 100", "S&P 500", "S&P 600")
# fmt: off
_HOME_SUFFIX = {
    "BE": "BR", "CH": "SW", "DE": "DE", "ES": "MC", "FI": "HE", "FR": "PA", "GB": "L", "IT": "MI",
    "JP": "T", "NL": "AS", "SE": "ST",
}
# fmt: on
# Revenue outside these bounds is a slip of the unit, such as "trillion" for "billion".
_MOST_REVENUE = 1.5e12
_LEAST_REVENUE_PER_EMPLOYEE = 2000


def companies() -> list[CompanyRecord]:
    """A company is in several indices, and its share classes are rows of their own."""
    grouped: dict[str, list[Row]] = defaultdict(list)
    for row in _rows():
        grouped[row["key"]].append(row)
    return [_company(key, rows) for key, rows in grouped.items()]


def _rows() -> Iterator[Row]:
    from pytickersymbols.indices_data import INDICES

    errata = beside(__file__, "errata.toml")
    for index, members in INDICES.items():
        for raw in members["companies"]:
            erratum = errata.get(f"{raw['name']} {raw.get('symbol')}", {})
            wrong = erratum.get("drop", ())
            row = {key: value for key, value in raw.items() if key not in wrong}
            # Numbers come from an older, undated file that was joined on by likeness of name.
            fields = row.get("metadata", {}).items()
            name = re.sub(r"\s*\(.*\)$", "", erratum.get("name", row["name"]))
            yield {k: v for k, v in fields if isinstance(v, str) and k not in wrong} | {
                "key": company_key(name) + ("-2" if erratum.get("apart") else ""),
                "index": index,
                "name": name,
                "aliases": erratum.get("aliases", []),
                "symbol": row.get("symbol"),
                "labels": erratum.get("labels", row.get("industries", [])),
                # The S&P lists give the headquarters in this field.
                "seat": row["country"] if "," in row.get("country", "") else None,
            }


def _company(key: str, rows: list[Row]) -> CompanyRecord:
    def first(field: str) -> str:
        return next((row[field] for row in rows if row.get(field)), "")

    city = _headquarters(first("headquarters"), first("seat"), rows)
    country = country_code(city.country or "") if city else _index_country(rows)
    ticker = _home_symbol(rows, country)
    employees = _employees(first("employees"))
    figures = {"revenue": _revenue(first("revenue"), country, employees), "employees": employees}
    names = {name for row in rows for name in (row["name"], *row["aliases"])}
    return CompanyRecord(
        id=f"ticker:{ticker}" if ticker else f"name:{key}",
        name=rows[0]["name"],
        source=SOURCE,
        aliases=tuple(sorted(names - {rows[0]["name"]})),
        tickers=(ticker,) if ticker else (),
        public=True,
        ceo=infobox.chief_executive(first("key_people")),
        figures={name: figure for name, figure in figures.items() if figure},
        headquarters=city,
        categories=tuple(categories(label for row in rows for label in row["labels"])),
    )


def _headquarters(stated: str, seat: str, rows: list[Row]) -> CityRecord | None:
    return gazetteer().locate(stated, _index_country(rows)) or gazetteer().locate(seat)


def _index_country(rows: list[Row]) -> str | None:
    suffix = (rows[0]["symbol"] or "").rpartition(".")[2]
    if rows[0]["index"] in _US_INDICES:
        return "US"
    return next((code for code, home in _HOME_SUFFIX.items() if home == suffix), None)


def _home_symbol(rows: list[Row], country: str | None) -> str | None:
    symbols = [symbol for row in rows if (symbol := _symbol(row))]
    at_home = [s for s in symbols if s.partition(".")[2] == _HOME_SUFFIX.get(country or "", "")]
    return next(iter(at_home or symbols), None)


def _symbol(row: Row) -> str | None:
    """Yahoo's symbol. Two of the lists give bare symbols, of any exchange."""
    symbol: str = row["symbol"] or ""
    if row["index"] in _US_INDICES:
        return symbol.replace(".", "-")
    if "." in symbol:
        return ".".join(symbol.split(".")[:2])
    frankfurt = re.match(r"(?:FWB|ETR) ?: ?(\w+)", row.get("traded_as", ""))
    if row["index"] == "SDAX" and symbol and not symbol.startswith("0"):  # 0…: a London code
        return f"{symbol}.DE"
    return f"{frankfurt[1]}.DE" if row["index"] == "SDAX" and frankfurt else None


def _employees(text: str) -> Figure | None:
    if not (found := infobox.employees(text)):
        return None
    return Figure(value=float(found[0]), year=found[1], as_of=AS_OF, source=SOURCE)


def _revenue(text: str, country: str | None, employees: Figure | None) -> Figure | None:
    stated = infobox.revenue(text, country)
    usd = stated and in_usd(stated.amount, stated.currency, stated.year)
    least = _LEAST_REVENUE_PER_EMPLOYEE * (employees.value if employees else 0)
    if not stated or not usd or not least < usd < _MOST_REVENUE:
        return None
    return Figure(
        value=usd,
        year=stated.year,
        as_of=AS_OF,
        source=SOURCE,
        currency=stated.currency,
        amount=stated.amount,
    )
