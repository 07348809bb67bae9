"""The members of twenty stock indices, from `pytickersymbols`, as company records."""

import datetime as dt
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from kgreport.core.companies import Profile
from kgreport.core.figures import Figure
from kgreport.core.industries import allowed, sector_names
from kgreport.core.measures import STORED
from kgreport.core.places import country_code
from kgreport.core.records import CityRecord, CompanyRecord
from kgreport.core.shipped import beside
from kgreport.core.text.names import company_key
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
_ACCOUNTS = {
    "net_income": "net_income",
    "operating_income": "operating_income",
    "assets": "total_assets",
    "equity": "total_equity",
}
# So is a figure that is less or more than this, as a multiple of the revenue.
_OF_REVENUE = {
    "net_income": (0.0005, 2),
    "operating_income": (0.0005, 2),
    "assets": (0.05, 100),
    "equity": (0.003, 40),
}


def companies() -> list[CompanyRecord]:
    return [company for company, _ in with_people()]


def names() -> list[str]:
    return [name for row in _rows() for name in (row["name"], *row["aliases"])]


def with_people() -> list[tuple[CompanyRecord, dict[str, str]]]:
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
            wrong = (*wrong, *_ACCOUNTS.values()) if "revenue" in wrong else wrong
            row = {key: value for key, value in raw.items() if key not in wrong}
            # Numbers come from an older, undated file that was joined on by likeness of name.
            fields = row.get("metadata", {}).items()
            name = re.sub(r"\s*\(.*\)$", "", erratum.get("name", row["name"]))
            is_another = erratum.get("name", row["name"]).lower() != row["name"].lower()
            yield {k: v for k, v in fields if isinstance(v, str) and k not in wrong} | {
                "key": company_key(name) + ("-2" if erratum.get("apart") else ""),
                "index": index,
                "name": name,
                "isins": [] if is_another or wrong else row.get("isins", []),
                "aliases": erratum.get("aliases", []),
                "symbol": row.get("symbol"),
                "labels": erratum.get("labels", row.get("industries", [])),
                # The S&P lists give the headquarters in this field.
                "based_in": row["country"] if "," in row.get("country", "") else None,
            }


def _company(key: str, rows: list[Row]) -> tuple[CompanyRecord, dict[str, str]]:
    def first(field: str) -> str:
        return next((row[field] for row in rows if row.get(field)), "")

    city = _headquarters(first("headquarters"), first("based_in"), rows)
    country = country_code(city.country or "") if city else _index_country(rows)
    ticker = _home_symbol(rows, country)
    employees = _employees(first("employees"))
    figures = {"revenue": _revenue(first("revenue"), country, employees), "employees": employees}
    figures |= {
        name: _money(first(field), country, figures["revenue"], name)
        for name, field in _ACCOUNTS.items()
    }
    if year := infobox.founded(first("founded")):
        figures["founded"] = Figure(float(year), as_of=AS_OF, source=SOURCE)
    labels, products = (
        [label for row in rows for label in row["labels"]],
        infobox.listing(first("products")),
    )
    sectors = set(sector_names().values())
    clues = [f"index:{label}" if label in sectors else f"tag:{label}" for label in labels]
    clues += [f"hint:{text}" for text in (rows[0]["name"], products) if text and allowed(text)]
    profile = Profile(
        website=infobox.website(first("website")),
        founders=infobox.listing(first("founder")),
        products=products,
        indices=tuple(sorted({row["index"].replace("_", " ") for row in rows})),
        isins=tuple(sorted({isin for row in rows for isin in row["isins"]})) or None,
    )
    names = {name for row in rows for name in (row["name"], *row["aliases"])}
    record = CompanyRecord(
        id=f"ticker:{ticker}" if ticker else f"name:{key}",
        name=rows[0]["name"],
        source=SOURCE,
        aliases=tuple(sorted(names - {rows[0]["name"]})),
        tickers=(ticker,) if ticker else (),
        public=True,
        ceo=infobox.chief_executive(first("key_people")),
        figures={name: figure for name, figure in figures.items() if figure},
        headquarters=city,
        clues=tuple(dict.fromkeys(clues)),
        profile=profile,
    )
    return record, infobox.key_people(first("key_people"))


def _headquarters(stated: str, based_in: str, rows: list[Row]) -> CityRecord | None:
    return gazetteer().locate(stated, _index_country(rows)) or gazetteer().locate(based_in)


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
    found = _figure(infobox.revenue(text, country))
    least = _LEAST_REVENUE_PER_EMPLOYEE * (employees.value if employees else 0)
    return found if found and least < found.value < _MOST_REVENUE else None


def _money(text: str, country: str | None, revenue: Figure | None, name: str) -> Figure | None:
    found, (least, most) = _figure(infobox.money(text, country)), _OF_REVENUE[name]
    if not found or (found.value < 0 and not STORED[name].is_signed):
        return None
    if revenue and not least < abs(found.value) / revenue.value < most:
        return None
    return found if abs(found.value) < 5 * _MOST_REVENUE else None


def _figure(stated: infobox.Money | None) -> Figure | None:
    if not stated or not (usd := in_usd(stated.amount, stated.currency, stated.year)):
        return None
    return Figure(usd, stated.year, AS_OF, None, SOURCE, stated.currency, stated.amount)
