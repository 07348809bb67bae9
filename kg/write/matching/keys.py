"""The keys under which a company is stored, and those by which a record looks for its like."""

from kgreport.core.measures import MAIN
from kgreport.core.records import CompanyRecord
from kgreport.core.text.names import company_key
from kgreport.kg.write.matching.names import Name, parsed
from kgreport.kg.write.matching.score import LARGE, chief, site


def stored(record: CompanyRecord) -> set[str]:
    keys = {key for name in _names(record) for key in name.stored_keys}
    return keys | exact(record) | _sites(record)


def exact(record: CompanyRecord) -> set[str]:
    """Those of its very names, tickers and identifiers, and of a large company's chief."""
    keys = {f"name:{key}" for name in _names(record) for key in name.spellings} | _chiefs(record)
    keys.update(record.identifiers, (f"ticker:{ticker}" for ticker in record.tickers))
    return keys | {of_record(record.key)} if record.key else keys


def loose(record: CompanyRecord) -> set[str]:
    """Those of companies that may be it. One that many companies have says nothing."""
    return {key for name in _names(record) for key in name.like_keys} | _sites(record)


def of_record(record_key: str) -> str:
    """Finds the company that has a record, by the name in its key."""
    return f"name:{company_key(record_key.rpartition(' #')[0])}"


def _names(record: CompanyRecord) -> list[Name]:
    return [parsed(name) for name in (record.name, *record.aliases) if name]


def _sites(record: CompanyRecord) -> set[str]:
    return {f"site:{domain}"} if record.profile and (domain := site(record)) else set()


def _chiefs(record: CompanyRecord) -> set[str]:
    """Finds a large company that has changed its name."""
    is_large = (revenue := record.figures.get(MAIN.name)) and revenue.value >= LARGE
    return {f"chief:{name}"} if is_large and (name := chief(record)) else set()
